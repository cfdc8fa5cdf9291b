// Whether a changed target or locator still means the same. Pure.
import { compareNames } from '../../../plugin/match/wording';
import { quote } from '../attempt';
import { isTypoOf } from './likeness';
import { scalarsIn, type Yaml } from './yaml';

/** Selectors that find the whole page, and so any text on it. */
export const EVERYTHING = /^(css=)?(\*|html|body|:root|main|document|generic|\/\/\*)$/;

const BY_WORDS = /^(name|label|placeholder|text|alt|title|has_text|has|within|column|matches)$/;

/** The words that a scenario's target looks for, as against its roles, ids and selectors. */
export function wordsOfTarget(target: Yaml | undefined): string[] {
  return scalarsIn(target).flatMap(({ value, keys }) =>
    keys.length === 0 || BY_WORDS.test(keys.at(-1)!) ? value : [],
  );
}

/** For an action: names may change, but not into one that says something else. */
export function changeOfMeaning(old: string[], now: string[], isField: boolean): string | undefined {
  const gained = now.filter((name) => !old.includes(name));
  for (const lost of old.filter((name) => !now.includes(name))) {
    const isContrary = (name: string) =>
      !isTypoOf(lost, name)
        ? compareNames(lost, name, isField).relation === 'contrary'
        : /\d/.test(lost) || /^(un|de)/i.test(name) !== /^(un|de)/i.test(lost);
    if (gained.length > 0 && gained.every(isContrary))
      return `${quote(gained[0])} does not mean what ${quote(lost)} meant`;
  }
  return undefined;
}

/** For an expectation, the words are expected values. */
export function lostWords(old: string[], now: string[]): string | undefined {
  const lost = old.find((words) => !now.includes(words));
  return lost === undefined ? undefined : `it no longer looks for ${quote(lost)}`;
}
