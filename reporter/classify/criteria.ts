// How each cited criterion fared.
import type { Classification, Failure } from '../classification-schema';
import type { Outcome } from './outcome';

type Verdict = Pick<Failure, 'class' | 'step'>;
type Criterion = Classification['criteria'][number];

/** A criterion is only as good as its worst scenario. */
const WORST_FIRST: Criterion['status'][] = ['failed', 'not_run', 'manual', 'passed'];

export function criteriaOf(tests: Outcome[], failureOf: Map<Outcome, Verdict>): Criterion[] {
  const criteria = new Map<string, Criterion>();
  for (const test of tests) {
    const { spec, criteria: ids = [] } = test.scenario ?? {};
    for (const id of ids) {
      const status = statusIn(test, id, failureOf.get(test));
      const known = criteria.get(`${spec}\n${id}`);
      if (!known || WORST_FIRST.indexOf(status) < WORST_FIRST.indexOf(known.status)) {
        criteria.set(`${spec}\n${id}`, { spec: spec!, id, status });
      }
    }
  }
  return [...criteria.values()].sort((a, b) =>
    `${a.spec} ${a.id}`.localeCompare(`${b.spec} ${b.id}`, 'en', { numeric: true }),
  );
}

function statusIn({ state }: Outcome, id: string, failure: Verdict | undefined): Criterion['status'] {
  if (state === 'passed' || state === 'flaky') return 'passed';
  if (state === 'manual') return 'manual';
  // A test that drifted, or failed a check of another criterion, leaves this one unproven, not disproved.
  const mayBeProduct = failure?.class === 'product_defect' || failure?.class === 'unknown';
  return mayBeProduct && (failure.step?.ac ?? id) === id ? 'failed' : 'not_run';
}
