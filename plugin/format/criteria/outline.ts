// Markdown as the tree that a reader sees, in which a bold label holds what follows it just as a heading does.
import MarkdownIt from 'markdown-it';
import { oneLine } from './criterion';
import { hasOutcome, isAsideTitle, isCriteriaTitle, leadingId, scenarioName, stepOf } from './words';

type Token = ReturnType<MarkdownIt['parse']>[number];

export interface Block {
  kind: 'heading' | 'label' | 'text' | 'item' | 'row' | 'code';
  text: string;
  line: number;
  bold: string[];
  children: Block[];
  /** It holds the blocks after it, as far as the next of the same or a lower rank. */
  rank?: number;
  isCheckbox?: boolean;
  /** Of a row: each cell with its column's header. */
  cells?: [header: string, text: string][];
  language?: string;
}

const RANK = { section: 7, label: 8, criterion: 9, leadIn: 10 };
const MOST_STEPS = 50;
const FRONT_MATTER = /^---\n(?=[\w#-]+:)[^]*?\n---(?=\n|$)/;
/** What starts an item in text from a word processor, a ticket or a CJK keyboard, and is no list to Markdown. */
const TYPED_MARKER =
  /^(?:[•●○◦▪■‣·・①-⑳]\s*|[-*+–]\s+|[(（]\d{1,3}[)）]\s*|\d{1,3}(?:[、．）]\s*|[.)](?:\s+|(?=\p{Lo})))|\(?[a-z가나다라마바사][.)]\s+|\d+(?:\.\d+)+\.?\s+(?=[\p{Lu}\p{Lo}])|(?=[☐☑✅✔⬜]|\[[ xX]\]))/u;
const markdown = new MarkdownIt({ html: true, maxNesting: 40 } as object).disable('code');

export function outline(text: string): Block[] {
  const withoutFrontMatter = text.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ''));
  return nest(readBlocks(markdown.parse(withoutFrontMatter, {}).values()));
}

/** Lines that are not Markdown, such as those of a fence, as if they were a paragraph. */
export function outlineOfLines(text: string, firstLine: number): Block[] {
  const lines = text.split('\n').map((line, index) => block('text', oneLine(line), firstLine + index));
  return nest(splitParagraph(lines));
}

export function* everyBlock(blocks: Block[]): Generator<Block> {
  for (const one of blocks) {
    yield one;
    yield* everyBlock(one.children);
  }
}

export function wholeText(root: Block): string {
  return oneLine([...everyBlock([root])].map(({ text }) => text).join(' '));
}

function block(kind: Block['kind'], text: string, line: number, more: Partial<Block> = {}): Block {
  return { kind, text, line, bold: [], children: [], ...more };
}

/** Reads to the end of the list item that the tokens are in. */
function readBlocks(tokens: IterableIterator<Token>, inItem = false): Block[] {
  const blocks: Block[] = [];
  const next = () => tokens.next().value as Token | undefined;
  for (let token = next(); token && token.type !== 'list_item_close'; token = next()) {
    const line = (token.map?.[0] ?? 0) + 1;
    if (token.type === 'heading_open') {
      blocks.push({ ...joined(readLines(next()!, line)), kind: 'heading', rank: Number(token.tag[1]) });
    } else if (token.type === 'inline') {
      const lines = readLines(token, line);
      for (const one of inItem && blocks.length === 0 ? [joined(lines)] : splitParagraph(lines)) blocks.push(one);
    } else if (token.type === 'list_item_open') {
      blocks.push(asItem(readBlocks(tokens, true), line));
    } else if (token.type === 'table_open') {
      for (const row of readRows(next)) blocks.push(row);
    } else if (token.type === 'fence') {
      blocks.push(block('code', token.content, line + 1, { language: token.info.trim().toLowerCase() }));
    } else if (token.type === 'html_block') {
      for (const one of splitParagraph(linesOfHtml(token.content, line))) blocks.push(one);
    }
  }
  return blocks;
}

/** Trackers export lists and tables as HTML. Each item or row becomes a line with a bullet. */
function linesOfHtml(html: string, firstLine: number): Block[] {
  const shown = html
    .replace(/<!--[^]*?(-->|$)/g, (comment) => comment.replace(/.+/g, ''))
    .replace(/<tr\b[^]*?(<\/tr>|$)/gi, (row) => (/<td\b/i.test(row) ? row : row.replace(/.+/g, '')))
    .replace(/<[^<>]*>/g, (tag) => {
      const mark = /^<(li|tr)\b/i.test(tag) ? '\f• ' : /^<\/(t[dh]|p|div)\b|^<br\b/i.test(tag) ? ' ' : '';
      return mark + tag.replace(/.+/g, '');
    });
  return shown
    .split('\n')
    .flatMap((line, index) =>
      line.split('\f').map((part) => block('text', oneLine(markdown.utils.unescapeAll(part)), firstLine + index)),
    );
}

function asItem(blocks: Block[], line: number): Block {
  const own = blocks[0]?.kind === 'text' ? blocks.shift()! : block('text', '', line);
  const text = own.text.replace(/^(\[[ xX~-]?\](?!\()|[☐☑✅✔⬜❌]\uFE0F?)\s*/u, '');
  return { ...own, kind: 'item', text, line, isCheckbox: text !== own.text, children: nest(blocks) };
}

function readRows(next: () => Token | undefined): Block[] {
  const rows: Block[][] = [];
  let line = 0;
  for (let token = next()!; token.type !== 'table_close'; token = next()!) {
    if (token.type === 'tr_open') [line] = [token.map![0] + 1, rows.push([])];
    if (token.type === 'inline') rows.at(-1)!.push(joined(readLines(token, line)));
  }
  const [headers = [], ...body] = rows;
  return body.map((cells) => ({
    ...joined(cells),
    kind: 'row',
    cells: cells.map(({ text }, index) => [headers[index]?.text ?? '', text]),
  }));
}

function readLines({ children }: Token, firstLine: number): Block[] {
  const lines = [block('text', '', firstLine)];
  let boldFrom = 0;
  let isStruck = false;
  for (const { type, content } of children ?? []) {
    const line = lines.at(-1)!;
    if (type === 'softbreak' || type === 'hardbreak') {
      lines.push(block('text', '', line.line + 1));
      boldFrom = 0;
    } else if (type === 's_open' || type === 's_close') isStruck = type === 's_open';
    else if (isStruck) continue;
    else if (type === 'strong_open') boldFrom = line.text.length;
    else if (type === 'strong_close') line.bold.push(line.text.slice(boldFrom).trim());
    else if (type === 'code_inline') line.text += `\`${content}\``;
    else if (type === 'html_inline')
      line.text += /^<(!--|\/?(br|b|strong|em|i|a|span|kbd)\b)/i.test(content) ? ' ' : content;
    // CommonMark leaves `**验收标准：**如下` as it is typed, since no space follows the colon.
    else line.text += content.replace(/\*\*([^*]+)\*\*/g, (_, words: string) => (line.bold.push(words), words));
  }
  return lines.map((line) => ({ ...line, text: oneLine(line.text) }));
}

function joined(lines: Block[]): Block {
  const text = oneLine(lines.map((line) => line.text).join(' '));
  return block('text', text, lines[0]!.line, { bold: lines.flatMap(({ bold }) => bold) });
}

/** People put labels and criteria on lines of their own, with no blank line between them. */
function splitParagraph(lines: Block[]): Block[] {
  const parts: Block[][] = [];
  const items = new Set<Block[]>();
  for (const line of lines.filter(({ text }) => text)) {
    const previous = parts.at(-1);
    const opens =
      /^(Given|GIVEN|When|WHEN|IF|THE|假如|假设|给定|주어진)/.test(line.text) ||
      (/^[^:：]{2,30}[:：]/.test(line.text) && line.text.startsWith(line.bold[0] ?? '\n'));
    const rank = rankOf(line) ?? RANK.leadIn;
    const followsLabel = previous?.length === 1 && (rankOf(previous[0]!) ?? RANK.leadIn) <= RANK.label;
    // In the middle of a sentence, it is a wrapped line that happens to start so.
    const mayBeItem =
      !previous ||
      followsLabel ||
      items.has(previous) ||
      /[.。:：]$/.test(previous.at(-1)!.text) ||
      line.text.startsWith('•');
    const marker = mayBeItem && rank === RANK.leadIn ? TYPED_MARKER.exec(line.text)?.[0] : undefined;
    if (marker !== undefined) {
      parts.push([{ ...line, text: line.text.slice(marker.length) }]);
      items.add(parts.at(-1)!);
    } else if (!previous || opens || followsLabel || rank < RANK.leadIn) parts.push([line]);
    else previous.push(line);
  }
  return parts.map((part) => {
    const whole = joined(part);
    const rank = rankOf(whole);
    return items.has(part) ? asItem([whole], whole.line) : { ...whole, rank, kind: rank ? 'label' : 'text' };
  });
}

function rankOf({ text, bold }: Block): number | undefined {
  if (leadingId(text, bold) || scenarioName(text) !== undefined) return RANK.criterion;
  if (stepOf(text)) return undefined;
  const isBold = bold[0] !== undefined && /^[^\p{L}]*([(（].*[)）])?[:：]?$/u.test(text.replace(bold[0], ''));
  const leadsIn = /[:：]$/.test(text);
  if ((isBold || leadsIn || text.length <= 24) && (isCriteriaTitle(text) || isAsideTitle(text))) return RANK.section;
  return isBold ? RANK.label : leadsIn ? RANK.leadIn : undefined;
}

function nest(blocks: Block[]): Block[] {
  const root = block('heading', '', 0, { rank: 0 });
  const open = [root];
  for (const one of blocks) {
    while (one.rank !== undefined && closes(one, open)) open.pop();
    const siblings = open.at(-1)!.children;
    const previous = siblings.at(-1);
    if (previous && continues(previous, one)) previous.children.push(one);
    else siblings.push(one);
    if (one.rank !== undefined) open.push(one);
  }
  return root.children;
}

function closes({ rank }: Block, open: Block[]): boolean {
  const holder = open.at(-1)!;
  if (holder.rank !== RANK.section) return rank! <= holder.rank!;
  if (rank === RANK.criterion) return isAsideTitle(holder.text);
  // Labels divide a section only where it starts with one; otherwise the next label is the next section.
  return rank === RANK.label
    ? (holder.children[0]?.rank ?? 0) !== rank && holder.children.length > 0
    : rank! <= RANK.section;
}

/** Given, When and Then are often items or paragraphs of their own. */
function continues(previous: Block, next: Block): boolean {
  const step = next.rank === undefined && ['item', 'text'].includes(next.kind) ? stepOf(next.text) : undefined;
  const first = stepOf(previous.text);
  if (!step || previous.rank !== undefined || ['code', 'row'].includes(previous.kind)) return false;
  if (!first && !leadingId(previous.text, previous.bold) && scenarioName(previous.text) === undefined) return false;
  if (step === 'then' || step === 'and') return true;
  const awaitsOutcome = previous.children.length < MOST_STEPS && !hasOutcome(wholeText(previous));
  return awaitsOutcome && (first === 'given' ? step === 'when' : !first && !hasOutcome(next.text));
}
