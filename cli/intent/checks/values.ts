// The texts and numbers that a part expects, each of which has to come from somewhere.
import { quotedIn } from '../../../plugin/format/criteria/criterion';
import { fillAll } from '../../../plugin/format/holes';
import { phrasePattern } from '../../../plugin/format/pattern';
import { asTyped, isScalar, type Raw } from '../../../plugin/format/raw';
import { checksPresence, expectedBy, targetOf, wordsOf, type Part } from './parts';

export interface Value {
  text: string;
  /** A count, an exit code or a status, which a criterion may spell out. */
  isNumber?: boolean;
  /** Playwright finds a name in either case. */
  anyCase?: boolean;
}

const SAYS_NO_VALUE = /^(ac|derived|confirm|visible|enabled|checked|focused|exists|exit_nonzero)$/;
/** "It is there", "it is not", and "it succeeds" are said in many words. */
const UNREMARKABLE: Record<string, RegExp> = {
  count: /^[01]$/,
  min: /^[01]$/,
  max: /^[01]$/,
  exit_code: /^(0|any)$/,
  status: /^200$/,
};
const PATTERN_SYNTAX = /\\[pPuk]\{[^}]*\}|\\[A-Za-z]|\[(\\.|[^\]\\])*\]|\{[\d,]*\}|\(\?(<\w+>|<?[:=!])/g;

export function valuesOf(part: Part): Value[] {
  const named = checksPresence(part) ? wordsOf(targetOf(part), ['has']) : [];
  return [
    ...valuesIn(named, '').map((value) => ({ ...value, anyCase: !isScalar(targetOf(part)) })),
    ...valuesIn(expectedBy(part) ?? null, ''),
  ];
}

/** Whether the text has the phrase as whole words and numbers. */
export function says(text: string, phrase: string, anyCase = false): boolean {
  return new RegExp(phrasePattern(phrase, String.raw`\s+`), anyCase ? 'iu' : 'u').test(text);
}

export function wordsAndNumbers(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+|\d+(?:[.,]\d+)*/gu) ?? [];
}

function valuesIn(raw: Raw, key: string, inJson = false): Value[] {
  if (raw === null || (!inJson && SAYS_NO_VALUE.test(key))) return [];
  if (Array.isArray(raw)) return raw.flatMap((item) => valuesIn(item, key, inJson));
  if (!isScalar(raw)) {
    const isData = inJson || key.endsWith('json');
    const names = isData || key === 'files' ? Object.keys(raw).map((text) => ({ text })) : [];
    return [...names, ...Object.entries(raw).flatMap(([name, item]) => valuesIn(item, name, isData))];
  }
  const typed = asTyped(raw);
  if (typeof raw === 'symbol' && !/\d/.test(typed)) return [];
  if (!inJson && Object.hasOwn(UNREMARKABLE, key))
    return UNREMARKABLE[key]!.test(typed) ? [] : [{ text: typed, isNumber: true }];
  // What `${name}` stands for was captured or given in the scenario itself.
  const written = fillAll(typed, '', () => '\n');
  return piecesOf(written, inJson ? '' : key)
    .filter((text) => /[\p{L}\p{N}\p{So}]/u.test(text))
    .map((text) => ({ text: text.trim() }));
}

function piecesOf(text: string, key: string): string[] {
  if (key.endsWith('matches')) return wordsAndNumbers(text.replace(PATTERN_SYNTAX, ' '));
  if (key === 'aria') return [...quotedIn(text), ...(text.match(/(?<=: ).+|(?<= \/).+(?=\/)/g) ?? [])];
  return text.split('\n');
}
