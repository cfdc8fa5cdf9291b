// Which plays a verdict takes. A kill must come twice, and must not be the doing of what a server has kept.
import type { DryRun } from '../runner';
import type { Lane, Outcome } from './lane';
import type { BrowserTest } from './survey';

/** What a judge needs of a lane. */
export type Stage = Pick<Lane, 'play' | 'reset' | 'isUsed' | 'isTainted' | 'atStart'>;

export type Verdict = { status: 'Survived' } | { status: 'Killed' | 'Timeout' | 'Unreliable'; reason: string };

interface Habits {
  duration: number;
  steps: number;
  inPages: Set<string>;
  inServers: Set<string>;
  /** It passes only on servers that nothing has used. */
  needsNewServers?: boolean;
  needsWholeWaits?: boolean;
}

/** The second failure is given more time to turn out wrong, and a new page. */
const QUIET_FOR = { first: 30, second: 100 };
const STEP_LIMIT = { least: 2_000_000, times: 100 };
/** A step that fails on a busy page takes its whole wait, and that is no hang. */
const FAILING_TAKES = 15_000;

export class Judge {
  private readonly habits = new Map<BrowserTest, Habits>();
  /** The mutants that a server passes as it starts, or once and never again. */
  private readonly atLoad = new Set<string>();
  private readonly seenInServers = new Set<string>();

  constructor(private readonly timeLimit: (usual: number) => number) {}

  async dryRun(stage: Stage, test: BrowserTest): Promise<DryRun> {
    const habits = this.habits.get(test) ?? { duration: 0, steps: 0, inPages: new Set(), inServers: new Set() };
    this.habits.set(test, habits);
    if (stage.isTainted) await stage.reset();
    const wasUsed = stage.isUsed && !habits.needsNewServers;
    let outcome = await this.play(stage, test);
    if (outcome.failure && wasUsed) {
      // A flake passes here, and what an earlier scenario has left does not go away.
      if (!(await this.play(stage, test)).failure) return { ...outcome, failure: `it is flaky: ${outcome.failure}` };
      habits.needsNewServers = true;
      outcome = await this.play(stage, test);
      if (!outcome.failure) outcome = await this.play(stage, test);
      // New servers were no cure, and it may yet pass on other ports.
      if (outcome.failure) habits.needsNewServers = false;
    }
    if (outcome.failure) return outcome;

    habits.duration = Math.max(habits.duration, outcome.duration);
    habits.steps = Math.max(habits.steps, outcome.steps);
    habits.needsWholeWaits ||= outcome.needsWholeWaits;
    for (const id of outcome.reached) habits.inPages.add(id);
    for (const id of outcome.inServers) habits.inServers.add(id);
    const flake = await this.findRunOnce(stage, test, outcome.inServers);
    for (const id of stage.atStart) this.atLoad.add(id);
    return {
      duration: outcome.duration,
      failure: flake,
      reached: [...outcome.reached, ...outcome.inServers, ...this.atLoad],
    };
  }

  async verdict(stage: Stage, test: BrowserTest, mutant: string): Promise<Verdict> {
    const habits = this.habits.get(test)!;
    const first = await this.play(stage, test, mutant, { isFirst: true });
    if (!first.failure) {
      // It took another way than in the dry run, for what the server or the page has kept.
      if (habits.inServers.has(mutant) && !first.inServers.has(mutant) && !this.atLoad.has(mutant))
        return this.onNewServers(stage, test, mutant);
      if (!habits.inPages.has(mutant) || first.reached.includes(mutant)) return { status: 'Survived' };
      if (!(await this.play(stage, test, mutant)).failure) return { status: 'Survived' };
    }
    const keepsState = stage.isUsed || habits.inServers.size > 0 || this.atLoad.has(mutant);
    const second = await this.play(stage, test, mutant);
    if (!keepsState) return verdictOf(second);
    // What the first play has left may hide the mutant from the second.
    if (!second.failure) return this.onNewServers(stage, test, mutant);

    if (!(await this.play(stage, test)).failure) return verdictOf(second);
    await stage.reset();
    const { failure } = await this.play(stage, test);
    if (failure) return { status: 'Unreliable', reason: `it began to fail without a mutant: ${failure}` };
    return this.onNewServers(stage, test, mutant);
  }

  private async onNewServers(stage: Stage, test: BrowserTest, mutant: string): Promise<Verdict> {
    await stage.reset();
    const first = await this.play(stage, test, mutant);
    if (!first.failure) return { status: 'Survived' };
    await stage.reset();
    return verdictOf(await this.play(stage, test, mutant));
  }

  /** Code that fills a cache, or loads a module, runs for the first scenario and serves the others. */
  private async findRunOnce(stage: Stage, test: BrowserTest, reached: Set<string>): Promise<string | undefined> {
    const novel = [...reached].filter((id) => !this.seenInServers.has(id));
    const habits = this.habits.get(test)!;
    if (novel.length === 0) return undefined;
    for (const id of novel) this.seenInServers.add(id);
    const again = await stage.play(test, {
      limit: Infinity,
      quietFor: habits.needsNewServers ? QUIET_FOR.second : undefined,
    });
    for (const id of novel) if (!again.inServers.has(id)) this.atLoad.add(id);
    if (!again.failure || habits.needsNewServers) return undefined;
    if (!(await stage.play(test, { limit: Infinity })).failure) return `it is flaky: ${again.failure}`;
    habits.needsNewServers = true;
    return undefined;
  }

  private async play(stage: Stage, test: BrowserTest, mutant?: string, { isFirst = false } = {}): Promise<Outcome> {
    const { duration, steps, needsNewServers, needsWholeWaits } = this.habits.get(test)!;
    if (needsNewServers && stage.isUsed) await stage.reset();
    const quietFor = needsWholeWaits ? undefined : isFirst || !mutant ? QUIET_FOR.first : QUIET_FOR.second;
    // Without a mutant, the test's own timeout is the limit.
    if (mutant === undefined) return stage.play(test, { quietFor, rehearsesQuiet: true, limit: Infinity });
    return stage.play(test, {
      mutant,
      quietFor,
      mayReusePage: isFirst,
      fromStart: this.atLoad.has(mutant),
      stepLimit: Math.max(STEP_LIMIT.least, steps * STEP_LIMIT.times),
      limit: this.timeLimit(duration) + FAILING_TAKES,
    });
  }
}

function verdictOf({ failure, isHang }: Outcome): Verdict {
  return failure === undefined ? { status: 'Survived' } : { status: isHang ? 'Timeout' : 'Killed', reason: failure };
}
