import { describe } from 'vitest';
import { cases, clickable, later, shadow } from './cases.mts';

const { passes, fails } = cases();
const nfd = (text) => text.normalize('NFD');
/** For each target, the id of the element that a click on it must reach. */
const clicks = (title, html, targets) =>
  passes(
    title,
    clickable(html),
    Object.entries(targets)
      .map(([target, id]) => `- click: ${target}\n- expect: clicked ${id}`)
      .join('\n'),
  );

describe('a string', () => {
  clicks(
    'finds a control by each kind of name',
    `<style>.icon::before { content: "\\f00c" } .drawn::after { content: "Drawn" } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>
    <button id=a>Save</button> <a id=b href=/x>Save all</a> <input id=c type=submit value=Send> <input id=d type=reset>
    <button id=e aria-label=Close>×</button> <span id=t1>Open</span> <span id=t2>menu</span> <button id=f aria-labelledby="t1 t2">=</button>
    <a id=g href=/x><img alt=Home width=9 height=9></a> <button id=h title=Settings class=icon></button>
    <button id=i><svg width=9 height=9><title>Print</title></svg></button> <button id=j><i class=icon></i> Approve</button>
    <button id=k><span aria-hidden=true>delete</span>Remove</button> <button id=l class=drawn></button>
    <button id=m><span class=sr>Search</span><i class=icon></i></button> <div id=n role=tab>Billing</div> <details><summary id=o>More</summary>x</details>
    <button id=p><div>Two</div><div>lines</div></button> <button id=q><u>E</u>xport</button> <button id=r style="text-transform: uppercase">Pay</button>
    <button id=s>Say "hi" >> [it's] $5</button> <button id=u>Next<span hidden> page</span></button> <button id=v>&#xf00d;</button>`,
    {
      Save: 'a',
      'Save all': 'b',
      Send: 'c',
      Reset: 'd',
      Close: 'e',
      'Open menu': 'f',
      Home: 'g',
      Settings: 'h',
      Print: 'i',
      Approve: 'j',
      Remove: 'k',
      Drawn: 'l',
      Search: 'm',
      Billing: 'n',
      More: 'o',
      'Two lines': 'p',
      Export: 'q',
      PAY: 'r',
      [`Say "hi" >> [it's] $5`]: 's',
      Next: 'u',
      '"\\uf00d"': 'v',
    },
  );
  clicks(
    'prefers a control to a heading, and leaves out what is hidden or behind a modal dialog',
    `<h1>Sign in</h1><button hidden>Sign in</button><button>Delete</button>
    <div role=dialog aria-modal=true><button id=a>Sign in</button><button id=b>Delete</button>
    <li role=menuitem><a id=c href=/x style="display: block">Help</a></li></div>`,
    { 'Sign in': 'a', Delete: 'b', Help: 'c' },
  );
  clicks(
    'waits for a late control, though a heading and a paragraph have its words',
    `<main tabindex=0><h1>Sign in</h1></main>${later(1500, '<button id=a>Sign in</button>')}`,
    { 'Sign in': 'a' },
  );
  clicks(
    'falls back on plain text and pictures',
    '<div id=a style="cursor: pointer">Card</div><div id=b>Row</div><img id=c alt=Logo width=20 height=20 onclick="">',
    { Card: 'a', Row: 'b', Logo: 'c' },
  );
  clicks(
    'reads any script, with accents composed or not',
    `<button id=a>${nfd('Créer')}</button><button id=b>Déjà</button><button id=c>${nfd('저장')}</button><button id=d>保存</button>`,
    { Créer: 'a', [nfd('Déjà')]: 'b', 저장: 'c', 保存: 'd', '{role: button, name: créer}': 'a', '{text: 저장}': 'c' },
  );
  clicks(
    'goes through shadow roots and slots',
    shadow(`<button id=a><slot></slot></button>${shadow('<button id=b>Deep</button>')}`, 'Slotted'),
    { Slotted: 'a', Deep: 'b' },
  );
  passes(
    'finds a field by label, placeholder or name',
    `<h2>Email</h2><label for=a>Email</label><input id=a><label>Email address <input id=b></label>
    <input id=c placeholder=Search><button>Search</button><label>Notes <textarea id=d>old</textarea></label>
    <label>Name <b>*</b><input id=e></label><div id=f contenteditable aria-label=Body></div>
    ${shadow('<label for=g>City:</label><input id=g>')}`,
    `
    ${['Email', 'Email address', 'Search', 'Notes', 'Name', 'Body', 'City'].map((name, n) => `- {fill: ${name}, value: v${n}}`).join('\n    ')}
    ${[...'abcde'].map((id, n) => `- {expect: {css: '#${id}'}, value: v${n}}`).join('\n    ')}
    - {expect: {css: '#f'}, text: v5}
    - {expect: Search, value: v2}
    - {expect: City, value: v6}`,
  );
  passes(
    'ticks styled checkboxes',
    `<label><input type=checkbox hidden> Hidden</label>
    <label style="position: relative"><input type=checkbox style="position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0)"><span>Clipped</span></label>
    <p><input id=b type=checkbox style="position: absolute; z-index: -1; opacity: 0"><label for=b>Behind</label></p>
    <label><input type=checkbox style="opacity: 0"> Clear</label>
    <div role=switch aria-checked=false onclick="this.ariaChecked = true">Dark</div>`,
    `${['Hidden', 'Clipped', 'Behind', 'Clear', 'Dark'].map((name) => `- check: ${name}\n- {expect: ${name}, checked: true}`).join('\n')}
- uncheck: {label: Behind}
- {expect: {label: Behind}, checked: false}`,
  );
  clicks(
    'finds plain text in a shadow root, or in pieces',
    `${shadow('<p id=a style="cursor: pointer">Inner</p>')}<p id=b style="cursor: pointer"><b>2</b> <i hidden>old</i>items</p>`,
    { Inner: 'a', '2 items': 'b' },
  );
  fails('is not the frame around its text', '<iframe srcdoc=Save></iframe>', '- hover: Save', 'not found');
  fails('is not part of a name', '<button>Save all</button>', '- click: Save', '"Save" was not found');
  fails('keeps its case', '<button>save</button>', '- click: Save', '"Save" was not found');
  fails('is never a heading', '<h1>Pay</h1>', '- click: Pay\n  timeout: 1500ms', '"Pay" was not found');
  fails('is not a button, for `fill`', '<button>Email</button>', '- fill: Email\n  value: x', '"Email" was not found');
  fails(
    'is strict, and lists the matches',
    '<button>Edit</button><a href=/x>Edit</a>',
    '- click: Edit\n  timeout: 5s',
    /"Edit" matches 2 elements\s+1\) <button>Edit.*\s+2\) <a href/,
  );
  fails('is not a selector', '<button id=pay>Pay</button>', "- click: '#pay'", "write {css: '...'}");
});

describe('a map', () => {
  clicks(
    'has one finder',
    `<button id=a>Save all</button><button id=b>Save</button><input id=c aria-label="First name"><input id=d placeholder="Find a word">
    <p id=e>Some text</p><i id=f data-testid=t>x</i><img id=g alt="A cat" width=9 height=9><b id=h title="A tip">x</b>`,
    {
      '{role: button, name: all}': 'a',
      '{role: button, name: Save, exact: true}': 'b',
      '{label: first}': 'c',
      '{placeholder: Find}': 'd',
      '{text: some}': 'e',
      '{test_id: t}': 'f',
      '{alt: cat}': 'g',
      '{title: tip}': 'h',
      "{css: 'xpath=//p[1]'}": 'e',
      "{role: button, name: {matches: '^S.*e$'}}": 'b',
      '{role: button, nth: 0}': 'a',
      '{role: button, nth: -1}': 'b',
    },
  );
  const row = (id, cells) => `<tr>${cells}<td><button id=${id}>Open</button></tr>`;
  clicks(
    'narrows by has_text, has and within',
    `<table>${row('a', '<td>INV-10<td>5')}${row('b', '<td>INV-1<td>10')}${row('c', '<td><mark>INV-1</mark>1<td><img alt=Late>')}
    ${row('d', '<td>INV-1-2')}${row('e', `<td>${nfd('Café')} <b>crème</b>`)}${row('f', `<td>${shadow('홍길동님')}`)}</table>
    <fieldset><legend>Billing</legend><button id=g>Edit</button></fieldset><section><h2>Shipping</h2><button id=h>Edit</button></section>`,
    {
      '{role: button, within: {role: row, has_text: INV-1}}': 'b',
      '{role: button, within: {role: row, has_text: inv-10}}': 'a',
      '{role: button, within: {role: row, has_text: INV-1 10}}': 'b',
      '{role: button, within: {role: row, has: {alt: Late}}}': 'c',
      '{role: button, within: {role: row, has: INV-1-2}}': 'd',
      '{role: button, within: {role: row, has_text: Café crème}}': 'e',
      '{role: button, within: {role: row, has_text: 홍길동}}': 'f',
      "{role: button, within: {role: row, has_text: {matches: '-10$'}}}": 'a',
      '{role: button, name: Edit, within: Billing}': 'g',
      '{role: button, name: Edit, within: Shipping}': 'h',
    },
  );
  passes(
    'finds a cell by its column',
    `<table><thead><tr><th rowspan=2>Item<th colspan=2>Price<th rowspan=2>Unit price<tr><th>Net ▲<th>${nfd('Coût')}</thead>
    <tr><th>Tea<td>1<td>2<td>3<tr><td colspan=2>Sum<td>4<td>5</table>
    <div role=grid><div role=row><b role=columnheader>Who</b><b role=columnheader>Age</b></div>
    <div role=row><i role=gridcell aria-colindex=2>36</i></div></div>
    <table><tr><td>Key<td>Size<tr><td>k<td>7</table>`,
    `
    - {expect: {role: cell, column: Net, within: {role: row, has_text: Tea}}, text: 1}
    - {expect: {column: Coût}, text: [2, 4]}
    - {expect: {column: Unit price, within: {role: row, has_text: Sum}}, text: 5}
    - {expect: {column: Price, within: {role: row, has_text: Tea}}, count: 2}
    - {expect: {column: Age}, text: 36}
    - {expect: {column: Size}, text: 7}`,
  );
  passes(
    'enters frames',
    `<iframe title=Editor srcdoc="<input aria-label=Body><p>Inside</p><iframe name=inner srcdoc='<b>Deep</b>'></iframe>"></iframe>`,
    `
    - {fill: {label: Body, frame: Editor}, value: hi}
    - {expect: {role: textbox, frame: {css: iframe}}, value: hi}
    - {expect: {css: b, frame: {css: iframe, frame: Editor}}, text: Deep}
    - {expect: {text: Gone, frame: Editor}, visible: false}
    - expect: Inside`,
  );
  fails('is strict', '<p>a</p><p>b</p>', '- expect: {css: p}\n  text: a', 'css "p" matches 2 elements');
  fails('has_text is not part of a number', '<li>INV-10', '- click: {css: li, has_text: INV-1}', 'was not found');
  fails('text is literal', '<p>abc', '- expect: {text: a.c}', 'text "a.c" was not found');
  fails('a wrong selector is named', '<p>a', "- click: {css: 'p[['}", /Unexpected token|parsing/);
});
