// `provewright verify`: each status, and that none but a real pass gives DONE.
import { expect, test } from 'vitest';
import { readVerdict } from '../../cli/verify/scenarios.ts';
import { casesFile, node } from '../exec/support.mts';
import { project } from '../support/index.mts';

const scripts = (given) => ({ 'package.json': JSON.stringify({ scripts: given }) });
const PASSES = { 'e2e/a.scenario.yaml': casesFile({ passes: { command: node('') } }) };

async function verify(app, args = [], options?) {
  const { exitCode, stdout, stderr } = await app.cli(['verify', ...args], options);
  const report = JSON.parse(stdout);
  expect(app.json('provewright-report/verify.json')).toEqual(report);
  return { ...report, exitCode, stdout, stderr };
}

test('DONE, with the evidence of each command and the files that changed', async () => {
  const app = project({
    ...scripts({ build: 'echo built', test: 'echo tested $API_TOKEN', lint: 'echo clean' }),
    ...PASSES,
  });
  await app.exec('git', ['init']);
  const report = await verify(app, [], { env: { API_TOKEN: 'marmalade-42' } });
  expect(report).toMatchObject({ status: 'DONE', exitCode: 0, attempts: 1 });
  expect(report.evidence).toEqual({
    build: { command: 'npm run build', exit_code: 0, output_snippet: expect.stringMatching(/\nbuilt$/) },
    test: { command: 'npm run test', exit_code: 0, output_snippet: expect.stringContaining('tested [secret]') },
    lint: { command: 'npm run lint', exit_code: 0, output_snippet: expect.stringContaining('clean') },
    scenarios: {
      command: expect.stringContaining('playwright test'),
      exit_code: 0,
      output_snippet: expect.stringContaining('1 passed'),
    },
  });
  expect(report.changes).toEqual(expect.arrayContaining(['e2e/a.scenario.yaml', 'package.json']));
});

test("DONE_WITH_CONCERNS names what is flaky, skipped and manual; the config's commands come first", async () => {
  const cases = casesFile({
    wobbles: { command: node('if (!fs.existsSync("seen")) { fs.writeFileSync("seen", ""); process.exit(1) }') },
    later: { skip: 'no printer yet', command: node('') },
    receipt: { manual: 'Someone has to look' },
  });
  const app = project(
    { ...scripts({ test: 'exit 1', lint: 'exit 1' }), 'e2e/a.scenario.yaml': cases },
    { options: "verify: { build: 'echo a && echo b', test: ['node', '-v'], lint: false }" },
  );
  const report = await verify(app);
  expect(report).toMatchObject({
    status: 'DONE_WITH_CONCERNS',
    exitCode: 0,
    evidence: { build: { output_snippet: 'a\nb' } },
  });
  expect(report.concerns).toEqual([
    expect.stringMatching(/^flaky: wobbles/),
    'skipped: later: no printer yet',
    'manual: receipt: Someone has to look',
  ]);
});

test('BLOCKED by a scenario, even where failOn lets the run pass', async () => {
  const files = { 'e2e/a.scenario.yaml': casesFile({ fails: { command: node('process.exit(3)') } }) };
  const report = await verify(project(files, { config: 'retries: 0', options: 'failOn: []' }));
  expect(report).toMatchObject({ status: 'BLOCKED', exitCode: 1, changes_so_far: [], tried: [expect.any(String)] });
  expect(report.error).toContain('product_defect: fails (e2e/a.scenario.yaml:2)');
});

test("an older run's verdict is not taken for this one's", async () => {
  const app = project(PASSES, { config: "globalSetup: './leave.js'" });
  const old = { status: 'passed', counts: { passed: 1 }, failures: [], criteria: [] };
  app.write({
    'leave.js': 'module.exports = () => process.exit(0)',
    'provewright-report/classification.json': JSON.stringify(old),
  });
  expect(await verify(app)).toMatchObject({ status: 'BLOCKED', error: expect.stringContaining('wrote no') });
});

test('an aborted run is no pass', () => {
  const counts = { passed: 3, flaky: 0, not_run: 1, partial: 0, skipped: 0, manual: 0 };
  const verdict = { status: 'aborted', aborted_because: 'it was interrupted', counts, failures: [], criteria: [] };
  expect(readVerdict(verdict, []).error).toContain('it was interrupted');
});

test('criteria that nothing proved are concerns', () => {
  const counts = { passed: 3, flaky: 0, not_run: 0, partial: 0, skipped: 0, manual: 0 };
  const criteria = ['passed', 'uncovered'].map((status, index) => ({ spec: 'a.md', id: `AC-${index}`, status }));
  expect(readVerdict({ status: 'passed', counts, failures: [], criteria }, []).concerns).toEqual([
    'uncovered: criterion AC-1 of a.md',
  ]);
});

test.each([
  ['nothing at all', {}, null, 'NEEDS_CONTEXT', 2, []],
  ["npm's placeholder", scripts({ test: 'echo "Error: no test specified" && exit 1' }), null, 'NEEDS_CONTEXT', 2, []],
  ['a config and no test', {}, {}, 'NEEDS_CONTEXT', 2, ['scenarios']],
  ['only a manual case', { 'a.scenario.yaml': 'manual: look' }, null, 'NEEDS_CONTEXT', 2, ['scenarios']],
  ['only a linter', scripts({ lint: 'true' }), null, 'DONE_WITH_CONCERNS', 0, ['lint']],
  ['a test script', scripts({ test: 'true' }), null, 'DONE', 0, ['test']],
  ['cases and no config', PASSES, null, 'DONE', 0, ['scenarios']],
  [
    'browser scenarios and no config',
    { ...PASSES, 'b.scenario.yaml': 'steps: [{goto: /}]' },
    null,
    'DONE_WITH_CONCERNS',
    0,
    ['scenarios'],
  ],
  ['a failing build', { ...scripts({ build: 'exit 1', test: 'true' }), ...PASSES }, null, 'BLOCKED', 1, ['build']],
  ['a failing linter', { ...scripts({ lint: 'exit 1' }), ...PASSES }, null, 'BLOCKED', 1, ['lint', 'scenarios']],
  ['a case that cannot run', { 'a.scenario.yaml': 'command: [cat]' }, null, 'BLOCKED', 1, ['scenarios']],
  ['a broken package.json', { 'package.json': '{' }, null, 'BLOCKED', 1, []],
  ['a broken config', { 'playwright.config.ts': 'export default (' }, null, 'BLOCKED', 1, []],
  [
    'a command that hangs',
    {},
    { options: "verify: { build: ['node', '-e', 'setInterval(Date, 99)'], timeout: 200 }" },
    'BLOCKED',
    1,
    ['build'],
  ],
  ['a missing program', {}, { options: "verify: { build: ['not-installed'] }" }, 'BLOCKED', 1, ['build']],
  ['a script that verifies', scripts({ test: 'provewright verify' }), null, 'BLOCKED', 1, ['test']],
])('with %s', async (_, files, settings, status, exitCode, ran) => {
  const report = await verify(project(files, settings));
  expect([report.status, report.exitCode, Object.keys(report.evidence)]).toEqual([status, exitCode, ran]);
  if (status === 'NEEDS_CONTEXT') expect([report.needs.length, report.questions.length]).not.toContain(0);
});

test.each([
  [['--notify', '--', 'node', 'tell.js', '--ref', '-c', '{report}', 'REPORT: {status} | {summary}']],
  [['--notify', `node tell.js --ref -c {report} 'REPORT: {status} | {summary}'`]],
  [['--notify', '["node", "tell.js", "--ref", "-c", "{report}", "REPORT: {status} | {summary}"]']],
])('%j hears of the outcome', async (args) => {
  const title = '$(id) {status}';
  const app = project(
    {
      'a.scenario.yaml': casesFile({ a: { title, command: node('process.exit(1)') } }),
      'tell.js': 'require("fs").writeFileSync("told.json", JSON.stringify(process.argv.slice(2))); console.log("sent")',
    },
    null,
  );
  const { summary } = await verify(app, args);
  expect(summary).toContain(title);
  expect(app.json('told.json')).toEqual([
    '--ref',
    '-c',
    app.path('provewright-report/verify.json'),
    `REPORT: BLOCKED | ${summary}`,
  ]);
});

test('a notifier that fails is reported, and changes no status', async () => {
  const report = await verify(project(PASSES, null), ['--notify', 'not-installed {status}']);
  expect(report).toMatchObject({ status: 'DONE', exitCode: 0, stderr: expect.stringContaining('notify_failed') });
});

test.each([[['--notfy', 'x']], [['stpo']], [['--notify']], [['--notify', "a 'b"]]])(
  '%j is a usage error',
  async (args) => {
    expect(await project(PASSES, null).cli(['verify', ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('[usage]'),
    });
  },
);

test("neither a config's error nor a notifier's shows a secret, and Playwright's output is no change", async () => {
  const app = project({ 'test-results/a': '' }, { preamble: 'throw new Error("bad " + process.env.API_TOKEN);' });
  await app.exec('git', ['init']);
  const notifier = node('console.error("refused", process.env.API_TOKEN); process.exit(1)');
  const report = await verify(app, ['--notify', JSON.stringify(notifier)], { env: { API_TOKEN: 'marmalade-42' } });
  expect(report).toMatchObject({ status: 'BLOCKED', error: expect.stringContaining('bad [secret]') });
  expect(report.stderr).toContain('refused [secret]');
  expect(report.stdout + report.stderr).not.toContain('marmalade');
  expect(report.changes).toContain('playwright.config.ts');
  expect(report.changes).not.toContain('test-results/a');
});
