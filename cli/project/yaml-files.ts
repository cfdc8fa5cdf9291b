// The YAML files of a project, and which of them were meant to be scenarios.
import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { globSync } from 'tinyglobby';
import { CANDIDATE, isInside, readIfPresent, relativePath } from '../../plugin/files';
import { LIMITS } from '../../plugin/format/limits';
import { closest } from '../../plugin/format/suggest';
import type { UserErrorDetails } from '../user-error';
import { CONFIG_NAMES } from './locate';

export const SCENARIO = /\.scenario\.ya?ml$/;
export const FLOW = /\.flow\.ya?ml$/;

/** Absolute paths. Outside `testDirs`, leaves out what git ignores and what belongs to another config. */
export function findYaml(rootDir: string, testDirs: string[] = []): string[] {
  const find = (cwd: string, names: string[], followSymbolicLinks = false) =>
    globSync(
      names.map((name) => `**/${name}`),
      { cwd, ignore: ['**/node_modules'], followSymbolicLinks, caseSensitiveMatch: false },
    ).map((file) => path.join(cwd, file));
  const yaml = ['*.{yaml,yml}', '*.scenario', '*.scenario.{yaml,yml}.txt'];
  const found = find(rootDir, [...yaml, ...CONFIG_NAMES]);
  const isConfig = (file: string) => CONFIG_NAMES.includes(path.basename(file));
  const others = found
    .filter(isConfig)
    .map((file) => path.dirname(file))
    .filter((folder) => folder !== rootDir);
  const rules = ignore().add(readIfPresent(path.join(rootDir, '.gitignore')) ?? '');
  const isOurs = (file: string) =>
    !isConfig(file) && !rules.ignores(relativePath(rootDir, file)) && !others.some((folder) => isInside(folder, file));
  const inTestDir = (testDir: string) => [...find(testDir, yaml), ...find(testDir, ['*.scenario.{yaml,yml}'], true)];
  return [...new Set([...found.filter(isOurs), ...testDirs.flatMap(inTestDir)])];
}

/** For a file whose name is neither a scenario's nor a flow's. */
export function isMisnamed(file: string): boolean {
  if (CANDIDATE.test(file) || fs.statSync(file).size > LIMITS.fileBytes) return false;
  const text = readIfPresent(file) ?? '';
  const words = path.basename(file).split(/[-_. ]/);
  const hasBody = /^\W*(scenarios|steps|exec|command|manual):/m.test(text);
  return hasBody && (words.some((word) => closest(word, ['scenario'])) || /^\s*- goto:/m.test(text));
}

export function misnamed(file: string): UserErrorDetails {
  const words = path
    .basename(file)
    .replace(/(\.ya?ml)?(\.txt)?$/i, '')
    .split(/(?=[-_. ])/);
  const stem = words.filter((word) => !closest(word.replace('.', ''), ['scenario'])).join('') || 'name';
  return {
    code: 'misnamed',
    file,
    message: 'this looks like a scenario file, but under this name it never runs',
    fix: `Rename it to ${stem}.scenario.yaml, or to ${stem}.flow.yaml if it is a flow.`,
  };
}
