// Replaces one target in a YAML text, and leaves every other character as it is. Pure.
import * as YAML from 'yaml';
import { unquoted } from '../../plugin/format/raw';
import type { Target } from '../../plugin/format/target';
import { YamlFile, type NodePath } from './yaml-file';

type Value = string | number | boolean | { [key: string]: Value };
type Splice = [start: number, end: number, text: string];
type Pair = YAML.Pair<YAML.Node, YAML.Node>;

const SAFE_UNQUOTED = /^\p{L}(?:[\p{L}\p{M}\p{N} ._/()'!?&+-]*[\p{L}\p{M}\p{N}.)!?])?$/u;

export function editTarget(text: string, path: NodePath, target: Target): string {
  const splices = splicesFor(YamlFile.of(text).nodeAt(path)!, target as Value, text);
  return splices
    .sort(([a, aEnd], [b, bEnd]) => b - a || bEnd - aEnd)
    .reduce((edited, [start, end, insert]) => edited.slice(0, start) + insert + edited.slice(end), text);
}

/** As it would stand on one line of a scenario. */
export function showTarget(target: Target): string {
  return inline(target as Value);
}

function splicesFor(node: YAML.Node, value: Value, text: string): Splice[] {
  const [start, end] = spanOf(node, text);
  if (YAML.isScalar(node) && typeof value !== 'object') {
    return String(node.value).normalize('NFC') === String(value) ? [] : [[start, end, inline(value, node.type)]];
  }
  if (!YAML.isMap(node)) return [[start, end, inline(value)]];

  const pairs = node.items as Pair[];
  const wanted = typeof value === 'object' ? value : {};
  const kept = pairs.filter(({ key }) => Object.hasOwn(wanted, String(key)));
  const gone = pairs.filter((pair) => !kept.includes(pair));
  const added =
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, item]) => (node.has(key) ? [] : `${key}: ${inline(item)}`))
      : [inline(value)];
  const holdsComment = /\s#/.test(text.slice(start, end)) && /[\r\n]/.test(text.slice(start, end));
  if (node.flow && gone.length + added.length > 0 && (!holdsComment || typeof value !== 'object')) {
    return [[start, end, inline(value)]];
  }

  // Pair by pair, so that the comments between them stay.
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const first = pairs[0]!.key.range![0];
  const separator = `${node.flow ? ',' : ''}${lineEnd}${' '.repeat(first - lineStart(text, first))}`;
  const [before, after] = [added.slice(0, gone.length), added.slice(gone.length)];
  return [
    ...kept.flatMap(({ key, value: old }) => splicesFor(old!, wanted[String(key)]!, text)),
    ...gone.map((pair, index): Splice => {
      const [from, to] = [pair.key.range![0], spanOf(pair.value!, text)[1]];
      return index < before.length ? [from, to, before[index]!] : removal(from, to, text);
    }),
    ...after.map((entry): Splice => [first, first, entry + separator]),
  ];
}

/** With its line, unless a comment stands there too. */
function removal(from: number, to: number, text: string): Splice {
  const [rest, lineEnd] = /^[ \t]*,?[ \t]*(\r\n|\r|\n)?/.exec(text.slice(to))!;
  const start = lineStart(text, from);
  if (!lineEnd) return [from, to + rest.length, ''];
  return text.slice(start, from).trim() ? [from, to + rest.length - lineEnd.length, ''] : [start, to + rest.length, ''];
}

/** A block's own range takes in the line ends and comments after it. */
function spanOf(node: YAML.Node, text: string): [number, number] {
  const [start, end] = node.range!;
  if (YAML.isMap(node) && !node.flow) return [start, spanOf(node.items.at(-1)!.value as YAML.Node, text)[1]];
  return [start, start + text.slice(start, end).trimEnd().length];
}

function lineStart(text: string, offset: number): number {
  return Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
}

function inline(value: Value, style?: YAML.Scalar.Type): string {
  if (typeof value === 'object') {
    return `{${Object.entries(value)
      .map(([key, item]) => `${key}: ${inline(item)}`)
      .join(', ')}}`;
  }
  if (typeof value !== 'string') return String(value);
  if (style === 'QUOTE_SINGLE' && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  const isPlain = style !== 'QUOTE_DOUBLE' && SAFE_UNQUOTED.test(value) && unquoted(value) === value;
  return isPlain ? value : JSON.stringify(value);
}
