// What a project needs that git does not hold: node_modules, .env, build output, submodules. They are copied, since a
// write through a link would change the user's own.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, isReadable, relativePath, WORK_DIR } from '../../plugin/files';
import { stampOf } from '../guard/watch/stamps';
import { installedPackage } from '../project/locate';
import { gitList } from '../git';

/** Brought along, and never committed, even where the project does not ignore them. */
export const ALWAYS_BROUGHT = ['node_modules', '.env', '.env.*'];
/** What runs leave behind. */
export const OUTPUTS = [WORK_DIR, 'provewright-report', 'playwright-report', 'test-results', 'blob-report'];

const NEVER_BROUGHT = new Set([...OUTPUTS, '.git', '.cache', '.vite', '.turbo', '__pycache__', '.DS_Store']);
const LARGEST_MB = 500;

type Supply = { from: string; stamp?: string } & ({ kind: 'folder' | 'file' } | { kind: 'link'; to: string });

export class Supplies {
  /** The ignored files and folders that were brought, relative to the top. */
  readonly roots: string[] = [];
  readonly notes: string[] = [];
  /** By path from the top; a folder comes before what it holds. */
  private readonly all = new Map<string, Supply>();
  /** Real folders of the user's, each with its place in the copy. */
  private readonly places: [from: string, to: string][];

  constructor(
    private readonly userTop: string,
    private readonly top: string,
    userRootDir: string,
  ) {
    this.places = [[userTop, top]];
    const patterns = ALWAYS_BROUGHT.map((name) => `--exclude=${name}`);
    const ignored = gitList(
      userTop,
      'ls-files',
      '--others',
      '--ignored',
      '--directory',
      '--exclude-standard',
      ...patterns,
    );
    const submodules = gitList(userTop, 'ls-files', '--stage').flatMap(
      (one) => /^160000 .*?\t(.*)/s.exec(one)?.[1] ?? [],
    );
    for (const name of [...ignored.map((one) => one.replace(/\/$/, '')), ...submodules]) {
      const isLeft = name.split('/').some((part) => NEVER_BROUGHT.has(part));
      if (!isLeft && !this.all.has(name)) this.addRoot(name, submodules.includes(name));
    }
    this.addRoot(relativePath(userTop, path.join(userRootDir, WORK_DIR, 'memory')), false);
    this.keepOnePlaywright(userRootDir);
  }

  /** Removes every untracked file that is not a supply, and brings each supply that is missing or was changed. */
  restore(): void {
    for (const name of gitList(this.top, 'ls-files', '--others', '--directory')) this.prune(name.replace(/\/$/, ''));
    for (const name of this.roots) this.prune(name);
    // A resumed branch may have committed what the checkout only has lying there.
    const tracked = new Set(gitList(this.top, 'ls-files'));
    for (const [name, supply] of this.all) {
      const target = path.join(this.top, name);
      if (supply.kind !== 'folder' && tracked.has(name)) continue;
      if (supply.stamp !== undefined && supply.stamp === stampOf(target)) continue;
      this.bring(supply, target);
      supply.stamp = stampOf(target);
    }
  }

  private addRoot(name: string, isSubmodule: boolean): void {
    const given = path.join(this.userTop, name);
    if (!fs.existsSync(given)) return;
    const from = fs.realpathSync.native(given);
    const isLinkWithin = from !== given && isInside(this.userTop, from);
    const room = { bytes: isSubmodule || path.basename(name) === 'node_modules' ? Infinity : LARGEST_MB * 2 ** 20 };
    const found = new Map<string, Supply>();
    list(name, isLinkWithin ? given : from, found, room);
    if (room.bytes < 0) return void this.notes.push(`${name} is over ${LARGEST_MB} MB and was not brought along`);

    const parts = name.split('/');
    for (let depth = 1; depth < parts.length; depth++) {
      const above = parts.slice(0, depth).join('/');
      if (!this.all.has(above)) this.all.set(above, { kind: 'folder', from: path.join(this.userTop, above) });
    }
    for (const entry of found) this.all.set(...entry);
    this.roots.push(name);
    if (from !== given && !isLinkWithin) this.places.push([from, path.join(this.top, name)]);
  }

  /** A Provewright that is linked in from elsewhere loads the Playwright that it finds there, and two are an error. */
  private keepOnePlaywright(userRootDir: string): void {
    const [ours, playwright] = ['provewright', '@playwright/test'].map((name) => installedPackage(name, userRootDir));
    if (!ours || !playwright || this.inCopy(ours.folder) !== ours.folder) return;
    const name = relativePath(this.top, this.inCopy(playwright.folder));
    if (!this.all.has(name)) return;
    for (const other of this.all.keys()) if (other.startsWith(`${name}/`)) this.all.delete(other);
    this.all.set(name, { kind: 'link', from: playwright.folder, to: playwright.folder });
  }

  private inCopy(file: string): string {
    const place = this.places.find(([from]) => isInside(from, file));
    return place ? path.join(place[1], path.relative(place[0], file)) : file;
  }

  private prune(name: string): void {
    const target = path.join(this.top, name);
    const supply = this.all.get(name);
    if (!supply) return fs.rmSync(target, { recursive: true, force: true, maxRetries: 3 });
    if (supply.kind !== 'folder' || stampOf(target) !== 'folder') return;
    for (const child of fs.readdirSync(target)) this.prune(`${name}/${child}`);
  }

  private bring(supply: Supply, target: string): void {
    if (supply.kind === 'folder' && stampOf(target) === 'folder') return;
    if (stampOf(target) !== undefined) fs.rmSync(target, { recursive: true, force: true, maxRetries: 3 });
    if (supply.kind === 'folder') return fs.mkdirSync(target);
    // The user goes on working, and may have removed it.
    if (!fs.existsSync(supply.from)) return;
    if (supply.kind !== 'link') return fs.copyFileSync(supply.from, target, fs.constants.COPYFILE_FICLONE);
    // A workspace's link must lead to the copy's package, or a fix there would never be tested.
    const to = supply.to === supply.from ? supply.to : this.inCopy(supply.to);
    fs.symlinkSync(to, target, fs.statSync(supply.from).isDirectory() ? 'junction' : 'file');
  }
}

function list(name: string, from: string, found: Map<string, Supply>, room: { bytes: number }): void {
  const stats = fs.lstatSync(from, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) {
    if (fs.existsSync(from)) found.set(name, { kind: 'link', from, to: fs.realpathSync.native(from) });
  } else if (stats?.isFile() && isReadable(from)) {
    room.bytes -= stats.size;
    found.set(name, { kind: 'file', from });
  } else if (stats?.isDirectory() && isReadable(from)) {
    found.set(name, { kind: 'folder', from });
    // Inside a package, a folder of such a name is the package's own.
    const isLeft = (child: string) => child === '.git' || (NEVER_BROUGHT.has(child) && !name.includes('node_modules/'));
    for (const child of fs.readdirSync(from)) {
      if (room.bytes >= 0 && !isLeft(child)) list(`${name}/${child}`, path.join(from, child), found, room);
    }
  }
}
