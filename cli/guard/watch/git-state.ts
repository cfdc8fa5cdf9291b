// All of a private repository but its objects: config, hooks, refs and index. It is put back without running git,
// which would obey whatever an agent has written there.
import fs from 'node:fs';
import path from 'node:path';
import { relativePath } from '../../../plugin/files';
import { git } from '../../git';
import { differing } from './stamps';

interface Saved {
  bytes: Buffer;
  stats: fs.Stats;
}

const SETTINGS = /(^|\/)(config(\.worktree)?|hooks(\/.*)?|info\/(?!refs$|packs$).*|commondir|refs\/replace\/.*)$/;

export class GitState {
  private readonly gitDir: string;
  private readonly pointer: string;
  private readonly saved: Map<string, Saved>;

  constructor(top: string) {
    this.gitDir = path.resolve(top, git(top, 'rev-parse', '--git-common-dir'));
    this.pointer = path.join(top, '.git');
    this.saved = this.read();
  }

  /** Gives the settings that had been changed. Commits, branches and staging are undone without a word. */
  restore(): string[] {
    const changed = differing(
      this.saved,
      this.read(),
      (a, b) => a.bytes.equals(b.bytes) && a.stats.mode === b.stats.mode,
    );
    for (const file of changed) fs.rmSync(file, { recursive: true, force: true });
    for (const [file, { bytes, stats }] of this.saved) {
      if (!changed.includes(file)) continue;
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, bytes, { mode: stats.mode });
      // Git rereads the files that are as young as the index. A younger index would hide an edit of the same size.
      fs.utimesSync(file, stats.atime, stats.mtime);
    }
    return changed.flatMap((file) => {
      const name = relativePath(this.gitDir, file);
      return file === this.pointer ? '.git' : SETTINGS.test(name) ? `.git/${name}` : [];
    });
  }

  private read(): Map<string, Saved> {
    const files = new Map<string, Saved>();
    const places = new Set([this.gitDir, this.pointer]);
    for (const place of places) {
      const stats = fs.lstatSync(place, { throwIfNoEntry: false });
      if (stats?.isDirectory()) {
        const names = place === path.join(this.gitDir, 'objects') ? ['info/alternates'] : fs.readdirSync(place);
        for (const name of names) places.add(path.join(place, name));
      } else if (stats) files.set(place, { stats, bytes: stats.isFile() ? fs.readFileSync(place) : Buffer.alloc(0) });
    }
    return files;
  }
}
