// Whether a constant in the product is one of the tests' inputs, or one of their expected values. Pure.
import { distance } from 'fastest-levenshtein';
import { HOLE, type Constant } from '../code/constants';
import type { Input, Tested } from './tested';

/** A figure is a number with little else around it: "Total 37.50", not "Use at least 8 characters". */
export type Answer = 'figure' | 'message';

const NUMBER = /(?<![\p{L}\d.,-])-?\d+(?:,\d{3})*(?:\.\d+)?(?![\d%]|[.,:/-]\d)/gu;
const MOST_WORDS_IN_A_FIGURE = 2;

export const tidy = (value: Constant) =>
  String(value)
    .replace(/<[^<>]{0,200}>|%[\d.]*[sdvfq]|\{\}/g, ' ')
    .replaceAll(HOLE, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
export const wordsIn = (value: Constant): string[] =>
  String(value)
    .toLowerCase()
    .match(/[\p{L}\d]+(?:\.\d+)?/gu) ?? [];
export const numbersIn = (value: Constant) =>
  typeof value === 'number' ? [value] : (value.match(NUMBER) ?? []).map((one) => Number(one.replaceAll(',', '')));
export const asNumber = (value: Constant) => (String(value).trim() === '' ? NaN : Number(value));

/** As whole words. */
export function holds(text: Constant, part: Constant): boolean {
  const words = wordsIn(part);
  return words.length > 0 && ` ${wordsIn(text).join(' ')} `.includes(` ${words.join(' ')} `);
}

export function isTypoOf(one: string, other: string): boolean {
  return distance(one, other) <= Math.min(2, Math.floor(Math.max(one.length, other.length) / 2));
}

/** The input that this value is, is a telling part of, or is put together from. */
export function inputLike(value: Constant, isPartial: boolean, { inputs }: Tested): Input | undefined {
  const words = wordsIn(value);
  if (words.length === 0) return undefined;
  const isSame = (input: Input) =>
    input.value.trim().toLowerCase() === String(value).trim().toLowerCase() ||
    asNumber(input.value) === asNumber(value);
  const same = inputs.filter(isSame);
  if (same.length > 0) return same.find(({ how }) => how === 'picked' || how === 'address') ?? same[0];
  const own = inputs.filter(({ how }) => how === 'typed' || how === 'argument');
  const isLine = (input: Input) => input.value.split('\n').some((line) => line.trim() === String(value).trim());
  const isTelling = words.length > 1 || (isPartial && words[0]!.length >= 3);
  const whole = own.find((input) => isLine(input) || (isTelling && holds(input.value, value)));
  if (whole) return whole;
  const given = new Set(inputs.flatMap((input) => wordsIn(input.value)));
  const joined =
    words.length > 1 && words.every((word) => given.has(word)) && own.find((input) => holds(value, input.value));
  return (
    joined ||
    inputs.find(
      (input) =>
        input.how === 'picked' && typeof value === 'string' && /^\p{Lu}/u.test(value) && holds(input.value, value),
    )
  );
}

export function answerLike(value: Constant, { expected, mismatches }: Tested): Answer | undefined {
  const text = tidy(value);
  const wanted = [...expected, ...mismatches.map((one) => one.expected)];
  if (figureIn(value, wanted.flatMap(figuresOf)) !== undefined) return 'figure';
  if (typeof value === 'number' || !/[\p{L}\d]/u.test(text)) return undefined;
  const isLike = (one: string) =>
    one === text ||
    (one.length >= 4 && holds(text, one)) ||
    (holds(one, text) && text.length * 2 >= one.length && text.length >= 4);
  return wanted.map(tidy).some(isLike) ? 'message' : undefined;
}

/** The numbers that the product fails to show. Where no failure says, all that are expected. */
export function missingFigures({ expected, mismatches }: Tested): number[] {
  const missing = mismatches.flatMap((one) =>
    figuresOf(one.expected).filter((figure) => !figuresOf(one.received).includes(figure)),
  );
  const all = expected.flatMap(figuresOf);
  const isKnown = mismatches.some((one) => numbersIn(one.expected).length > 0);
  return isKnown ? missing.filter((figure) => all.includes(figure)) : all;
}

/** The one of these figures that the value shows, and hardly more. 0 and 1 are in every program. */
export function figureIn(value: Constant, figures: number[]): number | undefined {
  const text = typeof value === 'number' ? value : tidy(value).replace(/"\w+"\s*:/g, ' ');
  const isTerse = wordsIn(text).filter((word) => !/^\d/.test(word)).length <= MOST_WORDS_IN_A_FIGURE;
  return numbersIn(text).find(
    (number) => isTerse && Math.abs(number) > 1 && figures.some((figure) => Math.abs(figure - number) < 1e-6),
  );
}

/** A price also in cents. */
function figuresOf(text: string): number[] {
  const cents = (text.match(/\d+\.\d\d(?![.\d])/g) ?? []).map((price) => Number(price.replace('.', '')));
  return [...numbersIn(text), ...cents];
}
