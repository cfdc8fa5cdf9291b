// Where the loop stands: the whole suite's verdict on the verified commit, and the fixes that wait for their tests to pass.
import type { Failure } from '../../reporter/classification-schema';
import { passes, type Replayed } from '../heal/replay';
import { testId } from '../heal/replay-request';
import { Causes, type Cause } from './causes';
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
    for (const id of fix.tests) if (failures.has(id)) this.behind.set(id, failures.get(id)!);
  }

  /** Forgets held fixes, and so what lay behind them. */
  drop(fixes: Fix[]): void {
    this.held = this.held.filter((fix) => !fixes.includes(fix));
    for (const id of this.behind.keys()) if (this.heldFor([id]).length === 0) this.behind.delete(id);
  }

  /** `committed` are the fixes that this verdict bears out. */
  settle(verdict: Replayed, committed: Fix[]): void {
    this.verdict = verdict;
    this.drop([...committed, ...this.held.filter(({ tests }) => tests.every((id) => passes(verdict, id)))]);
    for (const failure of verdict.classification.failures) {
      if (failure.class === 'flaky') this.quarantined.set(testId(failure), failure);
    }
  }
}
