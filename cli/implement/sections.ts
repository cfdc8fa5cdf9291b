// The parts of a spec that work cannot start without, under the headings and labels that people give them. Pure.
import MarkdownIt from 'markdown-it';
import { isCriteriaTitle, isExcludedTitle, isUnfilled } from '../../plugin/format/criteria/words';

export type Part = 'goal' | 'done' | 'scope' | 'excluded' | 'verify';

const TITLES: [Part, RegExp][] = [
  ['excluded', /^(out|not in scope|exclu\w+|do not (touch|change))$/i],
  [
    'verify',
    /\b(verif|validat)|^(how to |independent )?(test|check)(s|ing)?( (plan|strategy|commands?|it))?$|검증|테스트|확인 방법|验证|测试/i,
  ],
  [
    'done',
    /\b(done|completion|success)\b|^(complete|finished) when|^(exit|end) (criteria|conditions?)|^expected\b|완료|完成/i,
  ],
  ['scope', /\b(scope|boundaries)\b|^(affected|allowed|target) |^files\b|^where$|범위|范围|範圍/i],
  [
    'goal',
    /^(goals?|objectives?|purpose|aim|intent|summary|overview|problem( statement)?|why|what|task|request|description|user story)$|목표|목적|개요|目标|目的|概述/i,
  ],
];
const LABEL = /^[*_]*([^*_:：`]{1,40})(?:[*_]*[:：][*_]*|[*_]+$)\s*(.*)/;
const UNDER_ANY_HEADING = 7;
const markdown = new MarkdownIt({ html: true, maxNesting: 40 } as object);

/** The lines of each part, as Markdown. Placeholders and comments are left out. */
export function readSections(text: string): Record<Part, string[]> {
  const sections: Record<Part, string[]> = { goal: [], done: [], scope: [], excluded: [], verify: [] };
  let open: { part: Part; rank: number }[] = [];
  const enter = (part: Part | undefined, rank: number) => {
    open = [...open.filter((one) => one.rank < rank), ...(part ? [{ part, rank }] : [])];
  };
  const add = (line: string) => {
    if (open.length > 0 && !isUnfilled(line)) sections[open.at(-1)!.part].push(line);
  };

  const tokens = markdown.parse(text, {});
  for (const [index, { type, content }] of tokens.entries()) {
    const opening = tokens[index - 1];
    if (type === 'fence' || type === 'code_block') content.split('\n').forEach(add);
    if (type !== 'inline') continue;
    const rank = opening?.type === 'heading_open' ? Number(opening.tag.slice(1)) : undefined;
    for (const line of content.split('\n')) {
      const [, label = '', rest = ''] = LABEL.exec(line) ?? [];
      const labelled = partOf(label);
      // "# Verify email addresses" is the spec's name, and no section.
      const isName = rank === 1 && index === 1 && line.split(' ').length > 1;
      if (labelled) {
        enter(labelled, rank ?? UNDER_ANY_HEADING);
        add(rest);
      } else if (rank) enter(isName ? undefined : partOf(line), rank);
      else add(line);
    }
  }
  return sections;
}

function partOf(written: string): Part | undefined {
  const title = written.replace(/^[^\p{L}]+|[*_\s]*([(（].*)?[*_:：?\s]*$/gu, '');
  if (!title || title.split(' ').length > 5) return undefined;
  if (isExcludedTitle(title)) return 'excluded';
  return isCriteriaTitle(title) ? 'done' : TITLES.find(([, pattern]) => pattern.test(title))?.[0];
}
