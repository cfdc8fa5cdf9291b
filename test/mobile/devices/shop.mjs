// The example's tea shop as a simulated app. `changes` plant a fault, or rename something.
const PRODUCTS = { Teapot: 24, Mug: 12.5, Sencha: 8 };
const TEAS = Array.from({ length: 30 }, (_, index) => `Tea no. ${index + 1}`);

export function shop({ pay = {}, off = 0, screens = {}, ...rest } = {}) {
  const total = ({ cart }) => (cart.reduce((sum, name) => sum + PRODUCTS[name], 0) + off).toFixed(2);
  const status = (state) => state.said && { status: state.said, id: 'status' };
  const remove = (name) => ({ do: (state) => (state.cart = state.cart.filter((one) => one !== name)) });
  const signIn = (state) =>
    state.password === 'tea-for-two'
      ? { go: 'shop', do: () => (state.said = 'Signed in as Ada') }
      : { do: () => (state.said = `Wrong password for ${state.email}`) };
  const charge = (state) =>
    /^\d{16}$/.test(state.card?.replaceAll(' ', ''))
      ? { go: 'thanks', do: () => Object.assign(state, { said: `Paid ${total(state)}`, cart: [] }) }
      : { do: () => (state.said = 'A card number has 16 digits') };

  return {
    id: 'test.example.teashop',
    state: { cart: [] },
    start: 'shop',
    links: {
      'teashop://cart': 'cart',
      'teashop://sign-in': 'account',
      'teashop://teas': 'teas',
      'teashop://settings': 'settings',
    },
    screens: {
      shop: (state) => [
        { title: 'Tea shop' },
        ...Object.entries(PRODUCTS).map(([name, price]) => ({
          row: [
            { text: name },
            { text: price.toFixed(2) },
            {
              button: 'Add to cart',
              id: 'add',
              do: () => Object.assign(state, { said: `Added ${name}`, cart: [...state.cart, name] }),
            },
          ],
        })),
        { button: 'Cart', id: 'cart', go: 'cart', do: () => (state.said = undefined) },
        { button: 'Sign in', id: 'account', go: 'account' },
        { button: 'All teas', id: 'teas', go: 'teas' },
        { button: 'Settings', id: 'settings', go: 'settings' },
        status(state),
      ],
      cart: (state) => [
        { title: 'Cart' },
        ...state.cart.map((name) => ({
          row: [{ text: name }, { button: 'Remove', id: 'remove', ...remove(name) }],
          swiped: remove(name),
        })),
        ...(state.cart.length === 0
          ? [{ text: 'Your cart is empty', id: 'empty' }]
          : [
              { text: `Total ${total(state)}`, id: 'total' },
              { field: 'Card number', key: 'card', id: 'card' },
              { button: 'Pay', id: 'pay', then: charge, ...pay },
              {
                button: 'Empty the cart',
                id: 'clear',
                dialog: { title: 'Are you sure?', text: 'All of it goes.', accept: { do: () => (state.cart = []) } },
              },
            ]),
        status(state),
      ],
      thanks: (state) => [
        { title: 'Thank you' },
        { row: [{ text: 'Your order is' }, { text: 'INV-1', id: 'order-number' }] },
        status(state),
      ],
      account: (state) => [
        { title: 'Your account' },
        { field: 'Email', key: 'email', id: 'email' },
        { field: 'Password', key: 'password', id: 'password', password: true, then: signIn },
        { button: 'Continue', id: 'continue', then: signIn },
        status(state),
      ],
      teas: (state) => [
        { title: 'All teas' },
        ...TEAS.map((name) => ({
          row: [{ text: name }, { button: 'Taste', id: 'taste', go: 'tea', do: () => (state.tea = name) }],
        })),
      ],
      tea: (state) => [{ title: 'Tasting' }, { text: `You taste ${state.tea}` }],
      settings: (state) => [
        { title: 'Settings' },
        { toggle: 'Newsletter', key: 'news', id: 'news' },
        { text: `Newsletter is ${state.news ? 'on' : 'off'}`, id: 'news-state' },
        { button: 'Scan a code', asks: 'camera' },
        { text: `Camera ${state.camera ?? 'not asked'}` },
        {
          button: 'About',
          held: { do: () => (state.said = 'Version 7') },
          dropped: { do: () => (state.said = 'Dropped') },
        },
        { drawn: 'Kettle', do: () => (state.said = 'The kettle is on') },
        { button: 'Export', disabled: true },
        {
          button: 'Size',
          dialog: { title: 'Choose', yes: 'Large', accept: { do: () => (state.said = 'Size is large') } },
        },
        { text: `Held ${state.orientation ?? 'PORTRAIT'}` },
        status(state),
      ],
      ...screens,
    },
    ...rest,
  };
}
