import { expect, test } from 'vitest';
import { project } from '../support/index.mts';

async function coverage(shop, ...args) {
  const { exitCode, stdout } = await shop.cli(['coverage', ...args, '--json']);
  return { exitCode, ...JSON.parse(stdout) };
}

const LIST = ['Search ignores the case of letters', 'Results show the year of each book'];
const spec = (items) => ({
  'docs/search.md': `## Acceptance criteria\n${items.map((item) => `- [ ] ${item}\n`).join('')}`,
});

test('a derived id follows its criterion past an insertion, goes stale with its words, and can be renewed', async () => {
  const shop = project(spec(LIST), null);
  const [, { id }] = (await coverage(shop, 'docs/search.md')).criteria;
  shop.write({ 'year.candidate.yaml': `# By hand\nspec: docs/search.md\nac: ${id}\nmanual: Look\n` });
  const rows = async () => (await coverage(shop, 'docs/search.md')).criteria.map(({ text, status }) => [text, status]);
  expect((await coverage(shop, 'docs/search.md')).criteria[1]).toMatchObject({
    status: 'uncovered',
    candidates: ['year.candidate.yaml'],
  });
  await shop.cli(['promote', 'year']);

  shop.write(spec(['An empty search is refused', ...LIST]));
  expect((await rows()).map(([, status]) => status)).toEqual(['uncovered', 'uncovered', 'manual']);

  shop.write(spec(['All results show the year and author of each book']));
  expect(await coverage(shop, 'docs/search.md', '--require')).toMatchObject({
    exitCode: 1,
    criteria: [{ status: 'stale' }],
  });
  expect((await shop.cli(['promote', 'year.scenario.yaml'])).stdout).toContain('renewed');
  expect(await coverage(shop, '--require')).toMatchObject({ exitCode: 0, criteria: [{ status: 'manual' }] });
  expect(shop.read('year.scenario.yaml')).toMatch(/^# By hand\n[^]*ac: all-results-show-/);

  shop.write(spec([LIST[0]]));
  expect(await coverage(shop, 'docs/search.md')).toMatchObject({
    exitCode: 1,
    criteria: [{ status: 'uncovered' }],
    problems: [{ code: 'unknown_criterion', file: 'year.scenario.yaml', line: 3 }],
  });
});

test('a skipped scenario leaves a gap, and a file as Windows saves it reads the same', async () => {
  const shop = project(
    {
      'specs/cart/acceptance.md': Buffer.from('\uFEFF- AC-1: It adds\r\n  a mug\r\n'),
      'a.scenario.yaml': 'spec: specs/cart/acceptance.md\nac: AC-1\nskip: later\ncommand: [node, -v]\n',
    },
    null,
  );
  expect(await coverage(shop, 'cart')).toMatchObject({ exitCode: 0, criteria: [{ text: 'It adds a mug', gap: true }] });
  const { exitCode, stdout } = await shop.cli(['coverage', 'specs/cart', '--require']);
  expect(stdout).toContain('not_run   AC-1  It adds a mug\n              a.scenario.yaml:1');
  expect(stdout).toContain('0 of 1 criteria covered');
  expect(exitCode).toBe(1);
});

test('a file with no criteria says so and shows the shapes; a wrong id suggests the right one', async () => {
  const shop = project(
    { 'specs/checkout/spec.md': '# Ideas\n\nWe should talk.\n', 'b.md': Buffer.from([0xff, 0xfe, 0x41, 0]) },
    null,
  );
  const { exitCode, stderr } = await shop.cli(['coverage', 'checkout']);
  expect(stderr).toMatch(/no_criteria.*specs\/checkout\/spec.md: no acceptance criteria were found[^]*AC-1[^]*Gherkin/);
  expect(exitCode).toBe(2);
  expect((await coverage(shop, 'chekout')).error).toMatchObject({
    code: 'unknown_spec',
    fix: 'Did you mean `checkout`?',
  });
  expect((await coverage(shop, 'b.md')).error).toMatchObject({ code: 'unreadable_file', fix: 'Save it as UTF-8.' });
});

test('a changed answer makes the scenarios for its criterion stale, and a late one does not', async () => {
  const question = (id, criterion, answer) => ({ id, criterion, question: '?', options: ['a', 'b'], answer });
  const asked = [question('Q1', 'AC-1', 1), question('Q2', 'AC-2', null)];
  const shop = project(
    {
      'specs/s/acceptance.md': '- AC-1: Tea is sold\n- AC-2: Milk is free\n',
      'specs/s/questions.json': JSON.stringify({ schema: 'provewright.questions.v1', questions: asked }),
      'e2e/s.candidate.yaml': `
        spec: ../specs/s/acceptance.md
        scenarios:
          - {id: tea, ac: AC-1, manual: Look}
          - {id: milk, ac: AC-2, manual: Look}`,
    },
    {},
  );
  const statuses = async () => (await coverage(shop, 's')).criteria.map(({ status }) => status);
  await shop.cli(['promote', '--all']);
  expect(await statuses()).toEqual(['manual', 'manual']);
  await shop.cli(['intent', 'answer', 's', 'Q1=2', 'Q2=2']);
  expect(await statuses()).toEqual(['stale', 'manual']);
});
