// The few shapes of JavaScript that codegen writes. Nothing is evaluated.
import type { Node } from 'estree';
import { noStep } from '../recording';

/** One link of `page.getByRole('link').first()`. A property, such as `not`, has no `args`. */
export interface Link {
  name: string;
  args?: Node[];
}

/** `expect(page).not.toHaveURL(x)` has the links expect(page), not and toHaveURL(x). Empty for any other shape. */
export function chainOf(node: Node | null | undefined): Link[] {
  if (node?.type === 'AwaitExpression') return chainOf(node.argument);
  if (node?.type === 'Identifier') return [{ name: node.name }];
  if (node?.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier') {
    const before = chainOf(node.object);
    return before.length > 0 ? [...before, { name: node.property.name }] : [];
  }
  const callee = node?.type === 'CallExpression' ? chainOf(node.callee) : [];
  const last = callee.pop();
  return node?.type === 'CallExpression' && last && !last.args ? [...callee, { ...last, args: node.arguments }] : [];
}

export function nameOf(chain: Link[]): string {
  return chain.map(({ name }) => name).join('.');
}

/** The statements of a function. */
export function bodyOf(node: Node | undefined): Node[] | undefined {
  if (node?.type !== 'ArrowFunctionExpression' && node?.type !== 'FunctionExpression') return undefined;
  return node.body.type === 'BlockStatement' ? node.body.body : [node.body];
}

export function expressionOf(statement: Node): Node {
  const expression = statement.type === 'ExpressionStatement' ? statement.expression : statement;
  return expression.type === 'AwaitExpression' ? expression.argument : expression;
}

/** A value that is written out. `spread` says what `...node` stands for. */
export function valueOf(node: Node | null | undefined, spread?: (node: Node) => unknown): unknown {
  if (node === undefined) return undefined;
  if (node?.type === 'Literal' && !('bigint' in node)) return node.value;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]!.value.cooked;
  if (node?.type === 'UnaryExpression' && node.operator === '-') return -Number(valueOf(node.argument));
  if (node?.type === 'ArrayExpression') return node.elements.map((item) => valueOf(item));
  if (node?.type !== 'ObjectExpression') return noStep('a value here is computed, not written out');
  const entries = node.properties.flatMap((property): [string, unknown][] => {
    if (property.type === 'SpreadElement') return Object.entries(Object(spread?.(property.argument) ?? valueOf(null)));
    const { key, computed, value } = property;
    return [[key.type === 'Identifier' && !computed ? key.name : String(valueOf(key)), valueOf(value)]];
  });
  return Object.fromEntries(entries);
}

export function textOf(node: Node | undefined): string {
  const value = valueOf(node);
  return typeof value === 'string' ? value : noStep('a text is missing here');
}

/** Any option that is not `known` would change what the call does. */
export function optionsOf(node: Node | undefined, known: string[]): Record<string, unknown> {
  const options = Object(valueOf(node)) as Record<string, unknown>;
  const unknown = Object.keys(options).find((name) => ![...known, 'timeout'].includes(name));
  return unknown === undefined ? options : noStep(`no step has the option \`${unknown}\``);
}
