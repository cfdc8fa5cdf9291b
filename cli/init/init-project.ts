// Wires a project up: a config that uses withProvewright, and a first scenario. Only ever adds.
import fs from 'node:fs';
import path from 'node:path';
import atomic from 'write-file-atomic';
import { inspectProject } from '../project/inspect';
import type { Inspection } from '../project/inspection';
import { CONFIG_NAMES, locateProject, requirePackage, shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { firstScenario, newConfig, SCENARIO_FOLDER } from './templates';
import { byHand, wrapConfig } from './wrap-config';

export interface Change {
  action: 'created' | 'wrapped' | 'kept';
  file: string;
}

export async function initProject(config: string | undefined): Promise<{ changes: Change[]; next: string[] }> {
  const found = locateProject(config);
  const { rootDir } = found;
  // Without both, the config that this leaves behind would not load.
  for (const name of ['@playwright/test', 'provewright']) requirePackage(name, rootDir);
  const configFile = found.configFile ?? path.join(rootDir, CONFIG_NAMES[0]!);
  const place = { ...found, configFile };
  if (!found.configFile) create(configFile, newConfig(rootDir));

  const before = await inspectProject(place);
  const inspection = before.wrapped ? before : await wrap(place, before);
  const action = !found.configFile ? 'created' : before.wrapped ? 'kept' : 'wrapped';
  const changes: Change[] = [{ action, file: shownPath(configFile) }, addScenario(inspection)];
  const flag = config === undefined ? '' : ` -c ${JSON.stringify(config)}`;
  return { changes, next: [`npx playwright test${flag}`, `npx provewright doctor${flag}`] };
}

/** Keeps the edit only if Playwright then sees the same projects. */
async function wrap(place: Required<ProjectPlace>, before: Inspection): Promise<Inspection> {
  const { configFile } = place;
  const name = shownPath(configFile);
  const original = fs.readFileSync(configFile);
  if (!Buffer.from(original.toString()).equals(original)) throw byHand(name, 'it is not UTF-8 text');
  fs.accessSync(configFile, fs.constants.W_OK);
  atomic.sync(configFile, wrapConfig(original.toString(), name));
  try {
    const after = await inspectProject(place);
    const outline = ({ projects }: Inspection) => projects.map((project) => project.outline).join();
    if (after.wrapped && outline(after) === outline(before)) return after;
    throw new Error('Playwright would see other settings; the export may be a promise');
  } catch (error) {
    atomic.sync(configFile, original);
    throw byHand(name, `with the edit, ${(error as Error).message}`);
  }
}

function addScenario({ rootDir, files, projects, loadErrors }: Inspection): Change {
  const existing = files.find(({ kind }) => kind === 'scenario');
  if (existing) return { action: 'kept', file: shownPath(rootDir, existing.file) };
  if (loadErrors[0]) throw new UserError(loadErrors[0]);
  const running = projects.filter(({ runsScenarios }) => runsScenarios);
  const testDir = (running.find(({ isDependency }) => !isDependency) ?? running[0])?.testDir;
  if (testDir === undefined) {
    const fix = 'Name one in the `projects` option, and let withProvewright wrap the final config.';
    throw new UserError({ code: 'no_project', message: 'no project of the config runs scenarios', fix });
  }
  const file = path.join(testDir, testDir === rootDir ? SCENARIO_FOLDER : '', 'first.scenario.yaml');
  if (fs.existsSync(file)) return { action: 'kept', file: shownPath(file) };
  create(file, firstScenario(file, rootDir));
  return { action: 'created', file: shownPath(file) };
}

function create(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { flag: 'wx' });
}
