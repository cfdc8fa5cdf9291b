// Gives every criterion an id of its own. None depends on a position, so an inserted item cannot take another's.
import { digest } from '../../files';
import { quotedIn, withoutSpaces, type Criterion, type Found } from './criterion';
import { leadingId, stepOf } from './words';

const LONGEST_NAME = 60;
const LONGEST_STEM = 24;
const SMALL_WORDS = new Set(
  'given when then and but if while where shall must should the a an is are be has have of to in on at with for i it system user'.split(
    ' ',
  ),
);

export function withIds(found: Found[]): Criterion[] {
  const distinct = new Map<string, Found>();
  for (const one of found) {
    const key = JSON.stringify([one.id, one.group, one.text]);
    if (!distinct.has(key)) distinct.set(key, one);
  }
  const plain = [...distinct.values()].map((one): Criterion => {
    const { id, name, text, line, group, bold = [] } = one;
    const names = [...new Set(bold)].filter(
      (words) => !stepOf(`${words} `) && !leadingId(words) && !/[:：]$/.test(words),
    );
    return {
      id: id ?? (slug(name ?? '', LONGEST_NAME) || fromWords(text)),
      derived: id === undefined,
      text,
      line,
      group,
      quoted: [...new Set([...quotedIn(text), ...names])],
    };
  });
  // All who share an id lose it, so that a scenario which cites it is told so.
  const byGroup = tellApart(plain, ({ id, group }) => (group ? `${slug(group, LONGEST_STEM)}/${id}` : id));
  return tellApart(byGroup, ({ id, text, group }) => `${id}-${digest(`${group} ${text}`).slice(0, 6)}`);
}

function tellApart(criteria: Criterion[], rename: (criterion: Criterion) => string): Criterion[] {
  const uses = new Map<string, number>();
  for (const { id } of criteria) uses.set(id, (uses.get(id) ?? 0) + 1);
  return criteria.map((one) => (uses.get(one.id) === 1 ? one : { ...one, id: rename(one), derived: true }));
}

function fromWords(text: string): string {
  const telling = wordsOf(text).filter((word) => !SMALL_WORDS.has(word));
  return `${slug(telling.slice(0, 3).join(' '), LONGEST_STEM) || 'ac'}-${digest(withoutSpaces(text)).slice(0, 6)}`;
}

export function slug(text: string, longest: number): string {
  const whole = [...wordsOf(text).join('-')];
  if (whole.length <= longest) return whole.join('');
  return whole
    .slice(0, longest + 1)
    .join('')
    .replace(/-[^-]*$|.$/u, '');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}
