// Cases beside browser scenarios, and what they take from the Playwright config.
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { configText, project } from '../support/index.mts';
import { casesFile, exec, node } from './support.mts';

const MIXED = `
  tags: [smoke]
  before: [{goto: /}]
  scenarios:
    - id: in-a-browser
      tags: [exec]
      steps: [{seed: true}]
    - id: two-runs
      exec:
        runs:
          - argv: [node, -e, '']
          - argv: [node, -v]
    - {id: by-eye, manual: Someone has to look}
`;
const SEED = "defineStep('seed', { kind: 'data', run() {} });";

describe('with three browser projects', () => {
  let app;
  beforeAll(() => {
    const fixtures = `
      import { test as base } from '@playwright/test';
      export const test = base.extend({ always: [async ({}) => { throw new Error('a fixture ran'); }, { auto: true }] });
    `;
    app = project(
      {
        'e2e/mixed.scenario.yaml': MIXED,
        'e2e/broken.scenario.yaml': 'exec: {argv: [node], expcet: {}}',
        'fixtures.ts': fixtures,
      },
      {
        preamble: SEED,
        config: "projects: [{ name: 'a' }, { name: 'b' }, { name: 'c', testIgnore: 'broken*' }]",
        options: "testFrom: './fixtures'",
      },
    );
  });

  test('a case is listed once, and a broken file only by the browsers', async () => {
    const { tests } = await app.run(['--list']);
    const projectsOf = (title) => tests.filter((one) => one.title === title).map((one) => one.project);
    expect(['in-a-browser', 'two-runs', 'by-eye', 'the file has mistakes'].map(projectsOf)).toEqual([
      ['a', 'b', 'c'],
      ['exec'],
      ['exec'],
      ['a', 'b'],
    ]);
  });

  test("it runs without the user's fixtures, a step for each entry; the broken file is not passed over", async () => {
    const run = await app.run(['--project=exec']);
    expect(run.test('two-runs')).toMatchObject({ status: 'passed', line: 7 });
    expect(run.test('two-runs').results[0].steps.map(({ title }) => title)).toEqual(['node -e ""', 'node -v']);
    expect(run.classification.counts).toMatchObject({ passed: 1, manual: 1, test_defect: 1 });
  });

  test("`provewright exec` finds the same cases, though it does not know the project's own steps", async () => {
    const { report, exitCode } = await exec(app);
    expect(report.cases.map(({ id, status }) => `${id} ${status}`)).toEqual(['two-runs passed', 'by-eye manual']);
    expect([exitCode, report.problems.length]).toEqual([2, 1]);
    expect((await exec(app, ['--case', 'two-runs'])).exitCode).toBe(0);
  });
});

test('the config is loaded once, and again when it, an import or a variable that it reads has changed', async () => {
  const listed = casesFile({ listed: { exec: { argv: ['sh', '-c', 'echo $APP_MODE'], expect: { stdout: 'on\n' } } } });
  const app = project(
    {
      'e2e/a.scenario.yaml': listed,
      'outside.scenario.yaml': 'command: [node, gone.js]',
      'names.ts': "export default ['APP_*'];",
    },
    {
      preamble: "import names from './names';",
      options: "envAllowlist: names, runners: process.env.STRICT ? [] : ['sh']",
    },
  );
  // Node runs this before any program of its own, so it sees each start of Playwright.
  app.write({
    'spy.js': "if (process.argv.includes('--list')) require('fs').appendFileSync(__dirname + '/loads', 'x')",
  });
  const outcome = async (env = {}) => [
    (await exec(app, ['--all'], { env: { APP_MODE: 'on', NODE_OPTIONS: `-r ${app.path('spy.js')}`, ...env } }))
      .exitCode,
    app.read('loads'),
  ];
  expect(await outcome()).toEqual([0, 'x']);
  expect(await outcome()).toEqual([0, 'x']);
  app.write({ 'names.ts': 'export default [];' });
  expect(await outcome()).toEqual([1, 'xx']);
  expect(await outcome({ STRICT: '1' })).toEqual([2, 'xxx']);
});

test('`vars` and the variables that the config sets reach a case every time, and are never stored', async () => {
  const argv = node('console.log(process.argv[1], process.env.API_TOKEN.length, process.env.API_TOKEN)', '${vars.key}');
  const app = project(
    { 'e2e/a.scenario.yaml': casesFile({ reads: { exec: { argv, expect: { stdout: '' } } } }) },
    {
      preamble: "process.env.API_TOKEN ??= 'marmalade-42';",
      options: "vars: { key: 'quince' }, envAllowlist: ['API_TOKEN']",
    },
  );
  for (const { cases } of [await exec(app), await exec(app)])
    expect(cases.reads.received).toBe('"quince 12 [secret]\\n"');
  const stored = fs.readdirSync(app.path('.provewright/exec')).map((name) => app.read(`.provewright/exec/${name}`));
  expect(stored.join()).not.toMatch(/quince|marmalade/);
});

test('under Playwright, a secret that a failing program prints is in no report', async () => {
  const keys = { argv: node('console.error(process.env.KEY); process.exit(1)'), env: { KEY: '${env.SHOP_KEY}' } };
  const app = project({ 'e2e/a.scenario.yaml': casesFile({ leaks: { exec: keys } }) }, { config: 'retries: 0' });
  const run = await app.run([], { env: { SHOP_KEY: 'marmalade-42' } });
  expect(run.test('leaks').error).toContain('[secret]');
  const attached = run.test('leaks').results[0].attachments.map(({ body = '' }) => atob(body));
  expect((await app.exec('grep', ['-rl', 'marmalade', '.'])).stdout).toBe('');
  expect([run.output, ...attached].join()).not.toContain('marmalade');
});

test('a config that does not load is an error, and no reason to go without it', async () => {
  const app = project({
    'playwright.config.ts': configText({ options: "runners: 'sh'" }),
    'e2e/a.scenario.yaml': 'command: [node, -v]',
  });
  const { exitCode, report } = await exec(app);
  expect([exitCode, report.error.code]).toEqual([2, 'config_failed']);
  expect(report.error.message).toContain('`runners` must be a list');
});
