// Text and patterns as scenarios mean them.

/** Literal text, or a regular expression spelled `{matches: ...}`. */
export type Match = string | { matches: string };

/** A letter or digit. Chinese, Japanese and Thai put no space between words, and Korean attaches particles to them. */
export const WORD_PART = '(?![\\p{scx=Han}\\p{scx=Hang}\\p{scx=Hira}\\p{scx=Kana}\\p{scx=Thai}])[\\p{L}\\p{N}\\p{M}]';

export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

export function toRegExp(pattern: string): RegExp {
  return new RegExp(pattern, /\\[pPu]\{/.test(pattern) ? 'u' : '');
}

export function isMatch(expected: Match, actual: string): boolean {
  const text = actual.normalize('NFC');
  return typeof expected === 'string' ? expected.normalize('NFC') === text : toRegExp(expected.matches).test(text);
}

export function includesText(actual: string, part: string): boolean {
  return actual.normalize('NFC').includes(part.normalize('NFC'));
}

export function showMatch(match: Match): string {
  return typeof match === 'string' ? JSON.stringify(match) : `/${match.matches}/`;
}

/** The source, for the `u` flag, of a pattern that finds whole words and numbers in plain text. */
export function phrasePattern(phrase: string, space: string): string {
  const words = phrase.trim();
  const isWordPart = (char = '') => new RegExp(WORD_PART, 'u').test(char);
  const before = isWordPart(words[0]) ? `(?<!${WORD_PART})(?!(?<=\\d[.,])\\d)` : '';
  const after = isWordPart(words.at(-1)) ? `(?!${WORD_PART}|(?<=\\d)[.,]\\d)` : '';
  return before + literalPattern(words).replaceAll('\\s+', space) + after;
}

/** The source, for the `u` flag, of a pattern for the text with composed or decomposed accents. */
export function literalPattern(text: string): string {
  return Array.from(text.normalize('NFC').trim().replace(/\s+/g, ' '), (char) =>
    char === ' ' ? '\\s+' : eitherForm(char),
  ).join('');
}

function eitherForm(char: string): string {
  const decomposed = char.normalize('NFD');
  return decomposed === char ? codePoints(char) : `(?:${codePoints(char)}|${codePoints(decomposed)})`;
}

// Spelled out, since quotes and `>>` in a pattern would end the selector that carries it.
function codePoints(text: string): string {
  return text.replace(/[^a-z\d]/giu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
}
