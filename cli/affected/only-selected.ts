// Runs inside `playwright test`, and leaves out the tests whose keys are not in the file that it is given.
import type { PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import type { FullConfig, Reporter, Suite, TestRun } from '@playwright/test/reporter';
import { currentSettings } from '../../plugin/config/settings';
import { readCache } from '../../plugin/files';
import { listedTest } from './listed-test';

export function adapt(config: PlaywrightTestConfig, keysFile: string | undefined): PlaywrightTestConfig {
  if (keysFile === undefined) return config;
  return { ...config, reporter: [[__filename, { keysFile }], ...(config.reporter as ReporterDescription[])] };
}

export default class OnlySelected implements Reporter {
  constructor(private readonly options: { keysFile: string }) {}

  printsToStdio(): boolean {
    return false;
  }

  async preprocess({ config, suite, testRun }: { config: FullConfig; suite: Suite; testRun: TestRun }): Promise<void> {
    const keys = new Set(readCache<string[]>(this.options.keysFile));
    for (const test of suite.allTests()) {
      const { key, prepares } = listedTest(test, config, currentSettings()!.rootDir);
      if (!prepares && !keys.has(key)) testRun.exclude(test);
    }
  }
}
