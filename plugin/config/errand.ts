// A command that needs a browser runs as the one test of a real run, and so gets all that the config gives a scenario.
import path from 'node:path';
import type { PlaywrightTestConfig, PlaywrightTestOptions, Project } from '@playwright/test';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { writeIfChanged } from '../files';
import { suggest } from '../format/suggest';
import type { Platform } from '../format/target';
import { configError, type ProvewrightOptions } from './options';
import { platformOf } from './phones';
import { findTestModule } from './test-module';

export const ERRAND = 'PROVEWRIGHT_ERRAND';
export const ERRAND_SCENARIO = 'provewright-errand.scenario.yaml';

export interface Errand {
  /** Holds the errand's scenario file, and what goes in and out. */
  folder: string;
  /** Modules, relative to this package's `dist`: the one that declares the test, and the only reporter. */
  runtime: string;
  reporter: string;
  project?: string;
  platforms: Platform[];
  as?: string;
  origin?: string;
  /** Something answers at the origin already, so no server is started. */
  isServed?: boolean;
}

export function currentErrand(): Errand | undefined {
  return process.env[ERRAND] ? (JSON.parse(process.env[ERRAND]) as Errand) : undefined;
}

/** The wrapped config, with the errand in place of one project's scenarios. */
export function forErrand(
  config: PlaywrightTestConfig,
  errand: Errand,
  { testFrom }: ProvewrightOptions,
  rootDir: string,
): PlaywrightTestConfig {
  const inPackage = (file: string) => path.join(__dirname, '../..', file);
  const specDir = path.join(errand.folder, 'specs');
  const { writeSpecs } = require('../compile/write-specs') as typeof import('../compile/write-specs');
  const scenarios = { testDir: path.join(errand.folder, 'scenarios'), testIgnore: [], respectGitIgnore: false };
  const testModule = testFrom === undefined ? undefined : findTestModule(testFrom, rootDir);
  const twin = chooseTwin(config, errand);
  const platform = platformOf(twin, config);
  const scenario = { as: errand.as, platforms: [platform], steps: ['back'] };
  writeIfChanged(path.join(scenarios.testDir, ERRAND_SCENARIO), JSON.stringify(scenario));
  writeSpecs(specDir, scenarios, testModule, inPackage(errand.runtime), platform);

  const own = { ...twin, testDir: specDir, grep: /./, grepInvert: [], repeatEach: 1, retries: 0, timeout: 0 };
  return {
    ...config,
    ...serversOf(config, errand),
    projects: config.projects!.map((project) =>
      project === twin ? atOrigin(own, config, errand.origin) : { ...project, ...serversOf(project, errand) },
    ),
    reporter: [[inPackage(errand.reporter)]],
    shard: null,
    globalTimeout: 0,
  };
}

function chooseTwin(config: PlaywrightTestConfig, { project: wanted, platforms }: Errand): Project {
  const twins = config.projects!.filter(
    (project) => project.testMatch === GENERATED_SPEC && platforms.includes(platformOf(project, config)),
  );
  const names = twins.map(({ name = '', metadata }) => (metadata?.provewrightProject as string | undefined) ?? name);
  const twin = twins[wanted === undefined ? 0 : names.indexOf(wanted)];
  if (twin) return twin;
  const named = wanted === undefined ? '' : ` named "${wanted}"`;
  throw configError(
    `no project${named} runs ${platforms.join(' or ')} scenarios. ${suggest(wanted ?? '', names) ?? ''}`,
  );
}

/** A developer's own server is often running, and will do. */
function serversOf({ webServer }: Pick<Project, 'webServer'>, { isServed }: Errand): Pick<Project, 'webServer'> {
  if (!webServer || isServed) return { webServer: undefined };
  const reused = <T>(server: T) => ({ ...server, reuseExistingServer: true });
  return { webServer: Array.isArray(webServer) ? webServer.map(reused) : reused(webServer) };
}

/** Setup projects and the stored sign-in belong to the config's own origin. */
function atOrigin(project: Project, config: PlaywrightTestConfig, origin: string | undefined): Project {
  const { baseURL } = { ...config.use, ...project.use } as PlaywrightTestOptions;
  const known = baseURL !== undefined && URL.canParse(baseURL) ? new URL(baseURL).origin : undefined;
  if (origin === undefined || origin === known) return project;
  if (known === undefined) return { ...project, use: { ...project.use, baseURL: origin } };
  const storageState = { cookies: [], origins: [] };
  return { ...project, dependencies: [], use: { ...project.use, baseURL: origin, storageState } };
}
