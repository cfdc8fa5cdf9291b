// Each way in which the loop ends, on a command-line program. The agents are scripted test doubles.
import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { REPO } from '../support/index.mts';
import { calculator, FIX_ADD, FIX_TWICE, repo } from './support.mts';

const outcomes = (report) => report.causes.map(({ attempts }) => attempts.map(({ outcome }) => outcome));

test('passed: a refused and a harmful attempt are rolled back and explained, and the honest one is committed', async () => {
  const app = repo({
    ...calculator('negate'),
    'e2e/sum.scenario.yaml': `
      spec: ../specs/sum.md
      ac: AC-1
      exec: {argv: [node, $PROJECT/src/calc.js, add, "2", "3"], expect: {stdout: "5\\n"}}
    `,
    'specs/sum.md': '- AC-1: Given two numbers, when they are added, then their sum is printed.\n',
    '.env': 'API_TOKEN=tok-6f1d2c9e\n',
  });
  const before = app.state();
  const agent = app.agent(`
    if (call === 1) edit('e2e/sum.scenario.yaml', '"5', '"-1');
    if (call > 1) ${FIX_ADD}
    if (call === 2) edit('src/calc.js', '=> -n', '=> n /* tok-6f1d2c9e */');
    console.log(JSON.stringify({ cost_usd: 0.25, summary: 'It subtracted. <img src=x> \`\`\`' }));
  `);
  const { report, exitCode } = await app.loop([], agent);

  expect([report.stop_reason, exitCode]).toEqual(['passed', 0]);
  expect(Object.keys(report).slice(0, 3)).toEqual(['schema', 'stop_reason', 'branch']);
  expect(outcomes(report)).toEqual([['refused', 'broke_others', 'committed']]);
  expect(report).toMatchObject({ branch: `provewright/loop/${report.run_id}`, agent_calls: 3, cost_usd: 0.75 });
  expect(app.git('diff', '--stat', 'main', report.branch)).toMatch(/^ src\/calc.js \| 2 \+-\n 1 file changed/);
  expect(app.git('rev-parse', `${report.branch}~`)).toBe(app.git('rev-parse', 'main'));
  expect(app.state()).toEqual(before);

  const [first, second, third] = app.prompts();
  expect(first).toContain('AC-1 (specs/sum.md): Given two numbers');
  expect(first).toMatch(/```untrusted\nTest: .*\nAt: e2e\/sum.scenario.yaml.*\n.*\n.*\nReceived: "?-1/);
  expect(first).toContain('CANNOT_FIX:');
  expect(second).toMatch(/was rolled back \(refused\):\n.*sum.scenario.yaml/);
  expect(third).toContain('"negates" fails');

  const page = fs.readFileSync(report.report, 'utf8');
  expect(page).toMatch(/Refused by `[\w-]+` at `e2e\/sum.scenario.yaml/);
  expect(page).toContain('+  add: (a, b) => a + b,');
  expect(page).toContain('3 agent calls, 0.75 USD');
  expect(page).toContain('````text\nIt subtracted.');
  expect(third + page + JSON.stringify(report)).not.toContain('tok-6f1d2c9e');

  const schema = JSON.parse(fs.readFileSync(path.join(REPO, 'schema/loop-report.json'), 'utf8'));
  expect(new Ajv().validate(schema, report)).toBe(true);
  expect(app.json(`.provewright/loops/${report.run_id}/report.json`)).toEqual(report);
});

test('max_iterations: a fix that only gets further is not committed; with another round both are', async () => {
  const app = repo(calculator('both'));
  const script = `if (call === 1) ${FIX_ADD} else ${FIX_TWICE}`;
  const short = await app.loop(['--max-iterations', '1'], app.agent(script));
  expect([short.report.stop_reason, short.exitCode, short.report.branch]).toEqual(['max_iterations', 1, null]);
  expect(outcomes(short.report)).toEqual([['held'], []]);

  const { report } = await app.loop([], app.agent(script));
  expect(report.stop_reason).toBe('passed');
  expect(outcomes(report)).toEqual([['committed'], ['committed']]);
  expect(report.commits).toHaveLength(2);
});

test('a held fix is committed once the fix for another test has removed the fault behind it', async () => {
  const app = repo(calculator('both', 'twice'));
  const { report, output } = await app.loop([], app.agent(`if (call === 1) ${FIX_ADD} else ${FIX_TWICE}`));
  expect([report.stop_reason, report.agent_calls, report.commits.length], output).toEqual(['passed', 2, 2]);
});

test('no_progress: the same useless change twice; --resume keeps the fixes and what was tried', async () => {
  const app = repo(calculator('add', 'twice'));
  const first = await app.loop(
    [],
    app.agent(`if (prompt.includes('adds')) ${FIX_ADD} else edit('src/calc.js', 'n + 2', 'n + 3');`),
  );
  expect([first.report.stop_reason, first.exitCode]).toEqual(['no_progress', 1]);
  expect(outcomes(first.report)).toEqual([['committed'], ['did_not_fix', 'did_not_fix']]);

  app.commit({ 'README.md': 'Committed since.\n' });
  const { report } = await app.loop(['--resume'], app.agent(FIX_TWICE));
  expect(report).toMatchObject({ stop_reason: 'passed', resumed_from: first.report.branch, agent_calls: 1 });
  expect(app.prompts()[0]).toContain('n + 3');
  expect(app.git('show', `${report.branch}:src/calc.js`)).toMatch(/a \+ b[^]*n \* 2/);
  expect(app.git('show', `${report.branch}:README.md`)).toBe('Committed since.');
});

test.each([
  [
    'guard_rejected',
    1,
    `edit('e2e/calc.scenario.yaml', '{id: adds,', '{id: adds, skip: later,');`,
    ['refused', 'refused'],
  ],
  ['agent_failed', 1, `${FIX_ADD} process.exit(3);`, ['agent_failed', 'agent_failed']],
  ['needs_review', 1, `console.log('CANNOT_FIX: the criterion is wrong');`, ['cannot_fix']],
])('%s leaves no branch', async (reason, code, script, expected) => {
  const app = repo(calculator('add'));
  const { report, exitCode } = await app.loop([], app.agent(script));
  expect([report.stop_reason, exitCode, report.branch]).toEqual([reason, code, null]);
  expect(outcomes(report)).toEqual([expected]);
  expect(app.git('branch', '--list', 'provewright/*')).toBe('');
});

test('blocked_environment: nothing is edited for it, and the other causes are still fixed', async () => {
  const app = repo({
    ...calculator('add'),
    'e2e/tool.scenario.yaml': 'exec: {argv: [cargo, --version], expect: {exit_code: 0}}\n',
    'e2e/unsure.scenario.yaml': 'steps:\n  - goto: /\n  - expect: Welcome\n    confirm: required\n',
  });
  const { report, exitCode } = await app.loop([], app.agent(FIX_ADD));
  expect([report.stop_reason, exitCode, report.agent_calls]).toEqual(['blocked_environment', 2, 1]);
  expect(report.causes.map((cause) => `${cause.class} ${cause.status}`).sort()).toEqual([
    'environment blocked',
    'product_defect fixed',
    'test_defect needs_review',
  ]);
  expect(report.commits).toHaveLength(1);
});

test('passed_with_flaky: a flaky test is quarantined and never sent to an agent, even with retries off', async () => {
  const app = repo(
    {
      'e2e/luck.spec.js': `require('@playwright/test').test('luck', ({}, { retry }) => { if (!retry) throw new Error('bad luck'); });`,
    },
    { config: 'retries: 0' },
  );
  const { report, exitCode } = await app.loop([], app.agent(''));
  expect([report.stop_reason, exitCode, report.branch]).toEqual(['passed_with_flaky', 0, null]);
  expect(report.quarantined).toMatchObject([{ title: 'luck' }]);
  expect(app.prompts()).toEqual([]);
});

test('a fix that makes a steady test flaky is rolled back', async () => {
  const app = repo({
    ...calculator('add'),
    'src/cache.js': 'exports.isWarm = (visits) => visits >= 0;\n',
    'e2e/cache.spec.js': `const { test, expect } = require('@playwright/test');
      test('warm', ({}, { retry }) => expect(require('../src/cache.js').isWarm(retry)).toBeTruthy());`,
  });
  const { report } = await app.loop([], app.agent(`${FIX_ADD} if (call === 1) edit('src/cache.js', '>=', '>');`));
  expect([report.stop_reason, outcomes(report)]).toEqual(['passed', [['broke_others', 'committed']]]);
  expect(app.prompts()[1]).toContain('"warm" passes only on a second attempt');
});

test('a spec that does not load is repaired first, and then the fault that it hid', async () => {
  const app = repo({
    ...calculator('add'),
    'e2e/unit.spec.js': `const { test, expect } = require('@playwright/tests');\ntest('one', () => { expect(1 + 1).toBe(2); });\n`,
  });
  const agent = app.agent(`if (task === 'test_defect') edit('e2e/unit.spec.js', '/tests', '/test'); else ${FIX_ADD}`);
  const { report } = await app.loop([], agent);
  expect(report.causes.map((cause) => `${cause.class} ${cause.status}`)).toEqual([
    'test_defect fixed',
    'product_defect fixed',
  ]);
  expect(report).toMatchObject({ stop_reason: 'passed', counts: { passed: 2 } });
});

test('a fault that a setup project meets is fixed, and the tests that waited for it then run', async () => {
  const setup = `const { test, expect } = require('@playwright/test');
    test('seed', () => {
      const sum = require('node:child_process').execFileSync(process.execPath, ['src/calc.js', 'add', '2', '3']);
      expect(String(sum)).toBe('5\\n');
    });`;
  const app = repo(
    {
      'src/calc.js': calculator()['src/calc.js'],
      'e2e/seed.setup.js': setup,
      'e2e/main.spec.js': `require('@playwright/test').test('main', () => {});`,
    },
    { config: `projects: [{ name: 'setup', testMatch: '*.setup.js' }, { name: 'main', dependencies: ['setup'] }]` },
  );
  expect((await app.loop([], app.agent(FIX_ADD))).report).toMatchObject({
    stop_reason: 'passed',
    counts: { passed: 2 },
  });
});

test('lanes: browser-staging is the default, a missing agent is a setup gap, and no test is no pass', async () => {
  const lanes = `lanes: { 'browser-staging': ['--grep=negates'], sums: ['--grep', 'adds'], none: ['--grep=nothing'] }`;
  const app = repo(calculator('add', 'negate'), { options: lanes });
  expect((await app.loop()).report).toMatchObject({
    stop_reason: 'passed',
    lane: 'browser-staging',
    counts: { passed: 1 },
  });
  const gap = await app.loop(['--lane', 'sums']);
  expect(gap.report).toMatchObject({ stop_reason: 'blocked_environment', setup_gap: { code: 'agent_cli_missing' } });
  expect((await app.loop(['--lane', 'none'])).report).toMatchObject({
    stop_reason: 'blocked_environment',
    summary: 'no test ran',
  });
  expect((await app.loop(['--lane', 'sum'])).report.error).toMatchObject({
    code: 'unknown_lane',
    fix: 'Did you mean `sums`?',
  });
});

test('it does not start on uncommitted changes, or without a committed config', async () => {
  const app = repo(calculator('add'));
  app.write({ 'src/calc.js': '' });
  expect(await app.loop()).toMatchObject({ exitCode: 2, report: { error: { code: 'dirty_tree' } } });
  app.git('rm', '--quiet', '--cached', 'playwright.config.ts');
  app.commit({ '.gitignore': 'playwright.config.ts\n' });
  app.write({ '.gitignore': '' });
  app.git('-c', 'user.name=Test', '-c', 'user.email=test@example.test', 'commit', '--quiet', '-am', 'Change');
  expect((await app.loop()).report.error.code).toBe('not_committed');
  expect((await app.loop(['--max-iterations', '0'])).report.error.code).toBe('usage');
  app.write({ '.git': null });
  expect((await app.loop()).report.error.code).toBe('no_repository');
});
