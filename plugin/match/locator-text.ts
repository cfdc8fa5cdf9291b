// Reads a Playwright locator, as its errors and `toString()` print it, into a target. Nothing is evaluated.
import type { Node } from 'estree';
import type { Match } from '../format/pattern';
import type { Target, TargetMap } from '../format/target';

const MAX_LENGTH = 4000;
const FINDERS = new Map<string, keyof TargetMap>([
  ['getByLabel', 'label'],
  ['getByPlaceholder', 'placeholder'],
  ['getByText', 'text'],
  ['getByAltText', 'alt'],
  ['getByTitle', 'title'],
  ['getByTestId', 'test_id'],
]);

/** Undefined for text that is no locator, and for a locator that a target cannot say, such as `or` and `hasNot`. */
export function targetFromLocator(text: string): Target | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const { parseExpression } = require('@babel/parser') as typeof import('@babel/parser');
  try {
    return elementOf(parseExpression(text, { plugins: ['estree'] }) as unknown as Node);
  } catch {
    return undefined;
  }
}

type Argument = Node | undefined;

/** What a chain has found so far: an element, or the inside of a frame. */
interface Chain {
  element?: TargetMap;
  frame?: TargetMap;
}

function elementOf(node: Argument): TargetMap {
  return readChain(node).element ?? unsupported();
}

function readChain(node: Argument): Chain {
  if (node?.type === 'Identifier') return {};
  if (node?.type !== 'CallExpression') return unsupported();
  const { callee } = node;
  if (callee.type === 'Identifier') return extend({}, callee.name, node.arguments);
  if (callee.type !== 'MemberExpression' || callee.computed || callee.property.type !== 'Identifier') unsupported();
  return extend(readChain(callee.object as Node), callee.property.name, node.arguments);
}

function extend(chain: Chain, method: string, [first, second]: Argument[]): Chain {
  const inside = (found: TargetMap): TargetMap => {
    if (!chain.element) return chain.frame ? { ...found, frame: chain.frame } : found;
    const { frame, ...within } = chain.element;
    return frame ? { ...found, within, frame } : { ...found, within };
  };
  const current = () => (chain.element && chain.element.nth === undefined ? chain.element : unsupported());
  const finder = FINDERS.get(method);
  if (finder) return { element: withOptions(inside({ [finder]: matchOf(first) }), second) };
  switch (method) {
    case 'getByRole':
      return { element: withOptions(inside({ role: literal(first, 'string') }), second) };
    case 'locator':
      return { element: withOptions(inside({ css: literal(first, 'string') }), second) };
    case 'frameLocator':
      return { frame: inside({ css: literal(first, 'string') }) };
    case 'contentFrame':
      return { frame: chain.element ?? unsupported() };
    case 'filter':
      return { element: withOptions(current(), first) };
    case 'first':
    case 'last':
      return { element: { ...current(), nth: method === 'first' ? 0 : -1 } };
    case 'nth':
      return { element: { ...current(), nth: numberOf(first) } };
    case 'describe':
    case 'visible':
      return chain;
    default:
      return unsupported();
  }
}

function withOptions(target: TargetMap, options: Argument): TargetMap {
  if (!options) return target;
  if (options.type !== 'ObjectExpression') unsupported();
  const result = { ...target };
  for (const property of options.properties) {
    if (property.type !== 'Property' || property.key.type !== 'Identifier') unsupported();
    const { name } = property.key;
    const { value } = property;
    if (name === 'name') result.name = matchOf(value);
    else if (name === 'exact') result.exact = literal(value, 'boolean');
    else if (name === 'hasText' && result.has_text === undefined) result.has_text = matchOf(value);
    else if (name === 'has' && result.has === undefined) result.has = elementOf(value);
    // A heading's level and visibility do not say which thing is meant; a state such as `checked` does.
    else if (name !== 'level' && !(name === 'visible' && literal(value, 'boolean'))) unsupported();
  }
  return result;
}

function matchOf(node: Argument): Match {
  if (node?.type !== 'Literal' || !('regex' in node)) return literal(node, 'string');
  const { pattern, flags } = node.regex;
  return { matches: flags.includes('i') ? inEitherCase(pattern) : pattern };
}

// A target's pattern has no flags.
export function inEitherCase(pattern: string): string {
  const parts = /\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\k<\w+>|\(\?<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\p{L}/gu;
  const swap = (letter: string) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());
  const widen = (set: string) =>
    set.replace(/\\.|\p{L}(?:-\p{L})?/gu, (item) => (item.startsWith('\\') ? item : item + swap(item)));
  return pattern.replace(parts, (part) => {
    if (part.startsWith('[')) return widen(part);
    return part.length === 1 && swap(part) !== part ? `[${part}${swap(part)}]` : part;
  });
}

function numberOf(node: Argument): number {
  const isNegative = node?.type === 'UnaryExpression' && node.operator === '-';
  return isNegative ? -literal(node.argument, 'number') : literal(node, 'number');
}

interface Literals {
  string: string;
  number: number;
  boolean: boolean;
}

function literal<Kind extends keyof Literals>(node: Node | undefined, kind: Kind): Literals[Kind] {
  const value = node?.type === 'Literal' && 'value' in node ? node.value : undefined;
  return typeof value === kind ? (value as Literals[Kind]) : unsupported();
}

function unsupported(): never {
  throw new SyntaxError('Not a locator that a target can say');
}
