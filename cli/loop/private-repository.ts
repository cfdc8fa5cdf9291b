// The repository that the worktree belongs to. It borrows the user's objects and shares nothing else, so no config,
// hook, stash or branch that an agent makes can reach theirs, even if we are killed before we can undo it.
import fs from 'node:fs';
import path from 'node:path';
import { writeIfChanged } from '../../plugin/files';
import { git, tryGit } from '../git';

/** Who commits, and how files are checked out. */
const INHERITED = String.raw`^(user\.(name|email)|core\.(autocrlf|eol|symlinks|longpaths|excludesfile|attributesfile)|filter\..*)$`;
const STAND_IN = { 'user.name': 'Provewright', 'user.email': 'provewright@localhost' };

/** `excluded` are patterns of files that are never committed. */
export function makePrivateRepository(gitDir: string, userTop: string, excluded: string[]): void {
  const [format, common] = git(userTop, 'rev-parse', '--show-object-format', '--git-common-dir').split('\n');
  const theirs = (name: string) => path.resolve(userTop, common!, name);
  const ours = (name: string) => path.join(gitDir, name);
  git(path.dirname(gitDir), 'init', '--quiet', '--bare', '--template=', `--object-format=${format}`, gitDir);
  writeIfChanged(ours('objects/info/alternates'), `${theirs('objects')}\n`);
  writeIfChanged(ours('info/exclude'), '');
  for (const name of ['shallow', 'info/exclude', 'info/attributes']) {
    if (fs.existsSync(theirs(name))) fs.copyFileSync(theirs(name), ours(name));
  }
  fs.appendFileSync(ours('info/exclude'), `\n${excluded.join('\n')}\n`);

  const entries = (tryGit(userTop, 'config', '-z', '--get-regexp', INHERITED) ?? '').split('\0').filter(Boolean);
  const settings = new Map(Object.entries({ ...STAND_IN, 'lfs.storage': theirs('lfs') }));
  for (const [key, ...value] of entries.map((entry) => entry.split('\n')))
    settings.set(key!, value.join('\n') || 'true');
  for (const [key, value] of settings) git(gitDir, 'config', '--file', ours('config'), key, value);
}
