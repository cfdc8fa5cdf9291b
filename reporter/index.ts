// The reporter: results in, verdicts out.
import path from 'node:path';
import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import type { FailOn } from '../plugin/classes';
import { checkOptions } from '../plugin/config/options';
import { currentSettings } from '../plugin/config/settings';
import { removeRunReports, REPORT_DIR } from '../plugin/files';
import { showScenarioPlaces } from './scenario-places';

interface ReporterOptions {
  /** Where the reports go, relative to the config. */
  outputFolder?: string;
  /** As for withProvewright, where a suite has only the reporter. */
  failOn?: FailOn[];
}

class ProvewrightReporter implements Reporter {
  private begun: { config: FullConfig; suite: Suite; rootDir: string; isMerge: boolean; folder: string } | undefined;
  private readonly errors: TestError[] = [];

  constructor(private readonly options: ReporterOptions = {}) {
    checkOptions({ failOn: options.failOn });
  }

  /** So that Playwright adds its usual output where no other reporter prints. */
  printsToStdio(): boolean {
    return false;
  }

  async preprocess({ config, suite }: { config: FullConfig; suite: Suite }): Promise<void> {
    // UI mode would list a test once under each name.
    if (!currentSettings()?.interactive) showScenarioPlaces(suite, config);
  }

  onBegin(config: FullConfig, suite: Suite): void {
    if (process.argv.includes('--list')) return;
    const isMerge = process.argv[2] === 'merge-reports';
    // After a merge without a config of its own, `configFile` is that of another machine.
    const beside =
      config.configFile &&
      (!isMerge || process.argv.some((arg) => /^(-c|--config)\b/.test(arg))) &&
      path.dirname(config.configFile);
    const rootDir = currentSettings()?.rootDir ?? (beside || process.cwd());
    const folder = path.resolve(rootDir, this.options.outputFolder ?? REPORT_DIR);
    removeRunReports(folder);
    this.begun = { config, suite, rootDir, isMerge, folder };
  }

  onError(error: TestError): void {
    this.errors.push(error);
  }

  async onEnd({ status }: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    if (!this.begun) return undefined;
    const { folder, ...run } = this.begun;
    // Loaded last, so that it costs a run nothing at its start and a listing nothing at all.
    const { conclude } = require('./conclude') as typeof import('./conclude');
    return { status: conclude({ ...run, errors: this.errors, status, failOn: this.options.failOn }, folder) };
  }
}

// So that `import` and `require` both give the class itself.
export = ProvewrightReporter;
