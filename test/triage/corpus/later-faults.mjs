// The held-out faults: written after the rules, without sight of them, and model-labelled before any verdict.
import {
  assignTicket,
  buyTea,
  cancelEdit,
  fileTicket,
  finishAll,
  keepTodos,
  searchTickets,
  searchWiki,
  seeOrders,
  tidyTodos,
} from './later-tests.mjs';
import { hang, page, status } from './proxy.mjs';

const labelled = (truth) => (name, test, plant) => ({ name, truth, test, ...plant });
const [product, drift, defect, environment, flaky] = [
  'product_defect',
  'test_drift',
  'test_defect',
  'environment',
  'flaky',
].map(labelled);

const change = (file, ...pairs) => ({ edits: pairs.map((pair) => [file, ...pair]) });
const mistake = (index, step) => ({ rewrite: (steps) => steps.toSpliced(index, 1, step) });

/** The cart asks a third party for the tax, and says so when it gets no answer. */
const TAX_SERVICE = {
  head: `<script>window.TAX_API = 'THIRD'</script>`,
  ...change('/shop.js', [
    'if (lines.length === 0)',
    `const tax = await fetch(TAX_API + '/quote?cents=' + cents);
    if (!tax.ok) return show('Cart', element('p', {}, 'We could not work out the tax'));
    if (lines.length === 0)`,
  ]),
};
const quoteTax = (request, response) =>
  (/cents=\d+$/.test(request.url) ? status(200, '{"tax":0}') : status(400, '{"error":"cents is required"}'))(
    request,
    response,
  );

export const LATER_FAULTS = [
  product(
    'the ticket search became case-sensitive',
    searchTickets,
    change('/desk.js', ['subject.toLowerCase()', 'subject']),
  ),
  product('the dialog stays open after saving', assignTicket, change('/desk.js', ["dialog.close('saved');", ''])),
  product(
    'a misnamed field empties the list of agents',
    assignTicket,
    change('/desk.js', ['agent.active', 'agent.isActive']),
  ),
  product(
    'the form sends its token under the wrong name',
    fileTicket,
    change('page', ['name="token"', 'name="_token"']),
  ),
  product(
    'the form forgets its first page',
    fileTicket,
    change('page', ['type="hidden" name="subject"', 'type="hidden"']),
  ),
  product(
    'a button shows its translation key',
    fileTicket,
    change('page', ['>Submit ticket<', '>tickets.form.submit_label<']),
  ),
  product("a new content policy blocks the app's own API", assignTicket, {
    head: `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'">`,
  }),
  product(
    'the client calls a route that the server lacks',
    buyTea,
    change('/shop.js', ["api('POST', 'cart'", "api('POST', 'cart/items'"]),
  ),
  product('signing in succeeds but starts no session', seeOrders, {
    answers: { 'POST /api/session': status(200, '{"name":"Ada"}') },
  }),
  product(
    'the page names a bundle that was never built',
    buyTea,
    change('page', ['src="/shop.js"', 'src="/shop.4f2a.js"']),
  ),
  product('every product is called undefined', buyTea, change('/shop.js', ['[product.name,', '[product.title,'])),
  product(
    'the card field is read-only',
    buyTea,
    change('/shop.js', ['{ name, type }', "{ name, type, readOnly: type === 'text' }"]),
  ),
  product('the cart sends the tax service a bad request', buyTea, {
    healthy: TAX_SERVICE,
    third: { healthy: quoteTax },
    ...change('/shop.js', ['/quote?cents=', '/quote?amount=']),
  }),
  product(
    'todos are read from the wrong storage',
    keepTodos('vue'),
    change('store.js', ['localStorage.getItem', 'sessionStorage.getItem']),
  ),
  product(
    'the clear button waits until every todo is done',
    tidyTodos('vue'),
    change('page', ['v-show="todos.length > remaining"', 'v-show="!remaining"']),
  ),
  product(
    'escape saves the edit',
    cancelEdit('backbone'),
    change('todo-view.js', ['if (e.which === ESC_KEY) {', 'if (e.which === ESC_KEY) { this.close();']),
  ),
  product(
    'the completed filter links to the active todos',
    tidyTodos('backbone'),
    change('page', ['href="#/completed"', 'href="#/active"']),
  ),
  product(
    'delete keeps the todo and drops the others',
    cancelEdit('react'),
    change('todoModel.js', ['candidate !== todo', 'candidate === todo']),
  ),
  product(
    'mark-all springs back',
    finishAll('vanillajs'),
    change('view.js', ['handler({completed: this.checked});', 'handler({completed: !this.checked});']),
  ),
  product("the wiki's search box lost its width", searchWiki, {
    html: '<style>.tc-search input { width: 0 !important; padding: 0 !important; border: 0 !important }</style>',
  }),

  drift('next becomes continue', fileTicket, change('page', ['>Next<', '>Continue<'])),
  drift('a question becomes a one-word label', fileTicket, change('page', ['>What happened<', '>Description<'])),
  drift('the closed tab becomes resolved', assignTicket, change('page', ['>Closed<', '>Resolved<'])),
  drift(
    'toasts come from a new component',
    assignTicket,
    change('/desk.js', ["note.className = 'toast';", "note.className = 'ui-snackbar'; note.role = 'status';"]),
  ),
  drift('test ids move to another attribute', searchTickets, change('page', ['data-testid=', 'data-qa='])),
  drift(
    'the cart link becomes an icon',
    buyTea,
    change('page', [
      '<a href="/cart">Cart</a>',
      '<a href="/cart" aria-label="Shopping bag"><svg width="16" height="16"><rect width="16" height="16"/></svg></a>',
    ]),
  ),
  drift(
    'the orders link becomes a button',
    seeOrders,
    change('page', ['<a href="/orders">Orders</a>', `<button onclick="location.assign('/orders')">Orders</button>`]),
  ),
  drift(
    'the catalogue becomes a list of cards',
    buyTea,
    change('/shop.js', [
      'function table(headers, rows) {',
      `function table(headers, rows) {
      const card = ([name, price, button]) => element('li', {}, element('h2', {}, name), element('p', {}, price), button);
      if (headers[1] === 'Price') return element('ul', { className: 'cards' }, ...rows.map(card));`,
    ]),
  ),
  drift(
    'clear completed becomes remove finished',
    tidyTodos('backbone'),
    change('page', ['Clear completed (', 'Remove finished (']),
  ),
  drift("the list's id becomes a class", keepTodos('vue'), {
    edits: [
      ['page', 'id="todo-list"', 'class="todo-list"'],
      ['base.css', '#todo-list', '.todo-list'],
    ],
  }),
  drift(
    'the prompt becomes add a task',
    finishAll('react'),
    change('app.jsx', ['What needs to be done?', 'Add a task']),
  ),
  drift(
    "the wiki's recent tab becomes history",
    searchWiki,
    change('page', ['\\"text\\":\\"Recent\\"', '\\"text\\":\\"History\\"']),
  ),

  defect('a loose name fits both links of the menu', fileTicket, {
    rewrite: (steps) => [{ goto: '/' }, { click: { role: 'link', name: 'ticket' } }, ...steps.slice(1)],
  }),
  defect('the test types into a select', searchTickets, mistake(1, { fill: { label: 'Priority' }, value: 'High' })),
  defect('an XPath lacks a bracket', seeOrders, mistake(1, { click: { css: '//nav/a[text()="Sign in"' } })),
  defect(
    "the test ticks a todo's text instead of its box",
    keepTodos('backbone'),
    mistake(7, { check: { text: 'Call Sam' } }),
  ),

  environment('the gateway times out on a posted form', fileTicket, {
    answers: { 'POST /new/review': page('<title>504 Gateway Time-out</title><h1>504 Gateway Time-out</h1>', 504) },
  }),
  environment(
    "the captcha's provider is down",
    {
      ...fileTicket,
      steps: fileTicket.steps.toSpliced(3, 0, { check: { label: 'I am a person', frame: { css: '#captcha' } } }),
    },
    {
      healthy: { html: '<iframe id="captcha" title="Captcha" src="THIRD/widget"></iframe>' },
      third: { healthy: page('<label><input type="checkbox"> I am a person</label>'), broken: 'down' },
    },
  ),
  environment('the directory service was not started', assignTicket, {
    healthy: {
      head: `<script>window.DIRECTORY = 'THIRD'</script>`,
      ...change('/desk.js', ["await load('agents')", "await (await fetch(DIRECTORY + '/agents')).json()"]),
    },
    third: { healthy: status(200, '[{"name":"Grace","active":true},{"name":"Linus","active":true}]'), broken: 'down' },
  }),
  environment('the tax service has an outage', buyTea, {
    healthy: TAX_SERVICE,
    third: { healthy: quoteTax, broken: status(500) },
  }),
  environment('the site is closed for maintenance', seeOrders, {
    answers: {
      '*': page('<title>Back soon</title><h1>We are down for maintenance</h1>', 503, { 'retry-after': '600' }),
    },
  }),
  environment('the host rate-limits a script', tidyTodos('vue'), {
    answers: { 'GET /vue/bower_components/vue/vue.js': status(429, 'Too Many Requests', 'text/plain') },
  }),
  environment('the gateway fails on a library', finishAll('backbone'), {
    answers: { 'GET /backbone/bower_components/jquery/jquery.js': page('<h1>Bad Gateway</h1>', 502) },
  }),

  flaky('the tickets come too late, once', searchTickets, { once: true, answers: { 'GET /api/tickets': hang } }),
  flaky('the cart is read from a stale replica, once', buyTea, {
    once: true,
    answers: { 'GET /api/cart': status(200, '{"lines":[],"cents":0}') },
  }),
];
