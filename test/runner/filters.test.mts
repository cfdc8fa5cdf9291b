import { beforeAll, describe, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

const scenario = (title, more = '') => `  - title: ${title}\n${more}    steps: [{goto: /}, {expect: Shop}]\n`;
const FILES = {
  'e2e/a.scenario.yaml': `scenarios:\n${scenario('first', '    tags: [smoke]\n')}${scenario('second')}`,
  'e2e/sub/b.scenario.yml': 'title: third\nsteps: [{run: open.flow.yaml}]\n',
  'e2e/sub/open.flow.yaml': 'steps: [{goto: /}]\n',
  'e2e/draft.candidate.yaml': 'title: a candidate\nsteps: [{goto: /}]\n',
  '.gitignore': 'test-results\nresults.json\n',
};
const titles = (run) => run.tests.map(({ title }) => title).sort();

let baseURL;
beforeAll(async () => {
  baseURL = await site({ '/': '<h1>Shop</h1>' });
});

describe('choosing scenarios', () => {
  let shop;
  beforeAll(() => {
    shop = project(FILES, { baseURL, config: "projects: [{name: 'wide'}, {name: 'narrow', testIgnore: 'sub/**'}]" });
  });

  test.each([
    [['--project=wide'], ['first', 'second', 'third']],
    [['--project=narrow'], ['first', 'second']],
    [['--project=wide', 'e2e/a.scenario.yaml:5'], ['second']],
    [['--project=wide', 'b.scenario.yml'], ['third']],
    [['--project=wide', '--grep', '@smoke'], ['first']],
    [['--project=wide', '--grep-invert', 'first|third'], ['second']],
    [['--project=wide', '--shard=2/2'], ['third']],
    [
      ['--project=narrow', '--repeat-each=2', '-g', 'first'],
      ['first', 'first'],
    ],
  ])('%j', async (args, expected) => {
    expect(titles(await shop.run(['--list', ...args]))).toEqual(expected);
  });

  test('--config from another folder', async () => {
    const { output } = await shop.exec(
      'playwright',
      ['test', '-c', shop.path('playwright.config.ts'), '--project=narrow', '-g', 'first'],
      { cwd: shop.sandbox },
    );
    expect(output).toContain('1 passed');
    expect(shop.json('provewright-report/classification.json').counts.passed).toBe(1);
  });
});

test('--last-failed runs what failed, after an edit too; a deleted scenario disappears', async () => {
  const shop = project(
    { ...FILES, 'e2e/sub/open.flow.yaml': 'steps: [{goto: /}, {expect: Gone, timeout: 100ms}]' },
    { baseURL, config: 'retries: 0' },
  );
  expect((await shop.run()).classification.counts).toMatchObject({ passed: 2, product_defect: 1 });

  shop.write({ 'e2e/sub/open.flow.yaml': FILES['e2e/sub/open.flow.yaml'] });
  const again = await shop.run(['--last-failed']);
  expect([again.exitCode, titles(again)]).toEqual([0, ['third']]);

  shop.write({ 'e2e/a.scenario.yaml': null });
  expect(titles(await shop.run(['--list']))).toEqual(['third']);
});

test.each([
  ['CommonJS', {}, ''],
  [
    'ESM',
    { 'package.json': '{"type": "module"}', 'e2e/fixtures.ts': "export { test } from '@playwright/test';" },
    "testFrom: './e2e/fixtures'",
  ],
])('--only-changed follows scenarios and flows in %s', async (_, files, options) => {
  const shop = project({ ...FILES, ...files }, { baseURL, options });
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=t', '-c', 'user.email=t@example.test', 'commit', '-m', 'start'],
  ]) {
    expect((await shop.exec('git', args)).exitCode).toBe(0);
  }
  expect(titles(await shop.run(['--list', '--only-changed']))).toEqual([]);
  expect((await shop.exec('git', ['status', '--porcelain'])).stdout).toBe('');

  shop.write({ 'e2e/sub/open.flow.yaml': 'steps: [{goto: /}, {expect: Shop}]' });
  const run = await shop.run(['--only-changed']);
  expect([run.exitCode, titles(run)]).toEqual([0, ['third']]);
  expect(run.output).toContain('e2e/sub/b.scenario.yml:1:1 › third');

  shop.write({ 'e2e/a.scenario.yaml': `${FILES['e2e/a.scenario.yaml']}# edited\n` });
  expect(titles(await shop.run(['--list', '--only-changed']))).toEqual(['first', 'second', 'third']);
});

test('a broken file fails the run even where a filter would pass it over', async () => {
  const shop = project(
    { ...FILES, 'e2e/c.scenario.yaml': 'title: first too\ntags: [smoke]\nsteps: [{clik: Pay}]' },
    { baseURL },
  );
  for (const grep of ['@smoke', 'first']) {
    const run = await shop.run(['--grep', grep]);
    expect(run.exitCode).toBe(1);
    expect(run.classification.counts).toMatchObject({ passed: 1, test_defect: 1 });
    expect(run.output).toContain('c.scenario.yaml:3:10: unknown step `clik`');
  }
});

test('two runs at once, with different configs, keep to their own scenarios', async () => {
  const shop = project(
    { ...FILES, 'other/c.scenario.yaml': 'title: fourth\nsteps: [{goto: /}]' },
    { baseURL, config: "reporter: 'list'" },
  );
  shop.write({ 'other.config.ts': shop.read('playwright.config.ts').replace("testDir: 'e2e'", "testDir: 'other'") });
  const runs = await Promise.all(
    [[], [], ['-c', 'other.config.ts']].map((args, index) =>
      shop.exec('playwright', ['test', `--output=out${index}`, ...args]),
    ),
  );
  expect(runs.map(({ exitCode, output }) => [exitCode, /\d+ passed/.exec(output)[0]])).toEqual([
    [0, '3 passed'],
    [0, '3 passed'],
    [0, '1 passed'],
  ]);
});

test('a damaged cache is made again, and another reporter leaves no old verdict behind', async () => {
  const shop = project(FILES, { baseURL });
  expect((await shop.run(['b.scenario'])).classification.status).toBe('passed');
  shop.write({ '.provewright/maps/e2e/sub/b.scenario.yml.json': '{"sch' });
  const run = await shop.run(['b.scenario', '--reporter=line']);
  expect([run.exitCode, run.classification]).toEqual([0, undefined]);
});
