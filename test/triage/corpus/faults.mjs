// The faults that the rules were written beside. Their classes are model-labelled.
import { hang, page, redirect, status } from './proxy.mjs';

const product = (name, test, plant) => ({ name, truth: 'product_defect', test, ...plant });
const drift = (name, test, plant) => ({ name, truth: 'test_drift', test, ...plant });
const defect = (name, test, plant) => ({ name, truth: 'test_defect', test, ...plant });
const environment = (name, test, plant) => ({ name, truth: 'environment', test, ...plant });

const shopJs = (from, to) => ({ edits: [['/shop.js', from, to]] });
const inPage = (from, to) => ({ edits: [['page', from, to]] });
const inFile = (file, from, to) => ({ edits: [[file, from, to]] });
const replacing = (index, step) => ({ rewrite: (steps) => steps.with(index, step) });

const RENAME_PAY = shopJs("'Pay', pay", "'Pay now', pay");
const NOISE = {
  html: `<script src="/gone.js"></script><script>fetch('/api/flags'); console.error('Warning: deprecated prop'); setTimeout(() => window.widget.start())</script>`,
  answers: { 'GET /gone.js': status(404) },
};
const BANNER = `<div id="consent" style="position:fixed;inset:0;z-index:9;background:#0008"><div style="background:#fff">We use cookies. <button onclick="consent.remove()">Accept all</button></div></div>`;
const script = (source) => status(200, source, 'text/javascript');

export const FAULTS = [
  product('the payment API answers 500', 'pay', { answers: { 'POST /api/pay': status(500) }, blames: 7 }),
  product('adding to the cart answers 500', 'remove', { answers: { 'POST /api/cart': status(500) }, blames: 2 }),
  product('the cart page answers 500', 'pay', {
    answers: { 'GET /cart': page('<h1>Internal Server Error</h1>', 500) },
    blames: 4,
  }),
  product('the first page answers 500', 'signIn', { answers: { 'GET /sign-in': page('<h1>Oops</h1>', 500) } }),
  product('the app throws before it draws', 'pay', shopJs('const money =', 'undefined.boom; const money =')),
  product(
    'an error boundary hides a crash',
    'pay',
    shopJs(
      'const products = await',
      `try { null.items; } catch (error) { console.error(error); return show('Sorry'); } const products = await`,
    ),
  ),
  product('the script bundle is missing', 'pay', { answers: { 'GET /shop.js': status(404) } }),
  product('the pay handler throws', 'pay', {
    ...shopJs("const order = await api('POST', 'pay', values);", 'const order = values.cart.total;'),
    blames: 7,
  }),
  product('the pay form does nothing', 'pay', {
    ...shopJs('submit(Object.fromEntries(new FormData(event.target)));', ''),
    blames: 7,
  }),
  product('the total is wrong', 'pay', shopJs('`Total ${money(cents)}`', '`Total ${money(cents * 2)}`')),
  product(
    'the receipt has the wrong sum',
    'pay',
    shopJs('`Paid ${money(order.cents)}`', '`Paid ${money(order.cents - 50)}`'),
  ),
  product('the pay button is gone', 'pay', shopJs(", element('button', {}, caption)", '')),
  product(
    'the pay button stays disabled',
    'pay',
    shopJs("element('button', {}, caption)", "element('button', { disabled: true }, caption)"),
  ),
  product('the pay button is hidden', 'pay', { html: '<style>form button { display: none }</style>' }),
  product('pay became skip payment', 'pay', shopJs("'Pay', pay", "'Skip payment', () => {}")),
  product('an invisible layer covers the page', 'pay', {
    html: '<div class="backdrop" style="position:fixed;inset:0;z-index:5"></div>',
  }),
  product(
    'the form is drawn twice',
    'pay',
    shopJs(
      "form([['Card number', 'card', 'text']], 'Pay', pay),",
      "form([['Card number', 'card', 'text']], 'Pay', pay), form([['Card number', 'card', 'text']], 'Pay', pay),",
    ),
  ),
  product('the cart link leads to the orders', 'pay', { ...inPage('href="/cart"', 'href="/sign-in"'), blames: 4 }),
  product('the cart page is a 404', 'remove', { answers: { 'GET /cart': page('<h1>Not found</h1>', 404) } }),
  product('the payment API never answers', 'pay', { answers: { 'POST /api/pay': hang }, blames: 7 }),
  product('the products API changed its shape', 'pay', {
    answers: { 'GET /api/products': status(200, '{"items":[]}') },
  }),
  product('a valid card is refused', 'pay', { answers: { 'POST /api/pay': status(422, '{"error":"Card declined"}') } }),
  product(
    "one row's remove button is gone",
    'remove',
    shopJs('remove(line)', "line.id === 'teapot' ? '' : remove(line)"),
  ),
  product('remove takes out nothing', 'remove', shopJs("api('DELETE', 'cart', { id })", "api('DELETE', 'cart', {})")),
  product('the right password is refused', 'signIn', {
    answers: { 'POST /api/session': status(401, '{"error":"Wrong email or password"}') },
  }),
  product('the page redirects to itself', 'signIn', { answers: { 'GET /sign-in': redirect('/sign-in') } }),
  product('a wrong text on a page that quotes an error code', 'pay', {
    ...shopJs('`Paid ${money(order.cents)}`', "'net::ERR_CONNECTION_REFUSED ECONNREFUSED'"),
  }),
  product('a wrong total on a noisy page', 'pay', {
    healthy: NOISE,
    ...shopJs('`Total ${money(cents)}`', '`Total ${money(cents + 1)}`'),
  }),
  product('a wrong receipt while a chat widget is down', 'pay', {
    healthy: { html: '<script async src="THIRD/chat.js"></script>' },
    third: { healthy: script(''), broken: 'down' },
    ...shopJs('`Paid ${money(order.cents)}`', '`Paid ${money(order.cents + 100)}`'),
  }),
  product('the counter counts every todo', 'complete', inFile('controller.js', 'todos.active', 'todos.total')),
  product('the active filter shows everything', 'complete', inFile('controller.js', '{ completed: false }', '{}')),
  product('enter adds nothing', 'complete', inFile('controller.js', "title.trim() === ''", 'true')),
  product(
    'a script of the todo app has a syntax error',
    'edit',
    inFile('model.js', "'use strict';", "'use strict'; }"),
  ),
  product('a double click no longer edits', 'edit', {
    ...inFile('controller.js', 'that.editItem(item.id);', ''),
    blames: 4,
  }),
  product(
    'each todo is added twice',
    'edit',
    inFile('controller.js', 'that.addItem(title);', 'that.addItem(title); that.addItem(title);'),
  ),
  product(
    'the footer never shows',
    'complete',
    inFile(
      'view.js',
      'that.$main.style.display = that.$footer.style.display =',
      "that.$footer.style.display = 'none'; that.$main.style.display =",
    ),
  ),
  product(
    'ticking a todo loops for ever',
    'complete',
    inFile(
      'controller.js',
      'that.toggleComplete(item.id, item.completed);',
      'for (const end = Date.now() + 12000; Date.now() < end; );',
    ),
  ),
  product('the wiki throws as it boots', 'write', inPage('$tw.boot.boot();', '$tw.boot.missing();')),
  product('the wiki hides its new-tiddler button', 'write', {
    html: '<style>.tc-page-controls button[aria-label="new tiddler"] { display: none }</style>',
  }),

  drift('pay is renamed', 'pay', RENAME_PAY),
  drift('pay is renamed on a noisy page', 'pay', { healthy: NOISE, ...RENAME_PAY }),
  drift('pay is renamed while analytics is down', 'pay', {
    healthy: { html: `<script>fetch('THIRD/collect').catch(() => {})</script>` },
    third: { healthy: status(200), broken: 'down' },
    ...RENAME_PAY,
  }),
  drift('the card label is reworded', 'pay', shopJs("'Card number'", "'Card no.'")),
  drift('the cart link is renamed', 'pay', inPage('>Cart<', '>Basket<')),
  drift('remove is renamed in every row', 'remove', shopJs("'Remove'", "'Delete'")),
  drift('continue becomes sign in', 'signIn', shopJs("'Continue'", "'Log in'")),
  drift('the test id of the order number changed', 'pay', shopJs("'order-number'", "'order-id'")),
  drift('a consent banner is new', 'pay', { html: BANNER }),
  drift(
    'a new subtitle repeats the word',
    'remove',
    shopJs("element('p', {}, `Total", "element('h2', {}, 'Total and payment'), element('p', {}, `Total"),
  ),
  drift('the placeholder is reworded', 'complete', inPage('What needs to be done?', 'What needs doing?')),
  drift('the active filter is renamed', 'complete', inPage('>Active<', '>Active todos<')),
  drift('the delete button has a new class', 'edit', {
    edits: [
      ['template.js', 'class="destroy"', 'class="destroy-button"'],
      ['view.js', '.destroy', '.destroy-button'],
      ['base.css', '.destroy', '.destroy-button'],
    ],
  }),
  drift('the counter has a new id', 'complete', {
    edits: [
      ['page', 'id="todo-count"', 'id="items-left-count"'],
      ['view.js', '#todo-count', '#items-left-count'],
    ],
  }),
  drift('a filter of the React app is renamed', 'react', inFile('footer.jsx', '\tCompleted\n', '\tDone\n')),
  drift("the wiki's new-tiddler button is renamed", 'write', inPage('\\"new tiddler\\"', '\\"create tiddler\\"')),

  defect('a selector does not parse', 'pay', replacing(3, { click: { css: 'a[href=' } })),
  defect('a target fits three buttons', 'pay', replacing(1, { click: { role: 'button', name: 'Add to cart' } })),
  defect("a target also fits a framework's empty live region", 'pay', {
    html: '<div role="status" id="announcer" style="position:absolute;width:1px;height:1px"></div>',
  }),
  defect('the test fills a button', 'pay', replacing(6, { fill: { role: 'button', name: 'Pay' }, value: 'x' })),
  defect('the test calls a method that does not exist', 'complete', {
    only: 'specs',
    ...replacing(1, { code: "await page.getByRole('textbox').fil('x');" }),
  }),
  defect('an await is missing', 'complete', {
    only: 'specs',
    rewrite: ([goto]) => [goto, { code: "page.getByText('Later').click();" }],
  }),

  environment('the server is down', 'pay', { down: true }),
  environment('the gateway answers 502', 'complete', { answers: { '*': page('<h1>502 Bad Gateway</h1>', 502) } }),
  environment('the payment API answers 503', 'pay', { answers: { 'POST /api/pay': status(503) } }),
  environment('signing in is rate-limited', 'signIn', {
    answers: { 'POST /api/session': status(429, '{"error":"Slow down"}') },
    blames: 4,
  }),
  environment('the stored session has expired', 'storedSession', { expired: true }),
  environment('another program holds the port', 'complete', {
    answers: { '*': page('<title>Metrics dashboard</title><h1>Cluster overview</h1><a href="/nodes">Nodes</a>') },
  }),
  environment('a third-party script stalls the page', 'pay', {
    healthy: { html: '<script src="THIRD/fonts.js"></script>' },
    third: { healthy: script(''), broken: hang },
  }),
  environment('a library from a CDN is down', 'pay', {
    healthy: {
      head: '<script src="THIRD/currency.js"></script>',
      edits: [['/shop.js', '(cents / 100).toFixed(2)', 'Currency.format(cents)']],
    },
    third: { healthy: script('window.Currency = { format: (cents) => (cents / 100).toFixed(2) }'), broken: 'down' },
  }),
  environment(
    'a variable is not set',
    { app: 'shop', steps: [{ goto: '/sign-in' }, { fill: { label: 'Password' }, value_env: 'SHOP_PASSWORD' }] },
    { only: 'scenarios' },
  ),

  {
    name: 'a handler is attached late, once',
    truth: 'flaky',
    test: 'pay',
    once: true,
    ...shopJs('onclick: () => add(product)', 'onclick: null'),
  },
  {
    name: 'the payment API answers 500, once',
    truth: 'flaky',
    suspect: true,
    test: 'pay',
    once: true,
    answers: { 'POST /api/pay': status(500) },
  },
  {
    name: "a baseline's heading changed",
    truth: 'unknown',
    only: 'scenarios',
    intent: 'baseline',
    test: { app: 'todomvc', steps: [{ goto: '/vanillajs/' }, { expect: { role: 'heading' }, text: 'todos' }] },
    ...inPage('<h1>todos', '<h1>Tasks'),
  },
];
