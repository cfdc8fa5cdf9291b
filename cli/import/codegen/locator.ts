// A locator of codegen's as a target that finds the same elements, so that its `nth` still counts the same.
import type { Node } from 'estree';
import type { Target } from '../../../plugin/format/target';
import { targetFromLocator } from '../../../plugin/match/locator-text';
import { noStep } from '../recording';
import { textOf, valueOf, type Link } from './syntax';

/** `links` come after the page. `code` is the text that they were parsed from. */
export function targetOf(links: Link[], code: string): Target {
  const calls = links.map((link) => asSelector(link) ?? asWritten(link, code));
  return targetFromLocator(['page', ...calls].join('.')) ?? noStep('no target can say this locator');
}

function asWritten({ name, args }: Link, code: string): string {
  const written = (node: Node) =>
    node.type === 'TemplateLiteral' ? JSON.stringify(textOf(node)) : code.slice(...node.range!);
  return args ? `${name}(${args.map(written).join(', ')})` : name;
}

/** For what a target has no key for, or reads another way. */
function asSelector({ name, args = [] }: Link): string | undefined {
  const options = args.at(-1);
  const keys = options?.type === 'ObjectExpression' ? options.properties.map(keyOf) : [];
  const read = () => valueOf(options) as Record<string, unknown>;
  let selector: string | undefined;
  if (name === 'visible' || (name === 'filter' && keys.join() === 'visible')) {
    selector = `visible=${name === 'visible' || String(read().visible)}`;
  } else if (name === 'filter' && keys.join() === 'hasText') {
    selector = byWholeText(read().hasText);
  } else if (name === 'getByRole' && keys.some((key) => key !== 'name' && key !== 'exact')) {
    selector = byRole(textOf(args[0]), read());
  }
  return selector && `locator(${JSON.stringify(selector)})`;
}

function keyOf(property: Node): string {
  return property.type === 'Property' && property.key.type === 'Identifier' ? property.key.name : '';
}

/** `/^Price$/` is about the element's whole text; in `has_text` it would be about that of any part. */
function byWholeText(pattern: unknown): string | undefined {
  if (!(pattern instanceof RegExp) || pattern.flags) return undefined;
  const text = /^\^((?:[^\\.*+?^${}()|[\]]|\\\W)*)\$$/.exec(pattern.source)?.[1]?.replace(/\\(.)/g, '$1');
  if (text === undefined) return undefined;
  const parts = text.split('"').map((part) => `"${part}"`);
  return `xpath=self::*[.=${parts.length > 1 ? `concat(${parts.join(`, '"', `)})` : parts[0]}]`;
}

function byRole(role: string, { exact, ...options }: Record<string, unknown>): string {
  const attributes = Object.entries(options).map(([key, value]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (typeof value !== 'string') return `[${name}=${String(value)}]`;
    const quoted = `"${value.replace(/["\\]/g, '\\$&')}"`;
    return exact ? `[${name}=${quoted}s]` : `[${name}*=${quoted}i]`;
  });
  return `role=${role}${attributes.join('')}`;
}
