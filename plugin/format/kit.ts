// The zod pieces that every schema of the format is made of. Steps receive them as an argument, so that a worker,
// which only runs steps, never loads zod.
import { z } from 'zod';
import { DURATION, parseDuration } from './duration';
import { fillAll, NAME, wholeHole, type TypedHole } from './holes';
import { toRegExp, type Match } from './pattern';
import { asTyped, isMap, isScalar, literalValue, type Raw } from './raw';
import { suggest } from './suggest';
import { FINDERS, ROLES, type Target } from './target';

export type Kit = typeof kit;
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Carried by our own issues, in `params`. */
export interface IssueDetails {
  /** Set where the value has the wrong form altogether. */
  expected?: string;
  fix?: string;
}

type Refuse = (message: string, fix?: string) => never;

const ANY_SCALAR = { type: ['string', 'number', 'boolean'] };
const HOLE_SCHEMA = { type: 'string', pattern: '^\\$\\{.+\\}$' };

/** A scalar read from its characters. `jsonSchema` is what an editor checks in its place. */
function scalar<T>(expected: string, jsonSchema: object, read: (typed: string, refuse: Refuse) => T): z.ZodType<T> {
  return z
    .custom<string | symbol>(isScalar, { params: { expected } })
    .transform((raw, context) =>
      read(asTyped(raw), (message, fix) => {
        context.issues.push({ code: 'custom', input: raw, message, params: { fix } });
        return z.NEVER;
      }),
    )
    .meta({ ...jsonSchema });
}

/** A scalar that is not text, where a hole may stand until the step runs. */
function typed<T>(as: TypedHole['${}'], expected: string, jsonSchema: object, read: (text: string) => T | undefined) {
  return scalar(expected, { anyOf: [jsonSchema, HOLE_SCHEMA] }, (text, refuse) => {
    const name = wholeHole(text);
    if (name !== undefined) return { '${}': as, name } as T;
    return read(text) ?? refuse(`expected ${expected}, not \`${text}\``);
  });
}

function whole(expected: string, minimum?: number, maximum?: number) {
  return typed('number', expected, { type: 'integer', minimum, maximum }, (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : NaN;
    return Number.isSafeInteger(value) && value >= (minimum ?? -Infinity) && value <= (maximum ?? Infinity)
      ? value
      : undefined;
  });
}

function oneOf<const T extends string>(values: readonly T[]): z.ZodType<T> {
  return scalar(
    `one of ${values.slice(0, 8).join(', ')}`,
    { anyOf: [{ enum: values }, HOLE_SCHEMA] },
    (text, refuse) =>
      values.includes(text as T) ? (text as T) : refuse(`\`${text}\` is not allowed here`, suggest(text, values)),
  );
}

/** A map with exactly these keys. The known keys ride on the issue, for "did you mean". */
function map<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined),
  });
}

function oneOrMore<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([item.transform((one) => [one]), z.array(item).min(1)]);
}

function toJson(raw: Raw, context: z.core.$RefinementCtx, path: PropertyKey[]): unknown {
  if (Array.isArray(raw)) return raw.map((item, index) => toJson(item, context, [...path, index]));
  if (isMap(raw)) {
    return Object.fromEntries(Object.entries(raw).map(([key, item]) => [key, toJson(item, context, [...path, key])]));
  }
  if (typeof raw === 'string') {
    const name = wholeHole(raw);
    return name === undefined ? raw : { '${}': 'json', name };
  }
  const value = raw === null ? null : literalValue(raw);
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    const params = { fix: 'Put it in quotes.' };
    context.issues.push({ code: 'custom', input: raw, path, message: 'this number would lose digits', params });
  }
  return value;
}

const text = scalar('text', ANY_SCALAR, (value) => value);
const filledText = scalar('text', ANY_SCALAR, (value, refuse) => (value.trim() ? value : refuse('the text is empty')));
const boolean = typed('boolean', 'true or false', { type: 'boolean' }, (value) =>
  /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : undefined,
);
const integer = whole('a whole number');
const span = typed(
  'duration',
  'a duration such as 500ms, 5s or 2m',
  { type: ['number', 'string'], pattern: DURATION.source },
  parseDuration,
);

const pattern = scalar('a regular expression', ANY_SCALAR, (source, refuse) => {
  try {
    toRegExp(fillAll(source, '', () => 'x'));
    return source || refuse('an empty pattern matches anything');
  } catch (error) {
    return refuse((error as Error).message);
  }
});
const matchOf = (literal: z.ZodType<string>): z.ZodType<Match> => z.union([literal, map({ matches: pattern })]);
const filledMatch = matchOf(filledText);

const nested = z.lazy(() => target).optional();
const target: z.ZodType<Target> = z
  .union([
    filledText,
    map({
      role: oneOf(ROLES).optional(),
      name: matchOf(text).optional(),
      label: filledMatch.optional(),
      placeholder: filledMatch.optional(),
      text: filledMatch.optional(),
      test_id: filledMatch.optional(),
      alt: filledMatch.optional(),
      title: filledMatch.optional(),
      css: filledText.optional(),
      exact: boolean.optional(),
      nth: integer.optional(),
      has_text: filledMatch.optional(),
      has: nested,
      within: nested,
      frame: nested,
      column: filledMatch.optional(),
      android: nested,
      ios: nested,
      image: filledText.optional().describe('On a phone: a PNG to look for where the screen lists no such element'),
    }).check(({ value, issues }) => {
      if (issues.length > 0) return;
      const refuse = (message: string, fix: string) =>
        void issues.push({ code: 'custom', input: value, message, params: { fix } });
      const finders = FINDERS.filter((key) => value[key] !== undefined);
      if (value.name !== undefined && value.role === undefined) {
        refuse('`name` goes with `role`', 'Add a `role`, or use `label` or `text`.');
      } else if (finders.length > 1) {
        const fix = 'Keep one, and narrow it with `name`, `has_text`, `has` or `within`.';
        refuse(`a target has only one of ${finders.map((key) => `\`${key}\``).join(' and ')}`, fix);
      } else if (finders.length === 0 && (value.column ?? value.android ?? value.ios ?? value.image) === undefined) {
        refuse('the target does not say what to find', `Add one of: ${FINDERS.join(', ')}.`);
      }
    }),
  ])
  .meta({ id: 'target', description: "A control's name, or a map that says how to find the element" });

export const kit = {
  z,
  scalar,
  map,
  oneOf,
  oneOrMore,
  text,
  filledText,
  boolean,
  integer,
  pattern,
  target,
  match: matchOf(text),
  filledMatch,
  count: whole('a whole number, 0 or more', 0),
  status: whole('an HTTP status', 100, 599),
  number: typed('number', 'a number', { type: 'number' }, (value) =>
    /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined,
  ),
  /** A time to wait. Node's timers fire at once past 24 days. */
  duration: span.refine((time) => !(time > 24 * 86_400_000), 'a wait is at most 24d'),
  span,
  name: scalar('a name', { type: 'string' }, (value, refuse) =>
    NAME.test(value) ? value : refuse(`\`${value}\` cannot be a name`, 'Use letters, digits, `_` and `-`.'),
  ),
  envName: scalar('the name of an environment variable', { type: 'string' }, (value, refuse) =>
    /^[a-z_]\w*$/i.test(value) ? value : refuse('expected the name of an environment variable, such as E2E_PASSWORD'),
  ),
  /** The value of a verb that takes none. */
  nothing: z.union([z.null(), boolean.refine(Boolean, 'this step takes no value')]),
  json: z
    .custom<Raw>((raw) => raw !== undefined)
    .transform((raw, context) => toJson(raw, context, []) as Json)
    .meta({}) as z.ZodType<Json>,
  record: <T>(value: z.ZodType<T>) => z.record(z.string(), value),
  /** Checked one by one when they are compiled. */
  steps: z.array(z.custom<Raw>(() => true).meta({ $ref: '#/definitions/step' })).min(1, 'the list of steps is empty'),
  /** Left as typed, for examples and flow parameters. */
  raw: z.custom<Raw>(() => true).meta({}),
};
