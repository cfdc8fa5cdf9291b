// Finds a project's Playwright config, and the packages installed for it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { relativePath } from '../../plugin/files';
import { UserError } from '../user-error';

/** In the order that Playwright tries them. */
export const CONFIG_NAMES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((ending) => `playwright.config.${ending}`);

export interface ProjectPlace {
  /** The config's folder; where there is none, the folder that would hold it. */
  rootDir: string;
  configFile?: string;
  /** Where the user would start Playwright. */
  cwd: string;
}

/** `given` is the value of --config. Without it, looks in `from` and above it, as far as the package's own folder. */
export function locateProject(given: string | undefined, from = process.cwd()): ProjectPlace {
  const cwd = process.cwd();
  if (given !== undefined) {
    const target = realPlace(given);
    const stats = fs.statSync(target, { throwIfNoEntry: false });
    if (!stats) {
      const fix = '--config takes a Playwright config, or its folder.';
      throw new UserError({ code: 'missing_file', file: given, message: 'there is no such file or folder', fix });
    }
    return stats.isDirectory()
      ? { rootDir: target, configFile: configIn(target), cwd }
      : { rootDir: path.dirname(target), configFile: target, cwd };
  }
  for (let folder = from; ; folder = path.dirname(folder)) {
    const configFile = configIn(folder);
    if (configFile) return { rootDir: folder, configFile, cwd: folder };
    const isTop = ['package.json', '.git'].some((name) => fs.existsSync(path.join(folder, name)));
    if (isTop || folder === path.dirname(folder)) return { rootDir: cwd, cwd };
  }
}

export function installedPackage(name: string, rootDir: string): { folder: string; version: string } | undefined {
  const requireThere = createRequire(path.join(rootDir, 'package.json'));
  try {
    const manifest = requireThere.resolve(`${name}/package.json`);
    return { folder: path.dirname(manifest), version: (requireThere(manifest) as { version: string }).version };
  } catch {
    return undefined;
  }
}

export function requirePackage(name: string, rootDir: string) {
  const installed = installedPackage(name, rootDir);
  if (installed) return installed;
  const message = `${name} is not installed in ${rootDir}`;
  throw new UserError({ code: 'not_installed', message, fix: `Run \`npm install --save-dev ${name}\` there.` });
}

/** A path as the user's terminal can open it. */
export function shownPath(...parts: string[]): string {
  return relativePath(process.cwd(), path.resolve(...parts)) || '.';
}

/** The same for every way to spell an existing path through linked folders. */
export function realPlace(file: string): string {
  const absolute = path.resolve(file);
  if (!fs.existsSync(absolute)) return absolute;
  if (fs.statSync(absolute).isDirectory()) return fs.realpathSync(absolute);
  return path.join(fs.realpathSync(path.dirname(absolute)), path.basename(absolute));
}

function configIn(folder: string): string | undefined {
  return CONFIG_NAMES.map((name) => path.join(folder, name)).find((file) => fs.existsSync(file));
}
