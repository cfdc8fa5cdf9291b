// What a baseline holds of a page: its title, headings and landmarks, as far as two visits agree. Pure.
import type { TargetMap } from '../../plugin/format/target';

export interface Outline {
  status: number;
  /** Where the browser was in the end, without the query. */
  route: string;
  title?: string;
  /** Each shows, and is the only match or has `nth`. */
  parts: TargetMap[];
}

const MOST_HEADINGS = 12;
const MOST_LANDMARKS = 12;
const LONGEST_NAME = 200;
const ENTRY = /^ *- ('?)(heading|banner|navigation|main|complementary|contentinfo|search|region|form)(?=[ :']|$)(.*)/;

/** True today and false tomorrow, though two visits a moment apart agree. */
const OF_THE_MOMENT = new RegExp(
  [
    /\d:\d\d|\d{4}[-/.] ?\d\d?[-/.] ?\d|\d[-/.]\d\d?[-/.]\d\d|\d\s*[월月]\s*\d/,
    /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.? \d/,
    /\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|\w ago\b|\bgood (morning|afternoon|evening|night)\b/,
    /요일|[분간일] 전|星期|[钟时天]前|[早上下晚][上午]好/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

export function isLasting(text: string): boolean {
  return text.length <= LONGEST_NAME && !OF_THE_MOMENT.test(text);
}

/** The landmarks and main headings in an ARIA snapshot. */
export function partsIn(snapshot: string): TargetMap[] {
  const entries = snapshot.split('\n').flatMap((line) => {
    const [, quote, role, rest = ''] = ENTRY.exec(line) ?? [];
    const [, quoted, attributes = ''] = /^(?: ("(?:[^"\\]|\\.)*"))?(.*)/.exec(
      quote ? rest.replaceAll("''", "'") : rest,
    )!;
    const name = quoted && nameIn(quoted);
    const level = Number(/\[level=(\d+)\]/.exec(attributes)?.[1] ?? 2);
    return role && (name ? isLasting(name) : role !== 'heading') ? [{ role, name, level }] : [];
  });
  const targets = (some: typeof entries, most: number): TargetMap[] => {
    const each = new Map(
      some.map(({ role, name }) => [`${role} ${name}`, name ? { role, name, exact: true } : { role }]),
    );
    return [...each.values()].slice(0, most);
  };
  const headings = entries.filter(({ role }) => role === 'heading').sort((a, b) => a.level - b.level);
  const deepest = Math.max(3, headings[0]?.level ?? 0);
  return [
    ...targets(
      headings.filter(({ level }) => level <= deepest),
      MOST_HEADINGS,
    ),
    ...targets(
      entries.filter(({ role }) => role !== 'heading'),
      MOST_LANDMARKS,
    ),
  ];
}

/** Undefined where they did not even reach the same page. */
export function agreed(first: Outline, second: Outline): Outline | undefined {
  if (first.status !== second.status || first.route !== second.route) return undefined;
  const parts = first.parts.flatMap((part) => {
    const again = second.parts.find(({ role, name }) => role === part.role && name === part.name);
    return again ? [{ ...part, ...again }] : [];
  });
  return { ...first, title: first.title === second.title ? first.title : undefined, parts };
}

function nameIn(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    // A control character, in YAML's own escape.
    return undefined;
  }
}
