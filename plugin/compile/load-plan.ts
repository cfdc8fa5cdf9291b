// The plan of a scenario file: from `.provewright/` while nothing that it was made from has changed.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../config/settings';
import { draftOf } from '../config/trial';
import { digest, readCache, readIfPresent, relativePath, WORK_DIR, writeIfChanged } from '../files';
import { projectSteps } from '../steps/registry';
import type { Plan } from './plan';

let build: string | undefined;

export function loadPlan(file: string, settings: Settings): Plan {
  const key = planKey(settings);
  const stored = planPath(file, settings.rootDir);
  const cached = settings.recompile ? undefined : readCache<Plan>(stored);
  if (cached?.key === key && isFresh(cached, settings.rootDir)) return cached;

  // zod and the YAML parser load only here, which a run of unchanged files never reaches.
  const { compileFile } = require('./compile-file') as typeof import('./compile-file');
  const plan = compileFile(file, settings, key);
  if (plan.problems.length === 0) writeIfChanged(stored, JSON.stringify(plan));
  else fs.rmSync(stored, { force: true });
  return plan;
}

export function planPath(file: string, rootDir: string): string {
  const inside = relativePath(rootDir, file).replace(/\.\.(?=\/)|:/g, '__');
  return path.join(rootDir, WORK_DIR, 'maps', `${inside}.json`);
}

export function buildId(): string | undefined {
  return (build ??= readIfPresent(path.join(__dirname, '../../build-id')));
}

function planKey({ options, varNames }: Settings): string {
  const steps = projectSteps().map(({ verb, kind, fixtures }) => [verb, kind, fixtures]);
  // A role's values may be passwords, so only their names count.
  const roles = Object.entries(options.roles ?? {}).map(([name, role]) =>
    'flow' in role ? [name, role.flow, Object.keys(role.with ?? {})] : [name],
  );
  return digest(JSON.stringify([buildId(), steps, roles, varNames, options.testFrom]));
}

export function isFresh({ sources, needs }: Plan, rootDir: string): boolean {
  const exists = (file: string) => fs.existsSync(path.resolve(rootDir, file));
  return (
    needs.every(exists) &&
    Object.entries(sources).every(
      ([file, hash]) => exists(file) && digest(fs.readFileSync(draftOf(path.resolve(rootDir, file)))) === hash,
    )
  );
}
