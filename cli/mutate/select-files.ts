// Which files are mutated, and which of their lines.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { productMatcher } from '../../plugin/drivers/exec/product-code';
import { isInside, relativePath } from '../../plugin/files';
import { changesSince, type LineRange } from '../affected/changes';
import { Repository } from '../affected/repository';
import { OUTPUTS } from '../loop/supplies';
import { realPlace } from '../project/locate';
import { UserError } from '../user-error';
import { canMutate } from './languages';
import type { Mutant } from './mutant';

export interface Target {
  /** Relative to the config. */
  file: string;
  /** From `file:10-20`: a mutant must lie wholly in one. */
  within?: LineRange[];
  /** From --since: a mutant must start in one. */
  changed?: LineRange[];
}

export interface Selection {
  /** Files, folders or globs, as typed. */
  paths: string[];
  since?: string;
  productPaths?: string[];
}

export const INSTRUMENTED = /\.([cm]?[jt]s|[jt]sx|vue|svelte|html?)$/;
export const NOT_SOURCE = [
  `**/{${OUTPUTS.join()},node_modules,dist,build,out,coverage,vendor,target,venv,site-packages,bower_components}/**`,
  '**/*.{config,conf,min,d}.*',
  '**/{setup.py,build.rs}',
];

/** `top` is the folder that gets copied. Sorted, so that every shard numbers the mutants alike. */
export function selectFiles(rootDir: string, top: string, { paths, since, productPaths }: Selection): Target[] {
  const tracked = Repository.around(rootDir)?.treeOnDisk();
  const nameOf = (file: string) => relativePath(rootDir, file);
  const sourcesIn = (folder: string, pattern: string, isProduct = productMatcher()) => {
    const found = globSync(pattern, { cwd: folder, ignore: NOT_SOURCE, followSymbolicLinks: false })
      .filter((file) => isProduct(file) && isSupported(file))
      .map((file) => nameOf(path.join(folder, file)));
    const notIgnored = found.filter((file) => !tracked || file in tracked);
    return notIgnored.length > 0 ? notIgnored : found;
  };

  function expand(given: string): Target[] {
    const [, name = given, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(given) ?? [];
    const { base, glob } = fs.existsSync(name) ? { base: name, glob: '**' } : picomatch.scan(name);
    const place = realPlace(base);
    const stats = glob ? fs.statSync(place, { throwIfNoEntry: false }) : undefined;
    if (!stats) throw refuse('missing_file', given, 'there is no such file or folder');
    const real = fs.realpathSync(place);
    if (!isInside(top, real) || /(^|\/)node_modules(\/|$)/.test(relativePath(top, real))) {
      throw refuse('outside_project', given, "this is not the project's own code");
    }
    if (Number(first) < 1 || Number(first) > Number(last)) throw refuse('usage', given, 'these are no lines');
    const files = stats.isDirectory() ? sourcesIn(real, glob) : isSupported(path.basename(real)) ? [nameOf(real)] : [];
    if (files.length === 0) throw refuse('nothing_to_mutate', given, 'there is no code here that can be mutated');
    return files.map((file) => ({ file, within: first ? [[Number(first), Number(last)]] : undefined }));
  }

  const excluded = paths.filter((given) => given.startsWith('!')).map((given) => given.slice(1));
  const isExcluded = productMatcher(excluded.map((given) => nameOf(path.resolve(given))));
  const included = paths.filter((given) => !given.startsWith('!'));
  const all = (): Target[] => sourcesIn(rootDir, '**', productMatcher(productPaths)).map((file) => ({ file }));
  const targets = unite(included.length > 0 ? included.flatMap(expand) : all()).filter(({ file }) => !isExcluded(file));
  if (since === undefined) return targets;
  const changes = new Map(changesSince(rootDir, since).map((change) => [change.file, change]));
  return targets
    .filter(({ file }) => changes.has(file))
    .map((one) => ({ ...one, changed: changes.get(one.file)!.lines() }));
}

export function isWanted({ within, changed }: Target, { location: { start, end } }: Mutant): boolean {
  return (
    (within?.some(([first, last]) => first <= start.line && end.line <= last) ?? true) &&
    (changed?.some(([first, last]) => first <= start.line && start.line <= last) ?? true)
  );
}

function isSupported(file: string): boolean {
  return INSTRUMENTED.test(file) || canMutate(file);
}

function unite(targets: Target[]): Target[] {
  const byFile = new Map<string, Target>();
  for (const { file, within } of targets) {
    const known = byFile.has(file) ? byFile.get(file)!.within : [];
    byFile.set(file, { file, within: known && within && [...known, ...within] });
  }
  return [...byFile.keys()].sort().map((file) => byFile.get(file)!);
}

function refuse(code: string, file: string, message: string): UserError {
  const fix = 'Name JavaScript, TypeScript, Python, Go or Rust in the project: src, "src/**/*.ts" or src/a.ts:10-20.';
  return new UserError({ code, file, message, fix });
}
