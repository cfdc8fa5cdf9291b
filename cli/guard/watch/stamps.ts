// Which files of a folder were touched, whatever git makes of them. No program can set a file's ctime back.
import fs from 'node:fs';
import path from 'node:path';
import { isReadable } from '../../../plugin/files';

/** By path from the folder, with forward slashes. Links are not followed. */
export type Stamps = Map<string, string>;

export function stampFiles(folder: string): Stamps {
  const stamps: Stamps = new Map();
  const waiting = fs.existsSync(folder) ? [''] : [];
  for (const prefix of waiting) {
    for (const entry of fs.readdirSync(path.join(folder, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (entry.isDirectory()) {
        if (name !== '.git' && isReadable(path.join(folder, name))) waiting.push(`${name}/`);
        continue;
      }
      const stamp = stampOf(path.join(folder, name));
      if (stamp) stamps.set(name, stamp);
    }
  }
  return stamps;
}

export function stampOf(file: string): string | undefined {
  const stats = fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && (stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`);
}

export function differing<T>(before: Map<string, T>, after: Map<string, T>, same: (a: T, b: T) => boolean = Object.is) {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => !before.has(name) || !after.has(name) || !same(before.get(name)!, after.get(name)!),
  );
}

/** With the folders that this leaves empty. */
export function removeFile(folder: string, name: string): void {
  const parents = name.split('/').map((_, depth, parts) => path.join(folder, ...parts.slice(0, depth)));
  // A folder may have been replaced by a link, through which nothing of ours lies.
  if (!parents.slice(1).every((parent) => fs.lstatSync(parent, { throwIfNoEntry: false })?.isDirectory())) return;
  fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  for (const parent of parents.slice(1).reverse()) {
    if (fs.readdirSync(parent).length === 0) fs.rmdirSync(parent);
  }
}
