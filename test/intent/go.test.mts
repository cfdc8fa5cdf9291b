import { expect, test } from 'vitest';
import { filesToTake } from '../../dist/cli/intent/go.js';
import { specAt } from '../../dist/cli/intent/spec.js';
import { repo, till } from '../loop/support.mts';
import { DRAFT, json, onTerminal, questions, scripted } from './support.mts';

const subjects = (app, branch) => app.git('log', '--reverse', '--format=%s', `main..${branch}`).split('\n');
const filesOf = (app, commit) => app.git('show', '--name-only', '--format=', commit).split('\n');

test('a web app: from a request to a verified branch', async () => {
  const { files, settings } = await till({ button: 'Check out', price: 'price(4)' });
  const app = repo({ 'src/server.js': files['src/server.js'] }, settings);
  app.write({ '../want.txt': 'Till\nPaying for a tea, which costs 10, shows "Paid" and the price.' });
  const agent = scripted({
    intent: {
      'acceptance.md': '- AC-1: Given a tea at 10, when it is paid for, then the till shows "Paid" and the price.',
      'questions.json': questions({
        id: 'Q1',
        criterion: 'AC-1',
        question: 'With cents?',
        options: ['"Paid 10"', '"Paid 10.00"'],
      }),
    },
    expectations: {
      [DRAFT]:
        'scenarios: [{id: pays, steps: [{goto: /}, {click: Pay}, {expect: {role: alert}, text: Paid 10, ac: AC-1}]}]',
    },
    bind: {
      [DRAFT]: [
        ['click: Pay', 'click: Check out'],
        ['alert', 'status'],
      ],
    },
    product_defect: { 'src/server.js': [['price(4)', 'price(5)']] },
  });
  const { env } = agent;
  expect(await json(app, ['intent', '--request-file', '../want.txt'], { env })).toMatchObject({ id: 'till' });
  const before = app.state();
  expect(await json(app, ['go', 'till'], { env })).toMatchObject({
    exitCode: 2,
    error: { code: 'unanswered_questions' },
  });

  const done = await json(app, ['go', 'till', '--auto'], { env });
  expect(done, done.stderr).toMatchObject({
    exitCode: 0,
    stop_reason: 'passed',
    recommended: [{ id: 'Q1' }],
    gaps: [],
  });
  expect(done.stderr).toContain('1 of 1 criteria covered');
  expect(app.state()).toEqual(before);
  expect(subjects(app, done.branch)).toEqual(['Add scenarios for till', expect.any(String)]);
  expect(filesOf(app, `${done.branch}~`)).toEqual([
    'e2e/till/pays.scenario.yaml',
    'specs/till/acceptance.md',
    'specs/till/questions.json',
    'specs/till/request.md',
  ]);
  expect(filesOf(app, done.branch)).toEqual(['src/server.js']);
  expect(app.git('show', `${done.branch}:specs/till/questions.json`)).toContain('"answered_by": "recommended"');
  const [blind] = agent.calls('expectations');
  expect(blind.files).toEqual([]);
  expect(JSON.stringify(blind)).not.toMatch(new RegExp(`Check out|server\\.js|${app.dir}`));
  expect(agent.calls('bind')[0].prompt).toContain('button "Check out"');

  app.write({ specs: null });
  app.git('merge', '--quiet', done.branch);
  expect((await app.run()).classification).toMatchObject({
    status: 'passed',
    criteria: [{ id: 'AC-1', status: 'passed' }],
  });
});

const ADD = { 'src/add.js': 'const [a, b] = process.argv.slice(2).map(Number);\nconsole.log(String(a - b));\n' };
const ADDS = '{id: adds, ac: AC-1, derived: 2 + 3 = 5, exec: {argv: [$PROJECT/add, 2, 3], expect: {stdout: "5\\n"}}}';
const SCRIPT = {
  intent: { 'acceptance.md': '- AC-1: Given two numbers, it prints their sum.', 'questions.json': '[]' },
  expectations: { [DRAFT]: `scenarios: [${ADDS}]` },
  bind: { [DRAFT]: [['$PROJECT/add', 'node, $PROJECT/src/add.js']] },
  product_defect: { 'src/add.js': [['a - b', 'a + b']] },
};

test('a command-line program: from a request to a verified branch, and on from that branch', async () => {
  const app = repo({ ...ADD, 'want.txt': 'Print the sum of two numbers.' });
  const { env, calls } = scripted(SCRIPT);
  await json(app, ['intent', '--request-file', 'want.txt', '--id', 'sum'], { env });
  expect(await json(app, ['go', 'sum'], { env })).toMatchObject({ exitCode: 2, error: { code: 'no_terminal' } });
  const done = await json(app, ['go', 'sum', '--auto'], { env });
  expect(done, done.stderr).toMatchObject({
    exitCode: 0,
    stop_reason: 'passed',
    promoted: ['e2e/sum/adds.scenario.yaml'],
  });
  expect(app.git('show', `${done.branch}:src/add.js`)).toContain('a + b');

  const resumed = await json(app, ['go', '--resume'], { env });
  expect(resumed).toMatchObject({ exitCode: 0, stop_reason: 'passed', scenarios_from: null });
  expect(calls('product_defect')).toHaveLength(1);

  // The scenarios come back, and the fix does not.
  const afresh = await json(app, ['go', '--no-agent'], { env });
  expect(afresh).toMatchObject({ exitCode: 1, scenarios_from: resumed.branch, causes: [{ class: 'product_defect' }] });
  expect(filesOf(app, afresh.branch)).toEqual(filesOf(app, `${done.branch}~`));
});

test('--auto confirms no invented text, and does not pass with a criterion unproved', async () => {
  const app = repo({
    'src/add.js': 'console.log("5")',
    'sum.md': '- AC-1: Given two numbers, it prints their sum.\n- AC-2: It refuses words.\n',
  });
  const refuses = '{id: refuses, ac: AC-2, exec: {argv: [$PROJECT/add, x], expect: {stderr_contains: not a number}}}';
  const { env } = scripted({ ...SCRIPT, expectations: { [DRAFT]: `scenarios: [${ADDS}, ${refuses}]` } });
  const done = await json(app, ['go', 'sum.md', '--auto'], { env });
  expect(done).toMatchObject({ exitCode: 1, ok: false, gaps: ['AC-2'], held: [{ code: 'unconfirmed' }] });
  expect(app.git('show', `${done.branch}:e2e/sum/refuses.candidate.yaml`)).toContain('confirm: required');

  const asked = await onTerminal(
    app,
    ['go', 'sum.md', '--resume'],
    [
      [/\(y\/N\)/, 'y\r'],
      [/2 of 2 criteria[^]*\(Y\/n\)/, 'n\r'],
    ],
    env,
  );
  expect(asked.stdout).toMatch(/declined.*nothing was run[^]*provewright\/loop\//);
  expect(asked.exitCode).toBe(1);
});

test('a scenario of the spec is taken along when it is staged, and that of another spec is not', () => {
  const app = repo(ADD);
  const citing = (id) => `spec: ../specs/${id}/acceptance.md\nac: AC-1\nmanual: Look\n`;
  app.write({
    'specs/sum/acceptance.md': '- AC-1: It adds',
    'e2e/own.scenario.yaml': citing('sum'),
    'e2e/other.scenario.yaml': citing('other'),
  });
  app.git('add', 'e2e');
  expect(filesToTake(specAt(app.path('specs/sum/acceptance.md')), app.dir)).toEqual(
    ['specs/sum/acceptance.md', 'e2e/own.scenario.yaml'].map((name) => app.path(name)),
  );
});

test('a stale scenario stops it before an agent is called', async () => {
  const app = repo({
    ...ADD,
    'specs/sum/acceptance.md': '- AC-1: It adds',
    'e2e/old.scenario.yaml': 'spec: ../specs/sum/acceptance.md\nac: AC-1\nac_hash: {AC-1: sha1-0}\nmanual: Look\n',
  });
  const { env, calls } = scripted(SCRIPT);
  expect(await json(app, ['go', 'sum', '--auto'], { env })).toMatchObject({
    exitCode: 2,
    error: { code: 'stale_scenarios', message: expect.stringContaining('e2e/old.scenario.yaml (AC-1)') },
  });
  expect(calls()).toEqual([]);
});
