// Runs each build once a run, however many cases and workers ask for it.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest, readCache, readIfPresent } from '../../files';
import { CaseError } from './case-error';
import { sendSignal } from './process-tree';

type Result = { failure?: Pick<CaseError, 'rule' | 'message' | 'facts'> };

const PAUSE = 25;

/** `$BIN`. Each build has its own, so that two which differ in a flag cannot overwrite each other's program. */
export function binFor(buildsDir: string, argv: string[]): string {
  return path.join(buildsDir, digest(JSON.stringify(argv)).slice(0, 12), 'bin');
}

/** Throws the build's failure, to each case that needs it. */
export async function buildOnce(bin: string, signal: AbortSignal, build: () => Promise<CaseError | undefined>) {
  const folder = path.dirname(bin);
  const resultFile = path.join(folder, 'result.json');
  fs.mkdirSync(bin, { recursive: true, mode: 0o700 });
  for (let turn = 0; ;) {
    const result = readCache<Result>(resultFile);
    if (result?.failure) throw new CaseError(result.failure.rule, result.failure.message, result.failure.facts);
    if (result) return;

    // A builder that died is followed under a new name, so that only one of those who wait can take over.
    const lock = path.join(folder, `builder-${turn}`);
    if (claim(lock)) {
      try {
        const error = await build();
        const failure = error && { rule: error.rule, message: error.message, facts: error.facts };
        fs.writeFileSync(resultFile, JSON.stringify({ failure }));
      } catch (error) {
        fs.rmSync(lock, { force: true });
        throw error;
      }
    } else if (isAbandoned(lock) && !readCache(resultFile)) turn++;
    else await sleep(PAUSE, undefined, { signal });
  }
}

/** Has each build run again. What it has made stays, so that it may go on from there. */
export function forgetBuilds(buildsDir: string): void {
  for (const build of fs.readdirSync(buildsDir)) {
    const folder = path.join(buildsDir, build);
    for (const name of fs.readdirSync(folder)) {
      if (/^(result\.json|builder-\d+)$/.test(name)) fs.rmSync(path.join(folder, name));
    }
  }
}

function claim(lock: string): boolean {
  try {
    fs.writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    return false;
  }
}

function isAbandoned(lock: string): boolean {
  const pid = Number(readIfPresent(lock));
  return pid > 0 && !sendSignal(pid, 0);
}
