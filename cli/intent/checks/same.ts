// Comparing a draft with its bound form.
import { isDeepStrictEqual } from 'node:util';
import { asTyped, isScalar, literalValue, type Raw } from '../../../plugin/format/raw';

/** What the draft rests on, and so what binding may neither take away nor bring in itself. */
export interface Fixed {
  /** The text of its criteria and answers, and the names that the criteria quote. */
  stated: string;
  quoted: string[];
  /** The texts that it expects. */
  expected: string[];
}

type Compared = Raw | undefined | { [key: string]: Compared };

export function differs(before: Compared, after: Compared): boolean {
  return !isDeepStrictEqual(plain(before), plain(after));
}

export function show(raw: Raw): string {
  return JSON.stringify(plain(raw, !isScalar(raw)));
}

/** The items of `wanted` that `present` lacks, counting each as often as it occurs. */
export function missingFrom(present: string[], wanted: string[]): string[] {
  const left = [...present];
  return wanted.filter((item) => !left.includes(item) || !left.splice(left.indexOf(item), 1));
}

/** Only in JSON does `7` differ from `"7"`. */
function plain(raw: Compared, inJson = false): unknown {
  if (isScalar(raw)) return inJson && typeof raw === 'symbol' ? literalValue(raw) : asTyped(raw);
  if (Array.isArray(raw)) return raw.map((item) => plain(item, inJson));
  if (!raw) return raw;
  return Object.fromEntries(
    Object.entries(raw).map(([key, item]) => [key, plain(item, inJson || key.endsWith('json'))]),
  );
}
