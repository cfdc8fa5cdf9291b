// Where the loop stands: the whole suite's verdict on the verified commit, and the fixes that wait for their tests to pass.
import type { Failure } from '../../reporter/classification-schema';
import { passes, type Replayed } from '../heal/replay';
import { testId } from '../heal/replay-request';
import { Causes, type Cause } from './causes';
import type { Objection } from './prove';
import type { Fix } from './workbench';

export class Ledger {
  readonly causes = new Causes();
  /** Tests that were flaky on any verified commit. */
  readonly quarantined = new Map<string, Failure>();
  verdict!: Replayed;
  /** Each takes its tests past one fault, to the next. It is committed with the fix that makes one of them pass. */
  private held: Fix[] = [];
  /** What the tests of the held fixes fail at, with those fixes. */
  private readonly behind = new Map<string, Failure>();
  /** There has been a commit since the tests of the held fixes last ran. */
  private isOutdated = false;

  constructor(verdict: Replayed) {
    this.settle(verdict, []);
  }

  get failures(): Map<string, Failure> {
    return new Map([...this.verdict.failures].map(([id, failure]) => [id, this.behind.get(id) ?? failure]));
  }

  /** What is to be fixed next. */
  open(): Cause[] {
    return this.causes.of([...this.verdict.errors, ...this.failures.values()]);
  }

  heldFor(tests: string[]): Fix[] {
    return this.held.filter((fix) => fix.tests.some((id) => tests.includes(id)));
  }

  hold(fix: Fix, failures: Map<string, Failure>): void {
    fix.attempt.outcome = 'held';
    fix.attempt.detail = 'it takes its tests further, to another fault, and is not committed until one of them passes';
    this.held.push(fix);
    this.lookBehind(fix.tests, failures);
  }

  lookBehind(tests: string[], failures: Map<string, Failure>): void {
    for (const id of tests) if (failures.has(id)) this.behind.set(id, failures.get(id)!);
  }

  /** The held fixes, once after each commit. */
  takeOutdated(): Fix[] {
    const outdated = this.isOutdated ? [...this.held] : [];
    this.isOutdated = false;
    return outdated;
  }

  /** Gives held fixes up. Their causes are open again. */
  reject(fixes: Fix[], objection: Objection): void {
    for (const { attempt } of fixes) Object.assign(attempt, objection);
    this.drop(fixes);
  }

  /** Forgets held fixes, and so what lay behind them. */
  private drop(fixes: Fix[]): void {
    this.held = this.held.filter((fix) => !fixes.includes(fix));
    for (const id of this.behind.keys()) if (this.heldFor([id]).length === 0) this.behind.delete(id);
  }

  /** `committed` are the fixes that this verdict bears out. */
  settle(verdict: Replayed, committed: Fix[]): void {
    this.verdict = verdict;
    this.drop([...committed, ...this.held.filter(({ tests }) => tests.every((id) => passes(verdict, id)))]);
    this.isOutdated ||= committed.length > 0 && this.held.length > 0;
    for (const failure of verdict.classification.failures) {
      if (failure.class === 'flaky') this.quarantined.set(testId(failure), failure);
    }
  }
}
