// Raw values, back to YAML that reads the same.
import * as YAML from 'yaml';
import { asTyped, isMap, unquoted, type Raw } from '../../plugin/format/raw';

const LONGEST_INLINE = 80;
const LONGEST_TARGET = 120;

/** `comments` go before the entries of `scenarios`, by position. */
export function writeYaml(value: Raw, heading: string[], comments: string[][]): string {
  const document = new YAML.Document(toNode(value, 0), { schema: 'failsafe' });
  const asComment = (lines: string[]) =>
    lines.map((line) => ` ${line.trim().replace(/[\s\p{Cc}]+/gu, ' ')}`).join('\n');
  document.commentBefore = asComment(heading);
  for (const [index, lines] of comments.entries()) {
    const node = document.getIn(['scenarios', index]) as YAML.Node;
    Object.assign(node, { commentBefore: asComment(lines) || undefined, spaceBefore: index > 0 });
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}

/** Plain JSON as raw values. Entries that are undefined are left out. */
export function toRaw(value: unknown): Raw {
  if (typeof value === 'string' || value === null) return value;
  if (Array.isArray(value)) return value.map(toRaw);
  if (typeof value !== 'object') return Symbol(String(value));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, toRaw(item)]])),
  );
}

/** `place` says that the value is a list of steps, a step, or a part of one. */
function toNode(raw: Raw, depth: number, place?: 'steps' | 'step' | 'part'): YAML.Node {
  if (place === 'step' && isMap(raw) && Object.values(raw).every((item) => item === null)) {
    return toNode(Object.keys(raw)[0]!, depth);
  }
  if (Array.isArray(raw) || isMap(raw)) {
    const node = Array.isArray(raw) ? new YAML.YAMLSeq() : new YAML.YAMLMap();
    for (const [key, item] of Object.entries(raw)) {
      const inner = place ? (place === 'steps' ? 'step' : 'part') : key === 'steps' && depth < 3 ? 'steps' : undefined;
      const child = toNode(item, depth + 1, inner);
      node.items.push(Array.isArray(raw) ? (child as never) : new YAML.Pair(toNode(key, depth), child));
    }
    const isWords = Array.isArray(raw) && raw.every((item) => typeof item !== 'object');
    const isShort = JSON.stringify(raw).length < (place ? LONGEST_TARGET : LONGEST_INLINE);
    node.flow = place ? place === 'part' && isShort : isWords || (depth > 3 && isShort);
    return node;
  }
  const scalar = new YAML.Scalar(raw === null ? 'null' : asTyped(raw));
  // Text that would read as a number keeps its quotes, and line ends are spelled out, except in an ARIA snapshot.
  const isPlain =
    typeof raw !== 'string' || (unquoted(raw) === raw && Number.isNaN(Number(raw)) && !/[\p{Cc}#]/u.test(raw));
  const isLines = place === 'part' && typeof raw === 'string' && /^- .*\n$/s.test(raw);
  scalar.type = isLines ? 'BLOCK_LITERAL' : isPlain ? 'PLAIN' : 'QUOTE_DOUBLE';
  return scalar;
}
