// Which scenarios stand behind each criterion of a spec, and where the gaps are.
import fs from 'node:fs';
import path from 'node:path';
import { readCache, readIfPresent, relativePath, REPORT_DIR } from '../../plugin/files';
import type { Problem } from '../../plugin/format/problem';
import type { Classification } from '../../reporter/classification-schema';
import { brief } from '../../reporter/classify/case';
import { criteriaTable, WORST_FIRST, type CriterionRow, type Witness } from '../../reporter/classify/criteria';
import type { CheckedFile } from '../project/inspection';
import { isSameFile, problemsOf, type Inventory } from './inventory';
import type { Spec } from './spec';

export interface CoverageRow extends CriterionRow {
  /** Nothing that would run, or that a person is to check, stands for it as it reads now. */
  gap: boolean;
  /** Files that would stand for it once they are promoted. */
  candidates: string[];
}

export function coverageOf(spec: Spec, inventory: Inventory): CoverageRow[] {
  const name = relativePath(inventory.rootDir, spec.file);
  const citing = (files: CheckedFile[]) =>
    files
      .flatMap(({ valid, citing: tests = [] }) => (valid ? tests : []))
      .filter((test) => isSameFile(test.spec, spec.file, inventory.rootDir));
  const [active, proposed] = [citing(inventory.active), citing(inventory.candidates)];
  const lastRun = lastRunOf(inventory);
  const witnesses = active.map((test): Witness => ({ ...test, spec: name, shows: lastRun(test) }));
  return criteriaTable([{ spec: name, criteria: spec.criteria }], witnesses).map((row) => {
    const behind = active.filter(({ criteria }) => criteria.includes(row.id));
    const waiting = proposed.filter(({ criteria, stale }) => criteria.includes(row.id) && !stale);
    return {
      ...row,
      gap: behind.every(({ skip }) => skip !== undefined) || behind.some(({ stale }) => stale?.includes(row.id)),
      candidates: [...new Set(waiting.map(({ file }) => file))],
    };
  });
}

/** The mistakes of active files that name the spec. Such a file stands for nothing. */
export function problemsAround({ file }: Spec, inventory: Inventory): Problem[] {
  const { rootDir } = inventory;
  const mayCite = ({ file: name, sources }: CheckedFile) =>
    sources.some((source) => isSameFile(source, file, rootDir)) ||
    readIfPresent(path.resolve(rootDir, name))?.includes(relativePath(path.resolve(rootDir, name, '..'), file));
  return inventory.active.filter((one) => !one.valid && mayCite(one)).flatMap((one) => problemsOf(one, inventory));
}

/** `shown` spells a path that is relative to the config for the reader. */
export function showCoverage(rows: CoverageRow[], shown: (file: string) => string): string {
  const lines = rows.flatMap(({ spec, id, status, text, scenarios, candidates, gap }, index) => [
    ...(rows[index - 1]?.spec === spec ? [] : [`${index > 0 ? '\n' : ''}${shown(spec)}`]),
    `  ${status.padEnd(10)}${id}  ${brief(text ?? '')}`,
    ...[
      ...scenarios.map((one) => `${shown(one.file)}:${one.line}${one.status === status ? '' : ` (${one.status})`}`),
      ...candidates.map((file) => `${shown(file)} (candidate)`),
      ...(gap && status === 'not_run' ? ['every scenario for it is skipped'] : []),
    ].map((line) => `${' '.repeat(14)}${line}`),
  ]);
  const tally = WORST_FIRST.toReversed().flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  const covered = rows.filter(({ gap }) => !gap).length;
  return `${lines.join('\n')}\n\n${covered} of ${rows.length} criteria covered (${tally.join(', ')}).`;
}

/** What the last run showed, for a scenario whose files have not changed since. */
function lastRunOf({ rootDir, active }: Inventory): (test: Witness) => Witness['shows'] {
  const file = path.join(rootDir, REPORT_DIR, 'classification.json');
  const rows = readCache<Classification>(file)?.criteria ?? [];
  const changedAt = (name: string) => fs.statSync(path.resolve(rootDir, name)).mtimeMs;
  return (test) => {
    const { sources } = active.find((one) => one.file === test.file)!;
    if (rows.length === 0 || test.manual !== undefined || sources.some((name) => changedAt(name) > changedAt(file)))
      return undefined;
    return (id) =>
      rows
        .find((row) => row.spec === test.spec && row.id === id)
        ?.scenarios?.find((one) => one.file === test.file && one.line === test.line)?.status ?? 'not_run';
  };
}
