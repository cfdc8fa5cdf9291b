// One hash of the files whose change calls for a new run. It is taken at every stop, so git's index does most of it.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { askGit } from '../git';

/** Which files count, where the config names the product's. */
export interface Watched {
  productPaths?: string[];
  configFiles?: string[];
}

const NEVER = /(^|\/)(\.provewright|provewright-report|playwright-report|test-results|node_modules|\.claude)\//;
const PROSE = /^(docs\/.*\.md|[^/]*\.md)$/;
const ALWAYS = /\.scenario\.ya?ml$|^package\.json$/;
const LARGEST_READ = 4 * 1024 * 1024;

/** The same for the same contents, whether they are committed or not. */
export function fingerprint(rootDir: string, watched: Watched = {}): string {
  const counts = matcher(watched);
  const hash = createHash('sha1');
  const files = [...(listedByGit(rootDir) ?? walk(rootDir))].filter(([file]) => counts(file));
  for (const [file, stored] of files.sort(([a], [b]) => (a < b ? -1 : 1))) {
    const state = stored ?? stateOf(path.join(rootDir, file));
    if (state !== undefined) hash.update(`${file}\0${state}\0`);
  }
  return hash.digest('hex');
}

function matcher({ productPaths, configFiles = [] }: Watched): (file: string) => boolean {
  if (!productPaths) return (file) => !NEVER.test(file) && !PROSE.test(file);
  const { productMatcher } =
    require('../../plugin/drivers/exec/product-code') as typeof import('../../plugin/drivers/exec/product-code');
  const isProduct = productMatcher(productPaths);
  return (file) => !NEVER.test(file) && (ALWAYS.test(file) || configFiles.includes(file) || isProduct(file));
}

/** Each file, with its mode and hash where the index is up to date. */
function listedByGit(rootDir: string): Map<string, string | undefined> | undefined {
  const listing = ['-z', '-v', '--stage', '--modified', '--others', '--exclude-standard', '-x', 'node_modules'];
  const listed = askGit(rootDir, 'ls-files', ...listing);
  // A repository above may ignore the whole project.
  if (!listed) return undefined;
  const files = new Map<string, string | undefined>();
  for (const entry of listed.split('\0').filter(Boolean)) {
    const [, mode, hash, file = entry.slice(2)] = /^[^?] (\d+) (\w+) \d\t(.*)/s.exec(entry) ?? [];
    // A changed file is listed a second time. A submodule's own files are not listed at all.
    files.set(file, entry[0] === 'H' && mode !== '160000' ? `${mode} ${hash}` : undefined);
  }
  return files;
}

function walk(rootDir: string): Map<string, string> {
  const { globSync } = require('tinyglobby') as typeof import('tinyglobby');
  const ignore = ['.git', 'node_modules', '.provewright', '.venv', '__pycache__', 'target/debug', 'target/release'];
  const found = globSync('**', { cwd: rootDir, dot: true, ignore: ignore.map((name) => `**/${name}`) });
  return new Map(
    found.map((file) => [file, stampOf(fs.statSync(path.join(rootDir, file), { throwIfNoEntry: false }))]),
  );
}

/** As git would store it. Undefined for a file that is gone. */
function stateOf(file: string): string | undefined {
  const stats = fs.existsSync(path.dirname(file)) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
  if (!stats) return undefined;
  if (stats.isDirectory()) return fs.existsSync(path.join(file, '.git')) ? fingerprint(file) : 'folder';
  if (!stats.isFile() || stats.size > LARGEST_READ) return stampOf(stats);
  const bytes = fs.readFileSync(file);
  const hash = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  return `${stats.mode & 0o100 ? '100755' : '100644'} ${hash}`;
}

function stampOf(stats: fs.Stats | undefined): string {
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : randomUUID();
}
