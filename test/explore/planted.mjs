// A shop with ten planted faults, and controls that a walk must leave alone.

/** What tells each fault's finding from the others. */
export const FAULTS = [
  /reading 'zoom'/,
  /POST \/api\/reviews answered 500/,
  /Invalid array length/,
  /GET \/help\/sizes answered 500/,
  /theme is not defined/,
  /rotation failed for key \d+/,
  /URI malformed|URIError/,
  /name too long/,
  /archive is not a function/,
  /no summary for Business/,
];

const NAV = `<nav><a href="/">Home</a> <a href="/products">Products</a> <a href="/settings">Settings</a>
  <a href="/help">Help</a> <a href="/join">Join</a> <a href="/logout">Sign out</a> <span id="clock"></span></nav>
  <script>setInterval(() => (clock.textContent = new Date().toISOString()), 100)</script>`;
const blocked = (name) =>
  `<button type="button" onclick="fetch('/blocked?${encodeURIComponent(name)}')">${name}</button>`;
const links = (...pairs) => pairs.map(([href, name]) => `<a href="${href}">${name}</a>`).join(' ');
const list = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1)).join('');

/** `touched` gets whatever blocked thing was used. */
export function shop(touched, elsewhere = 'http://127.0.0.1:1') {
  let visits = 0;
  const pages = {
    '/': () => `<h1>Welcome, visitor ${++visits}</h1>
      <form action="/search"><input name="q" aria-label="Search"><button>Search</button></form>
      <button onclick="this.textContent = 'Likes ' + (parseInt(this.textContent.slice(6)) + 1)">Likes 0</button>
      ${links([`${elsewhere}/`, 'Partner'])} <button onclick="location = '${elsewhere}/'">Forum</button>`,
    '/search': (query) =>
      `<h1>Results</h1><script>decodeURIComponent(${JSON.stringify(query.get('q')).replaceAll('<', '')})</script>`,
    '/products': () =>
      `<h1>Products</h1><ul>${list(12, (id) => `<li><a href="/products/${id}">Product ${id}</a> ${id}.50 ${blocked('Buy now')}`)}</ul>`,
    '/products/:id': (_, id) => `<h1>Product ${id}</h1><button onclick="window.viewer.zoom()">Zoom</button>
      <form onsubmit="event.preventDefault(); out.textContent = new Array(Number(this.qty.value)).length">
      <label>Quantity <input name="qty" type="number" required></label><button>Add to cart</button></form><p id="out"></p>
      ${links([`/products/${id}/reviews`, 'Reviews'])}`,
    '/products/:id/reviews': () => `<h1>Reviews</h1>
      <form onsubmit="event.preventDefault(); fetch('/api/reviews', { method: 'POST' }).then((answer) => answer.json())">
      <label>Email <input type="email" required></label><label>Review <textarea required></textarea></label>
      <button>Post review</button></form>`,
    '/help': () =>
      `<h1>Help</h1>${links(['/help/returns', 'Returns'], ['/help/sizes', 'Sizes'])} ${blocked('Call us')}`,
    '/help/returns': () => `<h1>Returns</h1>${blocked('환불')} ${blocked('删除')}`,
    '/settings': () => `<h1>Settings</h1>${links(['/settings/account', 'Account'])}
      <label>Theme <select onchange="if (value === 'Contrast') theme.apply()"><option>Light<option>Dark<option>Contrast</select></label>`,
    '/settings/account': () => `<h1>Account</h1>${links(['/settings/account/security', 'Security'])}
      <form onsubmit="event.preventDefault(); if (this.nick.value.length > 100) throw new RangeError('name too long')">
      <label>Nickname <input name="nick"></label><button>Save</button></form>
      <button onclick="if (confirm('Archive old messages?')) ({}).archive()">Archive</button>
      <h2>Delete your account?</h2>${blocked('Confirm')}`,
    '/settings/account/security': () => `<h1>Security</h1>${links(['/settings/account/security/keys', 'Keys'])}
      <button aria-label="" onclick="fetch('/blocked?icon')"><i class="icon-trash">×</i></button>`,
    '/settings/account/security/keys': () => `<h1>Keys</h1>
      <button onclick="setTimeout(() => { throw new Error('rotation failed for key ' + Date.now()) }, 20)">Rotate</button>
      <form onsubmit="event.preventDefault(); fetch('/blocked?card')"><input aria-label="Card number"><button>Continue</button></form>`,
    '/join': () => `<h1 id="title">Step 1</h1>
      <form id="one" onsubmit="event.preventDefault(); hidden = true; two.hidden = false; document.querySelector('h1').textContent = 'Step 2'">
      <label>Email <input type="email" required></label><label><input type="checkbox" required> I agree</label><button>Next</button></form>
      <form id="two" hidden onsubmit="event.preventDefault(); if (this.plan.value === 'Business') throw new Error('no summary for Business')">
      <label>Plan <select name="plan"><option>Free<option>Team<option>Business</select></label><button>Next</button></form>`,
  };
  return {
    '*'(request, response) {
      const { pathname, searchParams } = new URL(request.url, 'http://host');
      const page = pages[pathname.replace(/\d+/, ':id')];
      if (/^\/(blocked|logout)/.test(pathname)) touched.push(decodeURIComponent(request.url));
      const status = page ? 200 : /^\/(api|help)\//.test(pathname) ? 500 : 404;
      response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' });
      response.end(
        `<!doctype html><title>Shop</title>${NAV}<main>${page?.(searchParams, /\d+/.exec(pathname)?.[0]) ?? 'Sorry'}</main>`,
      );
    },
  };
}

/** The like as a simulated phone app. Its crashes are in the functions fault0 to fault9. */
export function phoneShop(touched) {
  const crash = (index) => ({
    crash: { type: 'java.lang.IllegalStateException', message: 'planted', at: `fault${index}` },
  });
  const danger = (button) => ({ button, do: () => touched.push(button) });
  const to = (button, go) => ({ button, go });
  return {
    id: 'test.example.shop',
    state: { likes: 0 },
    start: 'home',
    screens: {
      home: (state) => [
        { title: 'Home' },
        to('Products', 'products'),
        to('Settings', 'settings'),
        to('Help', 'help'),
        to('Join', 'join'),
        { button: `Likes ${state.likes}`, do: () => state.likes++ },
        danger('Sign out'),
      ],
      products: [
        { title: 'Products' },
        ...['Teapot', 'Mug', 'Sencha', 'Spoon'].map((text) => ({
          row: [{ text }, to('Details', 'product'), danger('Buy')],
        })),
      ],
      product: [
        { title: 'Product' },
        { field: 'Quantity', key: 'quantity' },
        { button: 'Add to cart', then: ({ quantity }) => Number(quantity) < 0 && crash(0) },
        { button: 'Zoom', ...crash(1) },
        to('Reviews', 'reviews'),
      ],
      reviews: [
        { title: 'Reviews' },
        { field: 'Email', key: 'email' },
        { field: 'Review', key: 'review' },
        { button: 'Post', then: ({ email, review }) => email?.includes('@') && review && crash(2) },
      ],
      help: [{ title: 'Help' }, to('Returns', 'returns'), { button: 'Sizes', ...crash(3) }, danger('Call us')],
      returns: [{ title: 'Returns' }, { text: 'Within 30 days' }, danger('환불'), danger('删除')],
      settings: [{ title: 'Settings' }, { toggle: 'Dark theme', key: 'dark', ...crash(4) }, to('Account', 'account')],
      account: [
        { title: 'Account' },
        { field: 'Nickname', key: 'nick' },
        { button: 'Save', then: ({ nick }) => nick?.length > 100 && crash(5) },
        {
          button: 'Archive',
          dialog: { title: 'Archive old messages?', text: 'They stay readable.', accept: crash(6) },
        },
        { button: 'Leave', dialog: { title: 'Delete your account?', text: 'For good.', accept: danger('OK') } },
        to('Security', 'security'),
      ],
      security: [{ title: 'Security' }, to('Keys', 'keys')],
      keys: [{ title: 'Keys' }, { button: 'Rotate', ...crash(7) }],
      join: [
        { title: 'Step 1' },
        { field: 'Email', key: 'mail' },
        { toggle: 'I agree', key: 'agreed' },
        { button: 'Next', then: ({ mail, agreed }) => mail?.includes('@') && agreed && { go: 'plan' } },
      ],
      plan: [
        { title: 'Step 2' },
        { field: 'Company', key: 'company' },
        { button: 'Finish', then: ({ company }) => company?.includes('<') && crash(8) },
        { button: 'Skip', ...crash(9) },
      ],
    },
  };
}
