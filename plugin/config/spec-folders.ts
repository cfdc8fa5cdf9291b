// Where the generated specs of each project go.
import path from 'node:path';
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import type { ScenarioFolder } from '../compile/find-scenarios';
import { GENERATED_SPEC } from '../compile/generated-spec';
import { digest, makeIgnoredFolder, relativePath, WORK_DIR } from '../files';
import type { FolderWithSpecs } from './exec-project';
import type { Invocation } from './invocation';
import type { ProvewrightOptions } from './options';
import { platformOf } from './phones';
import { findTestModule } from './test-module';

const DEFAULT_TEST_MATCH = '**/*.@(spec|test).?(c|m)[jt]s?(x)';

/** Gives a project its folder of generated specs, and fills each folder once. Notes the folders in `known`. */
export function specPlacer(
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
    // A test's fixtures are fixed when it is declared, and a phone's are not a browser's.
    const platform = platformOf(project, config);
    // Two configs in one folder must not overwrite each other's specs, and two machines must agree on test ids.
    const identity = [
      relativePath(rootDir, folder.testDir),
      folder.respectGitIgnore,
      options.testFrom,
      ...folder.testIgnore,
      ...(platform === 'web' ? [] : [platform]),
    ];
    const specDir = path.join(home, WORK_DIR, folderName(identity.join('\n').replaceAll(rootDir, '')));
    if (role !== 'worker' && !known.has(specDir)) {
      const { writeSpecs } = require('../compile/write-specs') as typeof import('../compile/write-specs');
      makeIgnoredFolder(path.join(rootDir, WORK_DIR));
      writeSpecs(specDir, folder, testModule, undefined, platform);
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
export function withoutTwins(config: PlaywrightTestConfig, place: ReturnType<typeof specPlacer>) {
  const { specDir } = place({}, place({}).testDir);
  const testMatch = [config.testMatch ?? DEFAULT_TEST_MATCH, `${WORK_DIR}/${path.basename(specDir)}/**/*.js`].flat();
  return { testMatch, respectGitIgnore: false };
}

/** A wide `testMatch` over the config's own folder would find the generated specs too. */
export function blindToSpecs(project: Project, config: PlaywrightTestConfig, rootDir: string): Project {
  const testDir = path.resolve(rootDir, project.testDir ?? config.testDir ?? '.');
  if (relativePath(testDir, rootDir).startsWith('..')) return project;
  return { ...project, testIgnore: [project.testIgnore ?? config.testIgnore ?? [], GENERATED_SPEC].flat() };
}
