// What a walk types: values that are plainly fake, and values at the edges. Pure.
import type { ElementLook } from '../../plugin/match/survey';
import { identifierWords, partsOf, wordsOf } from '../../plugin/match/words';

export interface Field {
  look: ElementLook;
  min?: string;
  max?: string;
}

const LONG = `Test ${'x'.repeat(300)}`;
const ODD = `Test <b>'"&%\\/ 한😀`;

/** For each kind of field an ordinary value, and then its edges. The domain and the numbers are reserved for examples. */
const VALUES = {
  text: ['Test value', LONG, ODD, ' ', '0', '-1'],
  email: ['test@example.test', `${'x'.repeat(240)}@example.test`, "o'test+1@example.test", 'Test value'],
  password: ['Test-passw0rd!', LONG, ODD],
  tel: ['2025550100', '0', ODD],
  url: ['https://example.test/', `https://example.test/${'x'.repeat(300)}%`],
  number: ['2', '0', '-1', '9999999999', '0.5'],
  numeric_text: ['2', '0', '-1', '9999999999', '0.5', 'Test value'],
  date: ['2030-01-15', '1900-01-01', '2028-02-29', '9999-12-31'],
  time: ['12:30', '00:00', '23:59'],
  'datetime-local': ['2030-01-15T12:30', '1900-01-01T00:00'],
  month: ['2030-01', '1900-12'],
  week: ['2030-W03', '2026-W53'],
  color: ['#336699', '#000000'],
};

const NUMERIC = /^(quantity|count|total|amount|price|age|number|year|size|limit|percent|rate|zip|금액|나이|金|龄)$/;
const TYPED = new RegExp(String.raw`Test (?:value|x+|<b>.*)|[\w'+]*@example\.test|https://example\.test/[x%]*`, 'gi');

/** The first is an ordinary value. */
export function valuesFor({ look, min, max }: Field): [string, ...string[]] {
  const kind = look.type === 'range' ? 'number' : kindOf(look);
  const [ordinary, ...edges] = VALUES[kind] as [string, ...string[]];
  const limits = [min, max].filter((limit): limit is string => !!limit);
  if (look.type === 'range') return [min || '0', max || '100'];
  const isBefore = (a: string, b: string) => (kind === 'number' ? Number(a) < Number(b) : a < b);
  const fits = (value: string) => !(min && isBefore(value, min)) && !(max && isBefore(max, value));
  return [fits(ordinary) ? ordinary : limits[0]!, ...new Set([...limits, ...edges])];
}

/** Where an app shows back what was typed, that must not make it another screen or another error. */
export function withoutTyped(text: string): string {
  return text.replace(TYPED, '*');
}

function kindOf({ type = '', name = '', field = '', id = '', role }: ElementLook): keyof typeof VALUES {
  if (type !== 'text' && Object.hasOwn(VALUES, type)) return type as keyof typeof VALUES;
  const words = [...wordsOf(name), ...partsOf(name), ...identifierWords(`${field} ${id}`)];
  const named = (['email', 'password', 'url', 'date'] as const).find((kind) => words.includes(kind));
  if (named) return named;
  if (words.includes('phone')) return 'tel';
  return role === 'spinbutton' || words.some((word) => NUMERIC.test(word)) ? 'numeric_text' : 'text';
}
