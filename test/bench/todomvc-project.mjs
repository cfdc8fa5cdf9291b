// TodoMVC's vanillajs as a project of its own: its code, a server for it, and sixteen scenarios.
import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../support/sandbox.mjs';

const APP = path.join(REPO, 'node_modules/todomvc/examples/vanillajs');
const COMMON = 'bower_components/todomvc-common';
const FILES = ['index.html', `${COMMON}/base.css`, `${COMMON}/base.js`, `${COMMON}/bg.png`];

const SERVER = `const fs = require('node:fs');
const TYPES = { html: 'text/html; charset=utf-8', js: 'text/javascript', css: 'text/css', png: 'image/png' };
require('node:http').createServer((request, response) => {
  const file = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\\/$/, '/index.html');
  fs.readFile('app' + file, (error, body) =>
    response.writeHead(error ? 404 : 200, { 'content-type': TYPES[file.split('.').pop()] ?? 'text/plain' }).end(body));
}).listen(process.env.PORT, '127.0.0.1');
`;

const add = (...todos) => todos.map((todo) => ({ run: 'add.flow.yaml', with: { todo } }));
const row = (todo) => ({ role: 'listitem', has_text: todo });
const box = (todo) => ({ role: 'checkbox', within: row(todo) });
const listed = (...todos) => ({ expect: { css: '#todo-list li' }, text: todos });
const left = (text) => ({ expect: { css: '#todo-count' }, text });
const hidden = (css) => ({ expect: { css }, visible: false });
const edit = (todo, value, key) => [{ dblclick: todo }, { fill: { css: 'input.edit' }, value }, { press: key }];
const ALL = { css: '#toggle-all' };

const SCENARIOS = {
  'An empty list has no footer': [hidden('#main'), hidden('#footer')],
  'Todos are listed in order': [...add('Milk', 'Tea'), listed('Milk', 'Tea'), left('2 items left')],
  'Adding clears the field': [...add('Milk'), { expect: { css: '#new-todo' }, value: '' }, left('1 item left')],
  'A blank todo is not added': [...add('   '), hidden('#main')],
  'Editing starts from the text': [
    ...add('Milk'),
    { dblclick: 'Milk' },
    { expect: { css: 'input.edit' }, value: 'Milk' },
  ],
  'A todo is completed': [
    ...add('Milk', 'Tea'),
    { check: box('Milk') },
    { expect: { css: 'li.completed' }, text: 'Milk' },
    left('1 item left'),
  ],
  'A todo is reopened': [...add('Milk'), { check: box('Milk') }, { uncheck: box('Milk') }, hidden('li.completed')],
  'All are completed at once': [...add('Milk', 'Tea'), { check: ALL }, left('0 items left')],
  'All are reopened at once': [...add('Milk'), { check: box('Milk') }, { uncheck: ALL }, left('1 item left')],
  'A todo is removed': [
    ...add('Milk', 'Tea'),
    { hover: 'Milk' },
    { click: { role: 'button', within: row('Milk') } },
    listed('Tea'),
    left('1 item left'),
  ],
  'An edit is saved': [...add('Milk'), ...edit('Milk', 'Tea', 'Enter'), listed('Tea'), hidden('li.editing')],
  'An edit is cancelled': [...add('Milk'), ...edit('Milk', 'Tea', 'Escape'), listed('Milk')],
  'An emptied todo is removed': [...add('Milk', 'Tea'), ...edit('Milk', '', 'Enter'), listed('Tea')],
  'Completed todos are cleared': [
    ...add('Milk', 'Tea'),
    hidden('#clear-completed'),
    { check: box('Milk') },
    { click: 'Clear completed (1)' },
    listed('Tea'),
  ],
  'Filters choose the todos': [
    ...add('Milk', 'Tea'),
    { check: box('Milk') },
    { click: 'Active' },
    listed('Tea'),
    { click: 'Completed' },
    listed('Milk'),
    { expect: { css: '#filters .selected' }, text: 'Completed' },
  ],
  'Todos survive a reload': [...add('Milk'), { check: box('Milk') }, 'reload', { expect: box('Milk'), checked: true }],
};

/** `port` is JavaScript. `config` is too, as it would stand between braces. */
export function todoMvcFiles(port, config = '') {
  const sources = fs.readdirSync(path.join(APP, 'js')).map((name) => `js/${name}`);
  const scenarios = Object.entries(SCENARIOS).map(([title, steps]) => ({ title, steps }));
  return {
    ...Object.fromEntries([...FILES, ...sources].map((file) => [`app/${file}`, fs.readFileSync(path.join(APP, file))])),
    'server.js': SERVER,
    'e2e/add.flow.yaml': fs.readFileSync(path.join(REPO, 'test/apps/todomvc/add.flow.yaml')),
    'e2e/todos.scenario.yaml': JSON.stringify({ before: [{ goto: '/' }], scenarios }, null, 1),
    'playwright.config.ts': `import { withProvewright } from 'provewright';
const port = String(${port});
export default withProvewright({
  testDir: 'e2e',
  use: { baseURL: 'http://127.0.0.1:' + port, launchOptions: { executablePath: process.env.PROVEWRIGHT_CHROMIUM } },
  webServer: { command: 'node server.js', url: 'http://127.0.0.1:' + port, env: { PORT: port } },
  ${config}
});
`,
  };
}
