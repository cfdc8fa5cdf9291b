// `provewright discover`, and the baseline that it writes.
import { expect, test } from 'vitest';
import { withChromiumOnPath } from '../cli/chromium-on-path.mts';
import { freePort, project, site } from '../support/index.mts';

const html = (make) => (request, response) =>
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(make(request));
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
const discover = async (app, args = [], options?) => {
  const { stdout, output } = await app.cli(['discover', '--json', ...args], options);
  return { ...JSON.parse(stdout), output };
};

test('the baseline holds what lasts, touches nothing unsafe, passes, and fails when a page is removed', async () => {
  const touched = [];
  let visits = 0;
  const elsewhere = await site({ '*': html(({ url }) => (touched.push(url), '')) });
  const routes = {
    '/': html(
      () => `<title>Home</title><nav></nav><nav>a</nav><main><h1>Costs \${5}: "a"</h1><h2>Visitor ${++visits}</h2>
      <a href="/about#team">About</a> <a href="/item/0">Sold</a> <a href="/cart/clear">Empty</a> <a href="/item/1">One</a> <a href="/item/2">Two</a> <a href="/gone">Gone</a>
      <a href="/logout">Bye</a> <a href="/x/1">삭제</a> <a href="/y"><i class="fa fa-trash"></i></a>
      <a href="/z" data-method="post">Do</a> <a href="/a.pdf">Terms</a> <a href="/data">Data</a>
      <a href="${elsewhere}/">Partner</a> <a href="/old">Old</a> <div hidden><a href="/late">Late</a></div></main>`,
    ),
    '/about': '<h1>About</h1><h2>Team</h2><h2>Team</h2><h2>Open until 17:00</h2>',
    '/item/1': '<h1>Item</h1>',
    '/item/0': (_, response) => response.writeHead(404).end('no'),
    '/gone': (_, response) => response.writeHead(404).end('no'),
    '/data': (_, response) => response.writeHead(200, { 'content-type': 'application/json' }).end('{}'),
    '/old': redirect('/about'),
    '/late': `<script>setTimeout(() => (document.body.innerHTML = '<h1>Drawn late</h1>'), 900)</script><p>Loading…`,
    '*': (request, response) => {
      if (request.url !== '/favicon.ico') touched.push(request.url);
      response.writeHead(404).end('no');
    },
  };
  const app = project(
    { 'provewright-report/classification.json': '{}' },
    { baseURL: await site(routes), config: 'retries: 0' },
  );
  const found = await discover(app);
  const checks = Object.fromEntries(
    found.pages.map((page) => [page.path, page.checks.map(({ role, name }) => name ?? role)]),
  );
  expect(checks).toEqual({
    '/': ['Costs ${5}: "a"', 'main'],
    '/about': ['About', 'Team'],
    '/item/1': ['Item'],
    '/late': ['Drawn late'],
  });
  expect(touched).toEqual([]);
  expect([found.folded, found.broken]).toEqual([
    1,
    ['/item/0', '/gone'].map((path) => ({ path, from: '/', reason: 'it answers 404' })),
  ]);
  expect(app.read('provewright-report/classification.json')).toBe('{}');

  const text = app.read('e2e/baseline.candidate.yaml');
  app.write({ 'e2e/baseline.scenario.yaml': text });
  const first = await app.run(['--grep', '@baseline']);
  expect(
    first.tests.map(({ status }) => status),
    first.output,
  ).toEqual(Array(4).fill('passed'));
  delete routes['/item/1'];
  const second = await app.run(['--grep', 'item']);
  expect([second.exitCode, second.test('/item/1').status]).toEqual([1, 'failed']);

  app.write({ 'e2e/baseline.candidate.yaml': `${text}# mine\n` });
  expect((await discover(app)).error.code).toBe('file_exists');
});

test("--as signs in, the config's server is started, and no secret is written", async () => {
  const port = await freePort();
  const app = project(
    {
      'server.js': `require('http').createServer(({ url, headers }, s) => {
        const send = (text) => s.writeHead(200, { 'content-type': 'text/html' }).end(text);
        if (url.startsWith('/in?pw=open-sesame')) return s.writeHead(302, { 'set-cookie': 'in=1', location: '/' }).end();
        if (!headers.cookie) return send('<form action="/in"><input type="password" name="pw" aria-label="Password"></form>');
        send('<h1>Inside</h1><h2>Your key is open-sesame</h2><a href="/a">A</a><a href="/b">B</a>');
      }).listen(${port}, '127.0.0.1')`,
      'in.flow.yaml': `
        steps:
          - goto: /
          - {fill: Password, value_env: PW}
          - press: Enter
          - expect: Inside
      `,
    },
    {
      baseURL: `http://127.0.0.1:${port}`,
      config: `webServer: { command: 'node server.js', url: 'http://127.0.0.1:${port}' }`,
      options: `roles: { admin: { flow: 'in.flow.yaml' } }`,
    },
  );
  const found = await discover(app, ['--as', 'admin', '--max-pages', '2'], { env: { PW: 'open-sesame' } });
  expect(found, found.output).toMatchObject({
    pages: [{ checks: [{ name: 'Inside' }] }, { path: '/a' }],
    unvisited: 1,
  });
  const text = app.read('e2e/baseline-admin.candidate.yaml');
  expect(text).toContain('as: admin');
  expect(text + found.output).not.toContain('sesame');

  const [unset, unknown] = [await discover(app, ['--as', 'admin']), await discover(app, ['--as', 'admn'])];
  expect(unset.error).toMatchObject({ code: 'sign_in_failed', file: 'in.flow.yaml', line: 3 });
  expect(unknown.error).toMatchObject({ code: 'unknown_name', fix: 'Did you mean `admin`?' });
});

test('with --origin it needs no config, and says when nothing answers', async () => {
  const app = project({}, null);
  const env = withChromiumOnPath(app);
  const found = await discover(app, ['--origin', `http://127.0.0.1:${await freePort()}`], { env });
  expect(found.error).toMatchObject({ code: 'unreachable', message: expect.stringContaining('REFUSED') });
});
