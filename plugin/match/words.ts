// Splits a name or an identifier into the words that carry its meaning.
import { escapePattern } from '../format/pattern';
import { withoutIcons } from './survey';
import { MARKUP_WORDS, VOCABULARY, type Sense } from './vocabulary';

const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const LETTER = '[\\p{sc=Latin}\\p{N}]';
const MAX_REMEMBERED = 20_000;

const senses = new Map<string, Sense>();
const meanings = new Map<string, string>();
for (const [sense, lines] of Object.entries(VOCABULARY)) {
  for (const line of lines.trim().split('\n')) {
    const phrases = line.trim().split(', ');
    senses.set(phrases[0]!, sense as Sense);
    for (const phrase of phrases) meanings.set(phrase, phrases[0]!);
  }
}
const longestFirst = [...meanings.keys()].sort((a, b) => b.length - a.length);
const anyOf = (unspaced: boolean) =>
  longestFirst
    .filter((phrase) => UNSPACED.test(phrase) === unspaced)
    .map(escapePattern)
    .join('|');
const KNOWN_PHRASE = new RegExp(`((?<!${LETTER})(?:${anyOf(false)})(?!${LETTER})|${anyOf(true)})`, 'u');
const WORD = /(?<![\p{L}\p{N}])-?\p{N}+(?:[.,]\p{N}+)*|\p{N}+(?:[.,]\p{N}+)*|\p{sc=Han}|[\p{L}\p{M}]+|\p{Sc}/gu;
const remembered = new Map<string, string[]>();

/** Synonyms come out as one word, and fillers not at all: "Log in now" gives `signin`. */
export function wordsOf(text: string): string[] {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  if (!remembered.has(text)) remembered.set(text, split(plain(text)));
  return remembered.get(text)!;
}

/** The words of an id, a class or a field's name: `payNowBtn` gives `pay`. */
export function identifierWords(identifier: string): string[] {
  const parts = partsOf(identifier).filter((part) => !MARKUP_WORDS.includes(part));
  return wordsOf(parts.join(' '));
}

export function partsOf(identifier: string): string[] {
  const spaced = identifier.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return spaced.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Without case, icons and differences of encoding. */
export function plain(text: string): string {
  return withoutIcons(text).normalize('NFKC').toLowerCase().replaceAll('’', "'");
}

export function senseOf(word: string): Sense | undefined {
  return senses.get(word);
}

export function goesAhead(word: string): boolean {
  return senseOf(word) === 'assent' || senseOf(word) === 'deed';
}

export function isNumber(word: string): boolean {
  return /^-?\p{N}|^\p{Sc}/u.test(word);
}

/** The share of all their words that both have. */
export function overlap(some: string[], others: string[]): number {
  const all = new Set([...some, ...others]);
  return all.size === 0 ? 0 : new Set(some.filter((word) => others.includes(word))).size / all.size;
}

function split(text: string): string[] {
  const words = text
    .replace(/\bv(?=\d)/g, '')
    .replace(/(?<=\p{L} )no\.(?!\S)/gu, 'number')
    .split(KNOWN_PHRASE)
    .flatMap((part, index) => (index % 2 === 1 ? part : (part.match(WORD) ?? []).map(baseForm)))
    .map((word) => meanings.get(word) ?? word);
  return [...new Set(words.filter((word) => senseOf(word) !== 'filler'))];
}

function baseForm(word: string): string {
  if (isNumber(word)) return word.replace(/\.0{1,2}$/, '');
  return word.length > 3 ? word.replace(/(?<![sui])s$/, '') : word;
}
