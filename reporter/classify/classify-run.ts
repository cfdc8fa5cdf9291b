// A run's outcomes, to classification.json.
import { CLASSES } from '../../plugin/classes';
import type { Classification, Failure } from '../classification-schema';
import { criteriaOf } from './criteria';
import { describeFailure } from './describe-failure';
import { passesGate } from './gate';
import type { Attempt, Outcome, RunOutcomes } from './outcome';

export interface ClassifiedRun {
  classification: Classification;
  /** What each failure's verdict was drawn from, for the reports that show more. */
  attempts: Map<Failure, Attempt>;
}

const COUNTED = ['passed', 'skipped', 'manual', 'partial', 'not_run', ...CLASSES] as const;

export function classifyRun(run: RunOutcomes): ClassifiedRun {
  const counts = Object.fromEntries(COUNTED.map((key) => [key, 0])) as Classification['counts'];
  const failed: Outcome[] = [];
  for (const outcome of [...run.outside, ...run.tests]) {
    if (outcome.state === 'failed' || outcome.state === 'flaky') failed.push(outcome);
    else counts[outcome.state]++;
  }

  // In an order of their own, so that merged shards give the very same file as one machine.
  const described = failed.sort(byPlace).map(describeFailure);
  const failureOf = new Map(failed.map((outcome, index) => [outcome, described[index]!.failure]));
  const rank = ({ failure }: (typeof described)[number]) => (failure.suspect ? 0.5 : CLASSES.indexOf(failure.class));
  const causes = new Map<string, Classification['causes'][number]>();
  for (const { cause, causeReason, failure } of described.toSorted((a, b) => rank(a) - rank(b))) {
    const known = causes.get(cause) ?? {
      id: `c${causes.size + 1}`,
      class: failure.class,
      reason: causeReason,
      tests: 0,
    };
    causes.set(cause, known);
    known.tests++;
    counts[failure.class]++;
  }
  const attempts = new Map(
    described.map(({ failure, cause, attempt }) => [{ ...failure, cause_id: causes.get(cause)!.id }, attempt]),
  );
  const failures = [...attempts.keys()];
  const status = statusOf(run, counts, failures);
  const classification: Classification = {
    schema: 'provewright.classification.v1',
    ...status,
    ok: status.status !== 'aborted' && passesGate(run, failures),
    counts,
    failures,
    causes: [...causes.values()],
    warnings: warningsOf(run.tests),
    criteria: criteriaOf(run, failureOf),
  };
  return { classification, attempts };
}

function warningsOf(tests: Outcome[]): Classification['warnings'] {
  const warned = tests.filter(({ warnings }) => warnings?.length).sort(byPlace);
  const all = [...new Set(warned.flatMap(({ warnings }) => warnings!))].map((message) => ({
    message,
    tests: warned
      .filter(({ warnings }) => warnings!.includes(message))
      .map(({ title, project }) => ({ title, project })),
  }));
  return all.length > 0 ? all : undefined;
}

function statusOf(
  run: RunOutcomes,
  counts: Classification['counts'],
  failures: Failure[],
): Pick<Classification, 'status' | 'aborted_because'> {
  const aborted = (why: string) => ({ status: 'aborted' as const, aborted_because: why });
  const ran = run.tests.some(({ state }) => ['passed', 'flaky', 'failed'].includes(state));
  const failed = failures.length > counts.flaky;
  if (run.stoppedEarly) return aborted(run.stoppedEarly);
  if (run.missingShards.length > 0) return aborted(`no report came from shard ${run.missingShards.join(', ')}`);
  if (!ran && (failed || !run.isShard)) return aborted('no test ran');
  if (failed) return { status: 'failed' };
  if (counts.not_run + counts.partial > 0) return aborted('some tests did not run');
  return { status: counts.flaky > 0 ? 'passed_with_flaky' : 'passed' };
}

function byPlace(a: Outcome, b: Outcome): number {
  const compare = (first: string | null, second: string | null) =>
    first === second ? 0 : (first ?? '') < (second ?? '') ? -1 : 1;
  return (
    compare(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compare(a.title, b.title) ||
    compare(a.project, b.project)
  );
}
