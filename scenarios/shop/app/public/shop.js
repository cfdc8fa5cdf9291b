// The shop's pages, drawn from its API.
const main = document.querySelector('main');
const status = document.querySelector('[role=status]');

const money = (cents) => (cents / 100).toFixed(2);

async function api(method, path, body) {
  const response = await fetch(`/api/${path}`, { method, body: body && JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) status.textContent = answer.error;
  return response.ok ? answer : undefined;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function table(headers, rows) {
  const row = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    'table',
    {},
    element('thead', {}, row('th', headers)),
    element('tbody', {}, ...rows.map((cells) => row('td', cells))),
  );
}

function form(fields, caption, submit) {
  const inputs = fields.map(([label, name, type]) =>
    element('label', {}, `${label} `, element('input', { name, type })),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return element('form', { onsubmit }, ...inputs, element('button', {}, caption));
}

function show(title, ...content) {
  document.title = `${title} · Tea shop`;
  main.replaceChildren(element('h1', {}, title), ...content);
}

const pages = {
  async '/'() {
    const add = async ({ id, name }) => {
      if (await api('POST', 'cart', { id })) status.textContent = `Added ${name}`;
    };
    const button = (product) => element('button', { onclick: () => add(product) }, 'Add to cart');
    const products = await api('GET', 'products');
    show(
      'Tea shop',
      table(
        ['Product', 'Price', ''],
        products.map((product) => [product.name, money(product.cents), button(product)]),
      ),
    );
  },

  async '/cart'() {
    const { lines, cents } = await api('GET', 'cart');
    if (lines.length === 0) return show('Cart', element('p', {}, 'Your cart is empty'));
    const remove = ({ id }) =>
      element('button', { onclick: () => api('DELETE', 'cart', { id }).then(pages['/cart']) }, 'Remove');
    const pay = async (values) => {
      const order = await api('POST', 'pay', values);
      if (!order) return;
      const number = element('strong', {}, order.number);
      number.dataset.testid = 'order-number';
      show('Thank you', element('p', {}, 'Your order is ', number));
      status.textContent = `Paid ${money(order.cents)}`;
    };
    show(
      'Cart',
      table(
        ['Product', 'Quantity', 'Sum', ''],
        lines.map((line) => [line.name, line.quantity, money(line.cents * line.quantity), remove(line)]),
      ),
      element('p', {}, `Total ${money(cents)}`),
      form([['Card number', 'card', 'text']], 'Pay', pay),
    );
  },

  async '/orders'() {
    const orders = await api('GET', 'orders');
    if (!orders) return location.assign('/sign-in');
    show(
      'Orders',
      table(
        ['Order', 'Paid'],
        orders.map((order) => [order.number, money(order.cents)]),
      ),
    );
  },

  '/sign-in'() {
    const signIn = async (values) => {
      if (await api('POST', 'session', values)) location.assign('/');
    };
    show(
      'Your account',
      form(
        [
          ['Email', 'email', 'email'],
          ['Password', 'password', 'password'],
        ],
        'Continue',
        signIn,
      ),
    );
  },
};

api('GET', 'me').then(({ name }) => {
  if (name) document.querySelector('#account').replaceWith(`Signed in as ${name}`);
});
(pages[location.pathname] ?? (() => show('Not found')))();
