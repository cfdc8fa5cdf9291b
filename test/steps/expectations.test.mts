import { describe } from 'vitest';
import { answer, cases, later, shadow } from './cases.mts';

const routes = {
  '/slow': answer(200, 'Overdue', {}, 700),
  '/never': () => {},
  '/broken': answer(500, '<h1>Oops</h1>'),
  '/api/import': answer(202, '{"rows":3,"state":"queued"}', { 'x-job': '7' }),
};
const { passes, fails } = cases({
  routes,
  args: ['--update-snapshots=changed'],
  preamble: `defineStep('crash', { run: async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    await Promise.race([page.waitForEvent('crash'), session.send('Page.crash').catch(() => {})]);
  } });`,
});
const nfd = (text) => text.normalize('NFD');

describe('a phrase', () => {
  passes(
    'is found where a person sees it',
    `<p>Total 1.</p><p>Sum:&nbsp;<b>12</b><sup>.50</sup> EUR</p><dl><dt>Tax<dd>3</dl><p>Two<br>lines</p><p>${nfd('Café')} au lait, déjà</p>
    <p>주문이 완료되었습니다</p><p>订单已提交成功</p><p style="text-transform: uppercase">Loud</p>${shadow('Hello <slot></slot>', 'Ada')}
    <p><span>Rows 4</span><span style="margin-left: 4px">2 left</span></p><input type=submit value=Send><p>Twice</p><p>Twice</p>
    <select><option>France<option>Peru</select><p>Un&shy;broken <span hidden>x</span>words</p>${later(300, '<p>Late</p>')}`,
    ['Total 1', "'Sum: 12.50 EUR'", 'Tax 3', 'Two lines', 'Café au lait', nfd('déjà'), '주문', '已提交', 'LOUD', 'Loud']
      .concat('Hello Ada', 'Rows 4', '2 left', 'Send', 'Twice', 'France', 'Unbroken words', 'Late')
      .map((phrase) => `- expect: ${phrase}`)
      .join('\n'),
  );
  passes(
    'is found outside the box that would clip it, and after it fades in',
    `<div style="height: 0; overflow: hidden"><p style="position: fixed">Fixed</p><p style="position: absolute; top: 50px">Loose</p></div>
    <p style="margin-top: 3000px; opacity: 0" onmouseover="style.opacity = 1">Faded</p>`,
    '- expect: Fixed\n- expect: Loose\n- {expect: Faded, visible: false}\n- hover: Faded\n- expect: Faded',
  );
  const misleading = `<h1>Page</h1><p>Total 10</p><p>Total 1.50</p><p>Total 1,000</p><p>Subtotal 1</p><p>Total 1<b>0</b></p>
    <p>Total 1&#x202f;000</p><p style="display: flex"><span>Total 1</span><span>.99</span></p><p>Total 1:30</p><p>Total 1st</p>
    <p hidden>Total 1</p><p style="visibility: hidden">Total 1</p><div style="opacity: 0"><p>Total 1</p></div>
    <div style="height: 0; overflow: hidden"><div style="position: relative">Total 1<p style="position: absolute">Total 1</p></div></div>
    <details><summary>More</summary><p>Total 1</p></details>
    <p style="position: absolute; width: 1px; height: 1px; overflow: hidden">Total 1</p><script>// Total 1</script>
    <input value="Total 1"><textarea>Total 1</textarea><select><option>A<option>Total 1</select><dialog>Total 1</dialog>`;
  fails('is not part of a number, nor hidden', misleading, '- expect: Total 1', '"Total 1" was not found', 'visible');
  fails('is not the end of a word', '<p><b>Un</b>paid</p><p>Prepaid</p>', '- expect: paid', 'was not found');
  fails('is not the end of a number', '<p>-5 left, 15 left, 0.5 left', '- expect: 5 left', 'was not found');
  fails('is not two cells', '<table><tr><td>1<td>0</table>', '- expect: 10', 'was not found');
});

describe('an element', () => {
  const page = `<title>Shop</title><p role=status>  Paid
      <b>12.50</b><span hidden> Refunded</span></p><p id=gone hidden>Saved</p><p id=empty></p>
    <ul><li>One<li hidden>Hidden<li>${nfd('Deux é')}</ul><table><tr><td>Tea<td>2</table><h2 style="text-transform: uppercase">Cart</h2>
    <input aria-label=Code value=007 autofocus><button disabled aria-expanded=false>Pay</button><input type=checkbox aria-label=Gift checked>
    <select multiple aria-label=Sizes><option selected>S<option>M<option selected>L</select><a href=/invoices/7>Invoice</a>`;
  passes(
    'passes every check that holds',
    page,
    `
    - expect: {role: status}
    - {expect: {role: status}, text: Paid 12.50, contains: [Paid, 12.50], not_contains: Refunded, matches: '^Paid \\d+\\.\\d\\d$'}
    - {expect: {role: status}, text: {matches: ^Paid}, contains: {matches: '\\d'}, not_contains: {matches: Ref}}
    - {expect: {css: li}, text: [One, Deux é], count: 3}
    - {expect: {role: listitem}, count: {min: 1, max: 2}, text: [{matches: ^O}, {matches: Deux}]}
    - {expect: {role: listitem, nth: 1}, text: Deux é, matches: é$}
    - {expect: {role: row}, text: Tea 2}
    - {expect: {role: row}, text: [Tea 2]}
    - {expect: {role: heading}, text: CART, contains: Cart}
    - {expect: {css: title}, text: Shop}
    - {expect: {css: '#empty'}, text: ''}
    - {expect: {css: '#gone'}, visible: false}
    - {expect: Saved, visible: false}
    - {expect: {role: alert}, count: 0}
    - {expect: Code, value: 007, text: 007, focused: true, enabled: true}
    - {expect: Sizes, value: [S, L], focused: false, contains: M}
    - {expect: Pay, enabled: false, attribute: {disabled: true, aria-expanded: false, title: false}}
    - {expect: Gift, checked: true}
    - {expect: Invoice, attribute: {href: /invoices/7}}
    - {expect: Invoice, attribute: {href: {matches: '\\d$'}}}
    - expect: {role: list}
      aria: |
        - list:
          - listitem: One
    - expect_title: Shop
    - expect_title: {matches: ^Sh}`,
  );
  const wrong = (target, check, ...outcome) =>
    fails(`${target} ${check}`, page, `- expect: ${target}\n  ${check}`, ...outcome);
  const [status, paid] = ['{role: status}', '"Paid 12.50"'];
  wrong(status, 'text: Paid 12.5', 'status has another text', '"Paid 12.5"', paid);
  wrong(status, 'contains: Refunded', 'lacks a text', 'text with "Refunded"', paid);
  wrong(status, 'not_contains: [Due, Paid]', 'holds an unwanted text', 'text without "Paid"', paid);
  wrong(status, "matches: '^\\d'", 'has another text', '/^\\d/', paid);
  wrong(status, 'visible: false', 'status is visible', 'not visible', 'visible');
  wrong("{css: '#gone'}", 'text: Saved', 'is not visible', '"Saved"', 'hidden text "Saved"');
  wrong("{css: '#gone'}", 'visible: true', 'is not visible', 'visible', 'not visible');
  wrong('{role: alert}', 'not_contains: Error', 'alert was not found', 'text without "Error"', 'no such element');
  wrong('{role: listitem}', 'text: [Two, One]', 'has another text', '["Two", "One"]', `["One", "${nfd('Deux é')}"]`);
  wrong('{role: listitem}', 'count: 0', 'has another count', '0', '2');
  wrong('{role: listitem}', 'count: {min: 3}', 'has another count', 'at least 3', '2');
  wrong('Code', 'not_contains: 7', 'holds an unwanted text', 'text without "7"', '"007"');
  fails(
    'text in a drawing',
    '<svg><text y=20>Q1</text></svg>',
    '- expect: {css: text}\n  text: Q2',
    'another',
    '"Q2"',
    '"Q1"',
  );
  wrong('Code', 'value: 7', '"Code" has another value', '"7"', '"007"');
  wrong('Pay', 'enabled: true', '"Pay" is disabled', 'enabled', 'disabled');
  wrong('Gift', 'checked: false', '"Gift" is checked', 'unchecked', 'checked');
  wrong('Gift', 'focused: true', '"Gift" is not focused', 'focused', 'not focused');
  wrong('Invoice', 'attribute: {href: /invoices}', 'another href attribute', '"/invoices"', '"/invoices/7"');
  wrong('{role: list}', "aria: '- heading'", 'has another structure', '- heading', '- list:');
  fails('expect_title', page, '- expect_title: Sho', 'another title', '"Sho"', '"Shop"');
});

describe('an absence', () => {
  const absent = '- expect: Overdue\n  visible: false';
  const blank = 'the page is blank, so an absence proves nothing';
  const loads = (url) =>
    `<h1>Bills</h1><script>fetch('${url}').then((r) => r.text()).then((t) => document.body.append(t))</script>`;
  fails('before any page', null, absent, blank);
  fails('on a page that threw', '<div id=app></div><script>throw 1</script>', '- expect: {css: li}\n  count: 0', blank);
  fails(
    'on a spinner',
    '<svg width=9 height=9></svg><p>Loading…',
    '- expect: {css: body}\n  not_contains: Error',
    blank,
  );
  fails(
    'in a blank frame',
    '<h1>A</h1><iframe></iframe>',
    '- expect: {css: p, frame: {css: iframe}}\n  count: 0',
    blank,
  );
  fails('on an error page', '<a href=/broken>Go</a>', `- click: Go\n- expect: Oops\n${absent}`, 'is a 500 error');
  fails('while data is on its way', loads('/slow'), `${absent}\n  timeout: 4s`, '"Overdue" is visible');
  fails('on a page that draws late', later(500, '<p>Overdue'), `${absent}\n  timeout: 3s`, '"Overdue" is visible');
  fails('of text in a shadow root', shadow('Overdue'), absent, '"Overdue" is visible');
  fails('of text in a frame', '<iframe srcdoc=Overdue></iframe>', absent, '"Overdue" is visible');
  fails('of a control named so', '<button aria-label=Overdue>!</button>', absent, '"Overdue" is visible');
  fails('in a crashed tab', '<h1>A</h1>', `- crash\n${absent}\n  timeout: 5s`, /crashed|closed/);
  passes('beside a long poll', loads('/never'), `${absent}\n  timeout: 3s`);
  passes('once it goes', '<h1>A</h1><p id=p>Overdue</p><script>setTimeout(() => p.remove(), 300)</script>', absent);
});

describe('the URL and responses', () => {
  const page = `<a href="/cart?b=2&a=1#top" onclick="history.pushState(0, '', href); return false">Cart</a>
    <button onclick="fetch('/api/import', {method: 'POST'})">Import</button><button>Idle</button>`;
  passes(
    'match by the parts that are written',
    page,
    `
    - click: Cart
    - expect_url: /cart
    - expect_url: /cart?a=1&b=2
    - expect_url: '/cart#top'
    - expect_url: {matches: ^/cart}
    - wait_url: /cart
    - click: Import
    - expect_response: {method: POST, path: /api/import, status: 202, json: {rows: 3}, headers: {X-Job: 7}}
    - expect_response: {url: {matches: import$}, body_contains: queued, body_not_contains: failed}`,
  );
  const [cart, imported] = ['- click: Cart\n', '- click: Import\n- expect_response: {path: /api/import}\n'];
  fails('expect_url', page, `${cart}- expect_url: /car`, /another URL[^]*Received: ".*\/cart\?b=2/, '"/car"');
  fails('expect_url with a query', page, `${cart}- expect_url: /cart?a=2`, 'another URL', '"/cart?a=2"');
  fails('wait_url', page, '- wait_url: /cart', 'another URL', '"/cart"');
  fails('a status', page, `${imported}- expect_response: {path: /api/import, status: 200}`, 'answered', '200', '202');
  fails('a body', page, `${imported}- expect_response: {path: /api/import, json: {rows: 4}}`, '$.rows', '4', '3');
  fails(
    'a response from before the last action',
    page,
    `${imported}- click: Idle\n- expect_response: {method: POST, path: /api/import}`,
    'no such response came since the last action began',
    'POST "/api/import"',
  );
});
