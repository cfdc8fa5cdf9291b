// How a new name relates to an old one.
import { OPPOSITES, type Sense } from './vocabulary';
import { goesAhead, isNumber, partsOf, plain, senseOf, wordsOf } from './words';

export type Relation =
  /** But for case, icons and punctuation. */
  | 'same'
  /** But for synonyms and fillers: "Sign in" and "Log in now". */
  | 'synonym'
  | 'longer'
  | 'shorter'
  /** One of them only says "go ahead": "Submit" and "Save". */
  | 'compatible'
  /** Some words stay and others are replaced: "Remove Teapot" and "Remove Mug". */
  | 'swapped'
  | 'unrelated'
  /** Another meaning, thing or number. */
  | 'contrary';

export interface Wording {
  relation: Relation;
  lost: string[];
  gained: string[];
}

const SCRIPTS = 'Hangul Hiragana Katakana Han Cyrillic Arabic Hebrew Greek Thai Latin'
  .split(' ')
  .map((script) => new RegExp(`\\p{sc=${script}}`, 'u'));

/** A field's name says what goes into it, so its verbs are read differently: "New password", "Confirm email". */
export function compareNames(old: string, now: string, isField = false): Wording {
  const bare = (name: string) => plain(name).replace(/^[\s"'«‹←]+|[\s"'.…:*!?»›→]+$/gu, '');
  if (bare(old) === bare(now)) return { relation: 'same', lost: [], gained: [] };
  const wording = compareWords(wordsOf(old), wordsOf(now), isField);
  const isBroken = isPlaceholder(now) && !isPlaceholder(old);
  return isBroken || isReversed(old, now) ? { ...wording, relation: 'contrary' } : wording;
}

export function compareWords(old: string[], now: string[], isField = false): Wording {
  const lost = old.filter((word) => !now.includes(word));
  const gained = now.filter((word) => !old.includes(word));
  const kept = old.filter((word) => now.includes(word));
  return { relation: relationOf(lost, gained, kept, isField), lost, gained };
}

export function meansTheSame(relation: Relation | undefined): boolean {
  return relation === 'same' || relation === 'synonym';
}

export function isAlike(relation: Relation | undefined): boolean {
  return meansTheSame(relation) || relation === 'longer' || relation === 'shorter';
}

export function scriptOf(text: string): string | undefined {
  return SCRIPTS.find((script) => script.test(text))?.source;
}

function relationOf(lost: string[], gained: string[], kept: string[], isField: boolean): Relation {
  // Alone they differ, but "Clear completed" and "Remove completed" do not.
  if (kept.length > 0 && [...lost, ...gained].sort().join() === 'clear,delete' && lost.length === 1) return 'synonym';
  if (isContrary(lost, gained, kept, isField)) return 'contrary';
  if (!isField && lost.some(goesAhead) && gained.some(goesAhead)) {
    return lost.every(goesAhead) || (kept.length === 0 && gained.every(goesAhead)) ? 'compatible' : 'swapped';
  }
  if (kept.every(isNumber)) return 'unrelated';
  if (lost.length === 0) return gained.length === 0 ? 'synonym' : 'longer';
  return gained.length === 0 ? 'shorter' : 'swapped';
}

function isContrary(lost: string[], gained: string[], kept: string[], isField: boolean): boolean {
  const changed = [...lost, ...gained].filter((word) => !(isField && word === 'with'));
  if (has(changed, 'qualifier') || has(changed, 'turn')) return true;
  if (lost.some(isNumber) || (isField && gained.some(isNumber))) return true;
  if (has(lost, 'thing') && has(gained, 'thing')) return true;
  if (lost.some((old) => gained.some((word) => isInflected(old, word) || isInflected(word, old)))) return true;
  // "결제됨" and "已保存" say that it has happened.
  if (kept.length > 0 && changed.some((word) => /^(됨|중|되었습니다|已|中)$/.test(word))) return true;
  if (isField) {
    const isSecondField =
      kept.some((word) => /^(password|email|phone|username|name|address|pin)$/.test(word)) &&
      changed.some((word) => /^(ok|add|새|新)$/.test(word));
    return isSecondField || (kept.length === 0 && changed.includes('search'));
  }
  if (has(lost, 'deed') && has(gained, 'deed')) return true;
  // "Add to cart" is not "Cart", and "Save" is not "Save and publish".
  const isReplaced = has(lost, 'deed') ? has(gained, 'assent') : has(lost, 'assent');
  return kept.length > 0 && has(changed, 'deed') && !isReplaced;
}

/** Looks at the words as written, since synonyms and fillers hide "Send" in "Resend" and "in" in "Zoom in". */
function isReversed(old: string, now: string): boolean {
  const [had, has] = [partsOf(plain(old)), partsOf(plain(now))];
  const [lost, gained] = [had.filter((word) => !has.includes(word)), has.filter((word) => !had.includes(word))];
  const isTurned = (one: string, other: string) =>
    isInflected(one, other) || OPPOSITES.some(([a, b]) => a === one && b === other);
  return lost.some((one) => gained.some((other) => isTurned(one, other) || isTurned(other, one)));
}

/** "Follow" beside "Unfollow" or "Following", "Save" beside "Saved". */
function isInflected(base: string, word: string): boolean {
  const stem = base.replace(/e$/, '');
  const forms = ['un', 'dis', 'de', 'non', 'in', 're'].map((prefix) => prefix + base);
  for (const root of [stem, stem + stem.at(-1)]) forms.push(`${root}ing`, `${root}ed`);
  return forms.includes(word);
}

/** A template or a message key that was never filled in. */
function isPlaceholder(name: string): boolean {
  return /\{\{|\$\{|%[sd]\b|^[a-z]\w*(?:[._][a-z]\w*)+$|^[A-Z]+(?:[._][A-Z]+)+$/.test(name);
}

function has(words: string[], sense: Sense): boolean {
  return words.some((word) => senseOf(word) === sense);
}
