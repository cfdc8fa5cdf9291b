// Copies a project. Its installed packages are linked, until a build needs them as its own.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, isReadable } from '../../plugin/files';
import { OUTPUTS } from '../loop/supplies';
import { UserError } from '../user-error';
import { say } from './progress';

const MOST = { files: 200_000, megabytes: 4000 };
const LEFT_OUT = new Set([...OUTPUTS, '.git', '__pycache__']);
/** Tools keep their caches beside the packages, and would write them through a link. */
const OF_PACKAGES = /^([^.]|\.(bin|pnpm|prisma|store)$)/;
const HOLDS_PACKAGES = /^(@|\.bin$)/;
/** Playwright refuses to be loaded from two places. */
const ALWAYS_LINKED = /[\\/]node_modules[\\/](provewright|playwright|playwright-core|@playwright[\\/][^\\/]+)$/;

/** Made by Cargo and others in a folder that they can fill again. */
export function isCache(folder: string): boolean {
  return fs.existsSync(path.join(folder, 'CACHEDIR.TAG'));
}

/** Gives the function that puts copies in place of the linked packages. */
export function copyTree(fromTop: string, toTop: string, { withCaches }: { withCaches: boolean }): () => void {
  const packages: [source: string, target: string][] = [];
  const room = { files: MOST.files, bytes: MOST.megabytes * 2 ** 20 };

  function copyFolder(from: string, to: string, ofPackages: boolean): void {
    fs.mkdirSync(to, { recursive: true });
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      const { name } = entry;
      const [source, target] = [path.join(from, name), path.join(to, name)];
      if (ofPackages ? !OF_PACKAGES.test(name) : LEFT_OUT.has(name)) continue;
      // The temporary folder may lie in the project, and a container may have left files that are root's.
      if (isInside(source, toTop) || (!entry.isSymbolicLink() && !isReadable(source))) continue;
      if (entry.isFile()) copyFile(source, target);
      else if (entry.isSymbolicLink()) copyLink(source, target);
      else if (!entry.isDirectory()) continue;
      else if (ofPackages && !HOLDS_PACKAGES.test(name)) {
        link(source, target);
        packages.push([source, target]);
      } else if (fs.existsSync(path.join(source, 'pyvenv.cfg'))) link(source, target);
      else if (withCaches || !isCache(source)) copyFolder(source, target, ofPackages || name === 'node_modules');
    }
  }

  function copyPackage(from: string, to: string): void {
    if (ALWAYS_LINKED.test(from)) return link(from, to);
    fs.mkdirSync(to);
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
      if (entry.isSymbolicLink()) copyLink(source, target);
      else if (!isReadable(source)) continue;
      else if (entry.isDirectory()) copyPackage(source, target);
      else if (entry.isFile()) fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
    }
  }

  function copyLink(source: string, target: string): void {
    if (!fs.existsSync(source)) return;
    const real = fs.realpathSync(source);
    // A workspace's link must lead to the copy's package, or its mutants would never run.
    if (isInside(fromTop, real)) link(real, target, path.join(toTop, path.relative(fromTop, real)));
    else if (path.basename(source) === 'node_modules') copyFolder(real, target, true);
    else link(real, target);
  }

  function copyFile(source: string, target: string): void {
    room.bytes -= fs.statSync(source).size;
    if (--room.files < 0 || room.bytes < 0) {
      const message = `${fromTop} is too large to copy: over ${MOST.files} files or ${MOST.megabytes} MB`;
      const fix = 'Move large data out of it, or put a file named CACHEDIR.TAG in each folder that no scenario needs.';
      throw new UserError({ code: 'limit_exceeded', message, fix });
    }
    fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  }

  copyFolder(fromTop, toTop, false);
  return () => {
    if (packages.length > 0) say('Copying the installed packages for the build');
    for (const [source, target] of packages.splice(0)) {
      fs.unlinkSync(target);
      copyPackage(source, target);
    }
  };
}

export function link(real: string, at: string, to = real): void {
  fs.symlinkSync(to, at, fs.statSync(real).isDirectory() ? 'junction' : 'file');
}
