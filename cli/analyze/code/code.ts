// One small tree for every language and markup, so that a reader asks about calls and names and never about grammars.

export type Kind =
  | 'file'
  | 'class'
  | 'function'
  | 'param'
  | 'variable' // its value is the one part
  | 'assign' // the one part goes to `on`
  | 'return'
  | 'case' // a branch of a switch or an if: `key` decides it
  | 'call' // also a constructor, an annotation and a markup element
  | 'name' // a member, where it has `on`
  | 'module' // what an import or require names
  | 'text'
  | 'join' // an interpolated string, or a sum
  | 'list'
  | 'map'
  | 'spread'
  | 'literal'
  | 'group';

export type Language = 'script' | 'kotlin' | 'java' | 'swift' | 'dart' | 'xml';

export interface Code {
  kind: Kind;
  /** What is declared, called or named; of a text, the text. */
  name: string;
  /** Arguments, items, or a body. */
  parts: readonly Code[];
  /** The receiver. */
  on?: Code;
  /** What it is called as an argument, attribute or property. */
  label?: string;
  /** A key that has to be worked out. */
  key?: Code;
  head?: Head;
  line: number;
  file: SourceFile;
  parent?: Code;
}

/** What only a few nodes have. */
export interface Head {
  params?: Code[];
  /** What a class extends or implements, as calls. */
  supers?: Code[];
  annotations?: Code[];
  /** Keywords, such as `abstract`, and `tag` on a markup element. */
  words?: string[];
  /** Type arguments of a call, or the declared type of a variable. */
  types?: string[];
  /** What is declared directly inside. */
  scope?: Map<string, Code[]>;
}

export interface SourceFile {
  /** Relative to the project, with forward slashes. */
  path: string;
  language: Language;
}

export function childrenOf({ on, key, head, parts }: Code): readonly Code[] {
  if (!on && !key && !head) return parts;
  return [on, key, head?.annotations, head?.params, head?.supers, parts].flatMap((child) => child ?? []);
}

/** In source order, itself included. What `enter` refuses is listed, but not looked into. */
export function within(code: Code | undefined, enter: (code: Code) => boolean = () => true): Code[] {
  const found: Code[] = [];
  const visit = (one: Code) => {
    found.push(one);
    if (one === code || enter(one)) childrenOf(one).forEach(visit);
  };
  if (code) visit(code);
  return found;
}

export function callsIn(code: Code | undefined): Code[] {
  return within(code).filter(({ kind }) => kind === 'call');
}

export function enclosing(code: Code, wanted: (ancestor: Code) => unknown): Code | undefined {
  let ancestor = code.parent;
  while (ancestor && !wanted(ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

/** The argument, attribute or property with the first of these labels that is there. */
export function labelled(code: Code | undefined, ...labels: string[]): Code | undefined {
  for (const label of labels) {
    const part = code?.parts.find((one) => one.label === label);
    if (part) return part;
  }
  return undefined;
}

/** Positional arguments, or an element's children. */
export function unlabelled(code: Code): Code[] {
  return code.parts.filter((part) => part.label === undefined);
}

export function attribute(element: Code | undefined, ...labels: string[]): string | undefined {
  const value = labelled(element, ...labels);
  return value?.kind === 'text' ? value.name : undefined;
}

export function has(code: Code, word: string): boolean {
  return code.head?.words?.includes(word) ?? false;
}

export function annotation(code: Code, name: RegExp): Code | undefined {
  return code.head?.annotations?.find((one) => name.test(one.name));
}

/** A name or callee as it is written, such as `R.id.save`. */
export function dotted(code: Code | undefined): string {
  return code?.on ? `${dotted(code.on)}.${code.name}` : (code?.name ?? '');
}

/** What a function can give back. */
export function resultsOf(fn: Code): Code[] {
  const returned = within(fn, ({ kind }) => kind === 'group' || kind === 'case').filter(
    ({ kind }) => kind === 'return',
  );
  return returned.length > 0 ? returned.flatMap(({ parts }) => parts) : fn.parts.slice(-1);
}
