// The healthy apps, and the tests that pass on them.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { serveTodoMvc } from '../../bench/todomvc.mjs';
import { REPO, sandboxEnv } from '../../support/sandbox.mjs';
import { freePort } from '../../support/serve.mjs';
import { serveDesk } from './desk-app.mjs';
import { serveExpenses } from './expenses-app.mjs';

async function startProgram(sandbox, args, port) {
  const child = execa(process.execPath, args, {
    extendEnv: false,
    env: { ...sandboxEnv(sandbox), PORT: String(port) },
    reject: false,
    buffer: false,
    stdio: 'ignore',
  });
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; !(await fetch(url).catch(() => undefined)); tries++) {
    if (tries > 300) throw new Error(`${args[0]} did not start`);
    await sleep(200);
  }
  return { url, close: () => child.kill() };
}

export const APPS = {
  shop: async (sandbox) => startProgram(sandbox, [path.join(REPO, 'scenarios/shop/app/server.mjs')], await freePort()),
  todomvc: () => serveTodoMvc(),
  desk: serveDesk,
  expenses: serveExpenses,
  async tiddlywiki(sandbox) {
    const program = path.join(REPO, 'node_modules/tiddlywiki/tiddlywiki.js');
    const wiki = fs.mkdtempSync(path.join(sandbox, 'tmp/wiki'));
    await execa(process.execPath, [program, wiki, '--init', 'server']);
    const port = await freePort();
    return startProgram(sandbox, [program, wiki, '--listen', 'host=127.0.0.1', `port=${port}`], port);
  },
};

export const button = (name, more) => ({ role: 'button', name, exact: true, ...more });
export const link = (name) => ({ role: 'link', name, exact: true });
export const row = (text) => ({ role: 'row', has_text: text });
export const item = (text) => ({ role: 'listitem', has_text: text });
export const add = (product) => [
  { click: button('Add to cart', { within: row(product) }) },
  { expect: { role: 'status' }, text: `Added ${product}` },
];
const NEW_TODO = { placeholder: 'What needs to be done?' };
export const todo = (text) => [
  { fill: NEW_TODO, value: text },
  { press: 'Enter', in: NEW_TODO },
];

export const TESTS = {
  pay: {
    app: 'shop',
    steps: [
      { goto: '/' },
      ...add('Mug'),
      { click: link('Cart') },
      { expect: 'Total 12.50' },
      { fill: { label: 'Card number' }, value: '4242424242424242' },
      { click: button('Pay') },
      { expect: { role: 'status' }, text: 'Paid 12.50' },
      { expect: { test_id: 'order-number' }, contains: 'INV-' },
      { click: link('Shop') },
    ],
  },
  remove: {
    app: 'shop',
    steps: [
      { goto: '/' },
      ...add('Teapot'),
      ...add('Mug'),
      { click: link('Cart') },
      { click: button('Remove', { within: row('Teapot') }) },
      { expect: { css: 'tbody tr' }, count: 1 },
      { expect: { text: 'Total' }, text: 'Total 12.50' },
    ],
  },
  signIn: {
    app: 'shop',
    steps: [
      { goto: '/sign-in' },
      { fill: { label: 'Email' }, value: 'ada@example.test' },
      { fill: { label: 'Password' }, value: 'tea-for-two' },
      { click: button('Continue') },
      { expect: 'Signed in as Ada' },
      { click: link('Orders') },
      { expect: { role: 'heading', name: 'Orders' } },
    ],
  },
  storedSession: {
    app: 'shop',
    signedIn: true,
    steps: [{ goto: '/orders' }, { expect: { role: 'heading', name: 'Orders' } }],
  },
  complete: {
    app: 'todomvc',
    steps: [
      { goto: '/vanillajs/' },
      ...todo('Buy milk'),
      ...todo('Walk the dog'),
      { check: { role: 'checkbox', within: item('Buy milk') } },
      { expect: { css: '#todo-count' }, text: '1 item left' },
      { click: link('Active') },
      { expect: { css: '#todo-list li' }, text: ['Walk the dog'] },
      { click: { role: 'button', name: 'Clear completed' } },
      { click: link('All') },
      { expect: { css: '#todo-list li' }, count: 1 },
    ],
  },
  edit: {
    app: 'todomvc',
    steps: [
      { goto: '/vanillajs/' },
      ...todo('Buy milk'),
      { dblclick: { text: 'Buy milk' } },
      { fill: { css: 'input.edit' }, value: 'Buy tea' },
      { press: 'Enter', in: { css: 'input.edit' } },
      { expect: { css: '#todo-list label' }, text: 'Buy tea' },
      { hover: { text: 'Buy tea' } },
      { click: { css: 'button.destroy' } },
      { expect: { css: '#todo-list li' }, count: 0 },
    ],
  },
  react: {
    app: 'todomvc',
    steps: [
      { goto: '/react/' },
      ...todo('Buy milk'),
      { click: link('Completed') },
      { expect: { css: '#todo-count' }, text: '1 item left' },
    ],
  },
  write: {
    app: 'tiddlywiki',
    steps: [
      { goto: '/#GettingStarted' },
      { click: button('new tiddler') },
      { fill: { css: 'input.tc-titlebar' }, value: 'Tea notes' },
      { expect: { css: 'input.tc-titlebar' }, value: 'Tea notes' },
      { expect: { role: 'button', name: 'Confirm changes to this tiddler' }, enabled: true },
    ],
  },
  browse: {
    app: 'tiddlywiki',
    steps: [
      { goto: '/#GettingStarted' },
      { expect: { role: 'heading', name: 'My TiddlyWiki' } },
      { click: { role: 'tab', name: 'Tools', exact: true } },
      { expect: 'Open advanced search' },
      { click: { role: 'button', name: 'Close this tiddler' } },
      { expect: { css: '.tc-tiddler-frame' }, count: 0 },
    ],
  },
};
