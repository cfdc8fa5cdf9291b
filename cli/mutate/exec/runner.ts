// Runs exec and command cases against mutants. A case that is known to rehearse true to life is rehearsed first, and
// gets a process of its own only where it does not pass there: every kill comes from a real run.
import type { PlannedTest } from '../../../plugin/compile/plan';
import { nestingReason } from '../../../plugin/drivers/exec/nesting';
import type { CaseFailure } from '../../../plugin/drivers/exec/run-case';
import { makeTempFolder } from '../../../plugin/drivers/exec/watchdog';
import { formatDuration } from '../../../plugin/format/duration';
import { findCases } from '../../exec/find-cases';
import { UserError } from '../../user-error';
import type { Mutant } from '../mutant';
import { say } from '../progress';
import type { DryRun, MutantRun, MutationTest, OpenRunner, Runner, RunnerContext } from '../runner';
import { firstKill, type Result } from './first-kill';
import { Likeness } from './likeness';
import { compareRehearsals, rehearseMutant, RUNAWAY_STEPS, type Measured } from './rehearse';
import { STEPS_BETWEEN_CHECKS } from './switch';
import { ExecWorker } from './worker';

interface Case extends MutationTest, Measured {
  /** Left out once a rehearsal has differed from the real run. */
  likeness?: Likeness;
  dryRuns: number;
}

/** These builds have no use for Node's packages. */
const WITHOUT_NODE = /^(go|cargo|python3?|uv)$/;
const DRY_RUNS_WITH_REHEARSAL = 2;
const RUNS_ON_SUSPICION = 5;
/** Python, Go and Rust all refuse a file that ends like this. */
const NOT_CODE = '\n)(\n';

export const openExecRunner: OpenRunner = async (context) => {
  const { rootDir, cases, problems } = await findCases(context.place, {}, context.config);
  const [problem] = problems;
  if (problem) {
    const { file, line, column, message } = problem;
    throw new UserError({ code: 'invalid_file', file, line, column, message, fix: '`provewright check` shows all.' });
  }
  const runnable = cases.filter(
    (one) => one.case && (one.manual ?? one.skip ?? nestingReason(one, rootDir)) === undefined,
  );
  if (runnable.length === 0) return undefined;
  const runner = new ExecRunner(context, runnable);
  await runner.build();
  return runner;
};

class ExecRunner implements Runner {
  readonly tests: Case[];
  private readonly workers: ExecWorker[] = [];
  private readonly toldReasons = new Set<string>();
  private readonly builds = makeTempFolder('builds');

  constructor(
    private readonly context: RunnerContext,
    cases: PlannedTest[],
  ) {
    this.tests = cases.map((planned) => {
      const { id, title, file, line } = planned;
      const isServer = planned.steps.some(({ verb }) => verb === 'serve');
      const mayRehearse = context.rehearses && planned.case!.kind === 'exec' && !isServer;
      const usual = { duration: 0, steps: STEPS_BETWEEN_CHECKS };
      const likeness = mayRehearse ? new Likeness() : undefined;
      return { id: `${file}#${id}`, title, file, line, planned, usual, likeness, dryRuns: 0 };
    });
  }

  /** In the template, so that each build runs once. One that fails is remembered, and fails its cases' dry runs. */
  async build(): Promise<void> {
    const builder = new ExecWorker(this.context, 0, this.context.copies.template, this.builds);
    for (const { planned } of this.tests) {
      const [first] = planned.steps;
      if (first?.verb !== 'build') continue;
      if (!WITHOUT_NODE.test((first.args.argv as string[])[0]!)) this.context.copies.readyForBuild();
      await builder.attempt({ ...planned, steps: [first] });
    }
  }

  async dryRun(test: Case, index: number): Promise<DryRun> {
    const likeness = test.dryRuns++ < DRY_RUNS_WITH_REHEARSAL ? test.likeness : undefined;
    const run = await this.runUnmutated(test, index, likeness);
    if (!likeness || run.failure !== undefined) return run;
    const verdict = run.reached.size > 0 && (await compareRehearsals(test, likeness, this.worker(index), run.reached));
    if (verdict !== 'passed') test.likeness = undefined;
    if (verdict && verdict !== 'passed')
      this.tellOfSlowCase(test, verdict === 'failed' ? 'it fails in a rehearsal' : verdict.gaveUp);
    // Either the rehearsal is untrue, or the case is flaky.
    for (let again = 0; verdict === 'failed' && again < RUNS_ON_SUSPICION && run.failure === undefined; again++) {
      run.failure = (await this.runUnmutated(test, index)).failure;
    }
    return run;
  }

  /** Those that fail when the file holds no valid code. */
  async usersOf(file: string, tests: Case[], index: number): Promise<Case[]> {
    const worker = this.worker(index);
    const users: Case[] = [];
    await worker.withEdit(
      file,
      (text) => text + NOT_CODE,
      async () => {
        for (const test of tests) {
          if ((await worker.attempt(test.planned, { limit: this.limitWithEdit() })).failure) users.push(test);
        }
      },
    );
    this.context.copies.restore(index);
    return users;
  }

  async run(mutant: Mutant, tests: Case[], index: number): Promise<MutantRun> {
    const worker = this.worker(index);
    const { file, edit, replacement } = mutant;
    let hasRunForReal = false;
    const runForReal = (test: Case, mostCpu: number) => {
      hasRunForReal = true;
      return this.runForReal(test, worker, mutant, mostCpu);
    };
    const work = () =>
      firstKill(tests, {
        glance: async (test) =>
          (!edit && test.likeness && (await rehearseMutant(test, test.likeness, worker, mutant.id))) ||
          runForReal(test, 0),
        wait: (test, share) => runForReal(test, worker.shortLimit(test.usual.duration, share)),
      });
    const result = await (edit
      ? worker.withEdit(file, (text) => text.slice(0, edit.start) + replacement + text.slice(edit.end), work)
      : work());
    if (hasRunForReal) this.context.copies.restore(index);
    return result;
  }

  async close(): Promise<void> {
    for (const worker of this.workers) worker?.host.close();
  }

  private tellOfSlowCase({ title }: Case, why: string): void {
    if (this.toldReasons.has(why)) return;
    this.toldReasons.add(why);
    say(`${title} and cases like it need a process for each run, which is slower: ${why}`);
  }

  private worker(index: number): ExecWorker {
    return (this.workers[index] ??= new ExecWorker(
      this.context,
      index,
      this.context.copies.folder(index),
      this.builds,
    ));
  }

  private async runForReal(
    test: Case,
    worker: ExecWorker,
    { id, edit, file }: Mutant,
    mostCpu: number,
  ): Promise<Result> {
    const { timeLimit } = this.context;
    const limit = edit ? this.limitWithEdit() : timeLimit(test.usual.duration);
    const mutant = { id, mostSteps: test.usual.steps * RUNAWAY_STEPS, mostCpu };
    let attempt = await worker.attempt(test.planned, { limit, mutant });
    // A port that another program took first is no kill.
    if (attempt.failure?.verdict.rule === 'exec-machine')
      attempt = await worker.attempt(test.planned, { limit, mutant });
    const { failure, isOverTime, notes } = attempt;
    if (notes.includes('hang')) return 'ran_away';
    if (isOverTime) return { status: 'Timeout', test, reason: `no end within ${formatDuration(Math.round(limit))}` };
    if (!failure) return 'passed';

    const reason = describe(failure);
    const { rule } = failure.verdict;
    // `go run` and `cargo run` build too. In Python the rule also stands for an import that fails, which is a kill.
    const isOfBuild = failure.error.record.step?.verb === 'build';
    const isOfCompiler = rule === 'exec-product-compile-error' && !file.endsWith('.py');
    if (edit && (isOfBuild || isOfCompiler)) return { status: 'CompileError', reason };
    return { status: rule === 'exec-hang' ? 'Timeout' : 'Killed', test, reason };
  }

  /** Any case may be the one that has to compile the edit, as the slowest did in its dry run. */
  private limitWithEdit(): number {
    return this.context.timeLimit(Math.max(...this.tests.map(({ usual }) => usual.duration)));
  }

  private async runUnmutated({ planned, usual }: Case, index: number, likeness?: Likeness) {
    let programs = 0;
    const { failure, duration, notes } = await this.worker(index).attempt(planned, {
      async runProgram(_, run) {
        const ended = await run();
        likeness?.noteReal(programs++, ended);
        return ended;
      },
    });
    this.context.copies.restore(index);
    const noted = (kind: string) =>
      notes.filter((line) => line.startsWith(kind)).map((line) => line.slice(kind.length));
    usual.duration = Math.max(usual.duration, duration);
    // Only doublings are noted.
    usual.steps = Math.max(usual.steps, ...noted('steps ').map((steps) => 2 * Number(steps)));
    return { failure: failure && describe(failure), duration, reached: new Set(noted('reached ')) };
  }
}

function describe({ verdict, error }: CaseFailure): string {
  const { expected, received } = error.record;
  return expected === undefined ? verdict.reason : `${verdict.reason}\nExpected: ${expected}\nReceived: ${received}`;
}
