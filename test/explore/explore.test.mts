// `provewright explore` and `provewright minimize`, in a browser.
import { expect, test } from 'vitest';
import YAML from 'yaml';
import { project, site } from '../support/index.mts';

const cli = async (app, ...args) => {
  const { stdout, exitCode, output } = await app.cli([...args, '--json']);
  return { ...JSON.parse(stdout), exitCode, output };
};

test('a walk finds each fault once, leaves blocked controls alone, and saves scenarios that fail until the fix', async () => {
  const touched = [];
  const touch = (request, response) => (touched.push(request.url), response.end());
  const elsewhere = await site({ '*': touch });
  const form = (onSubmit) => `<h1>Form <b id="clock"></b></h1><a href="/">Home</a>
    <script>setInterval(() => (clock.textContent = Date.now()), 50)</script>
    <form onsubmit="event.preventDefault(); ${onSubmit}"><input type="email" aria-label="Email" required><button>Save</button></form>`;
  const routes = {
    '/': `<h1>Home</h1><a href="/form">Form</a> <a href="/end">End</a> <a href="/logout">Bye</a> <a href="${elsewhere}">Partner</a>
      <button onclick="location = '${elsewhere}'">Forum</button> <button onclick="fetch('/blocked')">결제</button>
      <button onclick="if (confirm('Go on?')) throw new Error('<img src=x> at ' + Date.now())">Archive</button>`,
    '/form': form("fetch('/api', { method: 'POST' }).then((answer) => answer.json())"),
    '/api': (_, response) => response.writeHead(500).end('no'),
    '/end': '<h1>The end</h1>',
    '/logout': touch,
    '/blocked': touch,
  };
  const app = project({}, { baseURL: await site(routes), config: 'retries: 0, expect: { timeout: 500 }' });
  const found = await cli(app, 'explore', '--seed', '1', '--max-steps', '25');
  const kinds = Object.fromEntries(found.findings.map((finding) => [finding.kind, finding]));
  expect([found.exitCode, found.findings.length, touched], found.output).toEqual([1, 3, []]);
  expect(kinds).toMatchObject({
    server_error: { reproduced: true },
    uncaught_error: { steps: 2 },
    dead_end: { steps: 2 },
  });
  expect(found.screens.map(({ path }) => path).sort()).toEqual(['/', '/end', '/form']);
  expect(YAML.parse(app.read(kinds.server_error.file)).steps).toMatchObject([
    { goto: '/form' },
    { value: 'test@example.test' },
    { click: { name: 'Save' } },
  ]);
  expect(app.json('provewright-report/classification.json').counts.product_defect).toBe(3);
  expect(app.read('provewright-report/index.html')).toContain('&lt;img src=x&gt;');
  expect(app.read('provewright-report/screens.svg')).toContain('(1) The end');
  expect(app.has('.provewright/memory')).toBe(false);

  for (const { file } of found.findings) app.write({ [file.replace('.candidate.', '.scenario.')]: app.read(file) });
  const broken = await app.run();
  expect(broken.tests.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed']);
  expect(broken.failure(kinds.server_error.summary).class).toBe('product_defect');
  routes['/form'] = form('');
  expect((await app.run(['server-error'])).tests.map(({ status }) => status)).toEqual(['passed']);
});

test('an app that is not on this machine is left alone unless it is disposable', async () => {
  // To Provewright this name is another machine's; the browser takes it to the test's own server.
  const { port } = new URL(await site({ '/': '<button>Pay</button>' }));
  const app = project(
    { 'e2e/a.scenario.yaml': 'steps: [{ goto: / }, { click: Pay }, { expect: Paid }]' },
    { baseURL: `http://shop.example.test:${port}` },
  );
  const config = app.read('playwright.config.ts');
  const mapped = "launchOptions: { args: ['--host-resolver-rules=MAP shop.example.test 127.0.0.1'],";
  expect(config).toContain('launchOptions: {');
  app.write({ 'playwright.config.ts': config.replace('launchOptions: {', mapped) });
  expect((await cli(app, 'minimize', 'e2e/a.scenario.yaml')).error.code).toBe('not_disposable');
  expect((await cli(app, 'explore')).error.code).toBe('not_disposable');
  expect((await cli(app, 'explore', '--allow', 'Pay')).error.code).toBe('usage');
});

test('twenty steps with a cause of three shrink to those', async () => {
  const names = 'ABCDEFGHIJKLMNOPQR'.split('');
  const baseURL = await site({
    '/': `<p role="status">Fine</p><script>const seen = new Set()</script>
      ${names.map((name) => `<button>${name}</button>`).join('')}
      <script>onclick = ({ target }) => {
        seen.add(target.textContent);
        // Without C it fails too, but in another way.
        if (seen.has('H') && seen.has('P')) document.querySelector('p').textContent = seen.has('C') ? 'NaN' : 'Other';
      }</script>`,
  });
  const steps = [{ goto: '/' }, ...names.map((click) => ({ click })), { expect: { role: 'status' }, text: 'Fine' }];
  const scenarios = [
    { id: 'fine', steps: [{ goto: '/' }] },
    { id: 'long', title: 'Long', steps },
  ];
  const app = project(
    { 'e2e/a.scenario.yaml': YAML.stringify({ tags: ['x'], scenarios }) },
    { baseURL, config: 'expect: { timeout: 200 }' },
  );
  const result = await cli(app, 'minimize', 'e2e/a.scenario.yaml', '--id', 'long');
  expect(result, result.output).toMatchObject({ exitCode: 0, original_steps: 20, complete: true });
  expect(YAML.parse(app.read(result.file))).toEqual({
    tags: ['x'],
    scenarios: [
      {
        id: 'long-minimal',
        title: 'Long (minimal)',
        steps: [steps[0], { click: 'C' }, { click: 'H' }, { click: 'P' }, steps[19]],
      },
    ],
  });
  expect((await cli(app, 'minimize', 'e2e/a.scenario.yaml:4')).error.code).toBe('does_not_fail');
});

test('where the failure is only an absence, the action that should have ended it is kept', async () => {
  const baseURL = await site({
    '/': '<button>Other</button> <button onclick="save.hidden = false">Edit</button> <button id="save" hidden>Save</button>',
  });
  const steps = [{ goto: '/' }, { click: 'Other' }, { click: 'Edit' }, { click: 'Save' }, { expect: 'Saved' }];
  const config = 'expect: { timeout: 200 }';
  const app = project(
    { 'e2e/a.scenario.yaml': YAML.stringify({ steps }) },
    { baseURL, config, use: 'actionTimeout: 2000' },
  );
  expect(await cli(app, 'minimize', 'e2e/a.scenario.yaml')).toMatchObject({
    kept: [1, 3, 4, 5],
    notes: [expect.any(String)],
  });
});
