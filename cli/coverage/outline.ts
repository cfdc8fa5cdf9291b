// A source file as a tree of functions, each with a hash of its own code. Comments, layout and line numbers are not in it.
import { createHash } from 'node:crypto';
import { parse, type ParserPlugin } from '@babel/parser';
import { digest } from '../../plugin/files';

/** In source order. The first is the file's top level, which also holds whatever cannot be parsed. */
export type Outline = [hash: string, parent: number][];

interface Node {
  type: string;
  start: number;
  end: number;
  [key: string]: unknown;
}

export const CODE_FILE = /\.([cm]?[jt]sx?|vue|svelte)$/;

const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;
const NOT_CODE = new Set(['start', 'end', 'loc', 'range', 'extra', 'comments', 'errors']);
const TELLS_TOOLS = /@jsx|@ts-|@vite|webpack|__PURE__|__NO_SIDE_EFFECTS__/;

export function parseCode(text: string, file: string) {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/.test(file)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  return parse(text, { sourceType: 'unambiguous', allowReturnOutsideFunction: true, attachComment: false, plugins });
}

/** `bodies` has the offsets of each entry. */
export function outlineOf(file: string, text: string): { outline: Outline; bodies: [start: number, end: number][] } {
  try {
    if (!/\.(vue|svelte)$/.test(file)) return readFunctions(parseCode(text, file), text.length);
  } catch {
    // It then counts as one piece.
  }
  return { outline: [[digest(text.replaceAll('\r\n', '\n')), -1]], bodies: [[0, text.length]] };
}

/** The functions of `known` whose own code is another in `other`. Those inside such a function are not named. */
export function changedFunctions(known: Outline, other: Outline): number[] {
  const [ours, theirs] = [childrenIn(known), childrenIn(other)];
  const compare = (index: number, counterpart: number): number[] =>
    known[index]![0] === other[counterpart]![0]
      ? ours[index]!.flatMap((child, position) => compare(child, theirs[counterpart]![position]!))
      : [index];
  return compare(0, 0);
}

function childrenIn(outline: Outline): number[][] {
  const children = outline.map((): number[] => []);
  outline.forEach(([, parent], index) => children[parent]?.push(index));
  return children;
}

function readFunctions({ program, comments }: ReturnType<typeof parseCode>, length: number) {
  const outline: Outline = [];
  const bodies: [number, number][] = [];
  // Wherever these stand, they can keep the whole file from building or loading.
  const needs = new Set(comments?.map(({ value }) => value).filter((value) => TELLS_TOOLS.test(value)));

  function addFunction(body: Node, parent: number): void {
    const index = outline.push(['', parent]) - 1;
    bodies.push([body.start, body.end]);
    const hash = createHash('sha1');
    function visit(value: unknown): void {
      if (typeof value !== 'object' || value === null)
        return void hash.update(`${typeof value}${JSON.stringify(String(value))}`);
      const node = value as Node;
      for (const need of needsOf(node)) needs.add(need);
      hash.update('{');
      for (const [key, part] of Object.entries(node)) {
        if (NOT_CODE.has(key)) continue;
        hash.update(key);
        // The name and the parameters can be read without a call, so they count for the code around.
        if (key === 'body' && FUNCTION.test(node.type)) addFunction(part as Node, index);
        else visit(part);
      }
      hash.update('}');
    }
    visit(body);
    if (parent < 0) hash.update(JSON.stringify([...needs].sort()));
    outline[index]![0] = hash.digest('base64url').slice(0, 12);
  }

  addFunction({ ...(program as unknown as Node), start: 0, end: length }, -1);
  return { outline, bodies };
}

function needsOf(node: Node): string[] {
  if (node.type?.startsWith?.('JSX')) return ['JSX'];
  const callee = node.type === 'CallExpression' ? (node.callee as Node) : undefined;
  if (callee?.type !== 'Import' && callee?.name !== 'require') return [];
  return [`import ${String((node.arguments as Node[])[0]?.value)}`];
}
