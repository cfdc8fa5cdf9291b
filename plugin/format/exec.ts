// The keys of an exec case and of a command case.
import type { z } from 'zod';
import { requestKeys } from './http';
import { kit } from './kit';

const { map, text, filledText, oneOrMore, record } = kit;

const argv = kit.z.array(text).min(1, 'name the program to run');
const env = kit.z.record(kit.z.string().regex(/^[^=]+$/), text).describe('Variables to add to the minimal environment');
const timeout = kit.duration.describe('How long a program, a start or a request may take');
const ac = filledText.describe('The criterion that this entry checks');

const textChecks = {
  contains: oneOrMore(kit.scalar('text', { type: ['string', 'number', 'boolean'] }, notEmpty)),
  lines: kit.z.array(text).describe('Exactly this many non-empty lines; line i contains entry i'),
  matches: oneOrMore(kit.pattern),
  json: kit.json.describe('Objects match by subset, arrays by length and order'),
};

const expectedFile = kit.z.union([
  text,
  map({ ...textChecks, not_contains: textChecks.contains, exists: kit.boolean })
    .partial()
    .refine(({ exists, ...checks }) => exists !== false || Object.keys(checks).length === 0, {
      message: 'a file that does not exist has no text to check',
    }),
]);

const expectedRun = map({
  exit_code: kit.count
    .or(kit.z.literal('any'))
    .describe('0 by default, unless text is expected on stderr; `any` leaves it unchecked'),
  exit_nonzero: kit.boolean.describe('The program runs, and ends with a code other than 0'),
  ...streamKeys('stdout'),
  ...streamKeys('stderr'),
  files: record(expectedFile).describe("Files of the case's folder, each with its exact text or a map of checks"),
}).partial();

const runKeys = { argv, stdin: text, env, timeout, expect: expectedRun };

const request = map({
  ...requestKeys(kit),
  restart: kit.boolean.optional().describe('Stop the server and start it again, on the same port and folder'),
  timeout: timeout.optional(),
  ac: ac.optional(),
}).check(
  rules(({ restart, ...keys }) => [
    [restart === false, '`restart` takes only `true`'],
    [restart !== undefined && Object.keys(keys).length > 0, '`restart` is an entry of its own'],
    [restart === undefined && keys.path === undefined, 'a request needs `path`'],
    [keys.body !== undefined && keys.json !== undefined, 'a request has `body` or `json`, not both'],
  ]),
);

export const execSchema = map({
  build: argv.describe('Runs in the project root, once a run'),
  files: record(text).describe("What the case's folder holds at the start"),
  ...runKeys,
  runs: kit.z
    .array(
      map({ ...runKeys, ac })
        .partial()
        .extend({ argv }),
    )
    .min(1)
    .describe('Several programs, one after another in one folder'),
  ready: requestKeys(kit).path.describe('The server is ready when this path answers below 500'),
  requests: kit.z.array(request).min(1).describe('Makes `argv` a server, and sends these to it'),
})
  .partial()
  .check(
    rules(({ argv: program, runs, ready, requests, stdin, expect }) => {
      const serves = requests !== undefined || ready !== undefined;
      return [
        [(program === undefined) === (runs === undefined), 'an exec case has exactly one of `argv` and `runs`'],
        [serves && runs !== undefined, 'a server is started by `argv`, not by `runs`'],
        [serves && expect !== undefined, 'with a server, each request has an `expect` of its own'],
        [runs !== undefined && (expect ?? stdin) !== undefined, 'with `runs`, each has its own `stdin` and `expect`'],
      ];
    }),
  );

export const commandSchema = kit.z.union([
  argv.transform((words) => ({ argv: words })),
  map({
    argv,
    cwd: filledText.optional().describe('A folder inside the project'),
    timeout: timeout.optional(),
    env: env.optional(),
    env_allowlist: kit.z.array(kit.envName).optional().describe("Adds to the config's envAllowlist"),
  }),
]) as z.ZodType<CommandCase>;

export type ExecCase = z.output<typeof execSchema>;
export type ExpectedRun = z.output<typeof expectedRun>;

export interface CommandCase {
  argv: string[];
  cwd?: string;
  timeout?: number;
  env?: Record<string, string>;
  env_allowlist?: string[];
}

function streamKeys<Name extends string>(name: Name) {
  const checks = { ...textChecks, not_contains: textChecks.contains };
  return Object.fromEntries([
    [name, kit.match.describe('The exact text')],
    ...Object.entries(checks).map(([check, schema]) => [`${name}_${check}`, schema]),
  ]) as Record<Name, typeof kit.match> & {
    [Check in keyof typeof checks as `${Name}_${Check}`]: (typeof checks)[Check];
  };
}

function notEmpty(value: string, refuse: (message: string) => never): string {
  return value || refuse('empty text is in every output');
}

/** Checks keys together, once each is right in itself. The first rule that is broken is reported. */
function rules<T>(list: (value: T) => [broken: boolean, message: string][]) {
  return ({ value, issues }: z.core.ParsePayload<T>) => {
    const message = issues.length === 0 && list(value).find(([broken]) => broken)?.[1];
    if (message) issues.push({ code: 'custom', input: value, message });
  };
}
