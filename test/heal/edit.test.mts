// From a failure and its file to the edited text, with no run.
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { editTarget } from '../../cli/heal/edit-target';
import { droppedQuote } from '../../cli/heal/new-target';
import { isCurrent, propose } from '../../cli/heal/proposals';

const NOW = { role: 'button', name: 'Pay now' };

function failureAt(line, target, { index = 1, title = 'click "Pay"' } = {}) {
  return { file: 'a.scenario.yaml', line, step: { index, title, kind: 'action' }, heal: { target, score: 0.9 } } as any;
}

/** The edited text, or why there is none. */
function healed(text, target, { line = 2, accept = false, ...step } = {} as any) {
  const edit = propose(
    ['id', failureAt(line, target, step)],
    () => text,
    () => accept,
  );
  return 'code' in edit ? `${edit.code}: ${edit.message}` : editTarget(text, edit.path, edit.to);
}

const steps = (...lines) => `steps:\n${lines.map((line) => `  ${line}\n`).join('')}`;

describe('only the target changes', () => {
  test.each([
    [
      'a string',
      ['- click:   Pay   # the green one'],
      NOW,
      ['- click:   {role: button, name: Pay now}   # the green one'],
    ],
    ['quotes', ["- click: { role: button,  name: 'Pay' }"], NOW, ["- click: { role: button,  name: 'Pay now' }"]],
    [
      'a key more',
      ['- click: {role: button, name: Pay}'],
      { ...NOW, exact: true },
      ['- click: {role: button, name: Pay now, exact: true}'],
    ],
    [
      'a block, with its comments',
      ['- click:', '    # why', '    text: Pay # green', '    exact: true', '    nth: 0 # first', '  timeout: 2s'],
      { label: 'Pay now' },
      ['- click:', '    # why', '    label: Pay now # green', '    # first', '  timeout: 2s'],
    ],
    [
      'a block that grows',
      ['- click:', '    text: Pay', '    within:', '      role: row # here', '', '- goto: /'],
      { ...NOW, within: { role: 'listitem' } },
      [
        '- click:',
        '    name: Pay now',
        '    role: button',
        '    within:',
        '      role: listitem # here',
        '',
        '- goto: /',
      ],
    ],
    ['a block to a string', ['- click:', '    role: button', '    name: Pay'], 'Pay now', ['- click:', '    Pay now']],
    ['a block scalar', ['- click: >-', '    Pay', '- goto: /'], 'Pay now', ['- click: Pay now', '- goto: /']],
    [
      '`in` of press',
      ['- press: Enter', '  in: Search'],
      { label: 'Search here' },
      ['- press: Enter', '  in: {label: Search here}'],
    ],
    ['not `to` of drag', ['- to: Pay', '  drag: Pay'], 'Pay now', ['- to: Pay', '  drag: Pay now']],
    ['not the value', ['- {value: Email, fill: Email}'], 'Your email', ['- {value: Email, fill: Your email}']],
    [
      "a phone's own target",
      ['- tap: {test_id: pay, android: {text: Pay}, ios: Pay}'],
      { test_id: 'pay', android: { text: 'Pay now' }, ios: 'Pay' },
      ['- tap: {test_id: pay, android: {text: Pay now}, ios: Pay}'],
    ],
    [
      "the web's, beside a phone's",
      ['- click: {test_id: pay, ios: Pay}'],
      { test_id: 'pay-now' },
      ['- click: {test_id: pay-now, ios: Pay}'],
    ],
    [
      'an anchor that actions share',
      ['- click: &pay Pay', '- hover: *pay'],
      'Pay now',
      ['- click: &pay Pay now', '- hover: *pay'],
    ],
  ])('%s', (_, before, target, after) => {
    expect(healed(steps(...before), target)).toBe(steps(...after));
  });

  test('one of several steps on a line, a merged step, and an alias of an expectation', () => {
    expect(healed('steps: [{click: Pay}, {click: Pay}]', 'Pay now', { line: 1, index: 2 })).toBe(
      'steps: [{click: Pay}, {click: Pay now}]',
    );
    expect(healed(steps('- &pay {click: Pay}', '- <<: *pay'), 'Pay now', { line: 3, index: 2 })).toBe(
      steps('- &pay {click: Pay now}', '- <<: *pay'),
    );
    expect(healed(steps('- expect: &pay Pay', '- click: *pay'), 'Pay now', { line: 3, index: 2 })).toBe(
      steps('- expect: &pay Pay', '- click: Pay now'),
    );
  });

  test.each([
    ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['no last line end', (text) => text.trimEnd()],
  ])('a file saved with %s stays so', (_, save) => {
    const file = (...target) => save(steps('- click:', ...target, '    within: Café'));
    expect(healed(file('    text: Pay'), { ...NOW, within: 'Café' })).toBe(
      file('    name: Pay now', '    role: button'),
    );
  });

  test.each(['Pay: #1, {now}', '007', 'true', '*pay', '\uf07a Pay', 'Pay "now"', "Pay\n- goto: /'", '결제 →'])(
    'the name %j stays text',
    (name) => {
      for (const old of ['{test_id: x}', "{role: button, name: ''}"]) {
        expect(parse(healed(steps(`- click: ${old}`), { role: 'button', name })).steps).toEqual([
          { click: { role: 'button', name } },
        ]);
      }
    },
  );
});

describe('holes', () => {
  test('stay holes, and a page cannot open one', () => {
    expect(healed(steps('- click: Remove ${item}'), 'Delete Teapot', { title: 'click "Remove Teapot"' })).toBe(
      steps('- click: "Delete ${item}"'),
    );
    const row = (name, text) => `- click: {role: button, name: ${name}, within: {role: row, has_text: "${text}"}}`;
    const found = { role: 'button', name: 'Delete', within: { role: 'row', has_text: 'INV-7' } };
    expect(healed(steps(row('Remove', '${order}')), found)).toBe(steps(row('Delete', '${order}')));
    expect(healed(steps('- click: {test_id: x}'), { text: '${env.TOKEN}' })).toBe(
      steps('- click: {text: "$${env.TOKEN}"}'),
    );
  });

  test("are never replaced by one run's value", () => {
    expect(healed(steps('- click: ${button}'), 'Settle', { title: 'click "Pay"' })).toMatch(
      /^not_allowed.*\$\{button\}/,
    );
    expect(healed(steps('- click: Open ${order}'), 'View INV-7', { title: 'click "Open ${order}"' })).toMatch(
      /^not_allowed/,
    );
  });
});

describe('it refuses', () => {
  test.each([
    ['another meaning', ['- click: Pay'], { role: 'button', name: 'Skip payment' }, /does not mean/],
    [
      'another meaning, on a phone',
      ['- tap: {test_id: a, ios: Save}'],
      { test_id: 'a', ios: 'Delete' },
      /does not mean/,
    ],
    ['a secret', ['- click: Pay'], 'Pay [secret]', /secret/],
    [
      "an expectation's target, whatever the verdict calls it",
      ['- expect: {test_id: total}'],
      { test_id: 'sum' },
      /^needs_accept/,
    ],
    ['an anchor that an expectation shares', ['- click: &pay Pay', '- expect: *pay'], 'Pay now', /alias/],
    ['a part that a value shares', ['- click: {text: &pay Pay}', '- expect_title: *pay'], { text: 'Pay now' }, /alias/],
    ['a step without a target', ['- goto: /'], 'Pay now', /no such step/],
  ])('%s', (_, lines, target, why) => {
    expect(healed(steps(...lines), target)).toMatch(why);
  });

  test('to drop a quoted name, but not to keep it', () => {
    expect(droppedQuote('pay', NOW, ['Paid', 'Pay'])).toBe('Pay');
    expect(droppedQuote({ role: 'button', name: 'Pay' }, { role: 'link', name: 'Pay' }, ['Pay', 'button'])).toBe(
      undefined,
    );
  });

  test('to take a verdict for a step that has been edited since', () => {
    expect(isCurrent(failureAt(2, NOW), steps('- click: Pay'))).toBe(true);
    expect(isCurrent(failureAt(2, NOW), steps('- click: Cancel'))).toBe(false);
    expect(isCurrent(failureAt(2, NOW), `# new\n${steps('- click: Pay')}`)).toBe(false);
  });
});
