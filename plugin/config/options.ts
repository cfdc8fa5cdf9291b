// The second argument of withProvewright.
import { CLASSES, type FailOn } from '../classes';
import { suggest } from '../format/suggest';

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
}

/** For `defineConfig<ProvewrightTestOptions>`, where a project overrides `vars`. */
export interface ProvewrightTestOptions {
  vars: Record<string, unknown>;
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && !!value && !Array.isArray(value);
const isTexts = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === 'string');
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
