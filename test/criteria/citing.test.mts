import { beforeAll, describe, expect, test } from 'vitest';
import { compile, mistakes } from '../format/compile.mts';
import { project, site } from '../support/index.mts';

describe('what a scenario cites', () => {
  const files = { 'spec.md': '- AC-1: It opens\n- AC-2: It closes\n', 'empty.md': '# Notes\n' };

  test('an id that the spec lacks is a mistake at its line, wherever it stands', () => {
    const text = `
      spec: spec.md
      scenarios:
        - id: a
          acceptance_refs: [AC-1, ac-2]
          steps:
            - {expect: Open, ac: AC-3}
            - run: a.flow.yaml
        - {id: b, ac: AC-4, manual: Look}
        - id: c
          exec: {runs: [{argv: [node], ac: AC-5}]}
    `;
    expect(mistakes(text, { ...files, 'a.flow.yaml': 'steps:\n  - {expect: A, ac: AC-6}\n' })).toEqual([
      '4:29 spec.md has no criterion `ac-2` | Did you mean `AC-2`?',
      '6:28 spec.md has no criterion `AC-3` | It has: AC-1, AC-2.',
      expect.stringMatching(/^8:17 .* `AC-4`/),
      expect.stringMatching(/^10:38 .* `AC-5`/),
      expect.stringMatching(/^a.flow.yaml:2:21 .* `AC-6`/),
    ]);
  });

  test('a spec with no criteria says what is read', () => {
    expect(mistakes('spec: empty.md\nac: AC-1\nmanual: Look\n', files)).toEqual([
      expect.stringMatching(/^2:5 empty.md has no criteria[^]*Spec Kit/),
    ]);
  });

  test('`confirm: required` may stand only in a candidate', () => {
    const text =
      'scenarios:\n  - {id: a, steps: [{expect: A, confirm: required}]}\n  - {id: b, confirm: required, command: [node]}';
    expect(mistakes(text)).toEqual([
      expect.stringContaining('this step has not'),
      expect.stringContaining('this case has not'),
    ]);
    expect(compile(text, {}, 'a.candidate.yaml').problems).toEqual([]);
  });
});

describe('in a run', () => {
  const SPEC = `
    - AC-1: A shopper clicks "Sign in", and the page says "Welcome".
    - AC-2: A shopper can remove it, and the page says "Gone".
    - AC-3: The heading is "Shop".
    - AC-4: Receipts are legible.
    - AC-5: Prices are in euros.
  `;
  const page = (enter, remove, heading) => `<title>Tea</title><h1>Tea</h1><h2>${heading}</h2><p role=status></p>
    <a href=/a>Help</a> <a href=/b>Prices</a> <a href=/c>Contact</a> <input aria-label=Search>
    <form onsubmit="return false"><button id=enter onclick="document.querySelector('p').textContent = 'Welcome'">${enter}</button></form>
    <nav><button id=remove onclick="document.querySelector('p').textContent = 'Gone'">${remove}</button></nav>`;
  const routes = { '/': page('Sign in', 'Remove', 'Shop') };
  const statuses = ({ criteria }) => criteria.map(({ id, status }) => `${id} ${status}`).join(', ');
  let shop;

  beforeAll(async () => {
    shop = project(
      {
        'specs/shop/acceptance.md': SPEC,
        'e2e/shop.candidate.yaml': `
          spec: ../specs/shop/acceptance.md
          scenarios:
            - {id: signs-in, steps: [{goto: /}, {click: Sign in}, {expect: Welcome, ac: AC-1}]}
            - {id: removes, steps: [{goto: /}, {click: Remove}, {expect: Gone, ac: AC-2}]}
            - {id: heading, steps: [{goto: /}, {expect: {css: h2}, text: Shop, ac: AC-3}]}
        `,
        'e2e/paper.scenario.yaml': 'spec: ../specs/shop/acceptance.md\nac: AC-4\nmanual: Look at one\n',
      },
      { baseURL: await site(routes), use: 'actionTimeout: 1500', config: 'retries: 0, expect: { timeout: 1500 }' },
    );
    expect((await shop.cli(['promote', '--all'])).exitCode).toBe(0);
  });

  test('every criterion is listed, and one that a filter left out is not called uncovered', async () => {
    const run = await shop.run(['shop.scenario']);
    expect(statuses(run.classification)).toBe('AC-1 passed, AC-2 passed, AC-3 passed, AC-4 manual, AC-5 uncovered');
    expect(run.classification.criteria[2]).toEqual({
      spec: 'specs/shop/acceptance.md',
      id: 'AC-3',
      status: 'passed',
      text: 'The heading is "Shop".',
      line: 3,
      scenarios: [{ id: 'heading', file: 'e2e/shop.scenario.yaml', line: 5, status: 'passed' }],
    });
    expect(run.output).toContain('uncovered  AC-5 of specs/shop/acceptance.md');
    for (const report of ['summary.md', 'index.html']) {
      expect(shop.read(`provewright-report/${report}`)).toMatch(/AC-5.*uncovered.*Prices are in euros/);
    }

    const { exitCode, stdout } = await shop.cli(['coverage', 'shop', '--require', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, gaps: 1, criteria: run.classification.criteria });
    expect(exitCode).toBe(1);
  });

  test("a quoted name is the product's to keep, and a stale scenario does not blame the product", async () => {
    routes['/'] = page('Log in', 'Delete', 'Store');
    shop.write({ 'specs/shop/acceptance.md': SPEC.replace('"Shop"', '"Store"') });
    const run = await shop.run();
    expect(run.failure('signs-in')).toMatchObject({
      class: 'product_defect',
      rule: 'quoted-name-changed',
      reason: 'AC-1 names "Sign in", and it is now button "Log in"',
      heal: null,
    });
    expect(run.failure('removes')).toMatchObject({ class: 'test_drift', rule: 'target-moved' });
    expect(run.failure('heading')).toMatchObject({ class: 'unknown', rule: 'criterion-changed' });
    expect(statuses(run.classification)).toBe('AC-1 failed, AC-2 not_run, AC-3 stale, AC-4 manual, AC-5 uncovered');
  });
});

test('an unchanged run loads no parser, and merged results give the same table', async () => {
  const tool = project({
    'spec.md': '- AC-1: It starts\n- AC-2: It stops\n',
    'e2e/a.scenario.yaml': 'spec: ../spec.md\nac: AC-1\ncommand: [node, -v]\n',
    'tell.cjs': `process.on('exit', () => Object.keys(require.cache).some((name) => /markdown-it|gherkin/.test(name)) && console.error('PARSED'))`,
  });
  const env = { NODE_OPTIONS: `--require ${tool.path('tell.cjs')}` };
  expect((await tool.run([], { env })).output).toContain('PARSED');
  const { output, classification } = await tool.run(['--add-reporter=blob'], { env });
  expect(output).not.toContain('PARSED');
  expect(classification.criteria.map(({ status }) => status)).toEqual(['passed', 'uncovered']);

  tool.write({ 'provewright-report': null, '.provewright': null });
  await tool.exec('playwright', ['merge-reports', '--reporter=provewright/reporter', 'blob-report']);
  expect(tool.json('provewright-report/classification.json').criteria).toEqual(classification.criteria);
});
