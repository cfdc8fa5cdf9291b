// Which program an `argv` may name, and where it is.
import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../../files';
import { CaseError } from './case-error';

export interface Places {
  rootDir: string;
  /** `$BIN`, where the case has a build. */
  bin?: string;
  /** What a relative path starts from. */
  base: string;
  /** The config's additions. */
  runners?: readonly string[];
}

export const RUNNERS = 'node npm npx pnpm yarn bun deno python python3 pytest uv go cargo make'.split(' ');

const onPath = new Map<string, string | null>();

/** Throws where a case may not run it. Gives its absolute path, or undefined for a runner. */
export function allowProgram(name: string, { rootDir, bin, base, runners = [] }: Places): string | undefined {
  if (RUNNERS.includes(name) || runners.includes(name)) return undefined;
  const file = path.resolve(base, name);
  if (/[\\/]/.test(name) && [rootDir, bin ?? rootDir].some((folder) => isInside(folder, file))) return file;
  throw new CaseError('exec-refused', `\`${name}\` is not a program that a case may run`, {
    detail:
      `Name $BIN/name, a path inside the project such as ./bin/tool, or one of: ${[...RUNNERS, ...runners].join(' ')}.` +
      '\nTo allow another, add it to `runners` in the options of withProvewright.',
  });
}

export function findProgram(name: string, places: Places): string {
  const file = allowProgram(name, places);
  if (file === undefined) return findRunner(name);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  const found = endings.map((ending) => file + ending).find((candidate) => fs.existsSync(candidate));
  if (found) return found;
  if (places.bin === undefined || !isInside(places.bin, file)) {
    throw new CaseError('exec-missing-path', `there is no program ${name}`, {
      detail: 'A path to a program starts from the project root. If it has to be built, add `build`.',
    });
  }
  throw new CaseError('exec-missing-path', `the build did not make $BIN/${path.relative(places.bin, file)}`, {
    detail: `$BIN holds: ${fs.readdirSync(places.bin).join(', ') || 'nothing'}`,
  });
}

function findRunner(name: string): string {
  const which = require('which') as typeof import('which');
  if (!onPath.has(name)) onPath.set(name, which.sync(name, { nothrow: true }));
  const file = onPath.get(name);
  if (file) return path.resolve(file);
  throw new CaseError('exec-missing-tool', `\`${name}\` is not installed, or not on PATH`);
}
