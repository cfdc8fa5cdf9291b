// The options and scenario folders of a project. Only Playwright can load its config, which takes most of a second,
// so what is not secret is kept for as long as the config's inputs stay the same.
import path from 'node:path';
import { FACTS_FILE, type ConfigFacts } from '../../plugin/config/config-facts';
import { describeEnding } from '../../plugin/drivers/exec/judge-run';
import { Processes } from '../../plugin/drivers/exec/processes';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { readCache } from '../../plugin/files';
import { configFailed } from '../project/load-error';
import { requirePackage, type ProjectPlace } from '../project/locate';
import { configInputs } from './config-inputs';
import { cached, store } from './store';

export interface ProjectConfig extends Omit<ConfigFacts, 'env'> {
  /** False without a config, and for one that does not call withProvewright. */
  wrapped: boolean;
  /** The variables that the config sets. */
  setsEnv: string[];
  /** A stored config has neither `vars` nor `verify`, and has set no variable. */
  isStored?: true;
}

const TIME_LIMIT = 120_000;
const NO_TEST = 'provewright-wants-no-test';

export async function loadConfig(place: ProjectPlace): Promise<ProjectConfig> {
  const { rootDir, configFile } = place;
  const hash = configFile && configInputs(configFile).hash;
  return (hash && cached<ProjectConfig>(rootDir, configFile, hash)) || loadConfigAfresh(place);
}

/** Also sets the variables that the config sets, as every Playwright process would. */
export async function loadConfigAfresh(place: ProjectPlace): Promise<ProjectConfig> {
  const { rootDir, configFile } = place;
  const folders = [{ testDir: rootDir, testIgnore: [], respectGitIgnore: true }];
  const bare = { wrapped: false, options: {}, varNames: [], folders, setsEnv: [] };
  if (!configFile) return bare;

  const { hash } = configInputs(configFile);
  const { env = {}, ...facts } = (await askPlaywright(place, configFile)) ?? {};
  const isOwn = (name: string) => /^(PROVEWRIGHT_(FACTS_FILE|INVOCATION|CASE)|PW_.*|PLAYWRIGHT_TEST)$/.test(name);
  const setsEnv = Object.keys(env).filter((name) => env[name] !== process.env[name] && !isOwn(name));
  for (const name of setsEnv) process.env[name] = env[name];
  const config: ProjectConfig = 'options' in facts ? { ...facts, wrapped: true, setsEnv } : bare;
  const options = { ...config.options, vars: undefined, verify: undefined };
  if (hash) store(rootDir, configFile, hash, { ...config, options, addresses: undefined, isStored: true });
  return config;
}

export function playwrightCli(rootDir: string): string {
  return path.join(requirePackage('@playwright/test', rootDir).folder, 'cli.js');
}

async function askPlaywright({ rootDir, cwd }: ProjectPlace, configFile: string): Promise<ConfigFacts | undefined> {
  const listing = ['test', '--list', '--pass-with-no-tests', '--no-deps', '--reporter=null', NO_TEST];
  const args = [playwrightCli(rootDir), ...listing, '--config', configFile];
  const folder = makeTempFolder('config');
  const answer = path.join(folder, 'facts.json');
  const processes = new Processes();
  try {
    const launch = { file: process.execPath, args, cwd, env: { ...process.env, [FACTS_FILE]: answer } };
    const { ending, stderr } = await processes.run(launch, TIME_LIMIT);
    if (ending.how === 'exit' && ending.code === 0) return readCache<ConfigFacts>(answer);
    throw configFailed(configFile, stderr || `Playwright ${describeEnding({ ending, limit: TIME_LIMIT })}`);
  } finally {
    await processes.killAll();
    removeFolder(folder);
  }
}
