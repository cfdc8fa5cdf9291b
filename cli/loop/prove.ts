// The last word on a fix: the whole suite, on its commit. Only what gets through here reaches the user's branch.
import type { Failure } from '../../reporter/classification-schema';
import { passes, type Replayed } from '../heal/replay';
import { describeError, UserError } from '../user-error';
import { brokenTests, describeFailure, describeTests, newErrors, shakenTests, stillBlocking } from './judge-runs';
import type { Attempt } from './report-schema';
import type { Round } from './round';
import type { Fix } from './workbench';

export type Objection = Pick<Attempt, 'outcome' | 'detail'>;

export interface Claim {
  /** Failed before, and must pass now. */
  tests: string[];
  /** Those of them that have so far passed only on a second attempt, which may be luck. */
  doubtful?: string[];
  /** Kept tests from loading, and must be gone now. */
  blockers?: Failure[];
}

/** Commits the fixes to the branch, or says why not. */
export async function prove(round: Round, fixes: Fix[], claim: Claim): Promise<Objection | undefined> {
  const { bench, ledger } = round;
  const commits = bench.stack(fixes);
  let run = await bench.run({ purpose: 'Running the whole suite' });
  const broken = brokenTests(ledger.verdict, run);
  const shaken = shakenTests(ledger.verdict, run).filter((id) => !ledger.quarantined.has(id));
  const mayBeChance = (id: string) => ledger.quarantined.has(id) || run.failures.get(id)?.class === 'environment';
  if (broken.length + shaken.length > 0 && broken.every(mayBeChance)) {
    run = await bench.run({ purpose: 'Running the whole suite again, since what failed may not be the fix’s doing' });
  }
  const objection = objectionTo(claim, ledger.verdict, run, shaken);
  if (objection) return objection;

  bench.publish();
  for (const [index, { attempt }] of fixes.entries()) {
    Object.assign(attempt, {
      outcome: 'committed',
      detail: 'its tests pass, and nothing that passed broke',
      commit: commits[index],
    });
  }
  ledger.settle(run, fixes);
  return undefined;
}

/** The change may have broken the build, or the config. */
export function didNotRun(error: unknown): Objection {
  if (!(error instanceof UserError) || !['build_failed', 'config_failed'].includes(error.details.code)) throw error;
  return { outcome: 'broke_others', detail: describeError(error.details) };
}

/** `shaken` needed a second attempt in an earlier run of the same commit. */
function objectionTo(
  { tests, doubtful = [], blockers = [] }: Claim,
  before: Replayed,
  after: Replayed,
  shaken: string[],
): Objection | undefined {
  const missed = (detail: string) => ({ outcome: 'did_not_fix' as const, detail });
  const broke = (detail: string) => ({ outcome: 'broke_others' as const, detail });
  const [blocker] = stillBlocking(blockers, after);
  if (blocker) return missed(describeFailure(blocker));
  const [error] = newErrors(before, after);
  if (error) return broke(describeFailure(error));
  const broken = brokenTests(before, after);
  if (broken.length > 0) return broke(describeTests(broken, after));
  const secondAttempt = (id: string) => `${JSON.stringify(after.tests.get(id)!.title)} passes only on a second attempt`;
  const [unsteady] = shakenTests(before, after, shaken);
  if (unsteady) return broke(`twice running, ${secondAttempt(unsteady)}`);
  const failing = tests.filter((id) => !passes(after, id));
  if (failing.length > 0) return missed(`in the whole suite, ${describeTests(failing, after)}`);
  const lucky = doubtful.find((id) => after.tests.get(id)!.state === 'flaky');
  return lucky ? missed(secondAttempt(lucky)) : undefined;
}
