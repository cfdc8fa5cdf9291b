import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { project } from '../support/index.mts';

const GOOD = 'steps:\n  - goto: /\n';
const BAD = 'steps:\n  - clik: Pay\n';
const json = async (folder, args, options?) => {
  const { exitCode, stdout } = await folder.cli([...args, '--json'], options);
  return { exitCode, ...JSON.parse(stdout) };
};
const places = (items) => items.map(({ file, line, code }) => [file, line, code].filter(Boolean).join(' '));

describe('a project with mistakes', () => {
  const broken = () =>
    project(
      {
        'e2e/a.scenario.yaml': 'steps:\n  - clik: Pay\n  - run: shared.flow.yaml\n',
        'e2e/b.scenario.yaml': 'steps:\n  - run: shared.flow.yaml\n  - goto: /\n    stauts: 404\n',
        'e2e/good.scenario.yaml': GOOD,
        'e2e/shared.flow.yaml': 'steps:\n  - click: #id\n',
        'e2e/unused.flow.yaml': 'steps:\n  - relaod\n',
        'e2e/fine.flow.yaml': `
          params: [role]
          steps:
            - click: {role: "\${role}", name: "\${fromCaller}"}
              actor: ann
        `,
        'e2e/hand.spec.ts': 'this is not TypeScript',
        'e2e/login.setup.ts': 'throw new Error("setup does not load")',
        'provewright-report/classification.json': 'the last verdict',
      },
      {
        preamble: 'console.log("noise from the config");',
        config: `projects: [{ name: 'setup', testMatch: /setup/ }, { name: 'one', dependencies: ['setup'] }, { name: 'two' }]`,
      },
    );

  test('all are found in one go and each once, whatever the specs do, and the last report stays', async () => {
    const folder = broken();
    const result = await json(folder, ['check']);
    expect(places(result.problems)).toEqual([
      'e2e/a.scenario.yaml 2 unknown_step',
      'e2e/b.scenario.yaml 4 unknown_key',
      'e2e/shared.flow.yaml 2 invalid_value',
      'e2e/unused.flow.yaml 2 unknown_step',
    ]);
    expect(result).toMatchObject({ exitCode: 1, ok: false, scenarios: 1, warnings: [] });
    expect((await folder.cli(['compile'])).exitCode).toBe(1);
    expect(folder.read('provewright-report/classification.json')).toBe('the last verdict');
    expect(folder.has('results.json')).toBe(false);
  });

  test('named files bring their flows and nothing else, with paths from the working folder', async () => {
    const folder = broken();
    const { exitCode, stdout } = await folder.cli(['check', 'a.scenario.yaml'], { cwd: folder.path('e2e') });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /^a\.scenario\.yaml:2:5: unknown step `clik`\n.*- clik: Pay\n.*\^\n {2}Did you mean `click`\?/,
    );
    expect(stdout).toContain('\nshared.flow.yaml:2:');
    expect(stdout).toMatch(/2 mistakes in 2 of 2 files\.$/);
    expect((await folder.cli(['check', 'e2e/good.scenario.yaml', 'e2e/fine.flow.yaml'])).exitCode).toBe(0);
  });
});

test('files that no project runs are named, and fail with --strict', async () => {
  const folder = project(
    {
      'e2e/good.scenario.yaml': GOOD,
      'e2e/cart.scenarios.yaml': GOOD,
      'e2e/plain.yaml': GOOD,
      'e2e/Upper.Scenario.YAML': GOOD,
      'e2e/old/left.scenario.yaml': GOOD,
      'e2e/idea.candidate.yaml': GOOD,
      'e2e/data.yaml': 'users: []',
      'tests/away.scenario.yaml': BAD,
      'ci.yml': 'steps:\n  - run: make\n',
      'other/playwright.config.ts': '',
      'other/theirs.scenario.yaml': GOOD,
      '.gitignore': 'build/',
      'build/copy.scenario.yaml': GOOD,
    },
    { config: `testIgnore: '**/old/**'` },
  );
  const result = await json(folder, ['check']);
  expect(result.exitCode).toBe(0);
  expect(places(result.warnings)).toEqual([
    'e2e/Upper.Scenario.YAML misnamed',
    'e2e/cart.scenarios.yaml misnamed',
    'e2e/old/left.scenario.yaml not_run',
    'e2e/plain.yaml misnamed',
    'tests/away.scenario.yaml not_run',
  ]);
  expect(result.warnings[1].fix).toContain('Rename it to cart.scenario.yaml');
  expect(result.warnings[4].fix).toBe('Move it into e2e/.');
  expect((await folder.cli(['check', '--strict'])).exitCode).toBe(1);
  const named = await json(folder, ['check', 'tests']);
  expect(places([...named.problems, ...named.warnings])).toEqual([
    'tests/away.scenario.yaml 2 unknown_step',
    'tests/away.scenario.yaml not_run',
  ]);
});

test('a project may be reached through links, and a linked scenario, which does not run, is named', async () => {
  const folder = project({ 'real/a.scenario.yaml': BAD, 'kept.txt': GOOD });
  fs.symlinkSync('real', folder.path('e2e'));
  fs.symlinkSync('../kept.txt', folder.path('real/link.scenario.yaml'));
  fs.symlinkSync('nowhere', folder.path('real/dangling.scenario.yaml'));
  fs.symlinkSync('.', folder.path('real/loop'));
  fs.symlinkSync(folder.dir, folder.path('../alias'));
  const named = await json(folder, ['check', '-c', '../alias', '../alias/e2e/a.scenario.yaml']);
  expect(places([...named.problems, ...named.warnings])).toEqual(['e2e/a.scenario.yaml 2 unknown_step']);
  expect((await json(folder, ['check'])).warnings).toMatchObject([
    { file: 'e2e/link.scenario.yaml', message: expect.stringContaining('symbolic link') },
  ]);
});

test('no scenarios is not a success', async () => {
  const result = await json(project({ 'e2e/a.scenarios.yaml': GOOD }), ['check']);
  expect(result).toMatchObject({ exitCode: 2, error: { code: 'no_scenarios' }, warnings: [{ code: 'misnamed' }] });
});

test("compile lists files that exist, in an ESM project with its own steps and an odd folder's name", async () => {
  const folder = project(
    {
      'package.json': '{"type": "module"}',
      'fixtures.ts': `
        import { defineStep } from 'provewright';
        export { test } from '@playwright/test';
        defineStep('seed', { run() {} });
      `,
      'e2e/결제 [1].scenario.yaml': 'steps:\n  - seed\n  - goto: ${vars.home}\n',
      'e2e/unused.flow.yaml': 'steps: [seed]',
    },
    { options: `testFrom: './fixtures', vars: { home: '/' }` },
    'a, b (c)',
  );
  const { exitCode, files } = await json(folder, ['compile', '-c', folder.dir], { cwd: folder.path('e2e') });
  expect(exitCode).toBe(0);
  expect(folder.read(files[0].specs[0])).toContain('결제 [1].scenario.yaml');
  expect(folder.json(files[0].step_map).tests[0].steps.map(({ line }) => line)).toEqual([2, 3]);
  expect(folder.has('provewright-report')).toBe(false);

  folder.write({ 'fixtures.ts': '//\nthrow new Error("no database");' });
  expect(await json(folder, ['check'])).toMatchObject({
    exitCode: 2,
    problems: [],
    error: { code: 'load_failed', message: 'no database', file: 'fixtures.ts', line: 2 },
  });
});

test('works with no config, and writes nothing', async () => {
  const folder = project({ 'a.scenario.yaml': GOOD, 'deep/b.scenario.yaml': BAD }, null);
  expect(await json(folder, ['check', 'a.scenario.yaml'])).toMatchObject({ exitCode: 0, scenarios: 1 });
  expect(places((await json(folder, ['check'])).problems)).toEqual(['deep/b.scenario.yaml 2 unknown_step']);
  expect((await json(folder, ['check', 'a.scenario.yml'])).error.fix).toBe('Did you mean `a.scenario.yaml`?');
  expect(folder.has('.provewright')).toBe(false);
});

test.for([
  ['export default {};', { code: 'not_wrapped' }],
  ['const a = 1;\nconst = 2;', { code: 'config_failed', file: 'playwright.config.ts', line: 2 }],
  [
    '//\nthrow new Error("no BASE_URL");',
    { code: 'config_failed', line: 2, message: expect.stringMatching(/no BASE_URL$/) },
  ],
  ['import "gone";', { code: 'config_failed', message: expect.stringContaining('gone') }],
  ['process.exit(0);', { code: 'config_failed' }],
] as const)('the config %j is refused without a stack trace', async ([config, error]) => {
  const result = await json(project({ 'playwright.config.ts': config, 'a.scenario.yaml': GOOD }, null), ['check']);
  expect(result).toMatchObject({ exitCode: 2, error });
  expect(result.error.message).not.toMatch(/^\s+at /m);
});

test('a program or a file name that a run would refuse is a mistake', async () => {
  const cases = [
    '{id: a, exec: {argv: [bash, x]}}',
    '{id: b, exec: {argv: [node], files: {../x: ""}}}',
    '{id: c, exec: {argv: [$BIN/tool]}}',
    '{id: d, command: [ruby, x]}',
    '{id: e, command: [bash, x], skip: later}',
  ];
  const files = { 'e2e/a.scenario.yaml': `scenarios:\n${cases.map((one) => `  - ${one}\n`).join('')}` };
  const { exitCode, problems } = await json(project(files, { options: "runners: ['ruby']" }), ['check']);
  expect(places(problems)).toEqual([2, 3, 4].map((line) => `e2e/a.scenario.yaml ${line} not_allowed`));
  expect(problems[0]).toMatchObject({ fix: expect.stringContaining('`runners`'), source: `  - ${cases[0]}` });
  expect(exitCode).toBe(1);
});
