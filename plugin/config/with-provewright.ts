// The one call that a Playwright config needs.
import fs from 'node:fs';
import path from 'node:path';
import type { PlaywrightTestConfig, Project, ReporterDescription } from '@playwright/test';
import type { ScenarioFolder } from '../compile/find-scenarios';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { digest, makeIgnoredFolder, relativePath, REPORT_DIR, RUN_REPORTS, WORK_DIR } from '../files';
import { tellFacts } from './config-facts';
import { addExecProject, clearBuilds, type FolderWithSpecs } from './exec-project';
import { readInvocation, type Invocation } from './invocation';
import { checkOptions, configError, type ProvewrightOptions, type ProvewrightTestOptions } from './options';
import { runMetadata } from './run-metadata';
import { setSettings } from './settings';
import { findTestModule } from './test-module';
import { addTwins, projectsWithScenarios } from './twins';

const REPORTER = path.join(__dirname, '../../reporter/index.js');
const DEFAULT_TEST_MATCH = '**/*.@(spec|test).?(c|m)[jt]s?(x)';

// The bound is loose so that a config with options of its own fits.
export function withProvewright<Config extends object>(given: Config, options: ProvewrightOptions = {}): Config {
  const config = given as PlaywrightTestConfig;
  checkOptions(options);
  if (config.projects?.some(({ testMatch }) => testMatch === GENERATED_SPEC)) {
    throw configError('this config is wrapped already. Call it once, around the final config.');
  }
  const invocation = readInvocation();
  const { rootDir } = invocation;
  if (invocation.process === 'run') {
    // Our reporter may be replaced on the command line, and the last run's verdict must not pass for this one's.
    for (const name of RUN_REPORTS) fs.rmSync(path.join(rootDir, REPORT_DIR, name), { force: true });
  }

  const projects = config.projects ?? [{ name: config.name }];
  const folders = new Map<string, FolderWithSpecs>();
  const place = specPlacer(config, options, invocation, folders);
  const withTwins = () =>
    addTwins(
      config,
      projects.map((project) => blindToSpecs(project, config, rootDir)),
      projectsWithScenarios(projects, options.projects).map((project) => ({ project, ...place(project) })),
      options,
    );
  const placed =
    invocation.replacesProjects && !config.projects
      ? withoutTwins(config, place)
      : { projects: addExecProject(config, withTwins(), [...folders.values()], invocation) };
  clearBuilds(invocation);

  const running: Project[] = 'projects' in placed ? placed.projects : projects;
  const varsOf = ({ use }: Project) => (use as Partial<ProvewrightTestOptions> | undefined)?.vars;
  const vars = { ...options.vars, ...varsOf(config) };
  const varNames = Object.keys(Object.assign({}, vars, ...projects.map(varsOf)) as object);
  tellFacts({ ...options, vars }, varNames, [...folders.values()]);
  setSettings({
    rootDir,
    options,
    varNames,
    tracksFiles: invocation.tracksFiles,
    interactive: invocation.interactive,
    runId: invocation.runId,
    serverOrigins: [config, ...projects]
      .flatMap(({ webServer }) => webServer ?? [])
      .flatMap(({ url, port }) =>
        url ? [new URL(url).origin] : port ? [`http://localhost:${port}`, `http://127.0.0.1:${port}`] : [],
      ),
    recompile: process.env.PROVEWRIGHT_RECOMPILE === '1',
    expectTimeouts: new Map(
      running.map(({ name, expect }) => [name ?? config.name ?? '', (expect ?? config.expect)?.timeout]),
    ),
  });
  return {
    ...given,
    ...placed,
    metadata: { ...config.metadata, ...runMetadata(config, options, invocation) },
    reporter: withOurReporter(config.reporter),
    // Generated specs are plain JavaScript; Babel would only cost time.
    build: { ...config.build, external: [...(config.build?.external ?? []), `**/${WORK_DIR}/**`] },
  };
}

/** Gives a project its folder of generated specs, and fills each folder once. Notes the folders in `known`. */
function specPlacer(
  config: PlaywrightTestConfig,
  options: ProvewrightOptions,
  { rootDir, process: role }: Invocation,
  known: Map<string, FolderWithSpecs>,
) {
  const testModule = options.testFrom === undefined ? undefined : findTestModule(options.testFrom, rootDir);
  return (project: Project, home = rootDir) => {
    const givenDir = project.testDir ?? config.testDir;
    const folder: ScenarioFolder = {
      testDir: path.resolve(rootDir, givenDir ?? '.'),
      testIgnore: [project.testIgnore ?? config.testIgnore ?? []].flat(),
      respectGitIgnore: project.respectGitIgnore ?? config.respectGitIgnore ?? !givenDir,
    };
    // Two configs in one folder must not overwrite each other's specs, and two machines must agree on test ids.
    const identity = [
      relativePath(rootDir, folder.testDir),
      folder.respectGitIgnore,
      options.testFrom,
      ...folder.testIgnore,
    ];
    const specDir = path.join(home, WORK_DIR, folderName(identity.join('\n').replaceAll(rootDir, '')));
    if (role !== 'worker' && !known.has(specDir)) {
      const { writeSpecs } = require('../compile/write-specs') as typeof import('../compile/write-specs');
      makeIgnoredFolder(path.join(rootDir, WORK_DIR));
      writeSpecs(specDir, folder, testModule);
    }
    known.set(specDir, { ...folder, specDir });
    return { testDir: folder.testDir, specDir };
  };
}

// --grep also reads the path of a spec, so the name must hold no word or number that someone might look for.
function folderName(identity: string): string {
  return Array.from(digest(identity).slice(0, 6), (hex) => 'bcdfghjkmnpqvwxz'[parseInt(hex, 16)]).join('');
}

/** With --browser there can be no twins, so the specs go inside the one `testDir`. */
function withoutTwins(config: PlaywrightTestConfig, place: ReturnType<typeof specPlacer>) {
  const { specDir } = place({}, place({}).testDir);
  const testMatch = [config.testMatch ?? DEFAULT_TEST_MATCH, `${WORK_DIR}/${path.basename(specDir)}/**/*.js`].flat();
  return { testMatch, respectGitIgnore: false };
}

/** A wide `testMatch` over the config's own folder would find the generated specs too. */
function blindToSpecs(project: Project, config: PlaywrightTestConfig, rootDir: string): Project {
  const testDir = path.resolve(rootDir, project.testDir ?? config.testDir ?? '.');
  if (relativePath(testDir, rootDir).startsWith('..')) return project;
  return { ...project, testIgnore: [project.testIgnore ?? config.testIgnore ?? [], GENERATED_SPEC].flat() };
}

function withOurReporter(given: PlaywrightTestConfig['reporter']): ReporterDescription[] {
  const reporters: ReporterDescription[] =
    given === undefined ? [[process.env.CI ? 'dot' : 'list']] : typeof given === 'string' ? [[given]] : given;
  return reporters.some(([name]) => name === 'provewright/reporter') ? reporters : [...reporters, [REPORTER]];
}
