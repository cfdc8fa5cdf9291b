// A project with `use: { appium }` runs its scenarios on a phone.
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import type { Permissions } from '../drivers/driver';
import { suggest } from '../format/suggest';
import type { Platform } from '../format/target';
import { configError } from './options';

export interface AppiumOptions {
  platform: 'android' | 'ios';
  /** An .apk, .app or .ipa to install, relative to the config; or a URL. */
  app?: string;
  /** The package name or bundle id. */
  appId?: string;
  /** Its id or name. A list gives a worker to each. A single attached device needs none. */
  device?: string | string[];
  /** Appium's own, over ours. With `browserName`, scenarios run in the phone's browser. */
  capabilities?: Record<string, unknown>;
  /** An Appium server or device farm, in place of one started here. */
  url?: string;
  /** What the path of a `goto` is added to, to make a deep link. `baseURL` by default. */
  links?: string;
  /** What is done with permission dialogs: `accept` by default. */
  permissions?: Permissions;
  /** How long the app is watched for a crash after its last action, in milliseconds. 1000 by default. */
  settle?: number;
  /** How long Appium may take to start, in milliseconds. A minute by default. */
  startTimeout?: number;
}

/** Set by `--device`: ids or names, with commas between them. */
export const DEVICE_VARIABLE = 'PROVEWRIGHT_DEVICE';
/** A phone's steps take seconds each. */
const TEST_TIMEOUT = 120_000;

type Form = [form: string, fits: (value: unknown) => boolean];
const isText = (value: unknown) => typeof value === 'string' && value !== '';
const TIME: Form = ['a number of milliseconds', (value) => typeof value === 'number' && value >= 0];
const FORMS: Record<keyof AppiumOptions, Form> = {
  platform: ["'android' or 'ios'", (value) => value === 'android' || value === 'ios'],
  app: ['a path or a URL', isText],
  appId: ['a package name or bundle id', (value) => isText(value) && /^[\w.-]+$/.test(value as string)],
  device: [
    "a device's id or name, or a list of them",
    (value) => [value].flat().length > 0 && [value].flat().every(isText),
  ],
  capabilities: ['an object', (value) => typeof value === 'object' && !!value && !Array.isArray(value)],
  url: ['an http or https URL', (value) => /^https?:/.test(String(value)) && URL.canParse(String(value))],
  links: ['the start of a link, such as myapp://', (value) => /^[a-z][\w+.-]*:/i.test(String(value))],
  permissions: ["'accept', 'deny' or 'manual'", (value) => ['accept', 'deny', 'manual'].includes(value as string)],
  settle: TIME,
  startTimeout: TIME,
};

export function appiumOf(...[project, config]: { use?: object }[]): AppiumOptions | undefined {
  const given = ({ use }: { use?: object } = {}) => (use as { appium?: AppiumOptions } | undefined)?.appium;
  return given(project) ?? given(config);
}

export function platformOf(project: Project, config: PlaywrightTestConfig): Platform {
  return appiumOf(project, config)?.platform ?? 'web';
}

function appiumMistakes(options: AppiumOptions): string[] {
  const mistakes = Object.entries({ ...options, platform: options.platform ?? null }).flatMap(([key, value]) => {
    if (!Object.hasOwn(FORMS, key))
      return `unknown option \`appium.${key}\`. ${suggest(key, Object.keys(FORMS)) ?? ''}`;
    const [form, fits] = FORMS[key as keyof AppiumOptions];
    return value === undefined || fits(value) ? [] : `\`appium.${key}\` must be ${form}.`;
  });
  const named = ['browserName', 'app', 'appPackage', 'bundleId'].some((name) => capability(options, name));
  if (mistakes.length === 0 && !options.app && !options.appId && !named)
    mistakes.push('`appium` needs `app`, `appId`, or a `browserName` in `capabilities`.');
  return mistakes;
}

/** One that the user gave, with or without its prefix. */
export function capability({ capabilities = {} }: AppiumOptions, name: string): unknown {
  const nested = capabilities['appium:options'] as Record<string, unknown> | undefined;
  return nested?.[name] ?? capabilities[`appium:${name}`] ?? capabilities[name];
}

/** A worker for each device, and time for its steps, unless the config says otherwise. */
export function pacedForPhone(project: Project, config: PlaywrightTestConfig): Project {
  const options = appiumOf(project, config);
  if (!options) return project;
  const mistakes = appiumMistakes(options);
  if (mistakes.length > 0) throw configError(mistakes.join('\n'));
  return {
    ...project,
    workers: project.workers ?? [options.device ?? ''].flat().length,
    timeout: project.timeout ?? config.timeout ?? TEST_TIMEOUT,
  };
}
