// The user's repository. The loop reads it, and its only write there is a branch of its own.
import fs from 'node:fs';
import { UserError } from '../user-error';
import { git, gitList, tryGit } from '../git';

export const BRANCH_PREFIX = 'provewright/loop/';
const MOST_NAMED = 5;

export interface Checkout {
  top: string;
  head: string;
}

export function findCheckout(folder: string): Checkout {
  const top = tryGit(folder, 'rev-parse', '--show-toplevel');
  if (!top) {
    const message = `${folder} is not in a git repository`;
    throw new UserError({ code: 'no_repository', message, fix: 'Run `git init`, and commit the project.' });
  }
  const head = tryGit(top, 'rev-parse', '--verify', '--quiet', 'HEAD^{commit}');
  if (!head)
    throw new UserError({ code: 'no_commit', message: 'nothing is committed yet', fix: 'Commit the project.' });
  return { top: fs.realpathSync.native(top), head };
}

/** `excused` are relative to the top: files, or folders. */
export function requireClean({ top }: Checkout, excused: string[]): void {
  const changed = gitList(top, 'status', '--porcelain', '--untracked-files=no', '--no-renames')
    .map((entry) => entry.slice(3))
    .filter((file) => !excused.some((one) => file === one || file.startsWith(`${one}/`)));
  if (changed.length === 0) return;
  const more = changed.length > MOST_NAMED ? ` and ${changed.length - MOST_NAMED} more` : '';
  throw new UserError({
    code: 'dirty_tree',
    message: `there are uncommitted changes in ${changed.slice(0, MOST_NAMED).join(', ')}${more}`,
    fix: 'Commit or stash them: the work starts from the last commit.',
  });
}

/** Run ids begin with the time, so the last name is the last run. */
export function lastLoopBranch(folder: string): string | undefined {
  const listing = ['--count=1', '--sort=-refname', '--format=%(refname:lstrip=2)', `refs/heads/${BRANCH_PREFIX}`];
  return git(findCheckout(folder).top, 'for-each-ref', ...listing) || undefined;
}
