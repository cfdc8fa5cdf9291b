// Raw values, back to YAML that reads the same.
import * as YAML from 'yaml';
import { asTyped, isMap, unquoted, type Raw } from '../../plugin/format/raw';

const LONGEST_INLINE = 80;

/** `comments` go before the entries of `scenarios`, by position. */
export function writeYaml(value: Raw, heading: string[], comments: string[][]): string {
  const document = new YAML.Document(toNode(value, 0), { schema: 'failsafe' });
  const asComment = (lines: string[]) =>
    lines.map((line) => ` ${line.trim().replace(/[\s\p{Cc}]+/gu, ' ')}`).join('\n');
  document.commentBefore = asComment(heading);
  for (const [index, lines] of comments.entries()) {
    const node = document.getIn(['scenarios', index]) as YAML.Node;
    Object.assign(node, { commentBefore: asComment(lines), spaceBefore: index > 0 });
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}

function toNode(raw: Raw, depth: number): YAML.Node {
  if (Array.isArray(raw) || isMap(raw)) {
    const node = Array.isArray(raw) ? new YAML.YAMLSeq() : new YAML.YAMLMap();
    for (const [key, item] of Object.entries(raw)) {
      const child = toNode(item, depth + 1);
      node.items.push(Array.isArray(raw) ? (child as never) : new YAML.Pair(toNode(key, depth), child));
    }
    const isWords = Array.isArray(raw) && raw.every((item) => typeof item !== 'object');
    node.flow = isWords || (depth > 3 && JSON.stringify(raw).length < LONGEST_INLINE);
    return node;
  }
  const scalar = new YAML.Scalar(raw === null ? 'null' : asTyped(raw));
  // Text that would read as a number keeps its quotes, and line ends are spelled out.
  const isPlain = typeof raw !== 'string' || (unquoted(raw) === raw && !/[\p{Cc}#]/u.test(raw));
  scalar.type = isPlain ? 'PLAIN' : 'QUOTE_DOUBLE';
  return scalar;
}
