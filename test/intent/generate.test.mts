import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { DRAFT, json, questions, scripted } from './support.mts';

const FILES = {
  'specs/greet/acceptance.md': `
    - AC-1: Given a name, it prints "Hello" and the name.
    - AC-2: Given no name, it fails.
    - AC-3: Its help is friendly.
  `,
  'specs/greet/request.md': 'REQUEST_ONLY',
  'specs/greet/questions.json': questions(
    { id: 'Q1', criterion: 'AC-2', question: 'With what code?', options: ['With 64', 'With 65'], answer: 2 },
    { id: 'Q2', criterion: 'AC-3', question: 'How friendly?', options: ['OPEN_OPTION', 'Very'] },
  ),
  'greet.js': "// CODE_ONLY\nconsole.log('Hi ' + process.argv[2])",
  '.env': 'API_TOKEN=s3cr3t-value-1',
};
const EXPECTED = `
  scenarios:
    - id: greets
      tags: [happy]
      ac: AC-1
      exec: {argv: [$PROJECT/greet, Ada], expect: {stdout_contains: [Hello, Ada]}}
    - id: needs-a-name
      tags: [negative]
      ac: AC-2
      exec: {argv: [$PROJECT/greet], expect: {exit_code: 65, stderr_contains: name is required}}
    - {id: friendly, ac: AC-3, manual: It is a matter of taste}
`;
const BOUND = [['$PROJECT/greet', 'node, $PROJECT/greet.js']];
const BENT = [...BOUND, ['Hello', 'Hi']];

test('stage 1 cannot see the code, stage 2 cannot change its values, and an invented text waits for a person', async () => {
  const tool = project(FILES, null);
  const agent = scripted({
    expectations: [{ [DRAFT]: EXPECTED.replace('ac: AC-1', 'ac: AC-9') }, { [DRAFT]: EXPECTED }],
    bind: [{ [DRAFT]: BENT }, { [DRAFT]: BOUND, 'greet.js': 'changed by the agent' }],
  });
  const env = { ...agent.env, PROJECT_HOME: tool.dir };
  expect(await json(tool, ['generate', 'greet'], { env })).toMatchObject({
    exitCode: 0,
    unanswered: ['Q2'],
    candidates: [
      { file: 'e2e/greet/greets.candidate.yaml', kind: 'exec', unconfirmed: [] },
      { id: 'needs-a-name', unconfirmed: [expect.stringContaining('"name is required"')] },
      { id: 'friendly', kind: 'manual' },
    ],
  });

  const blind = agent.calls('expectations');
  expect(blind.map(({ files }) => files)).toEqual([[], []]);
  expect(JSON.stringify(blind)).not.toMatch(new RegExp(`CODE_ONLY|REQUEST_ONLY|OPEN_OPTION|greet\\.js|${tool.dir}`));
  expect(blind[0].prompt).toMatch(/Answer: With 65[^]*Open questions[^]*How friendly/);
  expect(blind[1].prompt).toContain('acceptance.md has no criterion `AC-9`');
  const [binding, again] = agent.calls('bind');
  expect(binding.files).toContain('greet.js');
  expect(binding.files).not.toContain('.env');
  expect(again.prompt).toContain('`stdout_contains` was ["Hello","Ada"], and is now ["Hi","Ada"]');
  expect(tool.read('greet.js')).toBe(FILES['greet.js']);

  expect(await json(tool, ['promote', '--all'])).toMatchObject({
    exitCode: 1,
    promoted: [{ to: 'e2e/greet/friendly.scenario.yaml' }, { to: 'e2e/greet/greets.scenario.yaml' }],
    held: [{ file: 'e2e/greet/needs-a-name.candidate.yaml', code: 'unconfirmed' }],
  });
  // The product says "Hi", and the scenario that shows it is kept.
  expect(await json(tool, ['exec', '--case', 'greets'])).toMatchObject({
    exitCode: 1,
    cases: [{ class: 'product_defect' }],
  });
  expect(await json(tool, ['generate', 'greet'])).toMatchObject({ exitCode: 0, candidates: [] });
});

test('nothing is written if stage 2 keeps changing what is expected', async () => {
  const tool = project(FILES, null);
  const agent = scripted({ expectations: { [DRAFT]: EXPECTED }, bind: { [DRAFT]: BENT } });
  expect(await json(tool, ['generate', 'greet'], { env: agent.env })).toMatchObject({
    exitCode: 1,
    error: { code: 'invalid_agent_output', fix: expect.stringContaining('`greets`, exec: `stdout_contains` was') },
  });
  expect(agent.calls('bind')).toHaveLength(3);
  expect(fs.readdirSync(tool.dir, { recursive: true }).filter((name) => /\.ya?ml$/.test(name))).toEqual([]);
});
