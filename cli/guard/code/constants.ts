// The value of an expression that needs no input, however it is spelt: `'web' + 'driver'`, `atob(...)`, a named constant.
import { isVariable, type Scope } from './scope';
import { bare, callOf, isCollection, isEntry, isIndex, isMember, walk, type Call, type Syn } from './tree';

export type Constant = string | number;
type Folded = Constant | Constant[] | undefined;

export interface Literal {
  value: Constant;
  node: Syn;
}

/** Stands for an interpolation, in a string's text. */
export const HOLE = '\0';

const DEEPEST = 24;
const LONGEST = 100_000;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '' };
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => a ^ b,
};

export const isString = (node: Syn) =>
  /^(string|template_string|\w*(string|char|character|rune)_literal)$/.test(node.type);
const isNumber = (node: Syn) =>
  /^(number|integer|float|\w*(number|integer|int|float|floating_point|real)_literal)$/.test(node.type);
export const holesIn = (node: Syn) =>
  node.children.filter(({ type }) => /^(template_substitution|interpolat\w+)$/.test(type));

/** A string's own text. `fill` gives what stands for each interpolation. */
export function textOf(node: Syn, fill: (hole: Syn) => string = () => HOLE): string {
  const [opening = '', prefix = '', quote = ''] = /^([a-z]*#*)("""|'''|["'`])/i.exec(node.text) ?? [];
  const isRaw = /r/i.test(prefix) || node.type.startsWith('raw');
  const piece = (from: number, to: number) => (isRaw ? node.text.slice(from, to) : unescape(node.text.slice(from, to)));
  let at = opening.length;
  let text = '';
  for (const hole of holesIn(node)) {
    text += piece(at, hole.start - node.start) + fill(hole);
    at = hole.start - node.start + hole.text.length;
  }
  return text + piece(at, Math.max(at, node.text.lastIndexOf(quote)));
}

export function constantOf(node: Syn, scope: Scope): Constant | undefined {
  const value = fold(node, scope, 0);
  return Array.isArray(value) ? undefined : value;
}

/** The largest constant parts. A string with interpolations counts too, with a HOLE for each. */
export function literalsIn(
  from: Syn | readonly Syn[],
  scope: Scope,
  enters: (node: Syn) => boolean = () => true,
): Literal[] {
  const found: Literal[] = [];
  walk(from, (node) => {
    const value = constantOf(node, scope);
    if (value !== undefined) found.push({ value, node });
    else if (isString(node)) found.push({ value: textOf(node), node });
    return value === undefined && enters(node);
  });
  return found;
}

/** The same, and those of the lists and tables that it names. */
export function dataIn(from: Syn | readonly Syn[], scope: Scope): Literal[] {
  const named = walk(from).flatMap((node) => {
    const value = node.parent && isMember(node.parent) && scope.valueOf(node.parent) ? undefined : scope.valueOf(node);
    return value && (isCollection(value) || /^(new )?(Set|Map|set|frozenset)\(/.test(value.text)) ? value : [];
  });
  return literalsIn([from, named].flat(), scope, (node) => !(isEntry(node) && node.children[0]!.text === 'timeout'));
}

const memory = new WeakMap<Scope, Map<Syn, Folded>>();

function fold(node: Syn, scope: Scope, depth: number): Folded {
  if (depth > DEEPEST) return undefined;
  if (!memory.has(scope)) memory.set(scope, new Map());
  const known = memory.get(scope)!;
  if (!known.has(node)) {
    // Set first, for a name that is defined by itself.
    known.set(node, undefined);
    const value = evaluate(bare(node), scope, (part) => fold(part, scope, depth + 1));
    known.set(node, typeof value === 'string' && value.length > LONGEST && !isString(node) ? undefined : value);
  }
  return known.get(node);
}

function evaluate(node: Syn, scope: Scope, valueOf: (part: Syn) => Folded): Folded {
  const all = (parts: Syn[]) => {
    const values = parts.map(valueOf);
    return values.includes(undefined) ? undefined : (values.flat() as Constant[]);
  };
  if (isNumber(node)) {
    const number = Number(node.text.replaceAll('_', '').replace(/(?<=^[\d.]+)([iuf]\d+|[iu]size|[nlfd])$/i, ''));
    return Number.isNaN(number) ? undefined : number;
  }
  if (isString(node)) {
    const text = textOf(node, (hole) => String((hole.children[0] && valueOf(hole.children[0])) ?? HOLE));
    return holesIn(node).length > 0 && text.includes(HOLE) ? undefined : text;
  }
  if (node.type === 'jsx_text') return node.text.trim();
  if (node.type === 'concatenated_string') return all(node.children)?.join('');
  if (/^(array|list|tuple|array_expression|spread_element)$/.test(node.type)) return all(node.children);
  if (isVariable(node) || isMember(node)) {
    const value = scope.valueOf(node);
    return value && valueOf(value);
  }
  const call = callOf(node);
  if (call) {
    const args = all(call.args);
    return args && convert(call, call.receiver && valueOf(call.receiver), args);
  }
  if (isIndex(node) && node.text.endsWith('[::-1]')) return reversed(valueOf(node.children[0]!));
  if (!/unary|binary|additive|multiplicative/.test(node.type)) return undefined;
  const [left, right] = node.children.map(valueOf);
  const sign = node.signs.join('');
  if (node.children.length === 1) return sign === '-' && typeof left === 'number' ? -left : undefined;
  if (typeof left === 'number' && typeof right === 'number') return ARITHMETIC[sign]?.(left, right);
  return sign === '+' && left !== undefined && right !== undefined ? `${String(left)}${String(right)}` : undefined;
}

/** The calls that only change how a constant is written. */
function convert({ name, callee }: Call, receiver: Folded, args: Constant[]): Folded {
  const [first, second] = args;
  const decoded = (encoding: BufferEncoding) => Buffer.from(String(first), encoding).toString();
  if (receiver === undefined) {
    if (first === undefined) return undefined;
    if (/^(atob|b64decode)$/.test(name) || /base64.*Decode/.test(callee)) return decoded('base64');
    if (/^(fromhex|unhexlify)$/.test(name)) return decoded('hex');
    if (callee === 'Buffer.from') return second === 'base64' || second === 'hex' ? decoded(second) : first;
    if (/^(fromCharCode|fromCodePoint|chr)$/.test(name)) return String.fromCharCode(...args.map(Number));
    if (/^(decodeURI(Component)?|unescape|unquote)$/.test(name))
      return (require('node:querystring') as typeof import('node:querystring')).unescape(String(first));
    return /^(String(::from)?|str|string|Number|parse(Int|Float)|int|float|Decimal)$/.test(callee) ? first : undefined;
  }
  if (name === 'join')
    return Array.isArray(receiver) ? receiver.join(String(first ?? ',')) : args.join(String(receiver));
  if (/^(reverse|toReversed)$/.test(name)) return reversed(receiver);
  if (Array.isArray(receiver)) return undefined;
  if (name === 'split') return String(receiver).split(String(first));
  if (name === 'concat') return [receiver, ...args].join('');
  if (/^replace(All)?$/.test(name)) return String(receiver).replaceAll(String(first), String(second));
  if (/lower/i.test(name)) return String(receiver).toLowerCase();
  if (/upper/i.test(name)) return String(receiver).toUpperCase();
  return /^(to_?string|to_owned|into|decode|trim|strip|toFixed)$/i.test(name) ? receiver : undefined;
}

function reversed(value: Folded): Folded {
  return typeof value === 'string'
    ? Array.from(value).reverse().join('')
    : Array.isArray(value)
      ? value.toReversed()
      : undefined;
}

function unescape(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gis,
    (_, x?: string, u?: string, wide?: string, char?: string) =>
      char === undefined ? String.fromCodePoint(parseInt((x ?? u ?? wide)!, 16)) : (ESCAPES[char] ?? char),
  );
}
