// `expect(...)` calls, as steps.
import type { Node } from 'estree';
import type { Target } from '../../../plugin/format/target';
import { inEitherCase } from '../../../plugin/match/locator-text';
import { noStep, type Step } from '../recording';
import { optionsOf, textOf, valueOf, type Link } from './syntax';

/** Each with the check that it is, and the value that it wants. */
const STATES = new Map<string, [string, boolean]>([
  ['toBeVisible', ['visible', true]],
  ['toBeHidden', ['visible', false]],
  ['toBeChecked', ['checked', true]],
  ['toBeEnabled', ['enabled', true]],
  ['toBeDisabled', ['enabled', false]],
  ['toBeFocused', ['focused', true]],
]);

const VALUES = new Map<string, (expected: Node | undefined) => Step>([
  ['toHaveText', (text) => ({ text: text?.type === 'ArrayExpression' ? text.elements.map(matchOf) : matchOf(text) })],
  ['toContainText', (text) => (valueOf(text) === '' ? { count: 1 } : { contains: matchOf(text) })],
  ['not.toContainText', (text) => ({ not_contains: matchOf(text) })],
  ['toHaveValue', (value) => ({ value: matchOf(value) })],
  ['toHaveValues', (values) => ({ value: valueOf(values) })],
  ['toHaveCount', (count) => ({ count: valueOf(count) })],
  ['toMatchAriaSnapshot', (snapshot) => ({ aria: unindented(textOf(snapshot)) })],
]);

const OF_PAGE = new Map([
  ['toHaveURL', 'expect_url'],
  ['toHaveTitle', 'expect_title'],
]);

/** `links` follow `expect(...)`. Without a target it is about the page. */
export function assertionOf(target: Target | undefined, links: Link[]): Step {
  const name = links.map((link) => link.name).join('.');
  const [first, second, third] = links.at(-1)?.args ?? noStep('this `expect` checks nothing');
  const unknown = () => noStep(`no step checks \`${name}\``);
  if (target === undefined) {
    if (name === 'toMatchAriaSnapshot') return assertionOf({ css: 'body' }, links);
    return { [OF_PAGE.get(name) ?? unknown()]: matchOf(first), ...optionsOf(second, []) };
  }
  const state = STATES.get(name.replace(/^not\./, ''));
  if (state) {
    const wanted = state[1] !== name.startsWith('not.');
    const isDefault = state[0] === 'visible' && wanted;
    return { expect: target, ...(!isDefault && { [state[0]]: wanted }), ...optionsOf(first, []) };
  }
  // Codegen writes it for a field that has no value.
  if (name === 'toBeEmpty') return { expect: target, value: '', ...optionsOf(first, []) };
  if (name === 'toHaveAttribute') {
    return { expect: target, attribute: { [textOf(first)]: second ? matchOf(second) : true }, ...optionsOf(third, []) };
  }
  return { expect: target, ...(VALUES.get(name) ?? unknown())(first), ...optionsOf(second, []) };
}

export function matchOf(node: Node | null | undefined): string | { matches: string } {
  const value = valueOf(node);
  if (!(value instanceof RegExp)) return textOf(node!);
  if (/[ms]/.test(value.flags)) noStep('a pattern cannot have the flag `m` or `s`');
  return { matches: value.ignoreCase ? inEitherCase(value.source) : value.source };
}

function unindented(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  const indent = lines[0]?.search(/\S/) ?? 0;
  return lines.map((line) => `${line.slice(Math.min(indent, line.search(/\S/)))}\n`).join('');
}
