import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseDocument } from 'yaml';
import { editTarget } from '../../cli/heal/edit-target';
import { awkwardText, check } from './check.mts';

const words = fc.oneof(awkwardText({ minLength: 1 }), fc.constantFrom('no', '007', '1.50', 'null', '~', 'a: b # c'));
const plainTarget = fc.oneof(
  fc.record({ role: fc.constantFrom('button', 'link'), name: words, has_text: words }, { requiredKeys: ['role'] }),
  fc.record({ label: words }),
  fc.record({ test_id: words }),
);
const target = fc.oneof(
  words,
  plainTarget,
  fc.tuple(plainTarget, plainTarget).map(([inner, within]) => ({ ...inner, within })),
);
const layout = fc.record({
  flow: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  indent: fc.constantFrom(2, 4),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
});
const PATH = ['steps', 1, 'fill'];
const scenario = (at) => ({
  steps: [{ goto: '/' }, { fill: at, value: '007' }, { expect: 'Paid 12.50', ac: 'AC-1' }],
});

test('a heal changes one target, and no character outside it', () => {
  check(1000, target, target, layout, (from, to, { flow, lineEnd, ...style }) => {
    const document = parseDocument('{}');
    document.contents = document.createNode(scenario(from));
    document.getIn(PATH, true).flow = flow;
    document.getIn(['steps', 1, 'value'], true).comment = ' as typed';
    document.commentBefore = ' Checkout';
    const text = document.toString({ ...style, defaultKeyType: 'PLAIN' }).replaceAll('\n', lineEnd);

    const edited = editTarget(text, PATH, to);
    expect(parse(edited, { schema: 'failsafe' })).toEqual(scenario(to));
    const around = (whole) => [whole.slice(0, whole.indexOf('fill:')), whole.slice(whole.search(/\r?\n +value:/))];
    expect(around(edited)).toEqual(around(text));
  });
});
