// What changes in the user's own checkout during an agent's turn. It is never undone: the user may have done it.
import path from 'node:path';
import { git, gitList } from '../../git';
import { differing, stampFiles, stampOf, type Stamps } from './stamps';

/** Other ignored files, such as logs and databases, are a running dev server's to write. */
const WATCHED_IGNORED = /(^|\/)(node_modules\/|\.env(\.[^/]*)?)$/;
/** Git writes these in the course of a day's work. */
const EVERYDAY_SETTING = /^(branch|remote)\./;

/** Gives a function that lists what has changed, from the top of the checkout. */
export function watchCheckout(top: string): () => string[] {
  const before = stampCheckout(top);
  return () => differing(before, stampCheckout(top)).sort();
}

function stampCheckout(top: string): Stamps {
  const listed = (...which: string[]) => gitList(top, 'ls-files', '--others', '--exclude-standard', ...which);
  const settings = gitList(top, 'config', '--local', '--list').filter((entry) => !EVERYDAY_SETTING.test(entry));
  const stamps: Stamps = new Map([['.git/config', settings.join('\0')]]);
  const addFolder = (prefix: string, folder: string) => {
    for (const [name, stamp] of stampFiles(folder)) stamps.set(prefix + name, stamp);
  };
  addFolder('.git/hooks/', path.resolve(top, git(top, 'rev-parse', '--git-common-dir'), 'hooks'));
  const ignored = listed('--ignored', '--directory').filter((name) => WATCHED_IGNORED.test(name));
  for (const name of [...listed('--cached'), ...ignored]) {
    if (name.endsWith('/')) addFolder(name, path.join(top, name));
    else stamps.set(name, stampOf(path.join(top, name)) ?? '');
  }
  return stamps;
}
