// Text and patterns as scenarios mean them.

/** Literal text, or a regular expression spelled `{matches: ...}`. */
export type Match = string | { matches: string };

/** Stands between two elements' texts where no space separates them. */
export const SEAM = '\u0001';

// Scripts that put no space between words, or attach particles to them.
const UNSPACED = '\\p{sc=Han}\\p{sc=Hangul}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const SPACED_LETTER = `(?![${UNSPACED}])\\p{L}`;
const MINUS_SIGN = '(?<![\\p{L}\\p{N}])[-−]';
const IS_SPACED_LETTER = new RegExp(SPACED_LETTER, 'u');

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

/** The source, for the `u` flag, of a pattern that finds whole words and numbers: "Total 1" is not in "Total 1.50". */
export function phrasePattern(phrase: string, space: string): string {
  const chars = [...phrase.normalize('NFC').trim().replace(/\s+/g, ' ')];
  const body = chars.map((char) => (char === ' ' ? space : eitherForm(char))).join(`${codePoints(SEAM)}*`);
  return `${boundaryBefore(chars[0] ?? '')}${body}${boundaryAfter(chars.at(-1) ?? '')}`;
}

/** The source, for the `u` flag, of a pattern for the text with composed or decomposed accents. */
export function literalPattern(text: string): string {
  return Array.from(text.normalize('NFC').trim().replace(/\s+/g, ' '), (char) =>
    char === ' ' ? '\\s+' : eitherForm(char),
  ).join('');
}

function boundaryBefore(char: string): string {
  if (/\p{N}/u.test(char)) return `(?<!${SPACED_LETTER}|\\p{N}\\x01*[.,]?\\x01*|${MINUS_SIGN})`;
  return IS_SPACED_LETTER.test(char) ? `(?<!${SPACED_LETTER}|\\p{N})` : '';
}

function boundaryAfter(char: string): string {
  if (/\p{N}/u.test(char)) return `(?!${SPACED_LETTER}|\\x01*[.,]?\\x01*\\p{N})`;
  return IS_SPACED_LETTER.test(char) ? `(?!${SPACED_LETTER}|\\p{N}|\\p{M})` : '';
}

function eitherForm(char: string): string {
  const decomposed = char.normalize('NFD');
  return decomposed === char ? codePoints(char) : `(?:${codePoints(char)}|${codePoints(decomposed)})`;
}

// Spelled out, since quotes and `>>` in a pattern would end the selector that carries it.
function codePoints(text: string): string {
  return text.replace(/[^a-z\d]/giu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
}
