// How each criterion fared: the table of classification.json, and of `provewright coverage`.
import type { Classification, Failure } from '../classification-schema';
import type { Citing, Outcome, RunOutcomes, SpecCriteria } from './outcome';

type Verdict = Pick<Failure, 'class' | 'step'>;
export type CriterionRow = Classification['criteria'][number];
export type CriterionStatus = CriterionRow['status'];

export interface Witness extends Citing {
  /** What this scenario alone shows of a criterion. Left out where it did not run. */
  shows?(id: string): CriterionStatus;
}

/** A criterion is only as good as its worst scenario. */
export const WORST_FIRST: CriterionStatus[] = ['failed', 'stale', 'not_run', 'manual', 'passed', 'uncovered'];

export function criteriaOf({ tests, specs }: RunOutcomes, failureOf: Map<Outcome, Verdict>): CriterionRow[] {
  const ran = tests.flatMap((test): Witness[] => {
    if (!test.scenario) return [];
    const { criteria = [], manual: _, ...scenario } = test.scenario;
    return [{ ...scenario, criteria, shows: (id) => statusIn(test, id, failureOf.get(test)) }];
  });
  return criteriaTable(specs?.all ?? [], [...ran, ...(specs?.unrun ?? [])]);
}

/** In the order of each spec. Where a spec could not be read, it holds the criteria that are cited. */
export function criteriaTable(specs: SpecCriteria[], witnesses: Witness[]): CriterionRow[] {
  const rows = new Map<string, CriterionRow>();
  const rowFor = (spec: string, id: string, text: string | null = null, line: number | null = null) => {
    const row = rows.get(`${spec}\n${id}`) ?? { spec, id, status: 'uncovered', text, line, scenarios: [] };
    rows.set(`${spec}\n${id}`, row);
    return row;
  };
  for (const { spec, criteria } of specs) for (const { id, text, line } of criteria) rowFor(spec, id, text, line);

  for (const { id: scenarioId, file, line, spec, criteria, stale, manual, shows } of witnesses.toSorted(byPlace)) {
    for (const id of spec === undefined ? [] : criteria) {
      const row = rowFor(spec!, id);
      // Pass or fail, a scenario says nothing of words that were written after it.
      const status = stale?.includes(id) ? 'stale' : (shows?.(id) ?? (manual === undefined ? 'not_run' : 'manual'));
      const last = row.scenarios.at(-1);
      if (last?.file === file && last.line === line && last.id === scenarioId) last.status = worse(last.status, status);
      else row.scenarios.push({ id: scenarioId, file, line, status });
      row.status = worse(row.status, status);
    }
  }
  const compare = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true });
  return [...rows.values()].sort(
    (a, b) => compare(a.spec, b.spec) || (a.line ?? 0) - (b.line ?? 0) || compare(a.id, b.id),
  );
}

function worse(a: CriterionStatus, b: CriterionStatus): CriterionStatus {
  return WORST_FIRST.indexOf(a) <= WORST_FIRST.indexOf(b) ? a : b;
}

function byPlace(a: Citing, b: Citing): number {
  return a.file.localeCompare(b.file, 'en') || a.line - b.line || a.id.localeCompare(b.id, 'en');
}

function statusIn({ state }: Outcome, id: string, failure: Verdict | undefined): CriterionStatus {
  if (state === 'passed' || state === 'flaky') return 'passed';
  if (state === 'manual') return 'manual';
  // A test that drifted, or failed a check of another criterion, leaves this one unproven, not disproved.
  const mayBeProduct = failure?.class === 'product_defect' || failure?.class === 'unknown';
  return mayBeProduct && (failure.step?.ac ?? id) === id ? 'failed' : 'not_run';
}
