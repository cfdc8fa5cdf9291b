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
import type { Performance } from '../rehearsal/protocol';
import type { DryRun, MutantRun, MutationTest, OpenRunner, Runner, RunnerContext } from '../runner';
import { Likeness } from './likeness';
import { STEPS_BETWEEN_CHECKS } from './switch';
import { ExecWorker } from './worker';

interface Case extends MutationTest {
  planned: PlannedTest;
  /** The most that it has taken without a mutant. */
  usual: { duration: number; steps: number };
  /** Left out once a rehearsal has differed from the real run. */
  likeness?: Likeness;
  dryRuns: number;
}

/** A program is in an endless loop when it has used this many times its usual steps, and its share of the time. */
const ENDLESS = { steps: 100, shareOfTime: 0.1 };
/** A rehearsal that goes past this many times the usual steps leaves the matter to a real run. */
const LONG_REHEARSAL = 10;
const DRY_RUNS_WITH_REHEARSAL = 2;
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
      if (first?.verb === 'build') await builder.attempt({ ...planned, steps: [first] });
    }
  }

  async dryRun(test: Case, index: number): Promise<DryRun> {
    const worker = this.worker(index);
    const likeness = test.dryRuns++ < DRY_RUNS_WITH_REHEARSAL ? test.likeness : undefined;
    let programs = 0;
    const { failure, duration, notes } = await worker.attempt(test.planned, {
      async runProgram(_, run) {
        const ended = await run();
        likeness?.noteReal(programs++, ended);
        return ended;
      },
    });
    this.context.copies.restore(index);
    const noted = (kind: string) =>
      notes.filter((line) => line.startsWith(kind)).map((line) => line.slice(kind.length));
    const reached = new Set(noted('reached '));
    test.usual.duration = Math.max(test.usual.duration, duration);
    // Only doublings are noted.
    test.usual.steps = Math.max(test.usual.steps, ...noted('steps ').map((steps) => 2 * Number(steps)));
    if (likeness && (failure || reached.size === 0 || !(await this.rehearsesAlike(test, worker, reached)))) {
      test.likeness = undefined;
    }
    return { failure: failure && describe(failure), duration, reached };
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
    const work = async (): Promise<MutantRun> => {
      for (const test of tests) {
        if (!edit && (await this.passesRehearsal(test, worker, mutant.id))) continue;
        hasRunForReal = true;
        const result = await this.runForReal(test, worker, mutant);
        if (result) return result;
      }
      return { status: 'Survived' };
    };
    const result = await (edit
      ? worker.withEdit(file, (text) => text.slice(0, edit.start) + replacement + text.slice(edit.end), work)
      : work());
    if (hasRunForReal) this.context.copies.restore(index);
    return result;
  }

  async close(): Promise<void> {
    for (const worker of this.workers) worker?.host.close();
  }

  private worker(index: number): ExecWorker {
    return (this.workers[index] ??= new ExecWorker(
      this.context,
      index,
      this.context.copies.folder(index),
      this.builds,
    ));
  }

  private async runForReal(test: Case, worker: ExecWorker, { id, edit, file }: Mutant): Promise<MutantRun | undefined> {
    const { timeLimit } = this.context;
    const limit = edit ? this.limitWithEdit() : timeLimit(test.usual.duration);
    const mostCpu = limit - timeLimit(0) * (1 - ENDLESS.shareOfTime);
    const mutant = { id, mostSteps: test.usual.steps * ENDLESS.steps, mostCpu };
    const { failure, isOverTime, notes } = await worker.attempt(test.planned, { limit, mutant });
    if (notes.includes('hang')) return { status: 'Timeout', test, reason: 'the program is in an endless loop' };
    if (isOverTime) return { status: 'Timeout', test, reason: `no end within ${formatDuration(Math.round(limit))}` };
    if (!failure) return undefined;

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

  private async rehearsesAlike(test: Case, worker: ExecWorker, reached: Set<string>): Promise<boolean> {
    const rehearsed = new Set<string>();
    const passes = await this.passesRehearsal(test, worker, undefined, (index, performance) => {
      for (const id of performance.reached) rehearsed.add(id);
      return test.likeness!.isAlike(index, performance);
    });
    return passes && rehearsed.size === reached.size && [...reached].every((id) => rehearsed.has(id));
  }

  private async passesRehearsal(
    { planned, likeness, usual }: Case,
    worker: ExecWorker,
    mutant: string | undefined,
    accepts = (_index: number, _performance: Performance) => true,
  ): Promise<boolean> {
    if (!likeness) return false;
    const { timeLimit, signal } = this.context;
    const orders = { mutant, mostSteps: usual.steps * LONG_REHEARSAL };
    // One that hangs is then run for real, and should not cost the whole limit twice.
    const limit = timeLimit(usual.duration) - (mutant === undefined ? 0 : timeLimit(0) * (1 - ENDLESS.shareOfTime));
    let programs = 0;
    const { failure } = await worker.attempt(planned, {
      async runProgram(launch) {
        const index = programs++;
        const outcome = await worker.host.rehearse(launch, orders, limit, signal);
        const ended = !('gaveUp' in outcome) && accepts(index, outcome) && likeness.asEnded(index, outcome);
        if (!ended) throw new Error('only a real run can tell');
        return ended;
      },
    });
    return !failure;
  }
}

function describe({ verdict, error }: CaseFailure): string {
  const { expected, received } = error.record;
  return expected === undefined ? verdict.reason : `${verdict.reason}\nExpected: ${expected}\nReceived: ${received}`;
}
