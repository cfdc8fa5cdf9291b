// The working copy before an agent's turn: what differs from it afterwards, and the way back.
import { git, gitList } from '../../git';
import { GitState } from './git-state';
import { differing, removeFile, stampFiles, type Stamps } from './stamps';

/** Paths are from the top of the repository. */
export interface Difference {
  /** What git would commit. A text is undefined where there is no such file. */
  edits: { path: string; before?: string; after?: string; isLink: boolean }[];
  /** What it would not. */
  ignored: string[];
  gitSettings: string[];
  diff: string;
}

const NO_FILE = '000000';
const NOT_A_FILE = ['120000', '160000'];
const LARGEST_READ = 16 * 2 ** 20;
const TOO_LARGE = '\0';

export class Snapshot {
  private readonly gitState: GitState;
  private readonly stamps: Stamps;
  private readonly tree: string;
  /** What git would commit. */
  readonly files: Set<string>;

  constructor(private readonly top: string) {
    this.gitState = new GitState(top);
    [this.tree, this.files] = this.writeTree();
    this.stamps = stampFiles(top);
  }

  /** Leaves only the edits: git's own files are put back, and touched ignored files are removed. */
  compare(): Difference {
    const gitSettings = this.gitState.restore();
    const touched = differing(this.stamps, stampFiles(this.top)).filter((name) => name !== '.git');
    // Git would take a repository inside for a submodule, and not look into it.
    const inner = touched.filter((name) => /\/\.git(\/|$)/.test(name));
    for (const name of inner) removeFile(this.top, name.replace(/(?<=\/\.git)\/.*/s, ''));
    const [tree, files] = this.writeTree();
    const ignored = touched.filter((name) => !files.has(name) && !this.files.has(name));
    for (const name of ignored) removeFile(this.top, name);

    const raw = gitList(this.top, 'diff-tree', '-r', '--no-renames', this.tree, tree);
    const edits = raw.flatMap((entry, index) => {
      if (index % 2 === 1) return [];
      const [oldMode, mode, oldId, id] = entry.slice(1).split(' ') as [string, string, string, string];
      const isLink = NOT_A_FILE.includes(mode);
      return { path: raw[index + 1]!, before: this.read(oldMode, oldId), after: this.read(mode, id), isLink };
    });
    const diff = git(this.top, 'diff-tree', '-p', '--no-ext-diff', '--no-textconv', this.tree, tree);
    return { edits, ignored, gitSettings, diff: diff && `${diff}\n` };
  }

  /** Ignored files that were touched are gone afterwards: the working copy brings those again. */
  rollBack(): void {
    this.gitState.restore();
    for (const name of differing(this.stamps, stampFiles(this.top))) {
      if (name !== '.git') removeFile(this.top, name);
    }
    git(this.top, 'read-tree', '--reset', '-u', this.tree);
    this.gitState.restore();
  }

  private writeTree(): [string, Set<string>] {
    git(this.top, '-c', 'core.safecrlf=false', 'add', '--all');
    const written: [string, Set<string>] = [git(this.top, 'write-tree'), new Set(gitList(this.top, 'ls-files'))];
    this.gitState.restore();
    return written;
  }

  private read(mode: string, id: string): string | undefined {
    if (mode === NO_FILE) return undefined;
    if (NOT_A_FILE.includes(mode)) return '';
    return Number(git(this.top, 'cat-file', '-s', id)) > LARGEST_READ
      ? TOO_LARGE
      : git(this.top, 'cat-file', 'blob', id);
  }
}
