// From a grammar's tree to `Code`. A language gives a rule for each node type that means something; the rest fall away.
import type { SyntaxNode } from '../../syntax/parse';
import type { Code, Head, Kind, SourceFile } from './code';

export const DEEPEST = 600;
const LONGEST_STRING = 2000;
const NO_PARTS: readonly Code[] = Object.freeze([]);
const HOLE = '\uE000';
const QUOTED = /("""|'''|["'`])((?:\\.|(?!\1)[^\\])*)\1/gs;

/** A named node, copied out of WebAssembly, where each look costs a call. */
export interface Raw {
  type: string;
  field: string | null;
  start: number;
  end: number;
  children: Raw[];
}

export type Rule = (node: Raw, to: Lowering) => Code | undefined;

export interface Dialect {
  rules: Record<string, Rule>;
  /** Takes out what the grammar stumbles on, and leaves the lines where they are. */
  prepare?(source: string): string;
  /** For a grammar in which one thing is spread over several siblings. */
  siblings?(nodes: Raw[], to: Lowering): Code[];
}

export class TooDeep extends Error {}

export class Lowering {
  private readonly lineStarts = [0];

  constructor(
    readonly file: SourceFile,
    readonly source: string,
    private readonly dialect: Dialect = { rules: {} },
  ) {
    for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  make(kind: Kind, at: { start: number }, name = '', parts = NO_PARTS, on?: Code, head?: Head): Code {
    const [file, line] = [this.file, this.lineOf(at.start)];
    // Every field, always in this order: one shape keeps a million nodes fast.
    return { kind, name, parts, on, label: undefined, key: undefined, head, line, file, parent: undefined };
  }

  text(node: Raw | undefined): string {
    return node ? this.source.slice(node.start, node.end) : '';
  }

  one(node: Raw | undefined): Code | undefined {
    if (!node) return undefined;
    const rule = this.dialect.rules[node.type];
    return rule ? rule(node, this) : this.together(node.children);
  }

  all(nodes: Raw[] = []): Code[] {
    return this.dialect.siblings?.(nodes, this) ?? nodes.flatMap((node) => this.one(node) ?? []);
  }

  together(nodes: Raw[]): Code | undefined {
    const parts = this.all(nodes);
    return parts.length > 1 ? this.make('group', nodes[0]!, '', parts) : parts[0];
  }

  /** Never nothing, so that the arguments after it keep their places. */
  argument(at: Raw, nodes: Raw[], label?: string): Code {
    return Object.assign(this.together(nodes) ?? this.make('literal', at), { label });
  }

  /** Calls what `callee` names, or else what it gives. */
  call(at: Raw, callee: Code | undefined, args: Code[], head?: Head): Code {
    if (callee?.kind !== 'name' || callee.key) return this.make('call', at, '', args, callee, head);
    return Object.assign(callee, { kind: 'call', parts: args, head });
  }

  /** A map's entry. */
  entry(key: Code | undefined, value: Code): Code {
    return Object.assign(value, key?.kind === 'text' ? { label: key.name } : { key });
  }

  branch(at: Raw, conditions: Raw[], body: Raw[]): Code {
    return Object.assign(this.make('case', at, '', this.all(body)), { key: this.together(conditions) });
  }

  /** A quoted string, or several side by side, with the children of the type `hole` interpolated. */
  string(node: Raw, hole?: string): Code {
    if (node.end - node.start > LONGEST_STRING) return this.make('literal', node);
    const holes = node.children.filter(({ type }) => type === hole);
    const outside = [...holes, { start: node.end }].map(({ start }, n) =>
      this.source.slice(holes[n - 1]?.end ?? node.start, start),
    );
    // Swift's grammar leaves the brackets of a hole outside it.
    const written = outside.join(HOLE).replaceAll(`\\(${HOLE})`, HOLE);
    const pieces = unescape(Array.from(written.matchAll(QUOTED), (match) => match[2]).join('')).split(HOLE);
    const parts = pieces.flatMap((piece, n) => [
      this.make('text', node, piece),
      ...(holes[n] ? [this.argument(holes[n], holes[n].children)] : []),
    ]);
    return parts.length === 1 ? parts[0]! : this.make('join', node, '', parts);
  }

  /** A type's own name, without its package or its arguments. */
  typeName(node: Raw | undefined): string {
    return /(\w+)\W*$/.exec(this.text(node).split(/[<(]/)[0]!)?.[1] ?? '';
  }

  /** The keywords of a declaration: what stands before its name. */
  words(node: Raw, name: Raw | undefined): string[] {
    return this.source.slice(node.start, name?.start ?? node.start).match(/\b[a-z]+\b/g) ?? [];
  }

  private lineOf(offset: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

export function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gis, (_, hex?: string, other?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : other!.replace(/[nrt]/, ' '),
  );
}

export const field = (node: Raw | undefined, name: string) => node?.children.find((one) => one.field === name);
export const fields = (node: Raw, name: string) => node.children.filter((one) => one.field === name);
export const child = (node: Raw | undefined, ...types: string[]) => children(node, ...types)[0];
export const children = (node: Raw | undefined, ...types: string[]) =>
  node?.children.filter((one) => types.includes(one.type)) ?? [];
export const descendants = (node: Raw | undefined, ...types: string[]): Raw[] =>
  node?.children.flatMap((one) => (types.includes(one.type) ? [one] : descendants(one, ...types))) ?? [];

/** The same rule for each of these node types. */
export function each(types: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(types.split(' ').map((type) => [type, rule]));
}

export const nothing: Rule = () => undefined;
export const asName: Rule = (node, to) => to.make('name', node, to.text(node));
export const asLiteral: Rule = (node, to) => to.make('literal', node, to.text(node));
export const firstChild: Rule = (node, to) => to.one(node.children[0]);
export const holding =
  (kind: Kind): Rule =>
  (node, to) =>
    to.make(kind, node, '', to.all(node.children));

/** A sum may be a string; any other operation only holds its operands. */
export const operation: Rule = (node, to) => {
  const [left, right] = [node.children[0], node.children.at(-1)];
  const isSum = left && right && to.source.slice(left.end, right.start).trim() === '+';
  return to.make(isSum ? 'join' : 'group', node, '', to.all(node.children));
};

/** An `if` whose first child is its condition and whose second is what then happens. */
export const conditional: Rule = (node, to) => {
  const [condition, then, ...rest] = node.children;
  if (!condition || !then) return undefined;
  return to.make('group', node, '', [to.branch(node, [condition], [then]), ...to.all(rest)]);
};

export function copyTree(root: SyntaxNode): Raw {
  const cursor = root.walk();
  const copyChildren = (into: Raw[], depth: number) => {
    if (depth > DEEPEST) throw new TooDeep();
    if (!cursor.gotoFirstChild()) return into;
    do {
      if (!cursor.nodeIsNamed) continue;
      const { nodeType: type } = cursor;
      if (type.endsWith('comment')) continue;
      const { currentFieldName, startIndex, endIndex } = cursor;
      into.push({
        type,
        field: currentFieldName,
        start: startIndex,
        end: endIndex,
        children: copyChildren([], depth + 1),
      });
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return into;
  };
  try {
    return { type: root.type, field: null, start: 0, end: root.endIndex, children: copyChildren([], 0) };
  } finally {
    cursor.delete();
  }
}
