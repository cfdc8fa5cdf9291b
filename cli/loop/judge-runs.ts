// What a run after a fix shows, beside the run before it. Pure.
import type { Failure } from '../../reporter/classification-schema';
import { placeOf } from '../../reporter/render/shared';
import { compareCourses, courseOf } from '../heal/course';
import { isInYaml } from '../heal/proposals';
import { passes, whyNotRun, type Replayed } from '../heal/replay';

const MOST_NAMED = 5;

/** It keeps tests from loading, so it has no test of its own to run again. */
export function blocksLoading({ project, rule }: Failure): boolean {
  return project === null || rule === 'invalid-file';
}

/** Whether a test that still fails has got past what the fix was for. */
export function isFurther(before: Failure, now: Failure | undefined, read: (file: string) => string): boolean {
  if (!now || now.class === 'environment') return false;
  if (before.class === 'test_defect') return now.class === 'product_defect' || now.class === 'test_drift';
  const isComparable = isInYaml(before) || before.file === now.file;
  return isComparable && compareCourses(courseOf(now, read), courseOf(before, read)) > 0;
}

/** The failures among these that the run still has. */
export function stillBlocking(failures: Failure[], { errors, failures: inTests }: Replayed): Failure[] {
  const isSame = (one: Failure, other: Failure) =>
    one.file === null ? one.rule === other.rule : one.file === other.file && blocksLoading(other);
  return [...errors, ...inTests.values()].filter((now) => failures.some((before) => isSame(before, now)));
}

/** The tests that passed before and do not now, whether they fail, are skipped or are gone. */
export function brokenTests(before: Replayed, after: Replayed, among = [...before.tests.keys()]): string[] {
  return among.filter((id) => passes(before, id) && !passes(after, id));
}

/** The tests that passed at once before, and now need a second attempt. */
export function shakenTests(before: Replayed, after: Replayed, among = [...before.tests.keys()]): string[] {
  return among.filter((id) => before.tests.get(id)?.state === 'passed' && after.tests.get(id)?.state === 'flaky');
}

export function newErrors(before: Replayed, after: Replayed): Failure[] {
  return after.errors.filter(
    (error) => !before.errors.some((old) => old.rule === error.rule && old.file === error.file),
  );
}

/** A line for each of these tests, on how it did in the run. */
export function describeTests(ids: string[], run: Replayed): string {
  const lines = ids.slice(0, MOST_NAMED).map((id) => {
    const failure = run.failures.get(id);
    const [, title] = JSON.parse(id) as [string, string];
    return failure ? describeFailure(failure) : `${JSON.stringify(title)} did not run: ${whyNotRun(run)}`;
  });
  return [...lines, ...(ids.length > MOST_NAMED ? [`and ${ids.length - MOST_NAMED} more`] : [])].join('\n');
}

export function describeFailure(failure: Failure): string {
  return `${JSON.stringify(failure.title)} fails${failure.file ? ` at ${placeOf(failure)}` : ''}: ${failure.reason}`;
}
