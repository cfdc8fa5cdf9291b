import { expect, test } from 'vitest';
import { freePort, project, site } from '../support/index.mts';

const OPENS = { 'e2e/a.scenario.yaml': 'title: opens\nsteps: [{goto: /}]' };
const verdicts = ({ classification }) => [
  classification.status,
  ...classification.failures.map((failure) => `${failure.class} ${failure.rule}`),
];

test('a web server that does not start', async () => {
  const run = await project(OPENS, {
    config: `webServer: { command: 'node -e "process.exit(3)"', url: 'http://127.0.0.1:${await freePort()}' }`,
  }).run();
  expect([run.exitCode, ...verdicts(run)]).toEqual([1, 'aborted', 'environment web-server-did-not-start']);
});

test('a port that is taken', async () => {
  const url = await site({ '/': 'Someone else' });
  const run = await project(OPENS, { config: `webServer: { command: 'node -v', url: '${url}' }` }).run();
  expect(verdicts(run)).toEqual(['aborted', 'environment web-server-did-not-start']);
});

test('a spec that does not load', async () => {
  const run = await project({ ...OPENS, 'e2e/a.spec.ts': 'const a = ;', 'e2e/b.spec.ts': "import './nowhere';" }).run();
  expect(verdicts(run)).toEqual([
    'aborted',
    'test_defect test-code-does-not-load',
    'test_defect test-code-does-not-load',
  ]);
  expect(run.classification.failures.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
    'e2e/a.spec.ts:1',
    'e2e/b.spec.ts:1',
  ]);
});

test('product code that a spec imports is not called a test defect', async () => {
  const run = await project({ 'src/price.ts': 'export const a = ;', 'e2e/a.spec.ts': "import '../src/price';" }).run();
  expect(verdicts(run)).toEqual(['aborted', 'unknown test-code-does-not-load']);
});

test.each([
  [
    'cannot reach its server',
    async () => `await fetch('http://127.0.0.1:${await freePort()}');`,
    'environment unreachable',
  ],
  ['has a mistake', () => 'config.nothing();', 'test_defect test-code-does-not-load'],
  ['throws', () => "throw new Error('Seeding went wrong');", 'unknown undecided'],
])('a global setup that %s', async (_, body, verdict) => {
  const files = { ...OPENS, 'setup.ts': `export default async function (config) { ${await body()} }` };
  expect(verdicts(await project(files, { config: "globalSetup: './setup.ts'" }).run())).toEqual(['aborted', verdict]);
});

test('no browser is one cause for every test', async () => {
  const files = { ...OPENS, 'e2e/b.scenario.yaml': 'steps: [{goto: /}]' };
  const run = await project(files, { config: 'retries: 0' }).run([], {
    env: { PROVEWRIGHT_CHROMIUM: '/nowhere/chromium' },
  });
  expect(verdicts(run)).toEqual(['failed', 'environment no-browser', 'environment no-browser']);
  expect(run.classification.causes).toHaveLength(1);
});

test.each([
  ['nothing matches', OPENS, ['--grep', 'nothing'], 1],
  ['all is skipped', { 'e2e/a.scenario.yaml': 'skip: later\nsteps: [{goto: /}]' }, [], 0],
])('a run in which %s is aborted', async (_, files, args, exitCode) => {
  const shop = project(files);
  const run = await shop.run(args);
  expect([run.exitCode, run.classification.aborted_because, ...verdicts(run)]).toEqual([
    exitCode,
    'no test ran',
    'aborted',
  ]);
  expect((await shop.cli(['report', '--check'])).exitCode).toBe(1);
});

test('an interrupted run is aborted', async () => {
  const arrived = {};
  const visited = new Promise((resolve) => (arrived.resolve = resolve));
  const shop = project(
    { ...OPENS, 'e2e/b.scenario.yaml': 'steps: [{goto: /}]' },
    { baseURL: await site({ '/': () => arrived.resolve() }) },
  );
  const child = shop.spawn('playwright', ['test']);
  await visited;
  child.kill('SIGINT');
  await child;
  expect(shop.json('provewright-report/classification.json')).toMatchObject({
    status: 'aborted',
    ok: false,
    counts: { passed: 0, partial: 1, not_run: 1 },
  });
});
