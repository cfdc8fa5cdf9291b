// Whether a run passes, given `failOn`.
import { CLASSES, type FailOn } from '../../plugin/classes';
import type { Failure } from '../classification-schema';
import type { RunOutcomes } from './outcome';

const ALL_BUT_FLAKY = CLASSES.filter((name) => name !== 'flaky');

export function passesGate({ failOn, tests, outside }: RunOutcomes, failures: Failure[]): boolean {
  // `suspect` adds to the classes; alone, it adds to the default ones.
  const onlyAdds = failOn === undefined || (failOn.length > 0 && failOn.every((name) => name === 'suspect'));
  const failing: FailOn[] = onlyAdds ? [...ALL_BUT_FLAKY, ...(failOn ?? [])] : failOn;
  // No choice of classes passes a run that left tests unrun, as a broken file and an error outside tests do too.
  const leftUnrun =
    outside.length > 0 ||
    tests.some(({ state, attempts }) => state === 'not_run' || state === 'partial' || attempts[0]?.problems);
  return (
    !leftUnrun &&
    !failures.some((failure) => failing.includes(failure.class) || (failure.suspect && failing.includes('suspect')))
  );
}
