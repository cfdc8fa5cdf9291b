// A run's outcomes, to classification.json.
import { CLASSES } from '../../plugin/classes';
import type { Classification, Failure } from '../classification-schema';
import { criteriaOf } from './criteria';
import type { Outcome, RunOutcomes } from './outcome';
import { judge } from './rules';

export function classifyRun(run: RunOutcomes): Classification {
  const counts = Object.fromEntries(
    ['passed', 'skipped', 'manual', 'partial', 'not_run', ...CLASSES].map((key) => [key, 0]),
  ) as Classification['counts'];
  const failures: Failure[] = [];
  const causes = new Map<string, Classification['causes'][number]>();
  for (const outcome of [...run.outside, ...run.tests]) {
    if (outcome.state !== 'failed' && outcome.state !== 'flaky') {
      counts[outcome.state]++;
      continue;
    }
    const failure = describe(outcome);
    const key = `${failure.class} ${failure.reason}`;
    const cause = causes.get(key) ?? {
      id: `c${causes.size + 1}`,
      class: failure.class,
      reason: failure.reason,
      tests: 0,
    };
    causes.set(key, cause);
    cause.tests++;
    counts[failure.class]++;
    failures.push({ ...failure, cause_id: cause.id });
  }
  return {
    schema: 'provewright.classification.v1',
    ...statusOf(run, counts, failures),
    counts,
    failures,
    causes: [...causes.values()],
    criteria: criteriaOf(run.tests),
  };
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
  if (!ran && (failed || !run.isShard)) return aborted('no test ran');
  if (failed) return { status: 'failed' };
  if (counts.not_run + counts.partial > 0) return aborted('some tests did not run');
  return { status: counts.flaky > 0 ? 'passed_with_flaky' : 'passed' };
}

function describe(outcome: Outcome): Failure {
  const attempt = outcome.attempts[0]!;
  const verdict = judge(attempt);
  const { failure, problems, call } = attempt;
  const step = failure?.step;
  const place = step ?? problems?.[0] ?? attempt.place ?? outcome;
  const flaky = outcome.state === 'flaky';
  return {
    title: outcome.title,
    project: outcome.project,
    scenario_id: outcome.scenario?.id || null,
    file: place.file,
    line: place.line,
    step: step
      ? {
          index: step.index,
          kind: step.kind,
          ac: step.ac,
          title: step.title,
          ...((step.callers.length > 0 || step.phase !== 'steps') && {
            phase: step.phase,
            callers: step.callers.map(({ file, line }) => ({ file, line })),
          }),
        }
      : call
        ? { index: null, ac: null, ...call }
        : null,
    class: flaky ? 'flaky' : verdict.class,
    confidence: flaky ? 'high' : verdict.confidence,
    rule: flaky ? 'passed-on-rerun' : verdict.rule,
    reason: verdict.reason,
    expected: failure?.expected ?? null,
    received: failure?.received ?? null,
    evidence: (problems ?? []).map((problem) => ({
      kind: 'problem',
      detail: `${problem.file}:${problem.line}:${problem.column}: ${problem.message}`,
    })),
    cause_id: '',
    suspect: null,
    heal: null,
    rerun: outcome.rerun,
  };
}
