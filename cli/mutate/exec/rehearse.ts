// Runs a case with its programs rehearsed, and judges it by its own expectations.
import type { PlannedTest } from '../../../plugin/compile/plan';
import { RUNS_AWAY } from '../rehearsal/protocol';
import type { Likeness } from './likeness';
import type { ExecWorker } from './worker';

export interface Measured {
  planned: PlannedTest;
  /** The most that it has taken without a mutant. */
  usual: { duration: number; steps: number };
}

type Verdict = 'passed' | 'failed' | { gaveUp: string };

/** A run that takes this many times its usual steps has run away, and may be in an endless loop. */
export const RUNAWAY_STEPS = 100;
const ROUNDS_TO_COMPARE = 3;

/** Without a mutant. They pass only if each gives the real run's output, and reaches the same mutants. */
export async function compareRehearsals(
  test: Measured,
  likeness: Likeness,
  worker: ExecWorker,
  reached: Set<string>,
): Promise<Verdict> {
  for (let round = 0; round < ROUNDS_TO_COMPARE; round++) {
    const rehearsed = new Set<string>();
    let isAlike = true;
    const verdict = await rehearse(test, worker, undefined, (program, performance) => {
      for (const id of performance.reached) rehearsed.add(id);
      isAlike = likeness.isAlike(program, performance) && isAlike;
      return likeness.asEnded(program, performance);
    });
    if (verdict !== 'passed') return verdict;
    const reachesTheSame = rehearsed.size === reached.size && [...reached].every((id) => rehearsed.has(id));
    if (!isAlike || !reachesTheSame) return { gaveUp: 'its rehearsal differs from its real run' };
  }
  return 'passed';
}

/** Undefined where only a real run can tell. */
export async function rehearseMutant(test: Measured, likeness: Likeness, worker: ExecWorker, mutant: string) {
  const verdict = await rehearse(test, worker, mutant, likeness.asEnded.bind(likeness));
  if (verdict === 'passed') return verdict;
  return verdict !== 'failed' && verdict.gaveUp === RUNS_AWAY ? 'ran_away' : undefined;
}

async function rehearse(
  { planned, usual }: Measured,
  worker: ExecWorker,
  mutant: string | undefined,
  asEnded: Likeness['asEnded'],
): Promise<Verdict> {
  const { timeLimit, signal } = worker.context;
  const orders = { mutant, mostSteps: usual.steps * RUNAWAY_STEPS };
  // A mutant that hangs is then run for real, and should not cost the whole limit twice.
  const limit = mutant === undefined ? timeLimit(usual.duration) : worker.shortLimit(usual.duration);
  let programs = 0;
  let unfinished: Verdict | undefined;
  const { failure } = await worker.attempt(planned, {
    async runProgram(launch) {
      const outcome = await worker.host.rehearse(launch, orders, limit, signal);
      if ('gaveUp' in outcome) unfinished = outcome;
      const ended = !('gaveUp' in outcome) && asEnded(programs++, outcome);
      if (!ended) throw new Error('only a real run can tell');
      return ended;
    },
  });
  return unfinished ?? (failure ? 'failed' : 'passed');
}
