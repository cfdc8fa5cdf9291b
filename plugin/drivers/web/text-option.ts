// A scenario's text or pattern in the form that Playwright takes.
import { literalPattern, toRegExp, type Match } from '../../format/pattern';

/** Text stays a string, unless a page could hold it with decomposed accents. */
export function textOption(match: Match, { whole = false, ignoreCase = false } = {}): string | RegExp {
  if (typeof match !== 'string') return toRegExp(match.matches);
  if (match.normalize('NFD') === match.normalize('NFC')) return match;
  const literal = literalPattern(match);
  return new RegExp(whole ? `^\\s*${literal}\\s*$` : literal, ignoreCase ? 'iu' : 'u');
}
