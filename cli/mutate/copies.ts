// The copies in which mutants run: a template, and one for each worker. All lie in the temporary folder.
import fs from 'node:fs';
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { isInside } from '../../plugin/files';
import { Repository } from '../affected/repository';
import { copyTree, isCache, link } from './copy-tree';
import type { Copies } from './runner';

const MANIFESTS = ['package.json', 'Cargo.toml', 'go.mod', 'go.work', 'pyproject.toml'];
const NOT_RESTORED = /^(node_modules|__pycache__|\.provewright)$/;

/** The folder to copy: a config may stand in `e2e/`, or in one package of a workspace. */
export function topOf(rootDir: string): string {
  const repository = Repository.around(rootDir);
  const packages = [rootDir, ...above(rootDir)].filter((folder) =>
    MANIFESTS.some((name) => fs.existsSync(path.join(folder, name))),
  );
  if (repository) return packages.findLast((folder) => isInside(repository.top, folder)) ?? repository.top;
  return packages[0] === path.dirname(rootDir) ? packages[0] : rootDir;
}

export class ProjectCopies implements Copies {
  readonly template: string;
  private readonly templateTop: string;
  private copyPackages = () => {};
  private readonly workers: { top: string; stamps: Map<string, string> }[] = [];

  constructor(
    private readonly rootDir: string,
    private readonly top: string,
  ) {
    this.templateTop = this.newTop();
    this.template = this.rootIn(this.templateTop);
    this.resetTemplate();
  }

  resetTemplate(): void {
    removeFolder(this.templateTop);
    this.copyPackages = copyTree(this.top, this.templateTop, { withCaches: false });
  }

  readyForBuild(): void {
    this.copyPackages();
  }

  /** In the template. */
  write(file: string, text: string): void {
    const target = path.join(this.template, file);
    const { mode } = fs.statSync(target);
    if (!isInside(this.templateTop, fs.realpathSync(target))) throw new Error(`${file} is linked to the original`);
    fs.chmodSync(target, mode | 0o200);
    fs.writeFileSync(target, text);
  }

  folder(worker: number): string {
    if (!this.workers[worker]) {
      const top = this.newTop();
      copyTree(this.templateTop, top, { withCaches: true });
      this.workers[worker] = { top, stamps: stampsIn(top) };
    }
    return this.rootIn(this.workers[worker].top);
  }

  restore(worker: number): void {
    const copy = this.workers[worker];
    if (!copy) return;
    const { top, stamps } = copy;
    const now = stampsIn(top);
    const changed = [...new Set([...stamps.keys(), ...now.keys()])].filter(
      (name) => stamps.get(name) !== now.get(name),
    );
    for (const name of changed) {
      removeFolder(path.join(top, name));
      if (stamps.has(name)) fs.cpSync(path.join(this.templateTop, name), path.join(top, name), { recursive: true });
    }
    if (changed.length > 0) copy.stamps = stampsIn(top);
  }

  private rootIn(top: string): string {
    return path.join(top, path.relative(this.top, this.rootDir));
  }

  /** Node also looks for packages in the folders above, so the copy gets the same ones above it. */
  private newTop(): string {
    const holders = above(this.top).filter((folder) => fs.existsSync(path.join(folder, 'node_modules')));
    const base = makeTempFolder('copy');
    const inCopy = (folder: string) => path.join(base, path.relative(holders.at(-1) ?? path.dirname(this.top), folder));
    for (const folder of holders) {
      fs.mkdirSync(inCopy(folder), { recursive: true });
      link(path.join(folder, 'node_modules'), path.join(inCopy(folder), 'node_modules'));
    }
    return inCopy(this.top);
  }
}

/** Nearest first. */
function above(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [] : [parent, ...above(parent)];
}

function stampsIn(top: string, folder = '', stamps = new Map<string, string>()): Map<string, string> {
  for (const entry of fs.readdirSync(path.join(top, folder), { withFileTypes: true })) {
    const name = path.join(folder, entry.name);
    const file = path.join(top, name);
    if (entry.isFile()) stamps.set(name, String(fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs));
    else if (entry.isDirectory() && !NOT_RESTORED.test(entry.name) && !isCache(file)) {
      stampsIn(top, name, stamps.set(name, 'folder'));
    }
  }
  return stamps;
}
