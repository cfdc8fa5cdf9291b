// The reporter of a replay: picks the tests, writes the usual verdict to the replay's folder, and adds each test's state.
import fs from 'node:fs';
import path from 'node:path';
import type { FullConfig, FullResult, Suite, TestCase, TestResult, TestRun } from '@playwright/test/reporter';
import { loadPlan } from '../../plugin/compile/load-plan';
import { everyStep, type Plan } from '../../plugin/compile/plan';
import { currentSettings } from '../../plugin/config/settings';
import { readCache } from '../../plugin/files';
import ProvewrightReporter = require('../../reporter');
import { describeFailure } from '../../reporter/classify/describe-failure';
import type { Outcome } from '../../reporter/classify/outcome';
import { readTest, type Run } from '../../reporter/collect';
import { rerunCommand } from '../../reporter/rerun';
import { FOLDER_VARIABLE, testId, type ReplayRequest, type TestFacts } from './replay-request';

const folder = process.env[FOLDER_VARIABLE]!;

export default class ReplayReporter extends ProvewrightReporter {
  private readonly request = readCache<ReplayRequest>(path.join(folder, 'request.json'))!;
  private readonly plans = new Map<string, Plan>();
  private readonly ended = new Set<TestCase>();
  private run!: Run;

  constructor() {
    super({ outputFolder: folder });
  }

  override async preprocess(given: { config: FullConfig; suite: Suite; testRun: TestRun }): Promise<void> {
    await super.preprocess(given);
    const { config, suite, testRun } = given;
    this.begin(config, suite);
    const { only } = this.request;
    if (!only) return;
    const tests = suite.allTests().map((test) => ({ test, ...this.factsOf(test) }));
    const wanted = tests.filter(({ id, uses }) => only.tests.includes(id) || uses.length > 0);
    // The tests of a hand-written spec may build on one another.
    const specs = new Set(wanted.flatMap(({ file }) => (/\.ya?ml$/.test(file!) ? [] : file)));
    // A setup or teardown project runs in full, and only for the sake of another.
    const serving = new Set(config.projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]));
    const serves = ({ test }: { test: TestCase }) => serving.has(test.parent.project()!.name);
    if (wanted.some(serves)) return;
    for (const one of tests)
      if (!wanted.includes(one) && !specs.has(one.file!) && !serves(one)) testRun.exclude(one.test);
  }

  override onBegin(config: FullConfig, suite: Suite): void {
    super.onBegin(config, suite);
    this.begin(config, suite);
  }

  onTestEnd(test: TestCase, { retry }: TestResult): void {
    this.ended.add(test);
    fs.writeFileSync(path.join(folder, 'progress'), `${this.ended.size}/${this.run.suite.allTests().length}`);
    if (!this.request.hasty || test.outcome() !== 'unexpected') return;
    const outcome = this.outcomeOf(test);
    const { heal, step } = describeFailure(outcome).failure;
    if (outcome.scenario && heal && step?.kind === 'action') test.retries = retry;
  }

  override async onEnd(result: FullResult) {
    const tests = this.run?.suite.allTests().map((test) => this.factsOf(test)) ?? [];
    fs.writeFileSync(path.join(folder, 'tests.json'), JSON.stringify(tests));
    return super.onEnd(result);
  }

  private begin(config: FullConfig, suite: Suite): void {
    const rootDir = currentSettings()?.rootDir ?? path.dirname(config.configFile!);
    this.run = { config, suite, rootDir, errors: [], status: 'passed', isMerge: false };
  }

  private outcomeOf(test: TestCase): Outcome {
    const { config, rootDir } = this.run;
    return readTest(test, this.run, { rootDir, shardRoots: [], testDirs: config.projects.map((one) => one.testDir) });
  }

  private factsOf(test: TestCase): TestFacts {
    const { title, project, file, state, scenario } = this.outcomeOf(test);
    const id = testId({ project, title, rerun: rerunCommand(this.run, { file: file! }, project!) });
    const plan = scenario && this.planOf(scenario.file);
    const planned = plan?.tests.find((one) => one.title === test.title);
    const roles = [planned?.role, ...Object.values(planned?.actors ?? {})];
    const signIns = roles.flatMap((role) => plan?.signIns[role ?? ''] ?? []);
    const steps = planned ? [...planned.before, ...planned.steps, ...planned.after] : [];
    const places = [...everyStep([...steps, ...signIns.flatMap((one) => one.steps)])];
    const uses = (this.request.only?.lines ?? []).flatMap((wanted, index) =>
      places.some((place) => place.file === wanted.file && place.line === (wanted.line ?? place.line)) ? index : [],
    );
    const variables = [planned, ...signIns].flatMap((one) => one?.secrets ?? []);
    return { id, title, file, state, spec: scenario?.spec, criteria: scenario?.criteria ?? [], uses, variables };
  }

  private planOf(file: string): Plan {
    const settings = { ...currentSettings()!, recompile: false };
    if (!this.plans.has(file)) this.plans.set(file, loadPlan(path.resolve(settings.rootDir, file), settings));
    return this.plans.get(file)!;
  }
}
