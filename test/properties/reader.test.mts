import fs from 'node:fs';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { built, compile } from '../format/compile.mts';
import { REPO } from '../support/index.mts';
import { awkwardText, check } from './check.mts';

const SAMPLES = globSync('scenarios/**/*.scenario.yaml', { cwd: REPO, absolute: true })
  .sort()
  .map((file) => fs.readFileSync(file, 'utf8'));
const { definitions } = built('format/json-schema').scenarioJsonSchema();
const keysIn = (schema) =>
  schema && typeof schema === 'object'
    ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)]
    : [];
const KEYS = [...new Set(keysIn(definitions)), '__proto__', 'constructor', '<<'];

/** It gives tests or mistakes, and each mistake has a place. */
function isRead(text) {
  const { tests, problems } = compile(Buffer.from(text));
  expect(tests.length + problems.length).toBeGreaterThan(0);
  for (const { line, message } of problems) expect([line > 0, message.length > 0]).toEqual([true, true]);
}

test('no damage to a real scenario crashes the reader', () => {
  const insert = fc.oneof(awkwardText(), fc.constantFrom('\n', '\t', '\0', '&a ', '*a', '!!set ', '${', '---\n', '? '));
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(30), insert), { minLength: 1, maxLength: 4 });
  check(400, fc.constantFrom(...SAMPLES), cuts, (sample, edits) =>
    isRead(
      edits.reduce((text, [at, length, added]) => {
        const start = at % (text.length + 1);
        return text.slice(0, start) + added + text.slice(start + length);
      }, sample),
    ),
  );
});

test("nor do the format's own keys, with values of any shape", () => {
  const scalar = fc.oneof(awkwardText(), fc.double(), fc.boolean(), fc.constantFrom(null, '${x}', '${env.X}', '5s'));
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 2 }), tie('map')),
    map: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { minKeys: 1, maxKeys: 3 }),
  }));
  const verb = fc.constantFrom(...built('steps/registry').builtInSteps.map((step) => step.verb));
  const step = fc
    .tuple(verb, fc.oneof(scalar, map), fc.option(map))
    .map(([name, at, more]) => ({ [name]: at, ...more }));
  const body = fc.oneof(fc.record({ steps: fc.array(step, { maxLength: 3 }) }), fc.record({ exec: map }));
  check(800, body, fc.option(map, { freq: 2 }), (own, more) => isRead(stringify({ ...more, ...own })));
});

test('nor do any bytes', () => {
  check(100, fc.uint8Array({ maxLength: 200 }), isRead);
});
