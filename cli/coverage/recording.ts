// Runs inside the `playwright test` that records coverage: its config, and its only reporter.
import fs from 'node:fs';
import path from 'node:path';
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import type {
  FullConfig,
  FullProject,
  Reporter,
  Suite,
  TestCase,
  TestError,
  TestResult,
  TestRun,
} from '@playwright/test/reporter';
import { currentSettings } from '../../plugin/config/settings';
import { listedTest, type ListedTest } from '../affected/listed-test';
import { describeTestError } from '../affected/listing';
import { browserOf } from '../project/launch';
import { loadedFiles } from './probes/node-counts';
import { keepingCounts } from './probes/page-counts';
import { probeEnvironment } from './probes/probe-settings';
import { save } from './probes/takes';
import { watchBrowsers } from './probes/watch-browser';
import { progressLine, RESULTS, type Attempt, type Results } from './results';

export function adapt(config: PlaywrightTestConfig, folder: string): PlaywrightTestConfig {
  process.once('exit', () => save(folder, path.join(folder, 'loaded', String(process.pid)), loadedFiles()));
  if (process.env.TEST_WORKER_INDEX) watchBrowsers(folder);

  const projects = config.projects!;
  const hasServers = [config, ...projects].some(({ webServer = [] }) => [webServer].flat().length > 0);
  const prepares = ({ name = '' }: Project) =>
    projects.some(({ dependencies, teardown }) => dependencies?.includes(name) || teardown === name);
  return {
    ...config,
    ...probed(config, folder),
    projects: projects.map((project) => ({
      ...project,
      ...probed(project, folder),
      retries: 0,
      repeatEach: hasServers && !prepares(project) ? 2 : 1,
      outputDir: path.join(folder, 'results'),
      use: useFor({ ...config.use, ...project.use }),
    })),
    // A server's counters are one for the whole process.
    ...(hasServers && { workers: 1 }),
    reporter: [[__filename, { folder }]],
    updateSnapshots: 'none',
    shard: null,
    maxFailures: 0,
    globalTimeout: 0,
  };
}

function useFor(use: FullProject['use']): FullProject['use'] {
  const args = browserOf(use) === 'chromium' ? keepingCounts(use.launchOptions?.args) : use.launchOptions?.args;
  const unrecorded = { trace: 'off', video: 'off', screenshot: 'off', reuseContext: false } as const;
  return { ...use, ...unrecorded, launchOptions: { ...use.launchOptions, args } };
}

function probed({ webServer }: Pick<Project, 'webServer'>, folder: string): Pick<Project, 'webServer'> {
  const withProbe = <Server extends { env?: Record<string, string> }>(server: Server) => {
    const probe = probeEnvironment({ folder }, server.env?.NODE_OPTIONS ?? process.env.NODE_OPTIONS);
    return { ...server, env: { ...server.env, ...probe } };
  };
  return webServer ? { webServer: Array.isArray(webServer) ? webServer.map(withProbe) : withProbe(webServer) } : {};
}

export default class RecordingReporter implements Reporter {
  private readonly results: Results = { attempts: [], left: [], errors: [] };
  private readonly rootDir = currentSettings()!.rootDir;
  private readonly listed = new Map<TestCase, ListedTest>();

  constructor(private readonly options: { folder: string }) {}

  async preprocess({ config, suite, testRun }: { config: FullConfig; suite: Suite; testRun: TestRun }): Promise<void> {
    for (const test of suite.allTests()) {
      const listed = listedTest(test, config, this.rootDir);
      this.listed.set(test, listed);
      const { use } = test.parent.project()!;
      const isChromium = browserOf(use) === 'chromium' && !Reflect.get(use, 'appium');
      if (listed.prepares || (listed.kind !== 'case' && isChromium)) continue;
      // Cases are run without Playwright.
      testRun.exclude(test);
      if (listed.kind !== 'case' && test.repeatEachIndex === 0) this.results.left.push(listed);
    }
  }

  onTestEnd(test: TestCase, { status }: TestResult): void {
    if (status === 'skipped') return;
    const attempt: Attempt = {
      id: test.id,
      test: this.listed.get(test)!,
      passed: status === 'passed' && test.expectedStatus === 'passed',
      isRepeat: test.repeatEachIndex > 0,
    };
    this.results.attempts.push(attempt);
    if (!attempt.isRepeat) process.stdout.write(progressLine(attempt));
  }

  onError(error: TestError): void {
    this.results.errors.push(describeTestError(error, this.rootDir));
  }

  onEnd(): void {
    fs.writeFileSync(path.join(this.options.folder, RESULTS), JSON.stringify(this.results));
  }
}
