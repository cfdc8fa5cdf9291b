// What git knows of a project: its files at a commit and on the disk, each by the hash of its contents.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { relativePath } from '../../plugin/files';
import { askGit, gitList, gitWithInput } from '../git';
import { UserError } from '../user-error';

/** Files of the whole repository, relative to the project. Those above it start with `../`. */
export type Tree = Record<string, string>;

const WRITTEN_BY_RUNS = /(^|\/)(\.provewright|provewright-report|(playwright|blob)-report|test-results|node_modules)\//;

export class Repository {
  private constructor(
    readonly rootDir: string,
    readonly top: string,
  ) {}

  /** Undefined outside a repository, and in a folder that one ignores. */
  static around(rootDir: string): Repository | undefined {
    const up = askGit(rootDir, 'rev-parse', '--show-cdup')?.trim();
    // check-ignore refuses literal pathspecs.
    const isIgnored = up && askGit(rootDir, '--no-literal-pathspecs', 'check-ignore', '.');
    return up === undefined || isIgnored ? undefined : new Repository(rootDir, path.resolve(rootDir, up));
  }

  static of(rootDir: string): Repository {
    const repository = Repository.around(rootDir);
    if (repository) return repository;
    const message = `git does not track ${rootDir}, so there is nothing to compare with`;
    throw new UserError({ code: 'no_repository', message, fix: 'Install git, run `git init`, and commit.' });
  }

  /** Where HEAD parted from `ref`, so that what others have added to a branch since is no change of ours. */
  baseOf(ref: string): string {
    const commit = askGit(this.top, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`)?.trim();
    if (commit) return askGit(this.top, 'merge-base', commit, 'HEAD')?.trim() ?? commit;
    const fix = 'Name a branch, a tag or a commit. A shallow clone may have to fetch it first.';
    throw new UserError({ code: 'unknown_ref', message: `git knows no commit \`${ref}\``, fix });
  }

  treeAt(commit: string): Tree {
    const entries = gitList(this.top, 'ls-tree', '-r', commit).map((entry) => /^\d+ \w+ (\w+)\t(.*)/s.exec(entry)!);
    return this.asTree(entries.map(([, hash, file]) => [file!, hash!]));
  }

  /** Staged or not, and with the new files that git does not ignore. */
  treeOnDisk(): Tree {
    const files = new Map<string, string | undefined>();
    const listing = ['-v', '--stage', '--modified', '--others', '--exclude-standard', '-x', 'node_modules'];
    for (const entry of gitList(this.top, 'ls-files', ...listing)) {
      const [, hash, file = entry.slice(2)] = /^[^?] \d+ (\w+) \d\t(.*)/s.exec(entry) ?? [];
      // A changed file is listed a second time. A sparse checkout leaves out those marked S.
      const isAsStaged = entry[0] === 'H' || (entry[0] === 'S' && !fs.existsSync(path.join(this.top, file)));
      files.set(file, isAsStaged ? hash : undefined);
    }
    const unknown = [...files.keys()].filter((file) => !files.get(file) && !WRITTEN_BY_RUNS.test(file));
    const statsOf = (file: string) =>
      fs.existsSync(path.join(this.top, file)) ? fs.lstatSync(path.join(this.top, file)) : undefined;
    // A submodule or a link that is not as staged counts as changed each time.
    for (const file of unknown) if (statsOf(file)) files.set(file, randomUUID());
    const plain = unknown.filter((file) => statsOf(file)?.isFile() && !/^"|[\r\n]/.test(file));
    const paths = plain.map((file) => `${file}\n`).join('');
    const hashes = gitWithInput(this.top, paths, 'hash-object', '--stdin-paths').split('\n');
    plain.forEach((file, index) => files.set(file, hashes[index]));
    return this.asTree([...files].filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  /** Undefined for a submodule. */
  textOf(hash: string): string | undefined {
    return askGit(this.top, 'cat-file', 'blob', hash);
  }

  private asTree(entries: [file: string, hash: string][]): Tree {
    const kept = entries.filter(([file]) => !WRITTEN_BY_RUNS.test(file));
    return Object.fromEntries(
      kept.map(([file, hash]) => [relativePath(this.rootDir, path.join(this.top, file)), hash]),
    );
  }
}

/** The files that are not the same in both. */
export function differences(one: Tree, other: Tree): string[] {
  return Object.keys({ ...one, ...other })
    .filter((file) => one[file] !== other[file])
    .sort();
}
