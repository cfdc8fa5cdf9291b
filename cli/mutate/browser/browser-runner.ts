// What the scheduler asks of browser scenarios, answered by a judge in a worker's lane.
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../../plugin/drivers/exec/watchdog';
import { readCache } from '../../../plugin/files';
import { runAdapted } from '../../project/adapted-run';
import { configFailed } from '../../project/load-error';
import { UserError } from '../../user-error';
import type { Mutant } from '../mutant';
import type { DryRun, MutantRun, Runner, RunnerContext } from '../runner';
import { Judge } from './judge';
import { Lanes } from './lanes';
import { refuseOtherServers } from './refusals';
import type { BrowserTest, Survey } from './survey';

export class BrowserRunner implements Runner {
  readonly tests: BrowserTest[];
  private readonly lanes: Lanes;
  private readonly judge: Judge;
  private readonly hasPassed = new Set<BrowserTest>();

  static async open(context: RunnerContext): Promise<BrowserRunner | undefined> {
    const survey = await surveyProject(context);
    if (survey.tests.length === 0) return undefined;
    await refuseOtherServers(survey);
    return new BrowserRunner(context, survey);
  }

  private constructor(
    private readonly context: RunnerContext,
    survey: Survey,
  ) {
    this.tests = survey.tests;
    this.lanes = new Lanes(context, survey);
    this.judge = new Judge(context.timeLimit);
  }

  async dryRun(test: BrowserTest, worker: number): Promise<DryRun> {
    if (test.mistake) return { failure: `its file has a mistake: ${test.mistake}`, duration: 0, reached: [] };
    const { lanes, judge } = this;
    return this.context.withLocks(test.lock, async () => {
      let wasMoved = false;
      const run = await lanes.use(worker, (lane, isMoved) => ((wasMoved = isMoved), judge.dryRun(lane, test)));
      if (!run.failure) this.hasPassed.add(test);
      if (!wasMoved || this.hasPassed.has(test)) return run;

      // A page, a proxy or a scenario may name the config's own port.
      const atHome = await lanes.useFixed(async (lane) => {
        const result = await judge.dryRun(lane, test);
        if (lanes.areMoved) await lane.reset();
        return result;
      });
      if (atHome.failure) return atHome;
      const isFlaky = await lanes.use(
        worker,
        async (lane, isMoved) => isMoved && !(await judge.dryRun(lane, test)).failure,
      );
      if (isFlaky) return run;
      lanes.goSerial(`"${test.title}" passes only on the ports that the config names`);
      return atHome;
    });
  }

  async run({ id }: Mutant, tests: BrowserTest[], worker: number): Promise<MutantRun> {
    for (const test of tests) {
      const verdict = await this.context.withLocks(test.lock, () =>
        this.lanes.use(worker, (lane) => this.judge.verdict(lane, test, id)),
      );
      if (verdict.status !== 'Survived') return { ...verdict, test };
    }
    return { status: 'Survived' };
  }

  close(): Promise<void> {
    return this.lanes.close();
  }
}

async function surveyProject({ place, copies, signal }: RunnerContext): Promise<Survey> {
  const rootDir = copies.template;
  const configFile = path.join(rootDir, path.basename(place.configFile!));
  const folder = makeTempFolder('survey');
  const answer = path.join(folder, 'survey.json');
  try {
    const run = {
      module: require.resolve('./survey'),
      given: answer,
      args: ['--list', String.raw`\.scenario\.ya?ml$`],
    };
    const { stderr, exitCode } = await runAdapted({ rootDir, configFile, cwd: rootDir }, run, signal);
    signal.throwIfAborted();
    const survey = readCache<Survey>(answer);
    if (!survey) throw configFailed(place.configFile!, stderr || `Playwright ended with code ${exitCode}`);
    if (survey.errors.length === 0) return survey;
    throw new UserError({
      code: 'load_failed',
      message: survey.errors[0]!,
      fix: '`npx provewright check` may say more.',
    });
  } finally {
    removeFolder(folder);
  }
}
