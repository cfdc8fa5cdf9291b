// Runs inside `playwright test --list`, and writes the tests to the file that it is given.
import fs from 'node:fs';
import path from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { FullConfig, Reporter, Suite, TestError, TestRun } from '@playwright/test/reporter';
import { loadPlan } from '../../plugin/compile/load-plan';
import { currentSettings } from '../../plugin/config/settings';
import { redactor, secretsInEnvironment } from '../../plugin/evidence/redact';
import { readLoadError } from '../project/load-error';
import { describeError } from '../user-error';
import { listedTest, type ListedTest } from './listed-test';

export interface Listing {
  tests: ListedTest[];
  /** Of files that do not load, whose tests are missing. */
  errors: string[];
  productPaths?: string[];
}

export function adapt(config: PlaywrightTestConfig, answer: string): PlaywrightTestConfig {
  return { ...config, shard: null, reporter: [[__filename, { answer }]] };
}

export default class ListingReporter implements Reporter {
  private readonly tests = new Map<string, ListedTest>();
  private readonly errors: string[] = [];
  private readonly settings = currentSettings()!;

  constructor(private readonly options: { answer: string }) {}

  async preprocess({ config, suite, testRun }: { config: FullConfig; suite: Suite; testRun: TestRun }): Promise<void> {
    const { settings } = this;
    const factsOf = new Map<string, Pick<ListedTest, 'sources' | 'isBroken'>>();
    for (const test of suite.allTests().filter(({ expectedStatus }) => expectedStatus !== 'skipped')) {
      const listed = listedTest(test, config, settings.rootDir);
      if (listed.kind !== 'spec' && !factsOf.has(listed.file)) {
        const { sources, problems } = loadPlan(path.resolve(settings.rootDir, listed.file), settings);
        factsOf.set(listed.file, { sources: [listed.file, ...Object.keys(sources)], isBroken: problems.length > 0 });
      }
      const series = testRun.mode(test.parent) === 'serial' ? `[${listed.project}] ${listed.file}` : undefined;
      this.tests.set(listed.key, { ...listed, ...factsOf.get(listed.file), series });
    }
  }

  onError(error: TestError): void {
    this.errors.push(describeTestError(error, this.settings.rootDir));
  }

  onEnd(): void {
    const { productPaths } = this.settings.options;
    const listing: Listing = { tests: [...this.tests.values()], errors: this.errors, productPaths };
    fs.writeFileSync(this.options.answer, JSON.stringify(listing));
  }
}

/** One redacted line. */
export function describeTestError({ stack, message, value }: TestError, rootDir: string): string {
  const cause = readLoadError(redactor([], secretsInEnvironment())(stack ?? message ?? value ?? ''), rootDir);
  return describeError({ code: 'load_failed', ...cause }).split('\n')[0]!;
}
