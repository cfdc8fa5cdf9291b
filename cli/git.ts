// Runs git: with no hook, no prompt, and no write to an index that is only being read.
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import { UserError } from './user-error';

const SETTINGS = [`core.hooksPath=${os.devNull}`, 'core.fsmonitor=false', 'commit.gpgsign=false', 'gc.auto=0'];
/** Set where we run inside a hook. They would point every command at the user's repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

export function environmentWithoutGit(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}

/** What it printed, less the last line end. */
export function git(cwd: string, ...args: string[]): string {
  return gitWithInput(cwd, undefined, ...args);
}

export function gitWithInput(cwd: string, input: string | undefined, ...args: string[]): string {
  const { status, stdout, stderr } = run(cwd, args, input);
  if (status === 0) return stdout.replace(/\n$/, '');
  throw new UserError({ code: 'git_failed', message: `\`git ${args[0]}\` failed in ${cwd}`, fix: stderr.trim() });
}

/** Undefined where git says no. */
export function tryGit(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = run(cwd, args);
  return status === 0 ? stdout.replace(/\n$/, '') : undefined;
}

export function gitList(cwd: string, command: string, ...args: string[]): string[] {
  return git(cwd, command, '-z', ...args)
    .split('\0')
    .filter(Boolean);
}

/** As printed. Undefined where git says no, and where there is no git. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnGit(cwd, args);
  return status === 0 ? stdout : undefined;
}

function run(cwd: string, args: string[], input?: string) {
  const result = spawnGit(cwd, args, input);
  if (!result.error) return result;
  const message = `git could not be started: ${result.error.message}`;
  throw new UserError({ code: 'git_missing', message, fix: 'Install git 2.31 or newer.' });
}

function spawnGit(cwd: string, args: string[], input?: string) {
  const env = { ...environmentWithoutGit(), GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' };
  const words = [...SETTINGS.flatMap((setting) => ['-c', setting]), '--literal-pathspecs', ...args];
  return spawnSync('git', words, { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity, windowsHide: true });
}
