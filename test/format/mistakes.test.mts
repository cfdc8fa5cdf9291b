import { describe, expect, test } from 'vitest';
import { built, compile, mistakes, steps } from './compile.mts';

const only = (found, place, words) => {
  expect(found).toEqual([expect.stringContaining(words)]);
  expect(found[0].split(' ')[0]).toBe(place);
};

describe('one slip is one mistake, at its place, with a fix', () => {
  test.each([
    ['- clik: Pay', '2:5', 'Did you mean `click`?'],
    ['- visit: /', '2:5', 'Did you mean `goto`?'],
    ['- wait: 5s', '2:5', 'Steps wait by themselves'],
    ['- click:Pay', '2:5', 'a colon and a space'],
    ['- click：Pay', '2:5', 'a colon and a space'],
    ['- click: #pay', '2:12', 'An unquoted `#pay` is a comment'],
    ['- click: {css: #pay}\n- goto: /', '2:12', '`#` starts a comment'],
    ['- expect: Order #12', '2:13', 'ends after "Order"'],
    ['- expect: Tag #new', '2:13', 'ends after "Tag"'],
    ['- expect: Total: 5', '2:13', 'quotes around text that holds `: `'],
    ['- expect: "Paid\n- goto: /\n- goto: /b', '2:13', 'Close what is opened here'],
    ['- expect: [x] done', '2:17', 'quotes around the whole value'],
    ['- expect: *star', '2:13', 'starts with `*`'],
    ['- click: {text: ${x}}', '2:20', 'quotes around a value that holds `${...}`'],
    ['- click: {text: Hello, world}', '2:26', 'a comma ends the value'],
    ['- fill: A\nvalue: x\n- goto: /', '3:1', 'line up with its verb'],
    ['- fill: A\n  valeu: x', '3:5', 'Did you mean `value`?'],
    ['- fill: A', '2:5', 'one of `value` and `value_env`'],
    ['- fill: {label: A, value: x}', '2:22', 'one level further out'],
    ['- expect: A\n- text: x', '3:5', 'remove the dash'],
    ['- click: A\n  expect: B', '3:5', 'one verb'],
    ['- click: {role: buton}', '2:19', 'Did you mean `button`?'],
    ['- click: {role: button, text: A}', '2:12', 'only one of `role` and `text`'],
    ['- click: {name: A}', '2:12', '`name` goes with `role`'],
    ['- expect: A\n  text: 1\n  text: 2', '4:5', 'given twice'],
    ['- expect: A\n  count: -1', '3:12', '0 or more'],
    ['- expect: A\n  count: {min: 0}', '3:12', 'allows any count'],
    ['- expect: A\n  contains: ""', '3:15', 'the text is empty'],
    ['- expect: A\n  matches: "("', '3:14', 'Invalid regular expression'],
    ['- expect: A\n  timeout: 5 seconds', '3:14', '500ms, 5s or 2m'],
    ['- expect: A\n  timeout: 99d', '3:14', 'at most 24d'],
    ['- expect: A\n  screenshot: true', '3:17', 'a name'],
    ['- expect: A\n  visible: false\n  text: x', '2:5', 'use `has_text`'],
    ['- expect: A\n  confirm: required', '3:14', 'not been confirmed'],
    ['- expect: ${TOKEN}', '2:13', '${env.TOKEN}'],
    ['- expect: ${vars.apy}', '2:13', 'Did you mean `api`?'],
    ['- expect: ${open', '2:13', '$${'],
    ['- {capture: A, as: order}\n- expect: ${ordr}', '3:13', 'Did you mean `${order}`?'],
    ['- {captur: A, as: order}\n- expect: ${order}', '2:6', 'Did you mean `capture`?'],
    ['- clock: 2027-02-31', '2:12', 'is not a time'],
    ['- switch_tab: other', '2:17', 'no tab is named'],
    ['- upload: A\n  files: a.scenario.yaml/x', '3:12', 'there is no file'],
    ['- run: nope.flow.yaml\n- expect: ${captured_there}', '2:10', 'there is no file nope.flow.yaml'],
    ['- if_visible: A\n  then: [{expect: B}]', '3:12', 'actions only'],
    ['- request: {path: /, json: {id: 12345678901234567890}}', '2:35', 'lose digits'],
  ])('%j', (text, place, words) => only(mistakes(steps(text)), place, words));

  test.each([
    ['', '1:1', 'the file is empty'],
    ['- goto: /', '1:1', 'Start with `steps:`'],
    ['step: [reload]', '1:1', 'Did you mean `steps`?'],
    ['scenario: [{steps: [reload]}]', '1:1', 'Did you mean `scenarios`?'],
    ['steps:\n\t- goto: /\n\t- click: A\n\t- click: B', '2:1', 'Indent with spaces'],
    ['title:\u00a0A\nsteps: [reload]', '1:1', 'no-break'],
    ['steps:\n\t- goto: /\n  - fill: A\n    value: x\n  - click: B\n  - back', '2:1', 'Indent with spaces'],
    ['title：A\nsteps: [reload]', '1:1', 'full-width colon'],
    ['steps: [reload]\n---\nsteps: [back]', '2:1', 'one YAML document'],
    ['scenarios: [{steps: [reload]}, {steps: [back]}]', '1:32', 'the same title'],
    ['as: admn\nsteps: [reload]', '1:5', 'Did you mean `admin`?'],
    ['use: {viewPort: 1}\nsteps: [reload]', '1:7', 'Did you mean `viewport`?'],
    ['examples: [{a: 1}, {a: 2}]\nsteps: [{clik: "${a}"}]', '2:10', 'unknown step'],
    ['\ufeffsteps:\r\n  - reload\r\n  - clik: a\r\n', '3:5', 'unknown step'],
    [Buffer.from('steps: [{click: Créer}]', 'latin1'), '1:1', 'Save it as UTF-8'],
  ])('%j', (text, place, words) => only(mistakes(text), place, words));

  test('a misspelt parameter does not blame the flow', () => {
    const flow = { 'f.flow.yaml': 'params: [id]\nsteps: [{expect: A, count: "${id}"}]' };
    only(mistakes(steps('- run: f.flow.yaml\n  with: {idd: 1}'), flow), '3:12', 'Did you mean `id`?');
  });
});

test('every mistake of a file and its flows comes in one go, with its source line', () => {
  const { problems } = compile(`titel: A\n${steps('- clik: 결제\n- {fill: 이름, valeu: x}\n- run: f.flow.yaml')}`, {
    'f.flow.yaml': steps('- expekt: A'),
  });
  expect(problems.map(({ file, line }) => `${file}:${line}`)).toEqual([
    'a.scenario.yaml:1',
    'a.scenario.yaml:3',
    'a.scenario.yaml:4',
    'f.flow.yaml:2',
  ]);
  expect(built('format/problem').formatProblem(problems[2]).split('\n')).toEqual([
    'a.scenario.yaml:4:16: unknown key `valeu`',
    '  4 |   - {fill: 이름, valeu: x}',
    '    |                  ^',
    '  Did you mean `value`?',
  ]);
});

test('syntax errors on different lines all come at once', () => {
  const found = mistakes(steps('- expect: Total: 5\n- expect: Tax: 1\n- reload\n- click: {text: ${x}}'));
  expect(found.map((line) => line.split(':')[0])).toEqual(['2', '3', '5']);
});

describe("the names of JavaScript's own properties are ordinary", () => {
  test.each(['constructor', 'toString', 'hasOwnProperty', '__proto__'])('%s', (name) => {
    for (const text of [
      steps(`- ${name}: x`),
      steps(`- click: A\n  ${name}: x`),
      steps(`- click: {${name}: x}`),
      steps(`- click: {role: ${name}}`),
      steps(`- click: A\n  actor: ${name}`),
      steps(`- expect: \${${name}}`),
      steps(`- expect: \${vars.${name}}`),
      `as: ${name}\nsteps: [reload]`,
      `${name}: x\nsteps: [reload]`,
    ]) {
      expect(mistakes(text), text).toEqual([expect.stringContaining(`\`${name}\``)]);
    }
  });

  test('as columns, parameters and JSON keys', () => {
    const { tests, problems } = compile(
      `examples: [{constructor: a}]\n${steps('- {run: f.flow.yaml, with: {toString: b}}')}`,
      {
        'f.flow.yaml':
          'params: [toString]\nsteps: [{request: {path: /, json: {__proto__: {x: "${constructor}${toString}"}}}}]',
      },
    );
    expect(problems).toEqual([]);
    expect(JSON.stringify(tests[0].steps[0].steps[0].args.request.json)).toBe('{"__proto__":{"x":"ab"}}');
    expect({}.x).toBeUndefined();
  });

  test('`__proto__` is refused where it would be dropped', () => {
    only(mistakes(steps('- expect: A\n  attribute: {id: a, __proto__: x}')), '3:24', 'only inside `json`');
  });
});

describe('past a limit, a file is refused', () => {
  const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
  const fanOut = (body) =>
    Object.fromEntries(times(15, (n) => [`f${n}.flow.yaml`, body(`f${n + 1}.flow.yaml`, n === 14)]));
  const start = steps('- run: f0.flow.yaml');

  test.each([
    ['over 5 MB', `# ${'x'.repeat(5 * 1024 * 1024)}`, {}, 'larger than 5 MB'],
    [
      'an alias bomb',
      `a0: &a0 [x]\n${times(20, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`).join('')}`,
      {},
      'aliases expand',
    ],
    ['an alias in itself', 'steps: &a [*a]', {}, 'refers to itself'],
    ['brackets without end', `steps: ${'['.repeat(4_000_000)}`, {}, 'nested more than 64'],
    ['dashes without end', `steps:\n${'- '.repeat(2_000_000)}`, {}, 'nested more than 64'],
    [
      'a flow cycle',
      start,
      { 'f0.flow.yaml': steps('- run: f1.flow.yaml'), 'f1.flow.yaml': start },
      'f0.flow.yaml > f1.flow.yaml > f0',
    ],
    [
      'flows that multiply',
      start,
      fanOut((next, last) => `steps: [${last ? 'reload' : `{run: ${next}},`.repeat(9)}]`),
      'more than 10000 steps',
    ],
    [
      'parameters that multiply',
      steps('- {run: f0.flow.yaml, with: {a: x}}'),
      fanOut(
        (next, last) => `params: [a]\nsteps: [${last ? 'reload' : `{run: ${next}, with: {a: "${'${a}'.repeat(9)}"}}`}]`,
      ),
      'characters',
    ],
  ])('%s', { timeout: 30_000 }, (_, text, files, words) => {
    expect(mistakes(text, files)).toEqual([expect.stringContaining(words)]);
  });

  test('a flood of mistakes is cut short', { timeout: 30_000 }, () => {
    const found = mistakes(times(20_000, (n) => `k${n}: 1\n`).join(''));
    expect(found).toHaveLength(201);
    expect(found.at(-1)).toContain('more than 200 mistakes');
  });
});
