// Finds the module that `testFrom` names.
import fs from 'node:fs';
import path from 'node:path';
import { readCache } from '../files';
import { configError } from './options';

export interface TestModule {
  /** An absolute path, or a package's name. */
  specifier: string;
  isEsm: boolean;
}

const ENDINGS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx'];

export function findTestModule(testFrom: string, rootDir: string): TestModule {
  const base = path.resolve(rootDir, testFrom);
  const stems = [base, base.replace(/\.[cm]?js$/, ''), path.join(base, 'index')];
  const file = [base, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].find((candidate) =>
    fs.statSync(candidate, { throwIfNoEntry: false })?.isFile(),
  );
  if (file)
    return {
      specifier: file,
      isEsm: /\.m[jt]s$/.test(file) || (!/\.c[jt]s$/.test(file) && isEsmFolder(path.dirname(file))),
    };
  if (/^[./]/.test(testFrom) || path.isAbsolute(testFrom))
    throw configError(`\`testFrom\` names ${base}, and there is no such file.`);
  return { specifier: testFrom, isEsm: isEsmFolder(rootDir) };
}

function isEsmFolder(folder: string): boolean {
  const manifest = readCache<{ type?: string }>(path.join(folder, 'package.json'));
  if (manifest) return manifest.type === 'module';
  return path.dirname(folder) !== folder && isEsmFolder(path.dirname(folder));
}
