// Each project that runs scenarios gets a twin of the same name, whose tests are the generated specs. The user's
// own projects keep their tests, ids and snapshots.
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { suggest } from '../format/suggest';
import { configError, type ProvewrightOptions } from './options';
import { appiumOf } from './phones';
import { scenarioRetries } from './retries';

const SETUP_NAME = /\b(set.?up|auth|authenticate|authentication|log.?in|seed)\b/i;
const DEFAULT_SNAPSHOT_PATH =
  '{snapshotDir}/{testFileDir}/{testFileName}-snapshots/{arg}{-projectName}{-snapshotSuffix}{ext}';

export function projectsWithScenarios(projects: Project[], wanted: string[] | undefined): Project[] {
  const names = projects.map(({ name = '' }) => name);
  for (const name of wanted ?? []) {
    if (!names.includes(name))
      throw configError(
        `\`projects\` names "${name}", and the config has no such project. ${suggest(name, names) ?? ''}`,
      );
  }
  const tearsDown = (project: Project) =>
    projects.some(({ teardown }) => teardown !== undefined && teardown === project.name);
  const isNamedSetup = ({ name = '' }: Project) => SETUP_NAME.test(name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' '));
  // With a folder of its own, a `testMatch` does not say that it only prepares for the others.
  const picksFromSharedFolder = ({ testMatch, testDir }: Project) => testMatch !== undefined && testDir === undefined;
  const setsUp = (project: Project) =>
    isDependency(project, projects) && (isNamedSetup(project) || picksFromSharedFolder(project));
  return projects.filter(
    (project) => !tearsDown(project) && (wanted ? wanted.includes(project.name ?? '') : !setsUp(project)),
  );
}

/** The projects with the twins after them, since a project's id, and so its tests' ids, follow from its position. */
export function addTwins(
  config: PlaywrightTestConfig,
  projects: Project[],
  twinned: { project: Project; testDir: string; specDir: string }[],
  { shareCauses }: ProvewrightOptions,
): Project[] {
  const added: Project[] = [];
  const renamed = new Map<string, string>();
  for (const { project, testDir, specDir } of twinned) {
    const twin = twinOf(project, config, testDir, specDir);
    twin.retries = scenarioRetries(project.retries ?? config.retries, shareCauses);
    if (isDependency(project, projects)) {
      twin.name = distinctName(project.name!);
      twin.metadata = { ...(project.metadata ?? config.metadata), provewrightProject: project.name };
      renamed.set(project.name!, twin.name);
    }
    // Workers take turns on an attached device by themselves.
    const phone = appiumOf(project, config);
    if (project.workers !== undefined && (!phone || phone.url)) {
      // The limit counts for each of the two, so an empty project in between keeps them from running together.
      const turn = {
        name: `after ${project.name ?? ''} specs`,
        testDir: specDir,
        testMatch: [],
        dependencies: project.dependencies,
      };
      twin.dependencies = [turn.name];
      added.push(turn);
    }
    added.push(twin);
  }
  return [...projects, ...added].map((project) =>
    project.dependencies?.some((name) => renamed.has(name))
      ? {
          ...project,
          dependencies: project.dependencies.flatMap((name) => [
            name,
            ...(renamed.has(name) ? [renamed.get(name)!] : []),
          ]),
        }
      : project,
  );
}

function twinOf(project: Project, config: PlaywrightTestConfig, testDir: string, specDir: string): Project {
  const { webServer, ...inherited } = project;
  // Baselines belong beside the scenario and under its name, not in a folder that is safe to delete.
  const besideScenario = (template: string) =>
    template
      .replace(/\{(.?)testDir\}/g, (_, separator: string) => separator + testDir)
      .replace(/\{(.?)testFileName\}/g, '{$1testFileBaseName}')
      .replace(/\{(.?)testFilePath\}/g, '{$1testFileDir}/{testFileBaseName}');
  const expect = project.expect ?? config.expect;
  const pathTemplate = expect?.toHaveScreenshot?.pathTemplate;
  const port = webServer && !Array.isArray(webServer) ? webServer.port : undefined;
  return {
    ...inherited,
    testDir: specDir,
    testMatch: GENERATED_SPEC,
    testIgnore: [],
    respectGitIgnore: false,
    snapshotDir: project.snapshotDir ?? config.snapshotDir ?? testDir,
    snapshotPathTemplate: besideScenario(
      project.snapshotPathTemplate ?? config.snapshotPathTemplate ?? DEFAULT_SNAPSHOT_PATH,
    ),
    ...(pathTemplate && {
      expect: {
        ...expect,
        toHaveScreenshot: { ...expect.toHaveScreenshot, pathTemplate: besideScenario(pathTemplate) },
      },
    }),
    // The project's server is started once, by the project itself.
    ...(port && !config.use?.baseURL && { use: { baseURL: `http://localhost:${port}`, ...project.use } }),
  };
}

function isDependency(project: Project, projects: Project[]): boolean {
  return projects.some(({ dependencies }) => project.name !== undefined && dependencies?.includes(project.name));
}

// A dependency's name must be unique. Only --project ignores case, so this twin is still chosen with its project.
function distinctName(name: string): string {
  const otherCase = (letter: string) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());
  const changed = name.replace(/[a-z]/i, otherCase);
  return changed === name ? `${name} scenarios` : changed;
}
