import { text } from 'node:stream/consumers';
import { describe } from 'vitest';
import { answer, cases } from './cases.mts';

const echo = async (request, response) => {
  const { method, headers } = request;
  const body = await text(request);
  const sent = headers['content-type'] === 'application/json' ? JSON.parse(body) : body;
  response.end(JSON.stringify({ id: 7, method, sent, cookie: headers.cookie, token: headers['x-token'] }));
};
const routes = {
  '/one':
    '<h1>One</h1><a href=/two>Next</a><p id=p></p><script>p.append(`Visit ${sessionStorage.n = +(sessionStorage.n ?? 0) + 1}`)</script>',
  '/two': '<h1>Two</h1>',
  '/broken': answer(503, 'Down'),
  '/moved': answer(302, '', { location: '/two' }),
  '/echo': echo,
  '/report': answer(200, 'id,total\n1,12.50', { 'content-disposition': 'attachment; filename=report.csv' }),
};
const { passes, fails } = cases({ routes, files: { 'e2e/a.txt': 'a', 'e2e/파일 [1].txt': 'b' } });
const LOG = '<p id=log></p>';

describe('going', () => {
  passes(
    'goto, reload, back and forward',
    null,
    `
    - goto: /one
    - reload
    - expect: Visit 2
    - click: Next
    - expect: Two
    - back:
    - expect: One
    - forward: true
    - expect: Two
    - {goto: /broken, status: 503}
    - {goto: /nowhere, status: 404}`,
  );
  fails('a 5xx', null, '- goto: /broken\n  timeout: 15s', '/broken answered 503', 'a status below 500', '503');
  fails('another status', null, '- goto: /two\n  status: 404\n  timeout: 15s', '/two answered 200', '404', '200');
  passes(
    'tabs',
    '<h1>Main</h1><a href=/two target=_blank>Open</a>',
    `
    - {click: Open, opens_tab: second}
    - expect: Two
    - switch_tab: main
    - expect: Main
    - switch_tab: 1
    - expect_url: /two
    - close_tab
    - {click: Open, opens_tab: third}
    - switch_tab: main
    - close_tab: third
    - expect: Main`,
  );
  fails('no tab opens', '<input aria-label=A>', '- press: a\n  opens_tab: other', 'no tab opened within 400ms');
  fails('no such tab', '<p>A', '- switch_tab: 3', 'tab 3 is not open');
});

describe('acting', () => {
  passes(
    'the pointer',
    `<button style="width: 99px; height: 40px; border: 0" onmouseover="log.textContent = 'over'" ondblclick="log.textContent = 'twice'"
      onmouseup="log.textContent = ['button', event.button, 'shift', event.shiftKey, 'at', event.offsetX].join(' ')">Go</button>${LOG}
    <p draggable=true>Card</p><p ondragover="return false" ondrop="log.textContent = 'dropped'">Done</p>
    <p id=end style="margin-top: 3000px">End</p>
    <script>new IntersectionObserver(([seen]) => seen.isIntersecting && end.append(' reached')).observe(end)</script>`,
    `
    - hover: Go
    - expect: over
    - {click: Go, button: right, modifiers: [Shift], position: {x: 5, y: 6}}
    - expect: button 2 shift true at 5
    - tap: Go
    - expect: button 0 shift false
    - dblclick: Go
    - expect: twice
    - {drag: Card, to: Done}
    - expect: dropped
    - scroll_to: End
    - expect: End reached`,
  );
  passes(
    'the keyboard',
    `<input aria-label=Name onkeydown="log.append(event.key + ' ')">${LOG}`,
    `
    - {type: Name, value: ab}
    - expect: a b
    - {fill: Name, value: 한글 1.50}
    - {expect: Name, value: 한글 1.50}
    - {press: ctrl + a, in: Name}
    - press: backspace
    - press: '+'
    - {expect: Name, value: +}
    - clear: Name
    - {expect: Name, value: ''}`,
  );
  const lists = `<label>Country <select><option value=fr>France<option value=pe>${'Pérou'.normalize('NFD')}<option>Red</select></label>
    <select multiple aria-label=Sizes><option>S<option>M<option>L</select>
    <button role=combobox aria-label=Colour onclick="list.hidden = false">Pick</button>
    <ul id=list role=listbox hidden onclick="log.append(event.target.textContent)"><li role=option>Dark red<li role=option>Red</ul>${LOG}`;
  passes(
    'lists',
    lists,
    `
    - {select: Country, option: Pérou}
    - {expect: Country, value: pe}
    - {select: Country, option: fr}
    - {expect: Country, value: fr}
    - {select: Sizes, option: [S, L]}
    - {expect: Sizes, value: [S, L]}
    - {select: Colour, option: Red}
    - {expect: {css: '#log'}, text: Red}`,
  );
  fails('no such option', lists, '- select: Country\n  option: Spain\n  timeout: 2s', '"Country" has no such option');
  passes(
    'uploads',
    `<body onchange="log.textContent = event.target.id + ' got ' + [...event.target.files].map((file) => file.name)">
    <label>Photo <input id=a type=file hidden multiple></label><input id=b type=file hidden><button onclick="b.click()">Attach</button>${LOG}`,
    `
    - {upload: Photo, files: [a.txt, '파일 [1].txt']}
    - expect: a got a.txt,파일 [1].txt
    - {upload: Attach, files: a.txt}
    - expect: b got a.txt`,
  );
  const stuck = `<button disabled>Pay</button><input aria-label=Code readonly><b hidden>x</b>
    <p style="position: relative"><button>Buy</button><i style="position: absolute; inset: 0"></i>`;
  fails('disabled', stuck, '- click: Pay\n  timeout: 2s', '"Pay" is disabled (waited 2s)');
  fails('read-only', stuck, '- fill: Code\n  value: x\n  timeout: 2s', '"Code" is read-only');
  fails('hidden', stuck, '- click: {css: b}\n  timeout: 2s', 'css "b" is hidden');
  fails('covered', stuck, '- click: Buy\n  timeout: 3s', '"Buy" is covered by <i>');
  fails('an unknown key', stuck, '- press: Entre', 'Unknown key: "Entre"');
});

describe('what an action brings about', () => {
  const page = `<button onclick="log.textContent = 'got ' + confirm('Sure?')">Delete</button><a href=/report>Export</a>
    <button onclick="log.textContent = 'got ' + prompt('Name?', 'Ada')">Rename</button>${LOG}`;
  passes(
    'dialogs and downloads',
    page,
    `
    - {click: Delete, dialog: accept}
    - expect: got true
    - {click: Delete, dialog: dismiss}
    - expect: got false
    - {click: Rename, dialog: {accept: 007, message: Name?}}
    - expect: got 007
    - {click: Rename, dialog: accept}
    - expect: got Ada
    - {click: Export, download: {name: report.csv, contains: 12.50}}
    - {click: Export, download: true}`,
  );
  const slowly = '\n  timeout: 15s';
  fails('another message', page, `- click: Delete\n  dialog: {message: Sure}${slowly}`, 'dialog', '"Sure"', '"Sure?"');
  fails('no dialog', page, '- press: a\n  dialog: accept', 'no dialog opened');
  fails('no download', page, '- press: a\n  download: {name: a.csv}', 'no download began');
  fails('another name', page, `- click: Export\n  download: {name: a.csv}${slowly}`, 'name', '"a.csv"', '"report.csv"');
  fails('other content', page, `- click: Export\n  download: {contains: 13}${slowly}`, 'lacks', 'a file with "13"');
});

describe('data', () => {
  passes(
    'requests and captures',
    `<script>document.cookie = 'who=ada; path=/'</script><b data-testid=order> A-<i>17</i><i hidden>x</i> </b><input aria-label=Code value=007><a href=/x>Link</a>`,
    `
    - capture: {test_id: order}
      as: order
    - {capture: Code, as: code}
    - {capture: Link, attribute: href, as: href}
    - request: {method: post, path: /echo, headers: {X-Token: "t-\${code}"}, json: {order: "\${order}", n: 1.50, to: "\${href}"},
                capture: {id: $.id, sent: $.sent},
                expect: {status: 200, json: {method: POST, cookie: who=ada, token: t-007, sent: {order: A-17, n: 1.5, to: /x}}}}
    - request: {method: PUT, path: /echo, json: {id: "\${id}", text: "#\${id}", n: "\${sent.n}"}, expect: {json: {sent: {id: 7, text: "#7", n: 1.5}}}}
    - request: {method: POST, path: /echo, body: "{oops", expect: {body_contains: "{oops"}}
    - request: {path: /moved, expect: {status: 302, headers: {location: /two}}}
    - request: {path: /broken, expect: {status: 503, body: Down}}`,
  );
  fails('a 4xx', null, '- request: {path: /nowhere}\n  timeout: 15s', 'answered 404', 'a status below 400', '404');
  fails(
    'nothing to capture',
    null,
    '- request: {path: /echo, capture: {a: $.no}}\n  timeout: 15s',
    'no values at $.no',
  );
  fails('an empty capture', '<input aria-label=A>', '- capture: A\n  as: a\n  timeout: 2s', '"A" stayed empty');
  passes(
    'mocks',
    `<button onclick="fetch('/api/rates').then(async (r) => r.status + ' ' + await r.text(), () => 'offline').then((t) => log.textContent = t)">Load</button>${LOG}`,
    `
    - mock: {url: "**/api/rates", json: {eur: 2}}
    - mock: {url: /api/rates, method: POST, status: 500}
    - click: Load
    - expect: '200 {"eur":2}'
    - mock: {url: {matches: rates$}, status: 429, body: Slow down}
    - click: Load
    - expect: 429 Slow down
    - mock: {url: /api/rates, abort: true}
    - click: Load
    - expect: offline`,
  );
  const ticking = (interval) => `<p id=now></p><p id=ticks></p>${LOG}<script>
    let count = 0;
    (function draw() { now.textContent = new Date().toISOString(); requestAnimationFrame(draw); })();
    setInterval(() => (ticks.textContent = ++count + ' ticks'), ${interval});
    setTimeout(() => setTimeout(() => log.append('Signed out'), 30 * 60_000), 60 * 60_000);
  </script>`;
  passes(
    'the clock fires every timer, beside an animation',
    ticking(600_000),
    `
    - clock: 2031-01-02T09:00:00Z
    - {expect: {css: '#now'}, contains: 2031-01-02T09:0}
    - clock: {advance: 2h}
    - {expect: {css: '#now'}, contains: 2031-01-02T11:0}
    - expect: 12 ticks
    - expect: Signed out`,
  );
  passes(
    'the clock jumps over a busy timer',
    ticking(10),
    '- {clock: {advance: 2h}, timeout: 1s}\n- expect: Signed out',
  );
});

describe('control', () => {
  const banner = '<h1>Shop</h1><button onclick="this.remove()">Accept</button>';
  passes(
    'if_visible',
    banner,
    `
    - {if_visible: Accept, then: [{click: Accept}], timeout: 15s}
    - {expect: Accept, visible: false}
    - {if_visible: Accept, then: [{click: Nothing}]}`,
  );
  passes('eventually', null, '- goto: /one\n- eventually: [reload, {expect: Visit 4}]\n  timeout: 1m');
  fails('eventually gives up', banner, '- eventually: [reload, {expect: Done}]', '"Done" was not found');
  fails(
    'if_visible hides no failure',
    banner,
    '- {if_visible: Shop, then: [{click: No, timeout: 400}], timeout: 15s}',
    '"No"',
  );
});
