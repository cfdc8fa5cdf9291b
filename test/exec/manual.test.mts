// The manual's example is one that both an editor and the compiler accept.
import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, REPO } from '../support/index.mts';

const read = (file) => fs.readFileSync(path.join(REPO, file), 'utf8');

test('the example in docs/exec.md fits the schema, and has no mistakes', async () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(read('docs/exec.md'));
  const validate = new Ajv({ strict: false }).compile(JSON.parse(read('schema/scenario.json')));
  expect(validate(parse(example)) ? [] : validate.errors).toEqual([]);
  const { output } = await project({ 'a.scenario.yaml': example }, null).cli(['check']);
  expect(output).toContain('No mistakes: 4 scenarios');
});
