// What agents are taught has to be right.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { mistakes } from '../format/compile.mts';
import { project, REPO } from '../support/index.mts';
import { json } from './support.mts';

const fenced = (file, language) =>
  new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(fs.readFileSync(`${REPO}/${file}`, 'utf8'))[1];
const SPEC = { 'spec.md': [1, 2, 3, 4].map((number) => `- AC-${number}: It works\n`).join('') };

test.each(['SKILL.md', 'cli/intent/prompts/format.md'])('the scenarios in %s compile', (file) => {
  expect(mistakes(`spec: spec.md\n${fenced(file, 'yaml').replace(/^spec:.*/, '')}`, SPEC)).toEqual([]);
});

test("the skill's recording can be imported and promoted", async () => {
  const shop = project({ ...SPEC, 'pay.jsonl': fenced('SKILL.md', 'jsonl') }, null);
  expect(await json(shop, ['import', 'pay.jsonl', '--id', 'pay', '--spec', 'spec.md'])).toMatchObject({ exitCode: 0 });
  expect(await json(shop, ['promote', 'pay'])).toMatchObject({ exitCode: 0, promoted: [{ status: 'promoted' }] });
});
