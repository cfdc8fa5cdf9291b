// Has Stryker's instrumenter write every mutant of some files into them, each behind a switch.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { makeTempFolder } from '../../plugin/drivers/exec/watchdog';
import type { Mutant } from './mutant';

/** Texts, by the file's name. */
export type Sources = Record<string, string>;

export interface Job {
  sources: Sources;
  /** Files that only get their type checks switched off, as the types that they import may have widened. */
  bystanders: Sources;
}

export interface Instrumented {
  files: Sources;
  mutants: Mutant[];
  /** For each file that does not parse, why. */
  refused: Sources;
  warnings: string[];
}

/** Stryker parses every script as a strict ES module, which a CommonJS file need not be. */
const BABEL_CONFIG = { parserOpts: { allowReturnOutsideFunction: true, strictMode: false } };

/** In a process of its own: Babel would make this one so large that each of the many forks to come is slower. */
export async function instrument(job: Job, signal: AbortSignal): Promise<Instrumented> {
  if (Object.keys(job.sources).length === 0) return { files: {}, mutants: [], refused: {}, warnings: [] };
  // Babel takes its config from the working folder, and the project's own may need packages that are not installed.
  const cwd = makeTempFolder('instrument');
  fs.writeFileSync(path.join(cwd, 'babel.config.json'), JSON.stringify(BABEL_CONFIG));
  const main = path.join(__dirname, 'instrument-main.js');
  const child = fork(main, { cwd, execArgv: [], signal, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  child.send(job);
  const died = once(child, 'close').then(() => Promise.reject(new Error('the instrumenter ended without an answer')));
  const [answer] = (await Promise.race([once(child, 'message'), died])) as [Instrumented];
  child.disconnect();
  return answer;
}
