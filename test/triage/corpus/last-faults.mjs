// The held-out faults: written after the rules were done, without sight of them, and model-labelled before any verdict.
import { button, row } from './apps.mjs';
import {
  addClaim,
  approveClaim,
  buyTwoMugs,
  mistypePassword,
  readReport,
  refuseClaim,
  renameTodo,
  sortClaims,
} from './last-tests.mjs';
import {
  assignTicket,
  buyTea,
  fileTicket,
  finishAll,
  keepTodos,
  searchTickets,
  seeOrders,
  tidyTodos,
} from './later-tests.mjs';
import { hang, page, redirect, status } from './proxy.mjs';

const ofClass = (truth, faults) => faults.map(([name, test, plant]) => ({ name, truth, test, ...plant }));
const edit = (...edits) => ({ edits });
const [inHtml, inExpenses, inShop, inDesk] = ['page', '/expenses.js', '/shop.js', '/desk.js'].map(
  (file) => (from, to) => edit([file, from, to]),
);
const stepBecomes = (index, step) => ({ rewrite: (steps) => steps.with(index, step) });
const dropConnection = (request) => request.socket.destroy();

/** The report converts its sums at a rate that a third party gives. */
const EXCHANGE_RATES = {
  head: `<script>window.RATES = 'THIRD'</script>`,
  ...inExpenses(
    "const { sums } = await call('report');",
    `const { sums } = await call('report');
    const { rates } = await (await fetch(RATES + '/latest')).json();
    for (const name in sums) sums[name] *= rates.GBP;`,
  ),
};
const RATES = status(200, '{"rates":{"GBP":1}}');

const PRODUCT_DEFECTS = [
  ['amounts sort as text', sortClaims, inExpenses('a.amount - b.amount', 'String(a.amount).localeCompare(b.amount)')],
  ['a new claim loses its pence', addClaim, inExpenses('Number(values.amount)', 'parseInt(values.amount)')],
  ['the amount is posted as a string', addClaim, inExpenses('Number(values.amount)', 'values.amount')],
  ['the claim form reloads the page', refuseClaim, inExpenses('event.preventDefault();', '')],
  [
    'a renamed permission hides approve from a manager',
    approveClaim,
    edit(['/api/me', '"canApprove"', '"can_approve"']),
  ],
  ['approve rejects the claim', approveClaim, inExpenses('data-to="approved"', 'data-to="rejected"')],
  ['a claim without an amount stops the list', sortClaims, edit(['/api/claims', '"amount":84.5', '"amount":null'])],
  ['the script still looks for an old id', addClaim, inHtml('id="new"', 'id="new-claim"')],
  ['the report link has a misspelt anchor', readReport, inHtml('href="#report"', 'href="#reports"')],
  [
    'a migration was left out of the release',
    approveClaim,
    { answers: { 'POST /api/decide': status(500, '{"error":"column decided_at does not exist"}') } },
  ],
  ['a merge dropped the meals category', addClaim, inHtml('<option>Meals</option>', '')],

  ['a line of the cart ignores its quantity', buyTwoMugs, inShop('line.cents * line.quantity', 'line.cents')],
  ['a wrong password shows no message', mistypePassword, inShop('answer.error', 'answer.message')],
  ['signing in leads to a page that does not exist', seeOrders, inShop("assign('/');", "assign('/home');")],
  ['the script imports a module that was moved', buyTea, inShop('const main =', "import './format.js';\nconst main =")],
  [
    'a sticky header lies over the menu',
    'pay',
    inHtml(
      '<nav>',
      '<header style="position:fixed;top:0;left:0;right:0;height:72px;background:#fff">Tea shop</header><nav>',
    ),
  ],
  [
    'the catalogue skips its first product',
    'remove',
    inShop('products.map((product)', 'products.slice(1).map((product)'),
  ],

  ['save in the dialog is wired to cancel', assignTicket, inDesk("'click', save)", "'click', () => dialog.close())")],
  [
    'a length limit cuts the subject short',
    fileTicket,
    inHtml('name="subject" required', 'name="subject" maxlength="10"'),
  ],
  [
    'a hidden required field blocks the form',
    fileTicket,
    inHtml('<button>Review</button>', '<input name="asset" required hidden><button>Review</button>'),
  ],
  [
    'the ticket list expects an envelope that the API does not send',
    assignTicket,
    inDesk("await load('tickets');", "(await load('tickets')).data ?? [];"),
  ],
  ['the second page of the form posts to the first', fileTicket, inHtml('action="/new/review"', 'action="/new"')],

  [
    'the prompt keeps the text of the last todo',
    renameTodo('vanillajs'),
    edit(['controller.js', "that.view.render('clearNewTodo');", '']),
  ],
  [
    'an edit is saved under the wrong key',
    renameTodo('react'),
    edit(['todoModel.js', '{title: text}', '{text: text}']),
  ],
  [
    'clear completed destroys the unfinished todos',
    tidyTodos('backbone'),
    edit(['app-view.js', '_.invoke(app.todos.completed()', '_.invoke(app.todos.remaining()']),
  ],
  ['one todo is called items', keepTodos('vue'), inHtml('{{remaining | pluralize item}}', 'items')],
  [
    'a library is loaded after the code that needs it',
    finishAll('backbone'),
    inHtml('underscore/underscore.js"', 'underscore/underscore.js" defer'),
  ],
];

const DRIFTS = [
  ['new claim becomes add expense', addClaim, inHtml('>New claim<', '>Add expense<')],
  ['the amount is labelled cost', addClaim, inHtml('<label>Amount ', '<label>Cost (GBP) ')],
  ['the test id of the total gains a prefix', sortClaims, inHtml('testid="total"', 'testid="claims-total"')],
  ['approve gains a tick', approveClaim, inExpenses('>Approve<', '>✓ Approve<')],
  ['the id of the category list changed', addClaim, inHtml('id="category"', 'id="claim-category"')],
  [
    'a placeholder gives way to a label',
    refuseClaim,
    inHtml(
      '<input name="what" placeholder="What for?" required>',
      '<label>Purpose <input name="what" required></label>',
    ),
  ],
  ['the cart link shows a count', buyTea, inHtml('>Cart</a>', '>Cart <span>(2)</span></a>')],
  [
    'the pay button is wrapped in a row of actions',
    buyTwoMugs,
    inShop(
      "element('button', {}, caption)",
      "element('div', { className: 'actions' }, element('button', {}, caption))",
    ),
  ],
  ['add to cart becomes add to bag', 'remove', inShop("'Add to cart'", "'Add to bag'")],
  ['email gains a hyphen', 'signIn', inShop("['Email',", "['E-mail address',")],
  ['the submit button is put in title case', fileTicket, inHtml('>Submit ticket<', '>Submit Ticket<')],
  ['the agent list is labelled assignee', assignTicket, inHtml('>Agent</label>', '>Assignee</label>')],
  ['the search box asks to filter', searchTickets, inHtml('Search tickets', 'Filter by subject…')],
  [
    'the clear button has a new id',
    renameTodo('react'),
    edit(['footer.jsx', 'id="clear-completed"', 'id="clear-done"'], ['base.css', '#clear-completed', '#clear-done']),
  ],
  [
    "a todo's box has a new class",
    renameTodo('vue'),
    edit(['page', 'class="toggle"', 'class="todo-check"'], ['base.css', 'li .toggle', 'li .todo-check']),
  ],
  ['the all filter becomes show all', tidyTodos('backbone'), inHtml('>All<', '>Show all<')],
];

const TEST_DEFECTS = [
  ['the test forgets which row to approve', approveClaim, stepBecomes(2, { click: button('Approve') })],
  ['an expected word is in two rows', searchTickets, stepBecomes(2, { expect: row('High'), contains: 'Printer' })],
  ['the test uses a jQuery selector', finishAll('vue'), stepBecomes(5, { check: { css: 'input:checkbox:first' } })],
  [
    'the test presses a key that has no such name',
    buyTea,
    stepBecomes(8, { press: 'ENTER_KEY', in: { label: 'Card number' } }),
  ],
  [
    'the test reads the value of a plain element',
    sortClaims,
    stepBecomes(5, { expect: { test_id: 'total' }, value: '204.50' }),
  ],
];

const ENVIRONMENT = [
  [
    'the API behind the gateway is not up yet',
    readReport,
    { answers: { 'GET /api/me': status(502, 'upstream connect error', 'text/plain') } },
  ],
  [
    'the quota of the exchange-rate service is used up',
    readReport,
    { healthy: EXCHANGE_RATES, third: { healthy: RATES, broken: status(429, '{"message":"Quota exceeded"}') } },
  ],
  [
    'the exchange-rate service never answers',
    readReport,
    { healthy: EXCHANGE_RATES, third: { healthy: RATES, broken: hang } },
  ],
  ['a forwarded port has nothing behind it', searchTickets, { answers: { '*': dropConnection } }],
  [
    'the gateway times out on an assignment',
    assignTicket,
    { answers: { 'POST /api/assignments': page('Timeout', 504) } },
  ],
  [
    'a firewall rate-limits the cart page',
    buyTwoMugs,
    { answers: { 'GET /cart': page('<h1>You are being rate limited</h1>', 429, { 'retry-after': '30' }) } },
  ],
  [
    "the payment provider's script answers 503",
    'pay',
    {
      healthy: {
        head: '<script src="THIRD/v3/pay.js"></script>',
        ...inShop("'pay', values)", "'pay', await PayProvider.tokenize(values))"),
      },
      third: {
        healthy: status(200, 'window.PayProvider = { tokenize: async (values) => values }', 'text/javascript'),
        broken: page('Service Unavailable', 503),
      },
    },
  ],
  ['nobody started the static server', renameTodo('react'), { down: true }],
  [
    'the identity provider is down',
    seeOrders,
    {
      healthy: {
        head: `<script>if (location.pathname === '/sign-in' && !location.search)
          addEventListener('DOMContentLoaded', () => location.replace('THIRD/authorize?back=' + location.origin))</script>`,
        ...inShop("'/sign-in'() {", "'/sign-in'() { if (!location.search) return;"),
      },
      third: {
        healthy: (request, response) => redirect(`${request.url.split('back=')[1]}/sign-in?checked`)(request, response),
        broken: 'down',
      },
    },
  ],
];

const FLAKES = [
  [
    'a decision meets a lock, once',
    approveClaim,
    { answers: { 'POST /api/decide': status(409, '{"error":"Locked"}') } },
  ],
  [
    'a script is cut off on its way, once',
    tidyTodos('vanillajs'),
    { answers: { 'GET /vanillajs/js/view.js': dropConnection } },
  ],
  [
    'a late redraw wipes the typed card number, once',
    'pay',
    { html: `<script>addEventListener('input', ({ target }) => target.form.reset(), { once: true })</script>` },
  ],
].map(([name, test, plant]) => [name, test, { ...plant, once: true }]);

export const LAST_FAULTS = [
  ...ofClass('product_defect', PRODUCT_DEFECTS),
  ...ofClass('test_drift', DRIFTS),
  ...ofClass('test_defect', TEST_DEFECTS),
  ...ofClass('environment', ENVIRONMENT),
  ...ofClass('flaky', FLAKES),
];
