// `provewright mutate` under browser scenarios, with real servers and a real browser.
import net from 'node:net';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { served } from '../coverage/support.mts';
import { freePort, project } from '../support/index.mts';

const page = (body) => `response.setHeader('content-type', 'text/html').end(${body})`;
const server = (handle, port = 'process.env.PORT') => `
  const fs = require('node:fs');
  const rules = require('./rules.js');
  require('node:http').createServer((request, response) => {
    if (request.url.endsWith('.js')) return response.end(fs.readFileSync('.' + request.url));
    ${handle}
  }).listen(${port}, '127.0.0.1');`;

async function mutate(app, ...args) {
  const { stdout, stderr, output } = await app.cli(['mutate', '--json', '--jobs', '2', ...args]);
  const summary = JSON.parse(stdout);
  expect(summary.error, output).toBeUndefined();
  const verdicts = Object.entries(app.json('provewright-report/mutation.json').files).flatMap(([file, { mutants }]) =>
    mutants.map(({ location, replacement, status }) => [`${file}:${location.start.line} ${replacement}`, status]),
  );
  return { ...summary, stderr, verdicts: Object.fromEntries(verdicts) };
}

test('mutants in the page, in the server and in both are judged, and a slow page is waited for', async () => {
  const app = await served({
    'server.js': server(
      page(
        '`<p>Fee ${rules.fee()} ${rules.OPEN}</p><p id=out></p><p id=late></p><button id=go>Go</button><script src=/page.js></script>`',
      ),
    ),
    'rules.js': `
      let cached;
      exports.OPEN = true;
      const work = () => 2 + 3;
      exports.fee = function () { return (cached ??= work()); };`,
    'page.js': `
      let count = 3, wait = 0;
      go.onclick = () => {
        while (count) count--;
        out.textContent = 'Done';
        if (wait) wait = 0;
        setTimeout(late.append.bind(late, 'Late'), wait + 700);
      };`,
    'e2e/a.scenario.yaml': `
      scenarios:
        - {title: opens, steps: [{goto: /}, {expect: Fee}]}
        - {title: pays, steps: [{goto: /}, {expect: Fee 5 true}, {click: Go}, {expect: Done}, {expect: Late}]}
        - {title: broken, steps: [{goto: /}, {expect: Nothing, timeout: 100}]}`,
  });
  const before = app.read('page.js');
  const { verdicts, set_aside, stderr } = await mutate(app, 'rules.js:2-3', 'page.js:3-5');
  expect(verdicts).toEqual({
    'rules.js:2 false': 'Killed',
    'rules.js:3 () => undefined': 'Killed',
    'rules.js:3 2 - 3': 'Killed',
    'page.js:3 false': 'Survived',
    'page.js:3 count++': 'Timeout',
    'page.js:4 ""': 'Killed',
    'page.js:5 true': 'Survived',
    'page.js:5 false': 'Survived',
  });
  expect(set_aside.map(({ title }) => title)).toEqual(['broken']);
  expect(stderr).not.toContain('one at a time');
  expect(app.read('page.js')).toBe(before);
});

test('what a server has kept kills nothing, and a port that cannot move is shared in turns', async () => {
  const app = await served(
    {
      'server.js': server(
        `if (request.method === 'POST') fs.appendFileSync('notes.txt', rules.note());
         ${page("`<form method=post><button>Add</button></form><p>Notes: [${fs.readFileSync('notes.txt')}]</p>`")}`,
        '$OWN_PORT',
      ),
      'notes.txt': '',
      'rules.js': `
        exports.note = function () {
          exports.used = true;
          return 'x';
        };`,
      'e2e/add.flow.yaml': 'steps: [{goto: /}, {click: Add}]',
      'e2e/a.scenario.yaml': "{title: adds, steps: [{run: add.flow.yaml}, {expect: 'Notes: [x]'}]}",
    },
    { config: 'expect: { timeout: 1000 }' },
  );
  const { verdicts, set_aside, stderr } = await mutate(app, 'rules.js:2-3');
  expect(verdicts).toEqual({ 'rules.js:2 false': 'Survived', 'rules.js:3 ""': 'Killed' });
  expect(set_aside).toEqual([]);
  expect(stderr).toContain('one at a time');
  expect(app.read('notes.txt')).toBe('');
});

test("a proxy that names the API's port is never answered by another lane's API", async () => {
  const [front, api] = [await freePort(), await freePort()];
  const titles = ['a', 'b', 'c'];
  const app = project(
    {
      'front.js': server(`fetch('http://127.0.0.1:${api}' + request.url).then((answer) => answer.text(), () => 'Down')
        .then((text) => ${page('text')});`),
      'api.js': server("response.end('Is ' + (rules[request.url.slice(1)]?.() ?? ''));"),
      'rules.js': titles.map((one) => `exports.${one} = function () {\n  return '${one}';\n};`).join('\n'),
      'e2e/a.scenario.yaml': JSON.stringify({
        scenarios: titles.map((title) => ({ title, steps: [{ goto: `/${title}` }, { expect: `Is ${title}` }] })),
      }),
    },
    {
      baseURL: `http://127.0.0.1:${front}`,
      config: `webServer: [
        { command: 'node api.js', port: ${api}, env: { PORT: '${api}' } },
        { command: 'node front.js', port: ${front}, env: { PORT: '${front}' } },
      ], expect: { timeout: 500 }`,
    },
  );
  const { verdicts, set_aside, stderr } = await mutate(app, 'rules.js:2', 'rules.js:5', 'rules.js:8');
  expect(set_aside).toEqual([]);
  expect(Object.values(verdicts)).toEqual(['Killed', 'Killed', 'Killed']);
  expect(stderr).toContain('one at a time');
});

test.skipIf(process.platform === 'win32')('a server may give up its lock before it is restarted', async () => {
  const app = await served({
    'server.js': `${server(page("'Open'"))}
      fs.mkdirSync('node_modules', { recursive: true });
      const lock = 'node_modules/.server-lock';
      fs.writeFileSync(lock, '', { flag: 'wx' });
      process.on('SIGTERM', () => (fs.rmSync(lock), process.exit()));`,
    'rules.js': 'exports.unused = true;',
    'e2e/a.scenario.yaml': 'steps: [{goto: /}, {expect: Open}]',
  });
  expect((await mutate(app, 'rules.js', '--jobs', '1')).verdicts).toEqual({ 'rules.js:1 false': 'Survived' });
});

test("roles sign in under the mutant, and a failure of the project's own fixture is a kill", async () => {
  const app = await served(
    {
      'server.js': server(`
        if (request.url === '/in') response.setHeader('set-cookie', 'who=' + rules.name());
        ${page('`<p>Is ${request.headers.cookie}</p><script src=/page.js></script>`')}`),
      'rules.js': "exports.name = function () {\n  return 'ada';\n};",
      'page.js': "if (false) console.error('bad');",
      'e2e/fixtures.ts': `
        import { test as base, expect } from '@playwright/test';
        export const test = base.extend({
          quiet: [async ({ page }, use) => {
            const errors = [];
            page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
            await use(undefined);
            expect(errors).toEqual([]);
          }, { auto: true }],
        });`,
      'e2e/in.flow.yaml': 'steps: [{goto: /in}]',
      'e2e/a.scenario.yaml': '{title: is known, as: ada, steps: [{goto: /}, {expect: Is who=ada}]}',
    },
    { options: "testFrom: './e2e/fixtures', roles: { ada: { flow: 'e2e/in.flow.yaml' } }" },
  );
  const { verdicts } = await mutate(app, 'rules.js:2', 'page.js', '--jobs', '1');
  expect(verdicts).toEqual({
    'rules.js:2 ""': 'Killed',
    'page.js:1 true': 'Killed',
    'page.js:1 false': 'Survived',
    'page.js:1 ""': 'NoCoverage',
  });
});

test('a server that would not hold the mutants is refused', async () => {
  const files = { 'server.js': 'exports.is = true;', 'e2e/a.scenario.yaml': 'steps: [{goto: /}]' };
  const refusal = async (app) => JSON.parse((await app.cli(['mutate', '--json'])).stdout).error?.code;
  const reused = await served(files);
  const running = net.createServer().listen(reused.port, '127.0.0.1');
  await once(running, 'listening');
  try {
    const remote = project(files, { baseURL: 'https://staging.example.test' });
    const unserved = project(files, { baseURL: `http://127.0.0.1:${reused.port}` });
    expect(await Promise.all([reused, remote, unserved].map(refusal))).toEqual([
      'reused_server',
      'remote_server',
      'no_web_server',
    ]);
  } finally {
    running.close();
  }
});
