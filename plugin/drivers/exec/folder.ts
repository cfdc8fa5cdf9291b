// The files of a case's folder. No name and no link leads out of it.
import fs from 'node:fs';
import path from 'node:path';
import { findFile, isInside } from '../../files';
import { CaseError } from './case-error';
import { OUTPUT_CAP, OUTPUT_CAP_TEXT } from './limits';

/** By the rules of every system, so that a case means the same on each. */
export function checkFileName(name: string): void {
  const parts = name.split(/[\\/]/);
  if (parts[0] !== '' && !/^[a-z]:/i.test(name) && !parts.includes('..')) return;
  throw new CaseError('exec-refused', `the file ${JSON.stringify(name)} is not inside the case's folder`, {
    detail: 'Write a relative path without `..`.',
  });
}

/** A name that ends in `/` makes an empty folder. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    checkFileName(name);
    const file = path.join(folder, name.replaceAll('\\', '/'));
    try {
      fs.mkdirSync(name.endsWith('/') ? file : path.dirname(file), { recursive: true });
      if (!name.endsWith('/')) fs.writeFileSync(file, text, { flag: 'wx' });
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!/^E(EXIST|ISDIR|NOTDIR|NAMETOOLONG|INVAL)$/.test(code)) throw error;
      throw new CaseError('exec-invalid-case', `the file ${JSON.stringify(name)} cannot be made (${code})`, {
        detail: 'Check that no name stands twice in `files`, or for both a file and a folder.',
      });
    }
  }
}

/** What the program left under that name: its text, or else what it is. Undefined where there is nothing. */
export function readFile(folder: string, name: string): { text: string } | { other: string } | undefined {
  checkFileName(name);
  const file = findFile(folder, name);
  if (!fs.existsSync(file)) return undefined;
  if (!isInside(folder, fs.realpathSync.native(file))) return { other: "a link that leaves the case's folder" };
  const stats = fs.statSync(file);
  if (!stats.isFile()) return { other: stats.isDirectory() ? 'a folder' : 'a pipe or a device' };
  if (stats.size > OUTPUT_CAP) return { other: `a file of more than ${OUTPUT_CAP_TEXT}` };
  return { text: fs.readFileSync(file, 'utf8') };
}
