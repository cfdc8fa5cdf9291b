// What withProvewright learnt from the config. Every Playwright process loads the config first, so each has this.
import type { test } from '@playwright/test';
import type { Plan } from '../compile/plan';
import type { Platform } from '../format/target';
import type { ProvewrightOptions } from './options';

export interface Settings {
  rootDir: string;
  options: ProvewrightOptions;
  /** In `vars`, or in that of any project. */
  varNames: string[];
  tracksFiles: boolean;
  /** One process serves many runs: UI mode, watch mode, an editor. */
  interactive: boolean;
  runId: string;
  startedAt: number;
  /** Those of the projects that run scenarios. */
  platforms?: Platform[];
  /** The origins of the config's web servers. */
  serverOrigins: string[];
  /** Do not trust stored plans. */
  recompile: boolean;
  /** Leave browser scenarios out: their roles and steps are known only where the config is loaded. */
  casesOnly?: boolean;
  /** Declares the tests of a generated spec, in place of one for each scenario. */
  declareInstead?(plan: Plan, base: typeof test): void;
  /** `expect.timeout`, which Playwright does not tell a test, by project name. */
  expectTimeouts: Map<string, number | undefined>;
}

let current: Settings | undefined;

export function setSettings(settings: Settings): void {
  current = settings;
}

/** Undefined where the config does not use withProvewright. */
export function currentSettings(): Settings | undefined {
  return current;
}
