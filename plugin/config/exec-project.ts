// Exec, command and manual cases run once, whatever the browsers, in a project of their own. It shares the generated
// specs with the twins, and a tag decides which tests are whose.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import type { ScenarioFolder } from '../compile/find-scenarios';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { EXEC_TAG } from '../compile/plan';
import { readIfPresent } from '../files';
import { escapePattern } from '../format/pattern';
import type { Invocation } from './invocation';

export type FolderWithSpecs = ScenarioFolder & { specDir: string };

// --grep reads a test's titles and then its tags, of which this one is the last.
const IS_CASE = new RegExp(` ${EXEC_TAG}$`);
const IS_OTHER = new RegExp(`(?<! ${EXEC_TAG})$`);

/** Errs towards yes. */
export function mayHoldCases(yaml: string): boolean {
  return /\b(exec|command|manual)["']?\s*:/.test(yaml);
}

export function addExecProject(
  config: PlaywrightTestConfig,
  projects: Project[],
  folders: FolderWithSpecs[],
  { process: role, interactive }: Invocation,
): Project[] {
  // A worker is told what to run, and a project at the end changes no other's id.
  const files = folders.map((folder) => (role === 'worker' ? [] : filesIn(folder)));
  const hasCases = () => files.flat().some((file) => mayHoldCases(readIfPresent(file) ?? ''));
  if (role !== 'worker' && !interactive && !hasCases()) return projects;

  const without = (pattern: RegExp, { grepInvert = config.grepInvert }: Project) => [grepInvert ?? [], pattern].flat();
  const added = folders.map(({ testDir, specDir }, index): Project => {
    const earlier = new Set(files.slice(0, index).flat());
    const specOf = (file: string) => path.join(specDir, `${path.relative(testDir, file)}.js`);
    return {
      name: projects.some(({ name }) => name?.toLowerCase() === 'exec') ? 'exec cases' : 'exec',
      testDir: specDir,
      testMatch: GENERATED_SPEC,
      testIgnore: files[index]!.filter((file) => earlier.has(file)).map(
        (file) => new RegExp(escapePattern(specOf(file))),
      ),
      respectGitIgnore: false,
      grepInvert: without(IS_OTHER, {}),
      fullyParallel: true,
      retries: config.retries ?? 1,
    };
  });
  const isTwin = ({ testMatch }: Project) => testMatch === GENERATED_SPEC;
  return [...projects.map((one) => (isTwin(one) ? { ...one, grepInvert: without(IS_CASE, one) } : one)), ...added];
}

/** Where the workers of a run share what they build. */
export function buildsDirOf(runId: string): string {
  return path.join(os.tmpdir(), `provewright-builds-${runId}`);
}

export function clearBuilds({ process: role, runId }: Invocation): void {
  const clear = () => fs.rmSync(buildsDirOf(runId), { recursive: true, force: true });
  // Watch and UI mode keep one run id, and start a loader before each run.
  if (role === 'loader') clear();
  else if (role !== 'worker') process.once('exit', clear);
}

function filesIn(folder: ScenarioFolder): string[] {
  const { findScenarios } = require('../compile/find-scenarios') as typeof import('../compile/find-scenarios');
  return findScenarios(folder).map((file) => path.join(folder.testDir, file));
}
