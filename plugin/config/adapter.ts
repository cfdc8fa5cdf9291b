// A command that starts Playwright may have the last word on the config: to list tests, or to watch or repeat them.
import path from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';

export const ADAPTER = 'PROVEWRIGHT_ADAPTER';

export interface Adapter<Given = unknown> {
  /** Relative to this package's `dist`. Its `adapt` takes the wrapped config, and gives the one to run. */
  module: string;
  given: Given;
  /** The run gives a verdict, in place of the last one. */
  isRealRun?: boolean;
}

export function currentAdapter<Given>(): Adapter<Given> | undefined {
  return process.env[ADAPTER] ? (JSON.parse(process.env[ADAPTER]) as Adapter<Given>) : undefined;
}

export function adapted<Config>(config: Config, { module, given }: Adapter): Config {
  type Adapt = (config: PlaywrightTestConfig, given: unknown) => PlaywrightTestConfig;
  const { adapt } = require(path.join(__dirname, '../..', module)) as { adapt: Adapt };
  return adapt(config as PlaywrightTestConfig, given) as Config;
}
