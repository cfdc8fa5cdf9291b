import { expect, test } from 'vitest';
import { built, compile, steps } from './compile.mts';

const argsOf = (text, files?) => {
  const { tests, problems } = compile(text, files);
  expect(problems).toEqual([]);
  return tests.flatMap((one) => one.steps.map((step) => step.args));
};

test.each(['007', '1.50', 'no', '2027-01-02', '1e3', '0x1F', 'null', '~', 'true', '+44', '12:30', '.inf'])(
  'the scalar %s stays as typed',
  (typed) => expect(argsOf(steps(`- fill: ${typed}\n  value: ${typed}`))).toEqual([{ fill: typed, value: typed }]),
);

test('in JSON, numbers, booleans and null keep their types', () => {
  const [{ request }] = argsOf(steps('- request: {path: /, json: [1.50, "1", true, null, 007, no]}'));
  expect(request.json).toEqual([1.5, '1', true, null, '007', 'no']);
});

test('a BOM, line endings, decomposed accents and document markers change nothing', () => {
  const text = `title: Créer 주문\n${steps('- click: Créer\n- fill: 名前\n  value: |\n    a\n    b')}`;
  const variants = [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    text.normalize('NFD'),
    `${text}---\n`,
    `${text}...\n`,
  ];
  const { tests } = compile(text);
  expect(tests[0].id).toBe('créer-주문');
  for (const variant of variants) expect(compile(variant).tests).toEqual(tests);
});

test('anchors and merge keys repeat a target', () => {
  expect(argsOf(steps('- click: &row {role: row}\n- hover: {<<: *row, nth: 1}'))).toEqual([
    { click: { role: 'row' } },
    { hover: { role: 'row', nth: 1 } },
  ]);
});

test('a column is text inside a pattern, and keeps its type alone in JSON', () => {
  const body = steps('- {expect: A, matches: "^${n}$"}\n- request: {path: /, json: {n: "${n}"}}');
  expect(argsOf(`examples: [{n: 1.50}]\n${body}`)).toEqual([
    { expect: 'A', matches: '^1\\.50$' },
    { request: { path: '/', json: { n: 1.5 } } },
  ]);
});

test('no YAML crashes the compiler', () => {
  let seed = 2027;
  const below = (limit) => (seed = (seed * 48_271) % 0x7fffffff) % limit;
  const pick = (list) => list[below(list.length)];
  const { stepSchema } = built('compile/read-step');
  const definitions = built('steps/registry').builtInSteps;
  const keysOf = (definition) => Object.keys(stepSchema(definition).shape);
  const top = Object.keys(built('format/scenario').scenarioKeys);
  const keys = [
    ...definitions.flatMap(keysOf),
    ...top,
    ...'role name within matches min max path url json scenarios __proto__ constructor << "${a}"'.split(' '),
  ];
  const scalars = [
    ...'A 1 -1 1.50 true ~ "" / . 5s *x f.flow.yaml admin button "(" "\\0" "\\ud800" "${a}" "${" "$${" "${env.A}" "${vars}" 2027-13-01 !!binary'.split(
      ' ',
    ),
    '',
    '&x y',
  ];
  const some = (make) => Array.from({ length: below(4) }, make).join(', ');
  const value = (depth) =>
    depth === 0 || below(2)
      ? pick(scalars)
      : below(3)
        ? `{${some(() => `${pick(keys)}: ${value(depth - 1)}`)}}`
        : `[${some(() => value(depth - 1))}]`;
  const step = (definition = pick(definitions)) =>
    `{${definition.verb}: ${value(2)}, ${some(() => `${pick(keysOf(definition))}: ${value(2)}`)}}`;
  const damage = (text, at = below(text.length)) =>
    text.slice(0, at) + pick([...'{}[]:,-#&*!|>\'"%@`?\t\n\0']) + text.slice(at + below(3));

  const outcomes = new Set();
  for (let round = 0; round < 3000; round++) {
    const whole = `{${pick(top)}: ${value(2)}, examples: [{a: ${value(1)}}], steps: [${step()}, ${some(() => step())}]}`;
    const text = below(4) ? whole : damage(whole);
    let plan;
    expect(() => (plan = compile(Buffer.from(text), { 'f.flow.yaml': `steps: [${step()}]` })), text).not.toThrow();
    for (const { line, column, message, code } of plan.problems) {
      expect(
        line >= 1 && column >= 1 && !/^$|undefined|\[object|Invalid input/.test(message),
        `${text}\n${message}`,
      ).toBe(true);
      outcomes.add(code);
    }
  }
  expect(outcomes.size).toBeGreaterThan(6);
});
