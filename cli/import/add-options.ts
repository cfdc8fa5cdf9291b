// Adds options to a config's call of withProvewright. It only inserts text, and changes no option that is there.
import { parse } from '@babel/parser';
import type { CallExpression, Node } from 'estree';

export interface Added {
  text: string;
  /** The options that a person has to put in, as they would be written. */
  byHand: string[];
}

export function addOptions(text: string, options: object): Added {
  const entries = Object.entries(options).map(([key, value]) => ({ key, code: `${key}: ${JSON.stringify(value)}` }));
  const squeezed = (code: string) => code.replace(/[\s"',]/g, '');
  const missing = entries.filter(({ code }) => !squeezed(text).includes(squeezed(code)));
  const [config, given] = (missing.length > 0 && onlyCall(text)?.arguments) || [];
  const keys = given?.type === 'ObjectExpression' ? given.properties.map(keyOf) : given ? [undefined] : [];
  // What is spread or computed may hold any key.
  const added = config && !keys.includes(undefined) ? missing.filter(({ key }) => !keys.includes(key)) : [];
  const byHand = missing.filter((entry) => !added.includes(entry)).map(({ code }) => code);
  if (added.length === 0) return { text, byHand };

  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = added.map(({ code }) => `${newline}  ${code},`).join('');
  const at = given ? given.range![0] + 1 : config!.range![1];
  const end = /^\r?\n/.test(text.slice(at)) ? '' : newline;
  return { text: text.slice(0, at) + (given ? lines + end : `, {${lines}${newline}}`) + text.slice(at), byHand };
}

function onlyCall(text: string): CallExpression | undefined {
  const calls: CallExpression[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    const node = value as Node;
    const isOurs = node.type === 'CallExpression' && (node.callee as { name?: string }).name === 'withProvewright';
    if (isOurs) calls.push(node);
    Object.values(value).forEach(visit);
  };
  try {
    const options = { sourceType: 'unambiguous', ranges: true, createParenthesizedExpressions: true } as const;
    visit(parse(text, { ...options, plugins: ['estree', 'typescript'] }).program);
  } catch {
    return undefined;
  }
  return calls.length === 1 ? calls[0] : undefined;
}

function keyOf(property: Node): string | undefined {
  if (property.type !== 'Property' || property.computed) return undefined;
  const { key } = property;
  return key.type === 'Identifier' ? key.name : key.type === 'Literal' ? String(key.value) : undefined;
}
