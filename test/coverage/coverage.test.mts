// `provewright coverage --code`, and what `affected` makes of it, on one app with pages, a server and a program.
import { rolldown } from 'rolldown';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { commit, edit, served } from './support.mts';

const FILES = {
  'server.js': `
    const fs = require('node:fs');
    const { total, shout } = require('./lib/sums.js');
    let rate;
    function loadRate() {
      return 2;
    }
    const api = {
      '/api/total': () => total([1, 2]) * (rate ??= loadRate()),
      '/api/rate': () => (rate ??= loadRate()),
      '/api/shout': () => shout('hi'),
    };
    require('node:http').createServer((request, response) => {
      if (api[request.url]) return response.end(String(api[request.url]()));
      const file = request.url.startsWith('/dist') ? '.' + request.url : 'public' + request.url.replace(/\\/$/, '/a.html');
      response.setHeader('content-type', file.endsWith('.js') ? 'text/javascript' : 'text/html');
      fs.readFile(file, (error, body) => response.end(body));
    }).listen(process.env.PORT, '127.0.0.1');`,
  'lib/sums.js': `
    const START = 0;
    exports.total = (numbers) => {
      return numbers.reduce((sum, one) => sum + one, START);
    };
    exports.shout = (text) => {
      return text.toUpperCase();
    };
    exports.unused = () => {
      return 'never';
    };`,
  'public/a.html': `<button id=go>Go</button><button id=hi>Hi</button><a href=/b.html target=_blank>Tab</a><p id=out>Start</p><script src=/a.js></script>`,
  'public/a.js': `\uFEFF${[
    'function remember() {',
    "  sessionStorage.came = 'by script';",
    '}',
    'function greet() {',
    "  out.textContent = 'Hello';",
    '}',
    "go.onclick = () => { location.href = '/b.html'; remember(); };",
    'hi.onclick = greet;',
  ].join('\r\n')}`,
  'public/b.html': '<button id=up>Up</button><p id=out></p><script src=/dist/b.js></script>',
  'src/b.ts': `
    import { double } from './math';
    const out = document.querySelector('#out') as HTMLElement;
    out.textContent = 'Came ' + sessionStorage.came;
    document.querySelector('#up')!.addEventListener('click', () => {
      out.textContent = 'Got ' + double(out.textContent!.length);
    });`,
  'src/math.ts': `
    export function double(value: number): number {
      return value * 2;
    }`,
  'cli.mjs': `
    import http from 'node:http';
    function answer(response) {
      response.end('pong');
    }
    function version() {
      console.log('1.0');
    }
    if (process.argv[2] === 'serve') http.createServer((_, response) => answer(response)).listen(process.env.PORT, '127.0.0.1');
    else version();`,
  'e2e/home.flow.yaml': 'steps: [{goto: /}]',
  'e2e/pages.scenario.yaml': `
    scenarios:
      - {title: greets, steps: [{run: home.flow.yaml}, {click: Hi}, {expect: Hello}]}
      - {title: leaves, steps: [{goto: /}, {click: Go}, {expect: Came by script}]}
      - {title: doubles, steps: [{goto: /b.html}, {click: Up}, {expect: Got 28}, {goto: /}]}`,
  'e2e/api.scenario.yaml': `
    scenarios:
      - {title: totals, steps: [{request: {path: /api/total, expect: {body: '6'}}}]}
      - {title: rates, steps: [{request: {path: /api/rate, expect: {body: '2'}}}]}`,
  'e2e/cli.scenario.yaml': `
    scenarios:
      - {title: version, exec: {argv: [node, $PROJECT/cli.mjs], expect: {stdout: "1.0\\n"}}}
      - {title: pings, exec: {argv: [node, $PROJECT/cli.mjs, serve], requests: [{path: /, expect: {body: pong}}]}}`,
  'e2e/plain.spec.ts': `
    import { expect, test } from '@playwright/test';
    import { LOUD } from './words';
    test('shouts', async ({ page }) => {
      await page.goto('/api/shout');
      await expect(page.locator('body')).toHaveText(LOUD);
    });`,
  'e2e/words.ts': "export const LOUD = 'HI';",
  'README.md': 'An app.',
};
const IN_BROWSER = ['doubles', 'greets', 'leaves', 'rates', 'shouts', 'totals'];

let app;
let recorded;

beforeAll(async () => {
  // A config that can also drive a phone has this key, with no value.
  app = await served(FILES, { config: "projects: [{ name: 'web', use: { appium: undefined } }]" });
  const bundle = await rolldown({ input: app.path('src/b.ts'), cwd: app.dir });
  await bundle.write({ dir: app.path('dist'), format: 'iife', minify: true, sourcemap: true });
  app.write({ 'provewright-report/classification.json': '{}' });
  await commit(app);
  const { exitCode, stdout, output } = await app.cli(['coverage', '--code', '--json']);
  expect(exitCode, output).toBe(0);
  recorded = JSON.parse(stdout);
  await app.exec('git', ['tag', 'recorded']);
});

describe('coverage --code', () => {
  const hitsOf = (file) => {
    const record = app.read('provewright-report/coverage/lcov.info').split(`SF:${file}\n`)[1].split('end_of_record')[0];
    return Object.fromEntries([...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, hits]) => [line, Number(hits)]));
  };

  test('covers pages, the server and programs, through source maps', () => {
    const files = ['cli.mjs', 'lib/sums.js', 'public/a.js', 'server.js', 'src/b.ts', 'src/math.ts'];
    expect(recorded).toMatchObject({ tests: 8, failed: [], warnings: [] });
    expect(recorded.files.map(({ file }) => file)).toEqual(files);
    expect(hitsOf('lib/sums.js')).toMatchObject({ 1: 1, 6: 1, 9: 0 });
    expect(hitsOf('public/a.js')).toMatchObject({ 2: 1, 5: 1 });
    expect(hitsOf('src/math.ts')).toMatchObject({ 2: 1 });
    expect(hitsOf('cli.mjs')).toMatchObject({ 3: 1, 6: 1 });
    expect(app.read('provewright-report/coverage/index.html')).toContain('All files');
  });

  test("gives each scenario a map of its own, and leaves the last run's verdict alone", () => {
    const { scenarios } = app.json('provewright-report/coverage/scenarios.json');
    const callsIn = (title) => {
      const map = app.json(`provewright-report/coverage/${scenarios.find((one) => one.title === title).map}`);
      const { fnMap, f } = map[app.path('public/a.js')];
      return Object.keys(f).flatMap((id) => (f[id] && !fnMap[id].name.startsWith('(') ? fnMap[id].name : []));
    };
    expect([callsIn('greets'), callsIn('leaves')]).toEqual([['greet'], ['remember']]);
    expect(app.read('provewright-report/classification.json')).toBe('{}');
    expect(app.read('.provewright/coverage.json')).not.toContain('toUpperCase');
  });
});

describe('affected', () => {
  afterEach(() => app.exec('sh', ['-c', 'git reset -q --hard recorded && git clean -qf']));

  async function affected(...args) {
    const { stdout } = await app.cli(['affected', '--json', ...args]);
    const answer = JSON.parse(stdout);
    return { ...answer, titles: answer.scenarios?.map(({ title }) => title).sort() };
  }

  test('takes those that run a changed function, wherever it ran and however lines have moved', async () => {
    edit(app, 'public/a.js', 'function remember() {\r\n', '// Moved.\n\n\nfunction remember() {\nvoid 0;');
    edit(app, 'lib/sums.js', 'toUpperCase', 'toLowerCase');
    edit(app, 'lib/sums.js', 'never', 'ever');
    edit(app, 'src/math.ts', '* 2', '* 3');
    edit(app, 'cli.mjs', 'pong', 'ping');
    edit(app, 'README.md', 'An', 'The');
    const answer = await affected();
    expect(answer).toMatchObject({ titles: ['doubles', 'leaves', 'pings', 'shouts'], unreached: ['lib/sums.js'] });
    expect(answer).toMatchObject({ everything: false, total: 8 });
  });

  test('takes all who use the server for what it runs once and then keeps', async () => {
    edit(app, 'server.js', 'return 2', 'return 3');
    expect((await affected()).titles).toEqual(IN_BROWSER);
  });

  test('takes those whose code has changed in commits since the recording', async () => {
    edit(app, 'public/a.js', "'Hello'", "'Hello'; remember()");
    await commit(app);
    edit(app, 'public/a.js', 'by script', 'by hand');
    expect((await affected()).titles).toEqual(['greets', 'leaves']);
  });

  test('selects everything for what it cannot follow, and says why', async () => {
    app.write({ 'e2e/words.ts': "export const LOUD = 'HO';", 'public/a.css': '', 'public/b.html': 'Gone' });
    const { reasons, titles } = await affected();
    expect(reasons.map(({ code }) => code)).toEqual(['test_code', 'new_file', 'not_code']);
    expect(titles).toHaveLength(8);
  });

  test('--run runs only those, and gives their verdict', async () => {
    edit(app, 'cli.mjs', "'1.0'", "'2.0'");
    edit(app, 'e2e/plain.spec.ts', 'goto(', 'goto( ');
    await commit(app);
    const { exitCode, stdout } = await app.cli(['affected', '--since', 'HEAD~1', '--run', '--json']);
    expect([exitCode, JSON.parse(stdout).run]).toEqual([1, 'failed']);
    const { counts, failures } = app.json('provewright-report/classification.json');
    expect([counts.passed, counts.not_run, failures.map(({ title }) => title)]).toEqual([1, 0, ['version']]);
  });

  test('refuses a ref that git does not know', async () => {
    expect((await affected('--since', '--output=x')).error.code).toBe('unknown_ref');
  });
});

test('cases need no Playwright config, and before there is coverage all are selected', async () => {
  const cases = project({ 'cli.mjs': FILES['cli.mjs'], 'cli.scenario.yaml': FILES['e2e/cli.scenario.yaml'] }, null);
  expect((await cases.cli(['affected'])).stderr).toContain('[no_repository]');
  await commit(cases);
  edit(cases, 'cli.mjs', "'1.0'", '`1.0`');
  expect((await cases.cli(['affected'])).stdout).toContain(
    'All 2 tests are selected, because:\n  no coverage is stored',
  );
  expect((await cases.cli(['coverage', '--code'])).stdout).toContain('2 of 2 tests passed');
  const { exitCode, stderr } = await cases.cli(['affected', '--run']);
  expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/1 of 2 tests[^]*1 passed/)]);
});
