// Whose turn a cause is, and why the loop stops. Pure.
import type { Failure } from '../../reporter/classification-schema';
import type { UserErrorDetails } from '../user-error';
import { firstFailure, type Cause } from './causes';
import type { Attempt, StopReason } from './report-schema';

export interface Means {
  /** Undefined where there is an agent; `off` with --no-agent. */
  noAgent: UserErrorDetails | 'off' | undefined;
  outOfReach(failure: Failure): string | undefined;
}

/** `open` is an agent's to fix. */
export type Standing =
  { status: 'open'; note: null } | { status: 'needs_review' | 'blocked'; note: string; gap?: UserErrorDetails };

const UNCONFIRMED = /has not been confirmed/;
/** The worst first. */
const STOPS: StopReason[] = [
  'guard_rejected',
  'agent_failed',
  'no_progress',
  'max_iterations',
  'blocked_environment',
  'needs_review',
];

export function standingOf(cause: Cause, { noAgent, outOfReach }: Means): Standing {
  if (cause.class === 'environment') return { status: 'blocked', note: 'nothing is edited for the environment' };
  const note = forAPerson(cause, outOfReach);
  if (note) return { status: 'needs_review', note };
  if (noAgent === 'off')
    return { status: 'needs_review', note: 'it takes an agent or a person, and --no-agent was given' };
  return noAgent
    ? { status: 'blocked', note: `it takes an agent, and ${noAgent.message}`, gap: noAgent }
    : { status: 'open', note: null };
}

/** An agent that has been told why, and answers the same again, will not do better a third time. */
export function isExhausted(cause: Cause): boolean {
  const [last, before] = byAgent(cause).toReversed();
  const answer = ({ outcome, diff, refusals }: Attempt) => JSON.stringify([outcome, diff, refusals]);
  return last !== undefined && before !== undefined && answer(last) === answer(before);
}

export function byAgent({ attempts }: Cause): Attempt[] {
  return attempts.filter(({ by }) => by !== 'heal');
}

/** `left` are the causes that the last commit still has. `isComplete`: its run was not aborted. */
export function stopReason(left: Cause[], means: Means, run: { isComplete: boolean; hasFlaky: boolean }): StopReason {
  const reasons = left.map((cause) => stopFor(cause, standingOf(cause, means)));
  const worst = STOPS.find((reason) => reasons.includes(reason));
  return worst ?? (!run.isComplete ? 'blocked_environment' : run.hasFlaky ? 'passed_with_flaky' : 'passed');
}

function stopFor(cause: Cause, { status }: Standing): StopReason {
  if (status !== 'open') return status === 'blocked' ? 'blocked_environment' : 'needs_review';
  const attempts = byAgent(cause);
  const outcome = attempts.at(-1)?.outcome;
  if (outcome === 'refused') return 'guard_rejected';
  if (outcome === 'agent_failed') return 'agent_failed';
  // One honest miss is no sign that another round would have failed too.
  const isStuck = outcome === 'no_change' || (attempts.length > 1 && outcome !== 'held' && outcome !== 'committed');
  return isStuck ? 'no_progress' : 'max_iterations';
}

function forAPerson(cause: Cause, outOfReach: Means['outOfReach']): string | undefined {
  const failures = [...cause.failures.values()];
  const { step, rule, heal, file, line } = firstFailure(cause);
  if (cause.class === 'unknown') return 'the evidence does not say who is at fault';
  const word = cause.attempts.find(({ outcome }) => outcome === 'cannot_fix');
  if (word) return `the agent says that this cannot honestly be fixed: ${word.detail}`;
  if (
    rule === 'invalid-file' &&
    failures.some(({ evidence }) => evidence.some(({ detail }) => UNCONFIRMED.test(detail)))
  ) {
    return 'an assertion has not been confirmed: check its expected value, then remove `confirm`';
  }
  if (cause.class === 'product_defect') return failures.every(outOfReach) ? outOfReach(failures[0]!) : undefined;
  if (cause.class !== 'test_drift') return undefined;
  if (rule === 'new-banner') return 'the test needs another step, which only a person may add';
  if (failures.some((failure) => failure.step?.kind === 'action')) return cause.offLimits;
  const how =
    heal && /\.ya?ml$/.test(file ?? '')
      ? `: if it is right, run the tests and \`npx provewright heal --accept ${file}:${line}\``
      : '';
  return `${step?.kind === 'expect' ? "an expectation's target" : "a target that is not an action's"} has moved, and only a person may change it${how}`;
}
