import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { json, onTerminal, scripted } from './support.mts';

const REQUEST = Buffer.from('\uFEFF# Shopping list\r\n\r\nAdding an item shows "Added".  \r\n```\r\n{{request}}');
const ASKED = [
  { id: 'Q1', criterion: 'AC-1', question: 'And twice?', options: ['Once', 'Twice'], answer: 1 },
  { id: 'Q2', criterion: null, question: 'In what order?', options: ['As added', 'By name'] },
];
const WRITTEN = {
  'acceptance.md': '- AC-1: Adding "Milk" shows "Added"\n',
  'questions.json': JSON.stringify({ questions: ASKED }),
};
const SPEC = 'specs/shopping-list';

test('a request becomes criteria and questions, by an agent that sees nothing else', async () => {
  const shop = project({ 'want.txt': REQUEST, 'app.js': 'const CODE_ONLY = 1' }, null);
  const agent = scripted({ intent: [{ ...WRITTEN, 'acceptance.md': '- AC-2: It adds\n' }, WRITTEN] });
  const env = { ...agent.env, PROJECT_HOME: shop.dir };
  expect(await json(shop, ['intent', '--request-file', 'want.txt'], { env })).toMatchObject({
    exitCode: 0,
    id: 'shopping-list',
    criteria: [{ id: 'AC-1' }],
    unanswered: ['Q1', 'Q2'],
    not_in_request: [{ id: 'AC-1', quoted: ['Milk'] }],
  });
  expect(fs.readFileSync(shop.path(`${SPEC}/request.md`))).toEqual(REQUEST);
  const [first, second] = agent.calls();
  expect(first.files).toEqual([]);
  expect(first.prompt).toContain('Adding an item shows "Added".');
  expect(JSON.stringify(agent.calls())).not.toMatch(new RegExp(`CODE_ONLY|${shop.dir}`));
  expect(second.prompt).toContain('Q1 is about AC-1, which acceptance.md does not have');

  const answer = (...pairs) => json(shop, ['intent', 'answer', 'shopping-list', ...pairs]);
  const before = shop.read(`${SPEC}/questions.json`);
  for (const [pair, code] of Object.entries({ 'Q2=0': 'unknown_option', 'Q9=1': 'unknown_question', Q2: 'usage' })) {
    expect(await answer('Q1=1', pair)).toMatchObject({ exitCode: 2, error: { code } });
  }
  expect(shop.read(`${SPEC}/questions.json`)).toBe(before);
  expect(await answer('Q1=2')).toMatchObject({ exitCode: 0, unanswered: ['Q2'] });
  expect(shop.json(`${SPEC}/questions.json`).questions[0]).toMatchObject({
    recommended: 1,
    answer: 2,
    answered_by: 'human',
  });
  expect(shop.read(`${SPEC}/acceptance.md`)).toBe(WRITTEN['acceptance.md']);

  // The same request again calls no agent, and asks what is still open.
  const asked = await onTerminal(shop, ['intent', '--request-file', 'want.txt'], [[/By name/, '2\r']]);
  expect(asked.stderr).toContain('As added (recommended)');
  expect(shop.json(`${SPEC}/questions.json`).questions.map((one) => one.answer)).toEqual([2, 2]);

  shop.write({ 'want.txt': 'Something else' });
  expect(await json(shop, ['intent', '--request-file', 'want.txt', '--id', 'shopping-list'], { env })).toMatchObject({
    error: { code: 'spec_exists' },
  });
});

test('an agent that keeps writing nonsense is asked three times, and only the request is kept', async () => {
  const shop = project({ 'want.txt': 'A timer' }, null);
  const { env, calls } = scripted({ intent: { 'acceptance.md': 'Sure!', 'questions.json': '[]' } });
  expect(await json(shop, ['intent', '--request-file', 'want.txt'], { env })).toMatchObject({
    exitCode: 1,
    error: { code: 'invalid_agent_output', fix: expect.stringContaining('has no criteria') },
  });
  expect(calls()).toHaveLength(3);
  expect(fs.readdirSync(shop.path('specs/a-timer'))).toEqual(['request.md']);
  expect(await json(shop, ['intent', '--request-file', 'want.txt'])).toMatchObject({
    exitCode: 2,
    error: { code: 'agent_cli_missing' },
  });
});
