import { beforeAll, describe, expect, test } from 'vitest';
import { configText, freePort, project, site } from '../support/index.mts';

const OPENS = 'title: opens\nsteps: [{goto: /}, {expect: Shop}]\n';
const spec = (title, body = '') =>
  `import { test } from '@playwright/test';\nimport fs from 'node:fs';\ntest('${title}', async ({ page }) => { ${body} });`;
const named = (run) => run.tests.map(({ project: name, title }) => `${name} ${title}`).sort();

let baseURL;
const visits = [];
beforeAll(async () => {
  baseURL = await site({
    '/': '<h1>Shop</h1>',
    '/me': (request, response) => response.end(`Cookie: ${request.headers.cookie}`),
    '/busy': (request, response) => {
      visits.push('in');
      setTimeout(() => response.end(`${visits.push('out')}`), 1500);
    },
  });
});

describe.each(['commonjs', 'module'])('an existing suite in a %s project', (type) => {
  const settings = () => ({
    baseURL,
    config: `
      reporter: [['./count-reporter.ts'], ['json', { outputFile: 'results.json' }]],
      projects: [
        { name: 'setup', testMatch: /.*\\.setup\\.ts/, teardown: 'cleanup' },
        { name: 'cleanup', testMatch: /.*\\.teardown\\.ts/ },
        { name: 'desktop', testMatch: '*.e2e.ts', dependencies: ['setup'], use: { storageState: 'state.json', greeting: 'Hello' } },
      ]`,
    options: "testFrom: './e2e/fixtures'",
  });
  let suite, run;
  beforeAll(async () => {
    suite = project(
      {
        'package.json': JSON.stringify({ type }),
        'count-reporter.ts':
          'export default class { onBegin(config, suite) { console.log(`counted ${suite.allTests().length}`); } }',
        'e2e/auth.setup.ts': spec(
          'signs in',
          `await page.context().addCookies([{ name: 'who', value: 'ada', url: '${baseURL}' }]); await page.context().storageState({ path: 'state.json' });`,
        ),
        'e2e/end.teardown.ts': spec('cleans up'),
        'e2e/own.e2e.ts': spec('a spec of our own'),
        'e2e/fixtures.ts': `
          import { test as base } from '@playwright/test';
          export const test = base.extend<{ greeting: string }>({
            greeting: ['Hi', { option: true }],
            page: async ({ page, greeting }, use) => {
              await page.route('**/greeting', (route) => route.fulfill({ body: greeting }));
              await use(page);
            },
          });
        `,
        'e2e/me.scenario.yaml': `
          scenarios:
            - title: has the state and the fixtures
              steps: [{goto: /me}, {expect: "Cookie: who=ada"}, {goto: /greeting}, {expect: Hello}]
            - title: sets an option
              use: {greeting: Howdy}
              steps: [{goto: /greeting}, {expect: Howdy}]
        `,
      },
      settings(),
    );
    run = await suite.run();
  });

  test('scenarios run after setup, with its state and the fixtures; setup projects run none', () => {
    expect(run.exitCode, run.output).toBe(0);
    expect(named(run)).toEqual([
      'cleanup cleans up',
      'desktop a spec of our own',
      'desktop has the state and the fixtures',
      'desktop sets an option',
      'setup signs in',
    ]);
    expect(run.output).toContain('counted 5');
  });

  test('its own tests keep their ids, titles and retries', async () => {
    suite.write({
      'playwright.config.ts': configText(settings()).replace(
        'export default withProvewright(',
        'export default ((config, _) => config)(',
      ),
    });
    const plain = await suite.run(['--list']);
    const own = ({ tests }) =>
      tests.filter(({ file }) => file.endsWith('.ts')).map(({ id, title, file }) => [id, title, file]);
    expect(own(run)).toEqual(own(plain));
    expect(run.report.config.projects.map(({ name, retries }) => `${name} ${retries}`).slice(0, 4)).toEqual([
      'setup 0',
      'cleanup 0',
      'desktop 0',
      'desktop 1',
    ]);
  });
});

test('a config of plain CommonJS, with no testDir and a wide testMatch, respects .gitignore', async () => {
  const suite = project(
    {
      'playwright.config.js': `
        const { withProvewright } = require('provewright');
        const use = { baseURL: '${baseURL}', launchOptions: { executablePath: process.env.PROVEWRIGHT_CHROMIUM } };
        module.exports = withProvewright({ use, testMatch: '**/*.js', testIgnore: '*.config.js' });
      `,
      '.gitignore': 'build/\n.provewright\n',
      'build/a.scenario.yaml': OPENS,
      'a.scenario.yaml': OPENS,
    },
    null,
  );
  const { output } = await suite.run();
  expect(output).toMatch(/Running 1 test.*✓ +1 a\.scenario\.yaml:1:1 › opens/s);
});

test('--browser still works where the config has no projects', async () => {
  const suite = project({ 'e2e/a.scenario.yaml': OPENS, 'e2e/own.spec.ts': spec('own') }, { baseURL });
  const run = await suite.run(['--browser=chromium']);
  expect([run.exitCode, named(run)]).toEqual([0, ['chromium opens', 'chromium own']]);
  expect(named(await suite.run(['--list']))).toEqual([' opens', ' own']);
});

test('a project that another depends on runs scenarios under its own name, and first', async () => {
  const suite = project(
    { 'e2e/a.scenario.yaml': 'title: opens\nsteps: [{goto: /}, {expect: Gone, timeout: 100ms}]' },
    {
      baseURL,
      config: "retries: 0, projects: [{ name: 'authoring' }, { name: 'second', dependencies: ['authoring'] }]",
    },
  );
  const run = await suite.run();
  expect(run.classification.counts).toMatchObject({ product_defect: 1, not_run: 1 });
  expect(run.failure('opens')).toMatchObject({
    project: 'authoring',
    rerun: 'npx playwright test e2e/a.scenario.yaml:1 --project=authoring',
  });
  expect((await suite.run(['--list', '--project=authoring'])).tests).toHaveLength(1);
});

test("a project's limit on workers covers its specs and scenarios together", async () => {
  const suite = project(
    { 'e2e/a.scenario.yaml': 'steps: [{goto: /busy}]', 'e2e/own.spec.ts': spec('own', "await page.goto('/busy');") },
    { baseURL, config: "workers: 2, projects: [{ name: 'one-at-a-time', workers: 1 }]" },
  );
  expect((await suite.run()).classification.counts.passed).toBe(2);
  expect(visits).toEqual(['in', 'out', 'in', 'out']);
});

test('`projects` narrows where scenarios run, and a project overrides `vars`', async () => {
  const suite = project(
    { 'e2e/a.scenario.yaml': 'title: opens\nsteps: [{goto: /}, {expect: "${vars.heading}"}]' },
    {
      baseURL,
      config: "projects: [{ name: 'a', use: { vars: { heading: 'Shop' } } }, { name: 'b' }]",
      options: "projects: ['a'], vars: { heading: 'Wrong' }",
    },
  );
  const run = await suite.run();
  expect([run.exitCode, named(run)]).toEqual([0, ['a opens']]);
});

test('screenshot baselines go beside the scenario', async () => {
  const suite = project(
    { 'e2e/sub/a.scenario.yaml': 'steps: [{goto: /}, {expect: {role: heading}, screenshot: top}]' },
    { baseURL },
  );
  expect((await suite.run(['--update-snapshots'])).exitCode).toBe(0);
  expect(suite.has(`e2e/sub/a.scenario.yaml-snapshots/top-${process.platform}.png`)).toBe(true);
});

test('a JSON report on stdout stays JSON', async () => {
  const { stdout, stderr } = await project(
    { 'e2e/a.scenario.yaml': OPENS },
    { baseURL, config: "reporter: 'json'" },
  ).run();
  expect(JSON.parse(stdout).stats.expected).toBe(1);
  expect(stderr).toContain('Provewright');
});

test("a project's own webServer starts once, and gives its scenarios their base URL", async (context) => {
  const port = await freePort();
  const suite = project(
    {
      'e2e/a.scenario.yaml': OPENS,
      'server.js': `require('http').createServer((_, response) => response.end('Shop')).listen(${port}, '127.0.0.1');`,
    },
    { config: `projects: [{ name: 'web', webServer: { command: 'node server.js', port: ${port} } }]` },
  );
  const run = await suite.run();
  context.skip(
    !('webServer' in run.report.config.projects[0]) && run.report.config.version < '1.66',
    'projects have no webServer in this Playwright',
  );
  expect(run.exitCode, run.output).toBe(0);
});

test.each([
  ['rols: {}', 'unknown option `rols`. Did you mean `roles`?'],
  ["failOn: ['bugs']", '`failOn` must be a list of: product_defect'],
  ["projects: ['chrome']", '`projects` names "chrome", and the config has no such project.'],
  ["testFrom: './nowhere'", 'nowhere, and there is no such file.'],
])('a wrong option is refused: %s', async (options, message) => {
  const { exitCode, output } = await project({}, { options }).run();
  expect(exitCode).toBe(1);
  expect(output).toContain(message);
  expect(output).not.toContain('node_modules');
});
