// A small shop: a catalogue, a cart for each visitor, one account, and orders. It keeps everything in memory.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import http from 'node:http';
import { json } from 'node:stream/consumers';

const ACCOUNT = { email: 'ada@example.test', password: process.env.SHOP_PASSWORD ?? 'tea-for-two', name: 'Ada' };
const PRODUCTS = [
  { id: 'teapot', name: 'Teapot', cents: 2400 },
  { id: 'mug', name: 'Mug', cents: 1250 },
  { id: 'sencha', name: 'Sencha', cents: 800 },
];
const FILES = { '/shop.js': 'text/javascript', '/shop.css': 'text/css' };

const visitors = new Map();
const orders = [];

function cartOf({ quantities }) {
  const lines = PRODUCTS.filter(({ id }) => quantities[id]).map((product) => ({
    ...product,
    quantity: quantities[product.id],
  }));
  return { lines, cents: lines.reduce((sum, line) => sum + line.cents * line.quantity, 0) };
}

const api = {
  'GET /api/products': () => [200, PRODUCTS],
  'GET /api/me': (visitor) => [200, { name: visitor.name ?? null }],
  'GET /api/cart': (visitor) => [200, cartOf(visitor)],
  'POST /api/cart': (visitor, { id }) => {
    if (!PRODUCTS.some((product) => product.id === id)) return [404, { error: 'No such product' }];
    visitor.quantities[id] = (visitor.quantities[id] ?? 0) + 1;
    return [201, cartOf(visitor)];
  },
  'DELETE /api/cart': (visitor, { id }) => {
    delete visitor.quantities[id];
    return [200, cartOf(visitor)];
  },
  'POST /api/session': (visitor, { email, password }) => {
    if (email !== ACCOUNT.email || password !== ACCOUNT.password) return [401, { error: 'Wrong email or password' }];
    visitor.name = ACCOUNT.name;
    return [200, { name: visitor.name }];
  },
  'POST /api/pay': (visitor, { card }) => {
    const { cents } = cartOf(visitor);
    if (cents === 0) return [422, { error: 'The cart is empty' }];
    if (!/^\d{16}$/.test(String(card).replaceAll(' ', ''))) return [422, { error: 'A card number has 16 digits' }];
    const order = { number: `INV-${orders.length + 1}`, cents, customer: visitor.name };
    orders.push(order);
    visitor.quantities = {};
    return [201, order];
  },
  'GET /api/orders': ({ name }) =>
    name ? [200, orders.filter(({ customer }) => customer === name)] : [401, { error: 'Sign in first' }],
};

function visitorOf(request, response) {
  let id = /\bvisitor=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
  if (!visitors.has(id)) {
    id = randomUUID();
    visitors.set(id, { quantities: {} });
    response.setHeader('set-cookie', `visitor=${id}; Path=/; HttpOnly`);
  }
  return visitors.get(id);
}

http
  .createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const visitor = visitorOf(request, response);
    if (pathname.startsWith('/api/')) {
      const handle = api[`${request.method} ${pathname}`] ?? (() => [404, { error: 'Not found' }]);
      const [status, body] = handle(visitor, await json(request).catch(() => ({})));
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
      return;
    }
    const file = pathname in FILES ? pathname : '/index.html';
    response.writeHead(200, { 'content-type': `${FILES[file] ?? 'text/html'}; charset=utf-8` });
    response.end(await fs.readFile(new URL(`public${file}`, import.meta.url)));
  })
  .listen(Number(process.env.PORT ?? 4173), '127.0.0.1');
