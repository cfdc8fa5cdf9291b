// Steps that check an element or the page.
import type { Check } from '../drivers/driver';
import { method, responseKeys } from '../format/http';
import type { Kit } from '../format/kit';
import { showMatch } from '../format/pattern';
import { describeTarget } from '../format/target';
import { step } from './definition';

function checkKeys(s: Kit) {
  const range = s
    .map({ min: s.count.optional(), max: s.count.optional() })
    .refine(({ min, max }) => Boolean(min) || max !== undefined, 'this range allows any count')
    .refine(({ min = 0, max = Infinity }) => !(min > max), '`min` is more than `max`');
  // An unquoted true or false may also ask whether the attribute is there.
  const presence = s.z
    .custom<symbol>((raw) => typeof raw === 'symbol' && /^(true|false)$/.test(raw.description!), {
      params: { expected: 'text' },
    })
    .transform((raw) => raw.description === 'true')
    .meta({ type: 'boolean' });
  const attributes = s.record(s.z.union([presence, s.match]));
  return s
    .map({
      count: s.z.union([s.count, range]).describe('How many elements match'),
      visible: s.boolean,
      text: s.z.union([s.match, s.z.array(s.match)]).describe('The whole text; a list gives every match in order'),
      contains: s.oneOrMore(s.filledMatch),
      not_contains: s.oneOrMore(s.filledMatch),
      matches: s.pattern.describe('A regular expression for the text'),
      value: s.z.union([s.match, s.z.array(s.text)]).describe("A field's value"),
      enabled: s.boolean,
      checked: s.boolean,
      focused: s.boolean,
      attribute: attributes.refine((all) => Object.keys(all).length > 0, 'name an attribute'),
      aria: s.filledText.describe('An ARIA snapshot'),
      screenshot: s.filledText
        .refine((name) => !/^(true|false)$/.test(name), 'give the picture a name')
        .describe("The baseline picture's name"),
    })
    .partial().shape;
}

/** In the order that they are checked: first that the element is there, last how it looks. */
const CHECKS = [
  'count',
  'visible',
  'text',
  'contains',
  'matches',
  'value',
  'enabled',
  'checked',
  'focused',
  'attribute',
  'not_contains',
  'aria',
  'screenshot',
] as const;

export function checksOf(args: Record<string, unknown>): Check[] {
  const checks = CHECKS.filter((type) => args[type] !== undefined).map((type) => ({ type, is: args[type] }) as Check);
  return checks.length > 0 ? checks : [{ type: 'visible', is: true }];
}

export const expectSteps = [
  step({
    verb: 'expect',
    kind: 'expect',
    summary: 'Check an element; alone, that it is visible',
    keys: (s) => ({ expect: s.target, ...checkKeys(s) }),
    target: (args) => args.expect,
    mistake: ({ visible, text, contains, matches }) =>
      visible === false && (text || contains || matches)
        ? 'what is not visible shows no text; to say which element is gone, use `has_text` in the target'
        : undefined,
    title: (args) => {
      const given = CHECKS.filter((type) => args[type] !== undefined);
      return [describeTarget(args.expect), ...given.map((type) => `${type} ${showValue(args[type])}`)].join(' ');
    },
    run: (args, { driver }) => driver.expect(args.expect, checksOf(args)),
  }),
  step({
    verb: 'expect_url',
    kind: 'expect',
    summary: 'Check the URL; a bare path ignores query and hash',
    keys: (s) => ({ expect_url: s.filledMatch }),
    title: ({ expect_url }) => showMatch(expect_url),
    run: ({ expect_url }, { driver }) => driver.expectUrl(expect_url),
  }),
  step({
    verb: 'expect_title',
    kind: 'expect',
    summary: "Check the page's whole title",
    keys: (s) => ({ expect_title: s.match }),
    title: ({ expect_title }) => showMatch(expect_title),
    run: ({ expect_title }, { driver }) => driver.expectTitle(expect_title),
  }),
  step({
    verb: 'expect_response',
    kind: 'expect',
    summary: 'Check a response that the page got since the last action began',
    keys: (s) => ({
      expect_response: s
        .map({
          method: method(s).optional(),
          path: s.filledMatch.optional(),
          url: s.filledMatch.optional(),
          ...responseKeys(s),
        })
        .refine(({ path, url }) => (path === undefined) !== (url === undefined), 'give one of `path` and `url`'),
    }),
    title: ({ expect_response: { method, path, url } }) => `${method ?? ''} ${showMatch((path ?? url)!)}`.trim(),
    run: ({ expect_response: { method, path, url, ...expected } }, { driver }) =>
      driver.expectResponse({ method, path, url }, expected),
  }),
];

function showValue(value: unknown): string {
  return JSON.stringify(Array.isArray(value) && value.length === 1 ? value[0] : value, (_, part: unknown) =>
    typeof part === 'object' && part && '${}' in part && 'name' in part ? `\${${String(part.name)}}` : part,
  );
}
