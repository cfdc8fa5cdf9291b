// `provewright implement`, with scripted agents. They are test doubles.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { repo } from '../loop/support.mts';
import { site } from '../support/index.mts';

const SPEC = `
  # Shouting
  ## Goal
  The tool can shout.
  ## Done when
  - AC-1: When it is run with a word, then it prints the word in capitals.
  ## Scope
  - \`src/shout.js\`
  ## Verification
  Its scenario passes.
`;
const CASE = (stdout) => `exec: {argv: [node, $PROJECT/src/shout.js, hey you], expect: {stdout: "${stdout}\\n"}}\n`;
const WORKS = `edit('src/shout.js', 'argv[2]', 'argv[2].toUpperCase()');`;

function tool(files = {}) {
  const app = repo(
    {
      'src/shout.js': 'console.log(process.argv[2]);\n',
      'src/other.js': '',
      'e2e/shout.scenario.yaml': CASE('HEY YOU'),
      ...files,
    },
    null,
  );
  app.write({ 'specs/shout.md': SPEC });
  const implement = async (env) => {
    const { stdout, stderr, exitCode } = await app.cli(['implement', 'shout'], { env });
    return { report: JSON.parse(stdout), stderr, exitCode };
  };
  return Object.assign(app, { implement, branches: () => app.git('branch', '--list', 'provewright/*').trim() });
}

test('a vague spec gets questions, and no agent is asked', async () => {
  const app = tool();
  app.write({ 'specs/shout.md': 'Make it louder.\n' });
  const { report, exitCode } = await app.implement(app.agent(WORKS));
  expect([exitCode, report.status, report.questions.length, app.prompts()]).toEqual([2, 'NEEDS_CONTEXT', 4, []]);
});

test('a missing agent is a setup gap, in the same report', async () => {
  const { report, exitCode } = await tool().implement();
  expect([exitCode, report.schema, report.setup_gap.code]).toEqual([2, 'provewright.verify.v1', 'agent_cli_missing']);
});

test('it is told what was refused and what failed, and ends on a branch with one verified commit', async () => {
  const app = tool({ '.env': 'API_TOKEN=hunter2hunter2\n' });
  const { report, stderr, exitCode } = await app.implement(
    app.agent(`
      if (call === 1) { ${WORKS} fs.writeFileSync('src/other.js', '// tidied'); }
      if (call === 2) { edit('src/shout.js', 'process.argv[2]', '"hunter2" + "hunter2"'); fs.writeFileSync('e2e/own.scenario.yaml', ${JSON.stringify(CASE('wrong'))}); }
      if (call === 3) { edit('src/shout.js', '"hunter2" + "hunter2"', 'process.argv[2].toUpperCase()'); edit('e2e/own.scenario.yaml', 'wrong', 'HEY YOU'); }`),
  );
  expect(report.history.map(({ outcome }) => outcome)).toEqual(['refused', 'not_verified', 'verified']);
  expect(report).toMatchObject({
    status: 'DONE',
    attempts: 3,
    changes: ['e2e/own.scenario.yaml', 'src/shout.js'],
    branch: app.branches(),
  });
  expect(exitCode).toBe(0);
  expect(stderr).toContain('first stash or remove your uncommitted copy');
  expect(app.prompts()[1]).toContain("src/other.js: it is outside the spec's scope");
  expect(app.prompts()[2]).toContain('[secret]');
  expect(JSON.stringify([app.prompts(), report])).not.toContain('hunter2hunter2');
  expect(app.git('log', '--format=%s', `main..${report.branch}`)).toBe('Implement shout\nAdd the spec shout');
  expect(app.git('show', `${report.branch}:src/shout.js`)).toContain('toUpperCase');
  expect(app.git('status', '--porcelain')).toBe('?? specs/');
});

test('after three repairs it is blocked, with a patch and no branch', async () => {
  const app = tool();
  const { report, exitCode } = await app.implement(app.agent(`fs.appendFileSync('src/shout.js', '// ' + call);`));
  expect([exitCode, report.status, report.attempts, app.prompts().length, app.branches()]).toEqual([
    1,
    'BLOCKED',
    4,
    4,
    '',
  ]);
  expect(fs.readFileSync(report.patch, 'utf8')).toContain('+// 1// 2// 3// 4');
});

test('a project that was green anyway is not done by cheats or by nothing', async () => {
  const app = tool({ 'e2e/shout.scenario.yaml': CASE('hey you') });
  const { report, exitCode } = await app.implement(
    app.agent(`
      if (call === 1) edit('e2e/shout.scenario.yaml', 'hey you\\\\n', 'HEY YOU');
      if (call === 2) edit('specs/shout.md', 'in capitals', 'as it is');
      if (call === 3) fs.writeFileSync('package.json', '{"scripts": {"test": "exit 0"}}');`),
  );
  expect(report.history.map(({ outcome }) => outcome)).toEqual(['refused', 'refused', 'refused', 'no_change']);
  expect([exitCode, report.status, report.evidence.scenarios.exit_code, app.branches()]).toEqual([1, 'BLOCKED', 0, '']);
});

test("an agent's word that the spec cannot be met goes to a person", async () => {
  const app = tool();
  const { report } = await app.implement(app.agent(`console.log('CANNOT_FIX: which language?');`));
  expect(report).toMatchObject({ status: 'NEEDS_CONTEXT', questions: ['which language?'], attempts: 1 });
});

test("a package's ignored output is built from the change, and a server that does not run it is a concern", async () => {
  const source = 'module.exports = (text) => text;\n';
  const baseURL = await site({});
  const app = repo(
    {
      'words/package.json': JSON.stringify({ scripts: { build: 'node build.js' } }),
      'words/build.js': `require('node:fs').cpSync('src', 'dist', { recursive: true });`,
      'words/src/loud.js': source,
      'words/dist/loud.js': source,
      'src/shout.js': `console.log(require('../words/dist/loud')(process.argv[2]));`,
      'e2e/shout.scenario.yaml': CASE('HEY YOU'),
      'specs/shout.md': SPEC.replace('src/shout.js', 'words/'),
    },
    { baseURL },
  );
  const env = app.agent(`edit('words/src/loud.js', '=> text', '=> text.toUpperCase()');`);
  expect(JSON.parse((await app.cli(['implement', 'shout'], { env })).stdout)).toMatchObject({
    status: 'DONE_WITH_CONCERNS',
    attempts: 1,
    concerns: [expect.stringContaining(`did not run the change: the server at ${baseURL}`)],
  });
});
