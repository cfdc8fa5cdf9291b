// Paths and writes that every part of Provewright does the same way.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const WORK_DIR = '.provewright';
export const REPORT_DIR = 'provewright-report';
export const CANDIDATE = /\.candidate\.ya?ml$/;
/** What each run writes there. */
export const RUN_REPORTS = ['classification.json', 'summary.md', 'index.html'];

/** A path as it is stored and shown: relative, with forward slashes. */
export function relativePath(from: string, file: string): string {
  return path.relative(from, file).split(path.sep).join('/');
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export function isReadable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export function digest(content: string | Uint8Array): string {
  return createHash('sha1').update(content).digest('hex');
}

/** The file's text, or undefined where it cannot be read. For files that we can make again. */
export function readIfPresent(file: string): string | undefined {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** Cached JSON; a damaged file counts as missing. */
export function readCache<T>(file: string): T | undefined {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as T;
  } catch {
    return undefined;
  }
}

/** Writes atomically, and only on a change: watchers would loop on a rewrite. */
export function writeIfChanged(file: string, content: string): void {
  if (readIfPresent(file) === content) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // Loaded on demand: it installs exit handlers, and most processes write nothing.
  const atomic = require('write-file-atomic') as typeof import('write-file-atomic');
  atomic.sync(file, content, { fsync: false });
}

/** Makes a folder that keeps itself out of git. */
export function makeIgnoredFolder(folder: string): void {
  writeIfChanged(path.join(folder, '.gitignore'), '*\n');
}

/** Resolves a name from a scenario, whose accents are composed, though those on the disk may not be. */
export function findFile(folder: string, name: string): string {
  const file = path.resolve(folder, name.replaceAll('\\', '/'));
  const decomposed = path.resolve(folder, name.replaceAll('\\', '/').normalize('NFD'));
  return !fs.existsSync(file) && fs.existsSync(decomposed) ? decomposed : file;
}

/** So that an earlier run's verdict is never taken for this one's. */
export function removeRunReports(folder: string): void {
  for (const name of RUN_REPORTS) fs.rmSync(path.join(folder, name), { force: true });
}
