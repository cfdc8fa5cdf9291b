import fs from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { REPO } from '../support/index.mts';
import { built, mistakes } from './compile.mts';

const page = (name) => fs.readFileSync(`${REPO}/docs/${name}.md`, 'utf8');
const unnamed = (keys, text) => keys.filter((key) => !text.includes(`\`${key}\``));
const { definitions } = built('format/json-schema').scenarioJsonSchema();

function keysIn(schema) {
  if (typeof schema !== 'object' || !schema) return [];
  return [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)];
}

test('steps.md names every verb and key', () => {
  const keys = built('steps/registry').builtInSteps.flatMap(({ verb }) => keysIn(definitions[`${verb}_step`]));
  expect(keys).toEqual(expect.arrayContaining(['click', 'position', 'x', 'body_contains']));
  expect(unnamed(keys, page('steps'))).toEqual([]);
});

test('scenarios.md names every shared key, and every key of a target', () => {
  const ofTarget = keysIn(definitions.target).filter((key) => key !== 'matches');
  expect(ofTarget).toContain('has_text');
  expect(unnamed([...Object.keys(built('format/scenario').sharedKeys), ...ofTarget], page('scenarios'))).toEqual([]);
});

test.each(['scenarios', 'steps'])('the examples in %s.md compile', (name) => {
  built('steps/define-step').defineStep('seed_user', { args: z.object({ plan: z.enum(['free', 'pro']) }), run() {} });
  const examples = [...page(name).matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text);
  const flowName = (text) => /^# (\S+\.flow\.yaml)/.exec(text)?.[1];
  const flows = Object.fromEntries(examples.filter(flowName).map((text) => [flowName(text), text]));
  expect(examples.length).toBeGreaterThan(3);
  for (const text of examples.filter((one) => !flowName(one))) {
    expect(mistakes(text.startsWith('- ') ? `steps:\n${text}` : text, flows), text).toEqual([]);
  }
});
