// Whether a check holds on the elements that were found. It gives the mismatch, where there is one.
import { includesText, isMatch, showMatch, type Match } from '../../format/pattern';
import type { Check } from '../driver';
import { stateOf } from './actions';
import { is, textOf, tidy, FIELDS, type ScreenNode } from './screen/node';

export interface Mismatch {
  problem: string;
  expected: string;
  received: string;
}

/** It is about all the matches, of which there may be none. */
export function isAboutAll(check: Check): boolean {
  return (
    check.type === 'count' ||
    (check.type === 'text' && Array.isArray(check.is)) ||
    (check.type === 'visible' && !check.is)
  );
}

export function mismatchOf(check: Check, nodes: ScreenNode[]): Mismatch | undefined {
  const node = nodes[0]!;
  const unless = (holds: boolean, problem: string, expected: string, received: string) =>
    holds ? undefined : { problem, expected, received };
  const state = (wanted: boolean, actual: boolean | undefined, yes: string, no: string) =>
    unless(
      wanted === actual,
      `is ${wanted ? no : yes}`,
      wanted ? yes : no,
      actual === undefined ? 'no such state' : actual ? yes : no,
    );
  const shown = () => JSON.stringify(textsOf(node)[0]);

  switch (check.type) {
    case 'visible':
      return state(check.is, nodes.length > 0, 'visible', 'not visible');
    case 'enabled':
      return state(check.is, node.enabled, 'enabled', 'disabled');
    case 'checked':
      return state(check.is, stateOf(node), 'checked', 'unchecked');
    case 'focused':
      return state(check.is, node.focused, 'focused', 'not focused');
    case 'count': {
      const { min = 0, max = Infinity } = typeof check.is === 'number' ? { min: check.is, max: check.is } : check.is;
      const range = [min > 0 && `at least ${min}`, max < Infinity && `at most ${max}`].filter(Boolean).join(' and ');
      const holds = nodes.length >= min && nodes.length <= max;
      return unless(holds, 'has another count', min === max ? String(min) : range, String(nodes.length));
    }
    case 'matches':
      return mismatchOf({ type: 'text', is: { matches: check.is } }, nodes);
    case 'text': {
      const wanted = [check.is].flat();
      const holds = wanted.length === nodes.length && wanted.every((text, index) => reads(nodes[index]!, text));
      if (!Array.isArray(check.is)) return unless(holds, 'has another text', showMatch(check.is), shown());
      const list = (texts: Match[]) => `[${texts.map(showMatch).join(', ')}]`;
      return unless(holds, 'has another text', list(wanted), list(nodes.map((one) => textsOf(one)[0]!)));
    }
    case 'contains':
    case 'not_contains': {
      const wants = check.type === 'contains';
      const has = (part: Match) =>
        textsOf(node).some((text) => (typeof part === 'string' ? includesText(text, tidy(part)) : isMatch(part, text)));
      const odd = check.is.find((part) => has(part) !== wants);
      const expected = `text ${wants ? 'with' : 'without'} ${showMatch(odd ?? '')}`;
      return unless(odd === undefined, wants ? 'lacks a text' : 'holds an unwanted text', expected, shown());
    }
    case 'value': {
      const wanted = [check.is].flat();
      const holds = wanted.length === 1 && node.value !== undefined && isMatch(wanted[0]!, node.value);
      return unless(
        holds,
        'has another value',
        wanted.map(showMatch).join(', '),
        JSON.stringify(node.value) ?? 'no value',
      );
    }
    case 'attribute':
      return Object.entries(check.is).flatMap(([name, value]) => {
        const actual = node.attributes[name];
        const holds =
          typeof value === 'boolean'
            ? (actual !== undefined && actual !== 'false') === value
            : actual !== undefined && isMatch(value, actual);
        const expected = typeof value === 'boolean' ? String(value) : showMatch(value);
        return (
          unless(holds, `has another ${name} attribute`, expected, JSON.stringify(actual) ?? 'no such attribute') ?? []
        );
      })[0];
    default:
      return undefined;
  }
}

/** The ways to read it, the plainest first. An input's text is its value. */
export function textsOf(node: ScreenNode): string[] {
  if (is(node, FIELDS)) return [tidy(node.value ?? '')];
  const whole = textOf(node);
  return node.web || node.value === undefined ? [whole] : [node.value, whole];
}

function reads(node: ScreenNode, wanted: Match): boolean {
  const match = typeof wanted === 'string' ? tidy(wanted) : wanted;
  // Android gives a button's text as its theme has styled it.
  const shouted = typeof match === 'string' && /\.Button$/.test(node.tag) ? [match.toUpperCase()] : [];
  return textsOf(node).some((text) => [match, ...shouted].some((one) => isMatch(one, text)));
}
