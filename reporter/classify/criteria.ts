// How each cited criterion fared.
import type { Classification } from '../classification-schema';
import type { Outcome } from './outcome';

type Criterion = Classification['criteria'][number];

/** A criterion is only as good as its worst scenario. */
const WORST_FIRST: Criterion['status'][] = ['failed', 'not_run', 'manual', 'passed'];

export function criteriaOf(tests: Outcome[]): Criterion[] {
  const criteria = new Map<string, Criterion>();
  for (const test of tests) {
    const { spec, criteria: ids = [] } = test.scenario ?? {};
    for (const id of ids) {
      const status = statusIn(test, id);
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

function statusIn({ state, attempts }: Outcome, id: string): Criterion['status'] {
  if (state === 'passed' || state === 'flaky') return 'passed';
  if (state === 'manual') return 'manual';
  if (state !== 'failed' || attempts[0]?.problems) return 'not_run';
  // A failed check of another criterion leaves this one unproven, not disproved.
  return attempts.some(({ failure }) => (failure?.step?.ac ?? id) === id) ? 'failed' : 'not_run';
}
