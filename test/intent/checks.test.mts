// The pure checks of `generate`, on YAML as an agent would write it.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { built } from '../format/compile.mts';
import { project } from '../support/index.mts';

const { Source } = built('format/source');
const checks = (name) => built(`../cli/intent/checks/${name}`);
const { doubtsIn } = checks('grounding');
const { draftMistakes, criteriaLeftOut } = checks('draft');
const { bindingMistakes } = checks('binding');
const { doubtsAfterBinding } = checks('binding-steps');

let folder;
function read(text) {
  folder ??= project({}, null);
  fs.writeFileSync(folder.path('a.yaml'), text);
  const { value, problems } = new Source(folder.path('a.yaml'), folder.dir);
  expect(problems).toEqual([]);
  return value;
}

const question = (id, criterion, options, answer = null) => ({ id, criterion, question: '?', options, answer });
const intent = {
  criteria: [
    { id: 'AC-1', text: 'A mug costs 12.50. After "Pay" the page says "Paid" and the sum.', quoted: ['Pay', 'Paid'] },
    { id: 'AC-2', text: '`tally --lines FILE` prints the count, and exits with three for a folder.', quoted: [] },
    { id: 'AC-3', text: 'An empty cart shows "Nothing here". 결제하면 "결제 완료"가 보인다.', quoted: [] },
  ],
  questions: [
    question('Q1', 'AC-1', ['It says "Thanks"', 'It says "Cheers"'], 2),
    question('Q2', 'AC-3', ['It offers "Go shopping"', 'It offers nothing']),
  ],
};
const browser = (...steps) =>
  read(`{id: a, steps: [{goto: /}, {fill: Name, value: Ada Lovelace}, ${steps.join(', ')}]}`);
const onStatus = (keys, ac = 'AC-1') => browser(`{expect: {role: status}, ac: ${ac}, ${keys}}`);
const program = (keys, more = '') =>
  read(`{id: a, ac: AC-2, ${more} exec: {argv: [tally, poem.txt], files: {poem.txt: "a\\nb"}, expect: {${keys}}}}`);

describe('an expected value', () => {
  test.each([
    ['in the criterion', () => onStatus('contains: [Paid, 12.50]')],
    ['in the answer', () => onStatus('text: Cheers')],
    ['in the input', () => onStatus('text: Ada Lovelace')],
    ['computed, with its working', () => onStatus('text: Paid 25.00, derived: 2 x 12.50 = 25.00')],
    ['put together', () => onStatus('text: "Paid, Ada", derived: the word Paid and the name')],
    ['a token made from the input', () => onStatus(`text: ecalevoL, derived: '"Lovelace" reversed is ecalevoL'`)],
    ['in a pattern', () => onStatus("matches: '^Paid \\d{1,3}[.,]\\d+$'")],
    ['in Korean', () => onStatus('text: 결제 완료', 'AC-3')],
    ['a number that is spelled out', () => program('exit_code: 3, stdout_lines: [poem.txt]')],
    ['a count with its working', () => program('stdout: "2 poem.txt\\n"', 'derived: poem.txt has two lines,')],
  ])('%s needs no confirming', (_, scenario) => {
    expect(doubtsIn(scenario(), intent)).toEqual([]);
  });

  test.each([
    ['Payment received', () => onStatus('text: Payment received')],
    ['Thanks', () => onStatus('text: Thanks')],
    ['2.50', () => onStatus('contains: 2.50')],
    ['Nothing here', () => onStatus('text: Nothing here')],
    ['Paid 25.00', () => onStatus('text: Paid 25.00')],
    ['Paid 26.00', () => onStatus('text: Paid 26.00, derived: 2 x 12.50 = 25.00')],
    ['Paid in full', () => onStatus('text: Paid in full, derived: Paid in full follows from "Paid"')],
    ['Success', () => onStatus('text: Success, derived: it obviously says Success')],
    ['Welcome', () => onStatus('matches: ^Welcome')],
    ['Receipt', () => browser('{expect: {role: link, name: Receipt}, ac: AC-1}')],
    ['All done', () => browser('{eventually: [{expect: All done}], ac: AC-1}')],
    ['/done', () => browser('{expect_url: /done, ac: AC-1}')],
    ['Sure?', () => browser('{click: Pay, dialog: {message: Sure?}, ac: AC-1}')],
    ['7', () => onStatus('count: 7')],
    ['64', () => program('exit_code: 64')],
    ['total', () => program('stdout_json: {total: 3}')],
    ['no such file', () => program('stderr_contains: no such file')],
  ])('%s has to be confirmed', (text, scenario) => {
    expect(doubtsIn(scenario(), intent)).toEqual([{ index: 0, reason: expect.stringContaining(JSON.stringify(text)) }]);
  });
});

test('an open question is asserted neither way', () => {
  expect(draftMistakes(onStatus('text: Go shopping', 'AC-3'), intent)).toEqual([
    expect.stringContaining('an option of Q2'),
  ]);
  const absent = browser('{expect: {role: link}, count: 0, ac: AC-3}');
  expect(doubtsIn(absent, intent)).toEqual([{ index: 0, reason: expect.stringContaining('Q2') }]);
  expect(criteriaLeftOut([onStatus('text: Paid')], intent)).toEqual(['AC-2']);
});

test.each([
  ['{id: a, steps: [{goto: /}]}', 'checks no criterion'],
  ['{id: ../a, ac: AC-1, manual: x}', 'give it an `id`'],
  ['{id: a, ac: AC-1, manual: x, skip: y}', '`skip` cannot be used'],
  ['{id: a, steps: [{goto: "data:text/html,Paid"}, {expect: Paid, ac: AC-1}]}', "a path of the product's"],
  ['{id: a, steps: [{expect: {role: main}, screenshot: a, ac: AC-1}]}', 'comes from the product'],
])('a draft may not be %s', (text, mistake) => {
  expect(draftMistakes(read(text), intent)).toEqual([expect.stringContaining(mistake)]);
});

describe('binding', () => {
  const STEPS = `id: a
steps:
  - goto: /cart
  - {fill: Amount, value: 2}
  - {click: {role: button, name: Remove, within: {role: row, has_text: Teapot}}}
  - {click: Pay}
  - {expect: {role: status}, text: Paid 25.00, ac: AC-1}
  - {expect: Cheers, ac: AC-1}
  - {expect: {text: Teapot}, visible: false, ac: AC-1}
  - {expect: {role: row}, count: 1, ac: AC-1}
`;
  const CASE = `id: a
ac: AC-2
exec:
  argv: [$PROJECT/tally, run, --lines, --max, 10, poem.txt]
  files: {poem.txt: "a b"}
  expect: {stdout_contains: 1 line}
`;
  const bind = (draft, from, to) => {
    expect(draft).toContain(from);
    return bindingMistakes([read(draft)], [read(draft.replace(from, () => to))], intent);
  };

  test.each([
    [STEPS, '/cart', '/shop/basket'],
    [STEPS, '{fill: Amount, value: 2}', "{select: {label: Quantity}, option: '2'}"],
    [STEPS, 'name: Remove', 'name: Delete'],
    [STEPS, '{role: status}', '{test_id: message}'],
    [STEPS, '{click: Pay}', '{click: Menu}\n  - {click: {role: button, name: Pay}}\n  - {click: Yes}'],
    [STEPS, 'steps:', 'as: shopper\nsteps:\n  - run: seed.flow.yaml'],
    [STEPS, '{expect: {role: row}', '{expect: {role: listitem}'],
    [CASE, '$PROJECT/tally, run,', 'node, $PROJECT/bin/cli.js,'],
    [CASE, '--max, 10', '--limit=10'],
    [CASE, 'exec:', 'exec:\n  build: [go, build, -o, $BIN/tally]'],
  ])('%# may say where', (draft, from, to) => {
    expect(bind(draft, from, to)).toEqual([]);
  });

  test.each([
    [STEPS, 'Paid 25.00', 'Paid 12.50', '`text` was "Paid 25.00", and is now "Paid 12.50"'],
    [STEPS, 'text: Paid', 'contains: Paid', '`text` was'],
    [STEPS, 'Cheers', 'Thanks', 'the target is the expected value'],
    [STEPS, 'Cheers', '{text: Cheers}', 'the target is the expected value'],
    [STEPS, '{text: Teapot}', '{text: Teapot, within: {css: .nowhere}}', 'the target is the expected value'],
    [STEPS, '{expect: {role: row}', '{expect: {role: row, nth: 0}', '`nth`'],
    [STEPS, '  - {expect: Cheers, ac: AC-1}\n', '', 'had 4 expectations'],
    [STEPS, 'Cheers, ac: AC-1', 'Cheers, ac: AC-3', '`ac` was'],
    [STEPS, 'value: 2', 'value: 1', 'the input "2"'],
    [STEPS, 'click: Pay', 'click: Submit', '"pay" comes from the criterion'],
    [STEPS, 'has_text: Teapot', 'has_text: Mug', '"teapot"'],
    [STEPS, '{click: Pay}', '{click: Pay}\n  - reload', 'reload'],
    [STEPS, '{click: Pay}', '{click: Pay}\n  - goto: /paid', 'a page load was added'],
    [STEPS, '{click: Pay}', '{click: Pay}\n  - request: {path: /pay}', 'only at the start'],
    [STEPS, '{click: Pay}', '{fill: Note, value: Cheers}\n  - {click: Pay}', 'holds an expected text'],
    [STEPS, 'steps:', 'before: [{mock: {url: "**/pay"}}]\nsteps:', '`mock` cannot be added'],
    [STEPS, '/cart', '"data:text/html,Cheers"', "a path of the product's"],
    [STEPS, 'steps:', 'skip: broken\nsteps:', '`skip` was not there'],
    [STEPS, 'id: a', 'id: b', 'was removed'],
    [CASE, '1 line', '2 lines', '`stdout_contains` was'],
    [CASE, '1 line}', '1 line, exit_code: any}', '`exit_code` was not there'],
    [CASE, '"a b"', '"a"', 'a file of `files`'],
    [CASE, '--lines', '-l', 'the input "--lines"'],
    [CASE, '10', '99', 'the input "10"'],
    [CASE, '$PROJECT/tally', 'node, -e, "console.log(`1 line`)"', 'not code given in `argv`'],
  ])('%# may not change what', (draft, from, to, mistake) => {
    expect(bind(draft, from, to).join('\n')).toContain(mistake);
  });

  test('a nameless element that only has to be there is confirmed if it is swapped', () => {
    const [draft, bound] = ['{role: alert}', '{css: body}'].map((target) => browser(`{expect: ${target}, ac: AC-1}`));
    expect(doubtsAfterBinding(draft, bound)).toHaveLength(1);
    expect(doubtsAfterBinding(draft, draft)).toEqual([]);
  });
});
