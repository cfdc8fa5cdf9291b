// Steps that prepare or read data.
import { method, requestKeys } from '../format/http';
import { showMatch } from '../format/pattern';
import { describeTarget } from '../format/target';
import { step } from './definition';
import { captureFrom, checkAnswer } from './http-answer';

export const dataSteps = [
  step({
    verb: 'request',
    kind: 'data',
    summary: "Send an HTTP request with the page's cookies. A 4xx or 5xx fails, unless expected",
    keys: (s) => ({
      request: s.map({ ...requestKeys(s), url: s.filledText.optional().describe('For another origin') }),
    }),
    mistake: ({ request: { path, url, body, json } }) => {
      if ((path === undefined) === (url === undefined)) return 'a request needs one of `path` and `url`';
      return body !== undefined && json !== undefined ? 'a request has `body` or `json`, not both' : undefined;
    },
    title: ({ request }) => `${request.method ?? 'GET'} ${request.path ?? request.url}`,
    captures: ({ request }) => Object.keys(request.capture ?? {}),
    run: async ({ request }, { driver, capture }) => {
      const answer = await driver.request(request);
      checkAnswer(answer, request.expect ?? {});
      for (const [name, path] of Object.entries(request.capture ?? {})) capture(name, captureFrom(answer, path));
    },
  }),
  step({
    verb: 'capture',
    kind: 'data',
    summary: "Keep an element's text, or a field's value, under a name",
    keys: (s) => ({ capture: s.target, as: s.name, attribute: s.filledText.optional().describe('Read this instead') }),
    target: (args) => args.capture,
    title: (args) => `${describeTarget(args.capture)} as ${args.as}`,
    captures: (args) => [args.as],
    run: async (args, { driver, capture }) => capture(args.as, await driver.read(args.capture, args.attribute)),
  }),
  step({
    verb: 'mock',
    kind: 'data',
    summary: "Answer the page's requests to a URL from here on",
    keys: (s) => ({
      mock: s
        .map({
          url: s.filledMatch.describe('A Playwright URL glob, such as **/api/rates'),
          method: method(s).optional(),
          status: s.status.optional(),
          headers: s.record(s.text).optional(),
          json: s.json.optional(),
          body: s.text.optional(),
          abort: s.boolean.optional().describe('Fail the request as a broken network would'),
        })
        .refine(({ body, json }) => body === undefined || json === undefined, 'a mock has `body` or `json`, not both'),
    }),
    title: ({ mock }) => showMatch(mock.url),
    run: ({ mock }, { driver }) => driver.mock(mock),
  }),
  step({
    verb: 'clock',
    kind: 'data',
    summary: "Set the page's time, or move it forward",
    keys: (s) => ({
      clock: s.z.union([
        s.scalar('a time', { type: 'string' }, (text, refuse) =>
          text.includes('${') || isTime(text)
            ? text
            : refuse(`\`${text}\` is not a time`, 'Write it as 2027-01-02T09:00:00Z, or as {advance: 5m}.'),
        ),
        s.map({ advance: s.span }),
      ]),
    }),
    title: ({ clock }) => (typeof clock === 'string' ? clock : 'forward'),
    // Timers that a page set before the clock was ours could not be moved.
    prepare: (_, driver) => driver.installClock(),
    run: ({ clock }, { driver }) =>
      typeof clock === 'string' ? driver.setClock(clock) : driver.advanceClock(clock.advance),
  }),
];

// `Date` would read February 31 as March 3.
function isTime(text: string): boolean {
  const day = /^\d{4}-\d\d-\d\d/.exec(text)?.[0];
  return day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toJSON()?.startsWith(day);
}
