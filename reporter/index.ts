// The reporter: results in, verdicts out.
import path from 'node:path';
import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { currentSettings } from '../plugin/config/settings';
import { showScenarioPlaces } from './scenario-places';

export interface ReporterOptions {
  /** Where the reports go, relative to the config. */
  outputFolder?: string;
}

export default class ProvewrightReporter implements Reporter {
  private config: FullConfig | undefined;
  private suite: Suite | undefined;
  private readonly errors: TestError[] = [];

  constructor(private readonly options: ReporterOptions = {}) {}

  /** So that Playwright adds its usual output where no other reporter prints. */
  printsToStdio(): boolean {
    return false;
  }

  async preprocess({ config, suite }: { config: FullConfig; suite: Suite }): Promise<void> {
    // UI mode would list a test once under each name.
    if (!currentSettings()?.interactive) showScenarioPlaces(suite, config);
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.config = config;
    this.suite = suite;
  }

  onError(error: TestError): void {
    this.errors.push(error);
  }

  async onEnd(result: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    const { config, suite, errors, options } = this;
    if (!config || !suite || process.argv.includes('--list')) return undefined;
    const rootDir = currentSettings()?.rootDir ?? (config.configFile ? path.dirname(config.configFile) : process.cwd());
    // Loaded last, so that it costs a run nothing at its start and a listing nothing at all.
    const { conclude } = require('./conclude') as typeof import('./conclude');
    return { status: conclude({ config, suite, errors, status: result.status, rootDir }, options) };
  }
}
