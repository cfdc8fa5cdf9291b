// Runs inside `playwright test --list`, and writes down the browser scenarios and what they need to run.
import fs from 'node:fs';
import path from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { FullConfig, Reporter, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { loadPlan } from '../../../plugin/compile/load-plan';
import { everyStep } from '../../../plugin/compile/plan';
import { currentSettings } from '../../../plugin/config/settings';
import { fixturesOf } from '../../../plugin/run/test-types';
import { listedTest } from '../../affected/listed-test';
import { describeTestError } from '../../affected/listing';
import { browserOf } from '../../project/launch';
import type { MutationTest } from '../runner';
import type { WebServer } from './web-servers';

export interface BrowserTest extends MutationTest {
  /** The name of the twin that runs it. */
  project: string;
  /** Scenarios of one kind can be played by the same declared tests. */
  kind: string;
  lock?: string[];
  baseURL?: string;
  /** Its file's first mistake. */
  mistake?: string;
}

/** It holds the environment, and so is kept only in a private folder, for a moment. */
export interface Survey {
  tests: BrowserTest[];
  servers: WebServer[];
  /** A setup project or `globalSetup` may leave something in a server, such as a session. */
  hasSetup: boolean;
  env: Record<string, string | undefined>;
  errors: string[];
}

let given: PlaywrightTestConfig;

export function adapt(config: PlaywrightTestConfig, answer: string): PlaywrightTestConfig {
  given = config;
  return { ...config, shard: null, reporter: [[__filename, { answer }]] };
}

/** Playwright makes one from the port of a lone `webServer`, as it starts that. */
export function baseURLOf({ use }: { use?: { baseURL?: string } }, { use: common, webServer }: PlaywrightTestConfig) {
  const port = Array.isArray(webServer) ? undefined : webServer?.port;
  return use?.baseURL ?? common?.baseURL ?? (port ? `http://localhost:${port}` : process.env.PLAYWRIGHT_TEST_BASE_URL);
}

export default class SurveyReporter implements Reporter {
  private readonly settings = currentSettings()!;
  private readonly plans = new Map<string, ReturnType<typeof loadPlan>>();
  private readonly errors: string[] = [];
  private tests: BrowserTest[] = [];
  private hasSetup = false;

  constructor(private readonly options: { answer: string }) {}

  onBegin(config: FullConfig, suite: Suite): void {
    const useOf = (test: TestCase) => test.parent.project()!.use;
    const scenarios = suite.allTests().filter((test) => {
      const { kind } = listedTest(test, config, this.settings.rootDir);
      return (
        kind === 'scenario' &&
        test.expectedStatus !== 'skipped' &&
        !test.repeatEachIndex &&
        !Reflect.get(useOf(test), 'appium')
      );
    });
    // A mutant is the same in every browser.
    const inOne = scenarios.filter((test) => browserOf(useOf(test)) === browserOf(useOf(scenarios[0]!)));
    this.tests = inOne.map((test) => this.describe(test, config));
    this.hasSetup = !!config.globalSetup || inOne.some((test) => test.parent.project()!.dependencies.length > 0);
  }

  onError(error: TestError): void {
    this.errors.push(describeTestError(error, this.settings.rootDir));
  }

  onEnd(): void {
    const { tests, hasSetup, errors } = this;
    const servers = [given, ...given.projects!].flatMap(({ webServer = [] }) => webServer);
    const survey = { tests, hasSetup, errors, servers, env: process.env };
    const patternsAsData = (_: string, value: unknown) =>
      value instanceof RegExp ? { source: value.source, flags: value.flags } : value;
    fs.writeFileSync(this.options.answer, JSON.stringify(survey, patternsAsData));
  }

  private describe(test: TestCase, config: FullConfig): BrowserTest {
    const { settings, plans } = this;
    const { key, file, line, title } = listedTest(test, config, settings.rootDir);
    if (!plans.has(file)) plans.set(file, loadPlan(path.resolve(settings.rootDir, file), settings));
    const plan = plans.get(file)!;
    const planned = plan.tests.find((one) => one.title === title)!;
    const project = test.parent.project()!;
    // Its pictures are found by the name of its spec.
    const steps = [...everyStep([...planned.before, ...planned.steps, ...planned.after])];
    const hasPictures = steps.some(({ args }) => 'screenshot' in args);
    return {
      id: key,
      title,
      file,
      line,
      project: project.name,
      kind: JSON.stringify([project.name, planned.use, fixturesOf(planned, plan).sort(), hasPictures && file]),
      lock: planned.lock,
      baseURL: (planned.use?.baseURL as string | undefined) ?? baseURLOf(project, given),
      mistake: plan.problems[0]?.message,
    };
  }
}
