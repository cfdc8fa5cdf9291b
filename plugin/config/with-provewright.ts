// The one call that a Playwright config needs.
import path from 'node:path';
import type { PlaywrightTestConfig, Project, ReporterDescription } from '@playwright/test';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { removeRunReports, REPORT_DIR, WORK_DIR } from '../files';
import { adapted, currentAdapter } from './adapter';
import { tellFacts } from './config-facts';
import { currentErrand, forErrand } from './errand';
import { addExecProject, clearBuilds, type FolderWithSpecs } from './exec-project';
import { readInvocation } from './invocation';
import { checkOptions, configError, type ProvewrightOptions, type ProvewrightTestOptions } from './options';
import { currentMoves, withMovedAddresses, withOwnServers } from './own-servers';
import { pacedForPhone, platformOf } from './phones';
import { runMetadata } from './run-metadata';
import { setSettings } from './settings';
import { blindToSpecs, specPlacer, withoutTwins } from './spec-folders';
import { currentTrial, withSecondAttempts } from './trial';
import { addTwins, projectsWithScenarios } from './twins';

const REPORTER = path.join(__dirname, '../../reporter/index.js');

// The bound is loose so that a config with options of its own fits.
export function withProvewright<Config extends object>(given: Config, chosen: ProvewrightOptions = {}): Config {
  if (typeof given !== 'object' || !given || 'then' in given) {
    throw configError('the first argument must be the config itself; await a promise first.');
  }
  checkOptions(chosen);
  const { config, options } = forThisRun(given, chosen);
  if (config.projects?.some(({ testMatch }) => testMatch === GENERATED_SPEC)) {
    throw configError('this config is wrapped already. Call it once, around the final config.');
  }
  const invocation = readInvocation();
  const { rootDir } = invocation;
  const errand = currentErrand();
  const adapter = currentAdapter();
  const givesVerdict = !errand && !currentTrial() && (!adapter || adapter.isRealRun);
  // Our reporter may be replaced on the command line, and the last run's verdict must not pass for this one's.
  if (invocation.process === 'run' && givesVerdict) removeRunReports(path.join(rootDir, REPORT_DIR));

  const projects = (config.projects ?? [{ name: config.name }]).map((project) => pacedForPhone(project, config));
  const withScenarios = projectsWithScenarios(projects, options.projects);
  const folders = new Map<string, FolderWithSpecs>();
  const place = specPlacer(config, options, invocation, folders);
  const withTwins = () =>
    addTwins(
      config,
      projects.map((project) => blindToSpecs(project, config, rootDir)),
      withScenarios.map((project) => ({ project, ...place(project) })),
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
  tellFacts({ ...options, vars }, varNames, [...folders.values()], config);
  setSettings({
    rootDir,
    options,
    varNames,
    tracksFiles: invocation.tracksFiles,
    interactive: invocation.interactive,
    runId: invocation.runId,
    startedAt: invocation.startedAt,
    platforms: withScenarios.map((project) => platformOf(project, config)),
    serverOrigins: [config, ...projects].flatMap(serverOrigins),
    recompile: process.env.PROVEWRIGHT_RECOMPILE === '1',
    expectTimeouts: new Map(
      running.map(({ name, expect }) => [name ?? config.name ?? '', (expect ?? config.expect)?.timeout]),
    ),
  });
  const wrapped = {
    ...(config as Config),
    ...placed,
    metadata: { ...config.metadata, ...runMetadata(config, options, invocation) },
    reporter: withOurReporter(config.reporter),
    // Generated specs are plain JavaScript; Babel would only cost time.
    build: { ...config.build, external: [...(config.build?.external ?? []), `**/${WORK_DIR}/**`] },
  };
  if (adapter) return adapted(wrapped, adapter);
  return errand ? (forErrand(wrapped, errand, options, rootDir) as Config) : wrapped;
}

/** As the user gave them, unless `heal` or `loop` started this run. */
function forThisRun(config: PlaywrightTestConfig, options: ProvewrightOptions) {
  const moves = currentMoves();
  if (moves) [config, options] = [withOwnServers(config, moves), withMovedAddresses(options, moves)];
  if (currentTrial()) [config, options] = [withSecondAttempts(config), { shareCauses: true, ...options }];
  return { config, options };
}

function serverOrigins({ webServer = [] }: Pick<Project, 'webServer'>): string[] {
  return [webServer].flat().flatMap(({ url, port }) => {
    if (url !== undefined) return URL.canParse(url) ? [new URL(url).origin] : [];
    return port === undefined ? [] : [`http://localhost:${port}`, `http://127.0.0.1:${port}`];
  });
}

function withOurReporter(given: PlaywrightTestConfig['reporter']): ReporterDescription[] {
  const reporters: ReporterDescription[] =
    given === undefined ? [[process.env.CI ? 'dot' : 'list']] : typeof given === 'string' ? [[given]] : given;
  return reporters.some(([name]) => name === 'provewright/reporter') ? reporters : [...reporters, [REPORTER]];
}
