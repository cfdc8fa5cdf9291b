import fs from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../reporter/classify/rules/index.ts';

test('the manual lists every rule, and no other', () => {
  const table = fs.readFileSync('docs/triage.md', 'utf8').split('## Rules')[1].split('\n## ')[0];
  const listed = table.split('\n').flatMap((line) => line.split('|')[1]?.match(/(?<=`)[a-z-]+(?=`)/g) ?? []);
  expect(listed.sort()).toEqual(
    [...RULES.map(({ name }) => name), 'criterion-changed', 'undecided', 'passed-on-rerun'].sort(),
  );
});
