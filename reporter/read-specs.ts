// The criteria of the specs that a run cites, and the scenarios outside the run that cite them too.
import fs from 'node:fs';
import path from 'node:path';
import type { FullProject } from '@playwright/test/reporter';
import { buildId, loadPlan } from '../plugin/compile/load-plan';
import type { PlannedTest } from '../plugin/compile/plan';
import { currentSettings, type Settings } from '../plugin/config/settings';
import { digest, isInside, readCache, readIfPresent, WORK_DIR, writeIfChanged } from '../plugin/files';
import { UnreadableCriteria } from '../plugin/format/criteria/criterion';
import { readCriteria, readDocument } from '../plugin/format/criteria/read';
import type { Outcome, RunOutcomes, SpecCriteria } from './classify/outcome';

export function readSpecs(tests: Outcome[], rootDir: string, projects: FullProject[]): RunOutcomes['specs'] {
  const cited = new Map<string, Set<string>>();
  for (const { scenario: { spec, criteria = [] } = {} } of tests) {
    if (spec !== undefined && !cited.has(spec)) cited.set(spec, new Set());
    for (const id of criteria) cited.get(spec!)!.add(id);
  }
  const all = [...cited.keys()].map((spec) => ({ spec, criteria: storedCriteria(spec, rootDir) }));
  // A filter or a shard may have left a criterion's scenarios out, and then it is not uncovered.
  const withGaps = all.filter(({ spec, criteria }) => criteria.some(({ id }) => !cited.get(spec)!.has(id)));
  const others = withGaps.length === 0 ? [] : scenariosNaming(withGaps, rootDir, projects);
  const unrun = others.flatMap(({ spec = '', criteria, ...test }) =>
    cited.has(spec) ? { ...test, spec, criteria: criteria.filter((id) => !cited.get(spec)!.has(id)) } : [],
  );
  return { all, unrun };
}

/** Kept between runs, so that a run of unchanged files loads no parser. */
function storedCriteria(spec: string, rootDir: string): SpecCriteria['criteria'] {
  const file = path.resolve(rootDir, spec);
  const store = path.join(rootDir, WORK_DIR, 'criteria', `${digest(spec)}.json`);
  try {
    const key = `${buildId()} ${readDocument(file).hash}`;
    const known = readCache<{ key: string; criteria: SpecCriteria['criteria'] }>(store);
    if (known?.key === key) return known.criteria;
    const { criteria } = readCriteria(file);
    const stored = JSON.stringify({ schema: 'provewright.criteria.v1', key, criteria });
    if (fs.existsSync(path.join(rootDir, WORK_DIR))) writeIfChanged(store, stored);
    return criteria;
  } catch (error) {
    // The scenarios that cite it have failed for that; or shards are merged where there is no checkout.
    if (error instanceof UnreadableCriteria) return [];
    throw error;
  }
}

function scenariosNaming(specs: SpecCriteria[], rootDir: string, projects: FullProject[]): PlannedTest[] {
  const { findScenarios } =
    require('../plugin/compile/find-scenarios') as typeof import('../plugin/compile/find-scenarios');
  const own = projects.filter(({ testDir }) => isInside(rootDir, testDir) && !testDir.includes(WORK_DIR));
  // Merged results name the folders of other machines.
  const folders = own.length > 0 ? own : [{ testDir: rootDir, testIgnore: [] }];
  const files = folders.flatMap(({ testDir, testIgnore }) =>
    findScenarios({ testDir, testIgnore: [testIgnore].flat(), respectGitIgnore: testDir === rootDir }).map((file) =>
      path.join(testDir, file),
    ),
  );
  const names = specs.map(({ spec }) => path.posix.basename(spec));
  const mayCite = (text = '') => names.some((name) => text.includes(name));
  return [...new Set(files)].filter((file) => mayCite(readIfPresent(file))).flatMap((file) => testsOf(file, rootDir));
}

function testsOf(file: string, rootDir: string): PlannedTest[] {
  const settings = currentSettings();
  if (settings) return loadPlan(file, settings).tests;
  // Without the config, a role or a project's own step is a mistake; but what the file cites is still known.
  const { compileFile } = require('../plugin/compile/compile-file') as typeof import('../plugin/compile/compile-file');
  return compileFile(file, { rootDir, options: {}, varNames: [] as string[] } as Settings, '').tests;
}
