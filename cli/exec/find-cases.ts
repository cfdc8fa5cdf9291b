// The exec, command and manual cases of a project, or of some files.
import fs from 'node:fs';
import path from 'node:path';
import type { Plan, PlannedTest } from '../../plugin/compile/plan';
import { mayHoldCases } from '../../plugin/config/exec-project';
import type { Settings } from '../../plugin/config/settings';
import { minimalEnvironment } from '../../plugin/drivers/exec/environment';
import { digest, readIfPresent } from '../../plugin/files';
import { LIMITS } from '../../plugin/format/limits';
import type { Problem } from '../../plugin/format/problem';
import type { ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { loadConfig, loadConfigAfresh, type ProjectConfig } from './load-config';
import { cached, store } from './store';

export interface Selection {
  /** Absolute paths. By default, every scenario file of the project. */
  files?: string[];
  ids?: string[];
}

export interface FoundCases {
  rootDir: string;
  config: ProjectConfig;
  cases: PlannedTest[];
  /** The mistakes of files that could not be read as cases. */
  problems: Problem[];
}

export async function findCases(place: ProjectPlace, selection: Selection, given?: ProjectConfig): Promise<FoundCases> {
  const { rootDir } = place;
  const config = given ?? (await loadConfig(place));
  const files = selection.files ?? scenarioFiles(config).filter((file) => !holdsOnlySteps(file));
  const plans = [...new Set(files)].map((file) => casesOf(file, rootDir, config));
  const problems = plans.flatMap((plan) => plan.problems);
  const cases = select(
    plans.flatMap((plan) => (plan.problems.length > 0 ? [] : plan.tests)),
    selection.ids,
    problems.length > 0,
  );
  if (config.isStored && readsConfigValues(cases, config)) {
    return findCases(place, selection, await loadConfigAfresh(place));
  }
  // A broken file matters only where it may hold a case that was asked for.
  const foundAll = selection.ids?.every((id) => cases.some((one) => one.id === id));
  return { rootDir, config, cases, problems: foundAll && !selection.files ? [] : problems };
}

export function scenarioFiles({ folders }: Pick<ProjectConfig, 'folders'>): string[] {
  const { findScenarios } =
    require('../../plugin/compile/find-scenarios') as typeof import('../../plugin/compile/find-scenarios');
  return folders.flatMap((folder) => {
    const testIgnore = folder.testIgnore.map((one) => (typeof one === 'string' ? one : RegExp(one.source, one.flags)));
    return findScenarios({ ...folder, testIgnore }).map((file) => path.join(folder.testDir, file));
  });
}

function holdsOnlySteps(file: string): boolean {
  const text = textOf(file) ?? '';
  return /\bsteps["']?\s*:/.test(text) && !mayHoldCases(text);
}

function casesOf(file: string, rootDir: string, { varNames }: ProjectConfig): Pick<Plan, 'tests' | 'problems'> {
  const text = textOf(file);
  const inputs = digest(JSON.stringify([text, varNames]));
  const known = cached<Plan>(rootDir, file, inputs);
  if (known && (known.needs.length === 0 || isFresh(known, rootDir))) return known;

  // zod and the YAML parser load only here.
  const settings = { rootDir, options: {}, varNames, casesOnly: true } as Settings;
  if (/\bschema_version["']?\s*:\s*["']?qamesh\./.test(text?.replace(/^\s.*/gm, '') ?? '')) {
    return (require('../import/test-scenarios') as typeof import('../import/test-scenarios')).compileCases(
      file,
      settings,
    );
  }
  const { compileFile } =
    require('../../plugin/compile/compile-file') as typeof import('../../plugin/compile/compile-file');
  const plan = compileFile(file, settings, inputs);
  if (plan.problems.length === 0) store(rootDir, file, inputs, plan);
  return plan;
}

function select(cases: PlannedTest[], ids: string[] | undefined, someAreUnread: boolean): PlannedTest[] {
  if (!ids) return cases;
  const known = cases.map(({ id }) => id);
  const missing = ids.find((id) => !known.includes(id));
  if (missing !== undefined && !someAreUnread) {
    const { suggest } = require('../../plugin/format/suggest') as typeof import('../../plugin/format/suggest');
    const message = `no exec or command case has the id \`${missing}\``;
    throw new UserError({ code: 'unknown_case', message, fix: suggest(missing, [...new Set(known)]) });
  }
  return cases.filter(({ id }) => ids.includes(id));
}

function isFresh(plan: Plan, rootDir: string): boolean {
  const plans = require('../../plugin/compile/load-plan') as typeof import('../../plugin/compile/load-plan');
  return plans.isFresh(plan, rootDir);
}

function readsConfigValues(cases: PlannedTest[], { options, setsEnv }: ProjectConfig): boolean {
  const allowlist = [...(options.envAllowlist ?? []), ...cases.flatMap((one) => one.case?.envAllowlist ?? [])];
  const passedOn = minimalEnvironment(allowlist, Object.fromEntries(setsEnv.map((name) => [name, ''])));
  return (
    Object.keys(passedOn).length > 0 ||
    cases.some(
      (one) =>
        one.secrets.some((name) => setsEnv.includes(name)) || /(\$\{ *|"name":")vars\./.test(JSON.stringify(one)),
    )
  );
}

/** Undefined for a file that the compiler is going to refuse. */
function textOf(file: string): string | undefined {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return size > LIMITS.fileBytes ? undefined : readIfPresent(file);
}
