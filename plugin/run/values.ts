// What `${...}` reads while a scenario runs.
import { randomBytes } from 'node:crypto';
import type { TestInfo } from '@playwright/test';
import type { ProvewrightTestOptions } from '../config/options';
import type { Settings } from '../config/settings';
import { parseDuration } from '../format/duration';
import { fillAll, isTypedHole, type TypedHole } from '../format/holes';
import { StepError } from '../steps/step-error';

const ofAttempt = new WeakMap<TestInfo, Values>();

export class Values {
  private readonly captured = new Map<string, unknown>();
  private readonly vars: Record<string, unknown>;

  /** `provewright exec` has no TestInfo, and gives the two parts that are read. */
  constructor(testInfo: { project: { use: object }; parallelIndex: number }, settings: Pick<Settings, 'options'>) {
    this.vars = { ...settings.options.vars, ...(testInfo.project.use as Partial<ProvewrightTestOptions>).vars };
    this.captured.set('worker', testInfo.parallelIndex);
    // Starts with a letter, so that it fits in names and never reads as a number.
    this.captured.set('unique', `u${randomBytes(5).toString('hex')}`);
  }

  static of(testInfo: TestInfo, settings: Settings): Values {
    const values = ofAttempt.get(testInfo) ?? new Values(testInfo, settings);
    ofAttempt.set(testInfo, values);
    return values;
  }

  readonly capture = (name: string, value: unknown): void => void this.captured.set(name, value);

  readonly env = (name: string): string => {
    // CI systems give an empty string for a secret that they do not have.
    const value = process.env[name];
    if (!value) throw new StepError('missing_setting', `the environment variable ${name} is not set`);
    return value;
  };

  /** The same data, with every hole filled. */
  fill<T>(value: T, key = ''): T {
    if (typeof value === 'string') return fillAll(value, key, (name) => asText(this.read(name))) as T;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.fill(item, key)) as T;
    if (isTypedHole(value)) return this.readTyped(value) as T;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [this.fill(name), this.fill(item, name)]),
    ) as T;
  }

  private read(name: string): unknown {
    const [first = '', ...path] = name.split('.');
    if (first === 'env') return this.env(path[0]!);
    const root = first === 'vars' ? this.vars : this.captured.get(first);
    const value = path.reduce(ownValue, root);
    if (value !== undefined) return value;
    if (first === 'vars' || first === 'role')
      throw new StepError('missing_setting', `\${${name}} has no value in the config`);
    // What was captured is the product's answer, which may have lost a field.
    throw new StepError(this.captured.has(first) ? 'mismatch' : 'invalid', `\${${name}} has no value`);
  }

  private readTyped({ '${}': type, name }: TypedHole): unknown {
    const value = this.read(name);
    if (type === 'json') return value;
    const text = asText(value).trim();
    const typed = {
      number: /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined,
      boolean: /^(true|false)$/.test(text) ? text === 'true' : undefined,
      duration: parseDuration(text),
    }[type];
    if (typed !== undefined) return typed;
    throw new StepError('mismatch', `\${${name}} is not a ${type}`, {
      expected: `a ${type}`,
      received: JSON.stringify(text),
    });
  }
}

function ownValue(parent: unknown, key: string): unknown {
  return Object.hasOwn(Object(parent), key) ? (parent as Record<string, unknown>)[key] : undefined;
}

function asText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
