// Finds scenario files as Playwright finds specs.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { WORK_DIR } from '../files';

export interface ScenarioFolder {
  testDir: string;
  testIgnore: (string | RegExp)[];
  respectGitIgnore: boolean;
}

/** Paths relative to `testDir`, with forward slashes. */
export function findScenarios({ testDir, testIgnore, respectGitIgnore }: ScenarioFolder): string[] {
  const found = globSync(['**/*.scenario.{yaml,yml}', ...(respectGitIgnore ? ['**/.gitignore'] : [])], {
    cwd: testDir,
    dot: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules', '**/.git', `**/${WORK_DIR}`],
  });
  const isRules = (file: string) => path.posix.basename(file) === '.gitignore';
  const ignored = [
    ...testIgnore.map((pattern) => matcher(pattern, testDir)),
    ...found.filter(isRules).map((file) => gitIgnore(file, testDir)),
  ];
  // macOS leaves a `._` file beside each file that it copies to another file system.
  return found
    .filter(
      (file) =>
        !isRules(file) && !path.posix.basename(file).startsWith('._') && !ignored.some((ignores) => ignores(file)),
    )
    .sort();
}

function matcher(pattern: string | RegExp, testDir: string): (file: string) => boolean {
  const absolute = (file: string) => path.join(testDir, file).split(path.sep).join('/');
  if (typeof pattern !== 'string') return (file) => absolute(file).search(pattern) >= 0;
  const matches = picomatch([pattern, `**/${pattern}`], { nocase: true, dot: true });
  return (file) => matches(absolute(file));
}

function gitIgnore(rulesFile: string, testDir: string): (file: string) => boolean {
  const ignore = require('ignore') as typeof import('ignore');
  const rules = ignore().add(fs.readFileSync(path.join(testDir, rulesFile), 'utf8'));
  const folder = rulesFile.slice(0, -'.gitignore'.length);
  return (file) => file.startsWith(folder) && rules.ignores(file.slice(folder.length));
}
