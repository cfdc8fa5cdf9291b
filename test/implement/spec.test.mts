// Reading a spec's parts and its scope.
import { expect, test } from 'vitest';
import { reviewSpec } from '../../cli/implement/review';
import { readScope } from '../../cli/implement/scope';
import { readSections } from '../../cli/implement/sections';

const ALONE = { hasRequest: false, hasCriteria: false, isCited: false, openQuestions: [] };
const needs = (text, around = {}) =>
  reviewSpec(readSections(text), { ...ALONE, ...around }).needs.map((need) => need.split(',')[0]);

test.each([
  [
    'headings',
    '# Verify emails\n## 1. Goal\nGreet.\n## Definition of Done\n- [ ] It greets\n## Scope\n### Code\nsrc/\n## How to verify\n```sh\nnpm test\n```',
  ],
  ['plain labels', 'Goal: greet\nDone when: it greets\nScope: src/\nVerify: npm test'],
  [
    'bold labels in a list',
    '- **Objective:** greet\n- **Done condition**: it greets\n- **Files**: `src/a.js`\n- **Testing:**\n  - npm test',
  ],
  ['Korean', '## 목표\n인사한다\n## 완료 조건\n- 인사가 보인다\n## 범위\nsrc/\n## 검증\nnpm test'],
  ['Chinese', '目标：问候\n\n验收标准：显示问候\n\n范围：src/\n\n验证：npm test'],
])('a whole spec is ready: %s', (_, text) => expect(needs(text)).toEqual([]));

test('an empty section, a placeholder, a comment and an exclusion say nothing', () => {
  const text =
    '# Verify the scope of done tasks\nSoon.\n## Goal\n\n## Done when\nTBD\n## Out of scope\nBilling\n## Verification\n<!-- how? -->\n';
  expect(needs(text)).toEqual(['a goal', 'a done condition', 'a scope', 'a way to verify it']);
  expect(needs(text, { hasRequest: true, hasCriteria: true, isCited: true })).toEqual(['a scope']);
});

test.each([
  [['Only `src/cart.js`, do not touch anything else.'], ['src/cart.js'], ['src/pay.js']],
  [['src/ and docs/*.md, except src/legacy/.'], ['src/a/b.js', 'docs/a.md'], ['src/legacy/a.js', 'README.md']],
  [['`lib`', 'lib/old.js must not change'], ['lib/new.js'], ['lib/old.js', 'library.js']],
  [['**cart.js** (Node.js and/or the /api/pay route)'], ['public/cart.js'], ['Node.js', 'api/pay']],
  [['The checkout page'], ['src/any.js'], ['vendor/a.js']],
])('scope %j', (lines, inside, outside) => {
  const scope = readScope(lines, ['vendor/'], (file) => ['src', 'lib'].includes(file));
  expect([...inside, ...outside].filter(scope.covers)).toEqual(inside);
});

test("a test's expectations may change only where the scope says so", () => {
  const scope = readScope(['test/a.test.js: add cases', 'test/b.test.js: update the expected total'], [], () => true);
  expect(['test/a.test.js', 'test/b.test.js'].filter(scope.names)).toEqual(['test/b.test.js']);
});

test('in a workspace, a scope may name paths from the top of the repository', () => {
  const exists = (file) => ['src', '..', '../../packages'].includes(file);
  const inside = ['public/index.html', '../../packages/money/a.js', 'src/a.js'];
  const scope = readScope(['`apps/web/public/index.html`, packages/money/ and src/'], [], exists, 'apps/web/');
  expect([...inside, 'server.js', '../../packages/ui/a.js'].filter(scope.covers)).toEqual(inside);
  expect(['a.js', 'src/a.js', '../api/a.js'].filter(readScope(['apps/web/'], [], exists, 'apps/web/').covers)).toEqual([
    'a.js',
    'src/a.js',
  ]);
});
