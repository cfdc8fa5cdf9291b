// From the target that a run found to the one that goes into the file, or why none may. Pure.
import { holesIn } from '../../plugin/format/holes';
import { escapePattern } from '../../plugin/format/pattern';
import type { Target } from '../../plugin/format/target';
import { literalOf, wordsIn } from '../../plugin/match/wanted';
import { compareNames } from '../../plugin/match/wording';
import { plain } from '../../plugin/match/words';

const HOLE = /(?<!\$)\$\{[^{}]*\}/g;
const FIELD_VERBS = ['fill', 'type', 'clear', 'select', 'press'];
const OF_PHONES = ['android', 'ios', 'image'] as const;

/** `title` is the step's as it ran, with the values of its examples and parameters. */
export function newTarget(
  old: Target,
  found: Target,
  verb: string,
  title: string,
): { target: Target } | { refusal: string } {
  if (textsOf(found).some(([, text]) => text.includes('[secret]'))) return { refusal: 'the new target holds a secret' };
  const target = withHoles(old, withPhoneTargets(old, found), title);
  const kept = textsOf(target).flatMap(([, text]) => holesIn(text));
  const lost = textsOf(old).flatMap(([, text]) => holesIn(text).filter((name) => !kept.includes(name)));
  if (lost.length > 0) return { refusal: `what has changed comes from \${${lost[0]}}: change it where it is given` };

  for (const part of [undefined, 'android', 'ios'] as const) {
    const [was, now] = [old, target].map((one) => nameIn(partOf(one, part)));
    if (was && now && compareNames(was, now, FIELD_VERBS.includes(verb)).relation === 'contrary') {
      return { refusal: `${JSON.stringify(now)} does not mean what ${JSON.stringify(was)} meant` };
    }
  }
  return { target };
}

/** A name that the old target spells out, the new one does not, and a criterion quotes. */
export function droppedQuote(old: Target, target: Target, quoted: string[]): string | undefined {
  const names = (one: Target) =>
    textsOf(one).flatMap(([at, text]) => (/(role|css|test_id)$/.test(at) ? [] : plain(text)));
  const dropped = names(old).filter((name) => !names(target).includes(name));
  return quoted.find((name) => dropped.includes(plain(name)));
}

/** Whether a step with this title may have had this target. */
export function fitsTitle(old: Target, title: string): boolean {
  const words = textsOf(old).filter(
    ([at, text]) => !/role$|exact$|nth$|matches$|android|ios|image/.test(at) && !text.includes('${'),
  );
  const shown = (text: string) => JSON.stringify(text.normalize('NFC')).replace(/\s+/g, ' ');
  return title.endsWith('…') || words.every(([, text]) => title.includes(shown(text)));
}

/** A browser's run knows nothing of them. */
function withPhoneTargets(old: Target, found: Target): Target {
  if (typeof old === 'string' || typeof found === 'string') return found;
  return {
    ...found,
    ...Object.fromEntries(OF_PHONES.flatMap((key) => (old[key] && !found[key] ? [[key, old[key]]] : []))),
  };
}

/** A run sees "Remove Teapot" where the file says "Remove ${item}", and the file must go on saying so. */
function withHoles(old: Target, found: Target, title: string): Target {
  const templates = textsOf(old).filter(([, text]) => text.search(HOLE) >= 0);
  const values = templates.flatMap(([, template]) => valuesIn(template, title));
  const rewrite = (value: unknown, at: string): unknown => {
    if (typeof value === 'object') {
      return Object.fromEntries(Object.entries(value!).map(([key, item]) => [key, rewrite(item, `${at}.${key}`)]));
    }
    if (typeof value !== 'string') return value;
    // What picks the row or the frame is data, which a run hands back as it got it.
    const same = templates.find(([place]) => place === at && /has_text|within|frame|android|ios/.test(at));
    if (same && new RegExp(`^${patternOf(same[1], '.*')}$`, 's').test(value)) return same[1];
    const literal = value.replaceAll('${', () => '$${');
    return at.endsWith('role')
      ? literal
      : values.reduce((text, [hole, filled]) => putBack(text, hole, filled), literal);
  };
  return rewrite(found, '') as Target;
}

/** What the holes of a template were filled with, as far as the title shows it. */
function valuesIn(template: string, title: string): [hole: string, filled: string][] {
  const holes = template.match(HOLE)!;
  const filled = new RegExp(`"${patternOf(template, '([^"]+?)')}"`).exec(title)?.slice(1) ?? [];
  return filled.flatMap((text, index) => (text.includes('${') ? [] : [[holes[index]!, text] as [string, string]]));
}

function putBack(text: string, hole: string, filled: string): string {
  return text.replace(new RegExp(`(?<![\\p{L}\\p{N}{])${escapePattern(filled)}(?![\\p{L}\\p{N}}])`, 'u'), () => hole);
}

function patternOf(template: string, forHole: string): string {
  return template.split(HOLE).map(escapePattern).join(forHole);
}

function partOf(target: Target, part?: 'android' | 'ios'): Target | undefined {
  return part === undefined ? target : typeof target === 'string' ? undefined : target[part];
}

function nameIn(target: Target | undefined): string | undefined {
  const words = target === undefined ? undefined : wordsIn(target);
  return words === undefined ? undefined : literalOf(words)?.replace(HOLE, '').trim();
}

/** Each text in a target, with the keys that lead to it. */
function textsOf(value: unknown, at = ''): [at: string, text: string][] {
  if (typeof value === 'string') return [[at, value]];
  return Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, item]) =>
    textsOf(item, `${at}.${key}`),
  );
}
