// A project's scenarios and candidates, checked as a run would check them, with the criteria that each cites.
import fs from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import type { Settings } from '../../plugin/config/settings';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { CANDIDATE, readIfPresent, relativePath } from '../../plugin/files';
import { scenarioFiles } from '../exec/find-cases';
import { loadConfig, type ProjectConfig } from '../exec/load-config';
import { inspectProject } from '../project/inspect';
import type { CheckedFile, Survey } from '../project/inspection';
import { realPlace, type ProjectPlace } from '../project/locate';
import { findYaml } from '../project/yaml-files';
import { UserError } from '../user-error';

/** Its paths are relative to `rootDir`. */
export interface Inventory extends Pick<Survey, 'problems' | 'needs'> {
  rootDir: string;
  config: ProjectConfig;
  active: CheckedFile[];
  candidates: CheckedFile[];
}

/** `others` are candidates to check besides those that are found. */
export async function takeInventory(place: ProjectPlace, others: string[] = []): Promise<Inventory> {
  const { rootDir } = place;
  const config = await loadConfig(place);
  const testDirs = config.folders.map(({ testDir }) => testDir).filter((folder) => fs.existsSync(folder));
  const found = findYaml(rootDir, config.wrapped ? testDirs : []).filter((file) => CANDIDATE.test(file));
  const { files, problems, needs } = await surveyOf(place, config, [...new Set([...found, ...others].map(realPlace))]);
  const scenarios = files.filter(({ kind }) => kind === 'scenario');
  return {
    rootDir,
    config,
    problems,
    needs,
    active: scenarios.filter(({ file, specs }) => !CANDIDATE.test(file) && (specs.length > 0 || !config.wrapped)),
    candidates: scenarios.filter(({ file }) => CANDIDATE.test(file)),
  };
}

export function problemsOf({ sources }: CheckedFile, { problems }: Pick<Survey, 'problems'>): Survey['problems'] {
  return problems.filter(({ file }) => sources.includes(file));
}

/** What must reach no agent: the variables that scenarios read, and the secrets in the project's .env files and config. */
export function secretsOf({ rootDir, needs, config }: Pick<Inventory, 'rootDir' | 'needs' | 'config'>): string[] {
  const files = fs.readdirSync(rootDir).filter((name) => /^\.env(\.|$)/.test(name));
  const inFiles = files.map((name) => parseEnv(readIfPresent(path.join(rootDir, name)) ?? '') as NodeJS.ProcessEnv);
  const read = [process.env, ...inFiles].flatMap((variables) => needs.flatMap(({ name }) => variables[name] ?? []));
  const setByConfig = Object.fromEntries(config.setsEnv.map((name) => [name, process.env[name]]));
  return [...read, ...[...inFiles, setByConfig].flatMap((variables) => likelySecrets(variables))];
}

/** As scenarios name it, whichever way either path goes through links. */
export function isSameFile(name: string | undefined, file: string, rootDir: string): boolean {
  return (
    name === relativePath(rootDir, file) || (name !== undefined && realPlace(path.resolve(rootDir, name)) === file)
  );
}

async function surveyOf(place: ProjectPlace, config: ProjectConfig, candidates: string[]): Promise<Survey> {
  if (!config.wrapped) {
    const { survey } = require('../project/survey') as typeof import('../project/survey');
    const settings = { rootDir: place.rootDir, options: {}, varNames: [] as string[] } as Settings;
    return survey(settings, [...scenarioFiles(config), ...candidates]);
  }
  const inspection = await inspectProject(place, { files: candidates });
  if (inspection.loadErrors[0]) throw new UserError(inspection.loadErrors[0]);
  return inspection;
}
