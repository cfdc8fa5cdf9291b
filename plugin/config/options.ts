// The second argument of withProvewright.
import { CLASSES, type FailOn } from '../classes';
import { suggest } from '../format/suggest';
import type { AppiumOptions } from './phones';

export type Role =
  { flow: string; with?: Record<string, string | number | boolean | undefined> } | { storageState: string };

export interface ProvewrightOptions {
  /** The module, relative to the config, whose extended `test` scenarios use. */
  testFrom?: string;
  /** The projects that run scenarios. By default all do, except setup and teardown projects. */
  projects?: string[];
  /** Who a scenario can be, with `as`. Paths are relative to the config. */
  roles?: Record<string, Role>;
  /** Values for `${vars.name}`. A project overrides them with `use: { vars }`. */
  vars?: Record<string, unknown>;
  /** The classes that fail the run: by default all but `flaky`. */
  failOn?: FailOn[];
  /** A test that meets a known failure in the same state stops at once, and is not run again. */
  shareCauses?: boolean;
  /** Variables that exec and command cases get beyond a minimal environment. `*` stands for any characters. */
  envAllowlist?: string[];
  /** Programs that a case may start by name, beyond node, npm, python, go, cargo and the like. */
  runners?: string[];
  /** The product's code: folders or globs, relative to the config. By default, all that is not named like a test. */
  productPaths?: string[];
  /** What `provewright verify` runs, in place of the scripts of package.json. */
  verify?: VerifyOptions;
  /** Named sets of arguments for `playwright test`, of which `provewright loop --lane` picks one. */
  lanes?: Record<string, string[]>;
  /** The coding agent that proposes fixes and scenarios. By default, the first one installed. */
  agent?: AgentName | AgentOptions;
}

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'agy', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export interface AgentOptions {
  name?: AgentName;
  /** As the agent's own `--model` takes it. */
  model?: string;
  /** For each call, in milliseconds. */
  timeout?: number;
  /** For each call, where the agent can keep to one. */
  budgetUsd?: number;
}

/** A list is a program and its arguments, a string goes to the shell, and `false` leaves the check out. */
export type VerifyOptions = Partial<Record<'build' | 'test' | 'lint', string[] | string | false>> & {
  /** For each command, in milliseconds. */
  timeout?: number;
};

/** For `defineConfig<ProvewrightTestOptions>`, where a project overrides `vars` or runs on a phone. */
export interface ProvewrightTestOptions {
  appium: AppiumOptions;
  vars: Record<string, unknown>;
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && !!value && !Array.isArray(value);
const isTexts = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === 'string');
const isNames = (value: unknown) => isTexts(value) && !(value as string[]).includes('');
const isCommand = (value: unknown) => (typeof value === 'string' || isTexts(value)) && !!(value as string[])[0];
const isVerifyEntry = ([key, value]: [string, unknown]) =>
  key === 'timeout'
    ? value === undefined || (typeof value === 'number' && value > 0)
    : ['build', 'test', 'lint'].includes(key) && (value === undefined || value === false || isCommand(value));
const isAgentName = (value: unknown) => AGENT_NAMES.some((name) => name === value);
const isAgentEntry = ([key, value]: [string, unknown]) =>
  value === undefined ||
  (key === 'name' && isAgentName(value)) ||
  (key === 'model' && typeof value === 'string') ||
  (['timeout', 'budgetUsd'].includes(key) && typeof value === 'number' && value > 0);
const isRole = (role: unknown) =>
  isMap(role) &&
  (typeof role.flow === 'string'
    ? Object.keys(role).every((key) => key === 'flow' || (key === 'with' && isMap(role.with)))
    : typeof role.storageState === 'string' && Object.keys(role).length === 1);

// By hand, because every worker loads the config and zod would slow each start.
const FORMS: { [Key in keyof ProvewrightOptions]-?: [form: string, fits: (value: unknown) => boolean] } = {
  testFrom: ['a path', (value) => typeof value === 'string'],
  projects: ['a list of project names', isTexts],
  roles: [
    'a map of names, other than none, to { flow, with } or { storageState }',
    (value) => isMap(value) && !('none' in value) && Object.values(value).every(isRole),
  ],
  vars: ['an object', isMap],
  failOn: [
    `a list of: ${CLASSES.join(', ')}, suspect`,
    (value) => Array.isArray(value) && value.every((name) => name === 'suspect' || CLASSES.includes(name)),
  ],
  shareCauses: ['true or false', (value) => typeof value === 'boolean'],
  envAllowlist: ['a list of names of environment variables', isNames],
  runners: ['a list of names of programs', isNames],
  productPaths: ['a list of folders or globs', isNames],
  agent: [
    `one of ${AGENT_NAMES.join(', ')}, or a map with \`name\`, \`model\`, \`timeout\` in milliseconds and \`budgetUsd\``,
    (value) => isAgentName(value) || (isMap(value) && Object.entries(value).every(isAgentEntry)),
  ],
  lanes: [
    'a map of names to lists of arguments for `playwright test`',
    (value) => isMap(value) && Object.values(value).every(isNames),
  ],
  verify: [
    'a map with `build`, `test` and `lint`, each a command or false, and `timeout` in milliseconds',
    (value) => isMap(value) && Object.entries(value).every(isVerifyEntry),
  ],
};

export function checkOptions(options: ProvewrightOptions): void {
  const mistakes = Object.entries(options).flatMap(([key, value]) => {
    if (!Object.hasOwn(FORMS, key)) return `unknown option \`${key}\`. ${suggest(key, Object.keys(FORMS))}`;
    const [form, fits] = FORMS[key as keyof ProvewrightOptions];
    return value === undefined || fits(value) ? [] : `\`${key}\` must be ${form}.`;
  });
  if (mistakes.length > 0) throw configError(mistakes.join('\n'));
}

/** Its stack starts at the user's call, so that Playwright shows the config and not our code. */
export function configError(message: string): Error {
  const error = new Error(`withProvewright: ${message}`);
  const frames = (new Error().stack ?? '').split('\n').slice(1);
  const caller = frames[frames.findLastIndex((frame) => frame.includes('withProvewright')) + 1];
  error.stack = [`Error: ${error.message}`, caller].filter(Boolean).join('\n');
  return error;
}
