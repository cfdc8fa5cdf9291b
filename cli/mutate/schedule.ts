// Takes one runner through its turn: dry runs, then each living mutant against the scenarios that reach it.
import { Killers } from './killers';
import type { Entry, Ledger } from './ledger';
import type { MutationTest, Runner } from './runner';

export interface Stages {
  /** Gives the function that is told how much is done, and how much is left. */
  begin(title: string): (done: number, left: number) => void;
}

const DRY_RUNS = 2;
/** After its 1st, 3rd, 9th... kill a scenario runs without a mutant again, so a flaky one cannot collect many. */
const KILLS_BETWEEN_CONTROLS = 3;
/** How many mutants that others killed first a scenario may try, before it is said to kill nothing. */
const SECOND_CHANCES = 8;

export class Schedule {
  private readonly killers = new Killers();
  private readonly own: Set<MutationTest>;
  private readonly durations = new Map<MutationTest, number>();
  private readonly killCounts = new Map<MutationTest, number>();
  private readonly byId: Map<string, Entry>;

  constructor(
    private readonly runner: Runner,
    private readonly ledger: Ledger,
    private readonly workers: number,
    private readonly stages: Stages,
    private readonly signal: AbortSignal,
  ) {
    this.own = new Set(runner.tests);
    this.byId = new Map(ledger.entries.map((entry) => [entry.mutant.id, entry]));
    ledger.tests.push(...runner.tests);
  }

  async run(): Promise<void> {
    const { tests } = this.runner;
    const rounds = Array.from({ length: DRY_RUNS }, () => tests).flat();
    await this.inParallel('Scenarios without a mutant', rounds, (test, worker) => this.dryRun(test, worker));
    await this.findUsersOfEditedFiles();
    await this.testMutants();
    const idle = tests.filter((test) => !this.killCounts.has(test) && !this.ledger.setAside.has(test));
    await this.inParallel('Scenarios without a kill', idle, (test, worker) => this.giveSecondChance(test, worker));
  }

  private async dryRun(test: MutationTest, worker: number): Promise<void> {
    const { setAside } = this.ledger;
    if (setAside.has(test)) return;
    const { failure, duration, reached } = await this.runner.dryRun(test, worker);
    if (failure !== undefined) return void setAside.set(test, failure);
    this.durations.set(test, Math.min(duration, this.durations.get(test) ?? duration));
    for (const id of reached) this.byId.get(id)?.reachedBy.add(test);
  }

  private async findUsersOfEditedFiles(): Promise<void> {
    const { runner, ledger } = this;
    const edits = ledger.entries.filter((entry) => entry.mutant.edit && ledger.isAlive(entry));
    const sound = runner.tests.filter((test) => !ledger.setAside.has(test));
    const files = runner.usersOf ? [...new Set(edits.map(({ mutant }) => mutant.file))] : [];
    await this.inParallel('Files in use', files, async (file, worker) => {
      const users = await runner.usersOf!(file, sound, worker);
      for (const { mutant, reachedBy } of edits)
        if (mutant.file === file) for (const test of users) reachedBy.add(test);
    });
  }

  /** Again for as long as a scenario is set aside and its kills come back to life. */
  private async testMutants(): Promise<void> {
    for (;;) {
      const waiting = this.ledger.entries.filter(
        (entry) => this.ledger.isAlive(entry) && this.untried(entry).length > 0,
      );
      if (waiting.length === 0) return;
      await this.inParallel('Mutants', waiting, async (entry, worker) => {
        const tests = this.killers.order(entry.mutant, this.untried(entry), (test) => this.durations.get(test)!);
        const killer = await this.attempt(entry, tests, worker);
        if (killer) await this.control(killer, worker);
      });
    }
  }

  private async giveSecondChance(test: MutationTest, worker: number): Promise<void> {
    const { ledger } = this;
    // Where few scenarios reach a mutant, it is nearest to what this one is about.
    const candidates = ledger.entries
      .filter((entry) => ledger.statusOf(entry) === 'Killed' && this.untried(entry).includes(test))
      .sort((a, b) => a.reachedBy.size - b.reachedBy.size);
    for (const entry of candidates.slice(0, SECOND_CHANCES)) {
      if (await this.attempt(entry, [test], worker)) return this.control(test, worker);
    }
  }

  private untried(entry: Entry): MutationTest[] {
    return this.ledger.coverOf(entry).filter((test) => this.own.has(test) && !entry.passed.has(test));
  }

  /** Gives the killer, if there is one. */
  private async attempt(entry: Entry, tests: MutationTest[], worker: number): Promise<MutationTest | undefined> {
    if (tests.length === 0) return undefined;
    const result = await this.runner.run(entry.mutant, tests, worker);
    if (result.status === 'CompileError') return void (entry.compileError = result.reason);
    const passed = result.status === 'Survived' ? tests : (result.passed ?? tests.slice(0, tests.indexOf(result.test)));
    for (const test of passed) entry.passed.add(test);
    if (result.status === 'Survived') return undefined;
    if (result.status === 'Unreliable') return void this.ledger.setAside.set(result.test, result.reason);
    entry.kills.push(result);
    this.killers.learn(entry.mutant, result.test, passed);
    return result.test;
  }

  private async control(killer: MutationTest, worker: number): Promise<void> {
    const kills = (this.killCounts.get(killer) ?? 0) + 1;
    this.killCounts.set(killer, kills);
    if (/^10*$/.test(kills.toString(KILLS_BETWEEN_CONTROLS))) await this.dryRun(killer, worker);
  }

  /** After an error no more is started, and what is running is waited for. */
  private async inParallel<T>(title: string, items: T[], work: (item: T, worker: number) => Promise<void>) {
    if (items.length === 0) return;
    const show = this.stages.begin(title);
    const queue = items.toReversed();
    let done = 0;
    const loop = async (worker: number) => {
      try {
        for (let item = queue.pop(); item !== undefined; item = queue.pop()) {
          this.signal.throwIfAborted();
          await work(item, worker);
          show(++done, items.length - done);
        }
      } finally {
        queue.length = 0;
      }
    };
    const count = Math.min(this.workers, this.runner.maxWorkers ?? Infinity);
    const results = await Promise.allSettled(Array.from({ length: count }, (_, worker) => loop(worker)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
}
