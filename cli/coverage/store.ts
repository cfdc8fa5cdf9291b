// The coverage that `affected` reads. It holds hashes and no source text.
import fs from 'node:fs';
import path from 'node:path';
import { makeIgnoredFolder, readCache, WORK_DIR, writeIfChanged } from '../../plugin/files';
import type { Tree } from '../affected/repository';
import type { Outline } from './outline';

const SCHEMA = 'provewright.coverage.v1';

/** For each file, positions in its outline. */
export type StoredReach = Record<string, number[]>;

export interface StoredCoverage {
  /** The repository's files when it was recorded. */
  tree: Tree;
  /** Of each file that was loaded. */
  outlines: Record<string, Outline>;
  /** What Playwright itself loaded: the config, fixtures, specs and what they import. */
  testCode: string[];
  /** What ran for all tests but cases: a server's start, what it did only once, setup and sign-in. */
  shared: StoredReach;
  /** By key. A test of which too little is known is left out. `isPartial` where some code may have run unseen. */
  tests: Record<string, { reach: StoredReach; isPartial?: boolean }>;
}

export function hasCoverage(rootDir: string): boolean {
  return fs.existsSync(fileIn(rootDir));
}

export function readCoverage(rootDir: string): StoredCoverage | undefined {
  const stored = readCache<StoredCoverage & { schema: string }>(fileIn(rootDir));
  return stored?.schema === SCHEMA ? stored : undefined;
}

export function storeCoverage(rootDir: string, coverage: StoredCoverage): void {
  makeIgnoredFolder(path.join(rootDir, WORK_DIR));
  writeIfChanged(fileIn(rootDir), JSON.stringify({ schema: SCHEMA, ...coverage }));
}

function fileIn(rootDir: string): string {
  return path.join(rootDir, WORK_DIR, 'coverage.json');
}
