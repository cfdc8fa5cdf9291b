// Routes that are files in a folder.
import path from 'node:path/posix';
import type { Code } from '../code/code';
import type { Project } from '../project';
import { joinPaths } from './reader';

export interface RouteFile {
  file: Code;
  /** The path inside the folder, without the extension. */
  stem: string;
}

/** The source files in the first of `names` that each package has. */
export function routeFiles({ codebase, files }: Project, packages: string[], names: string[]): RouteFile[] {
  return packages.flatMap((folder) => {
    const inside = (name: string) => {
      const top = `${path.join(folder, name)}/`;
      return files
        .filter((file) => file.startsWith(top) && /\.([cm]?[jt]sx?|vue|mdx?)$/.test(file))
        .filter((file) => codebase.files.has(file) || /\.mdx?$/.test(file))
        .map((file) => ({
          file: codebase.files.get(file) ?? unread(file),
          stem: file.slice(top.length).replace(/\.\w+$/, ''),
        }));
    };
    return names.map(inside).find((found) => found.length > 0) ?? [];
  });
}

/** Without `(groups)`, and without `index` at the end. */
export function pathOfFile(stem: string): string {
  return joinPaths(
    ...stem
      .replace(/(^|\/)index$/, '')
      .split('/')
      .filter((part) => !/^\(.*\)$/.test(part)),
  );
}

export function isExported(file: Code, name: string): boolean {
  return file.head?.scope?.has(name) ?? false;
}

/** A route for each HTTP method that the file exports. */
export function endpoints(file: Code, address: string) {
  return ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'].flatMap((method) => {
    const at = file.head?.scope?.get(method)?.[0];
    return at ? { route: { path: address, method, at } } : [];
  });
}

function unread(file: string): Code {
  return { kind: 'file', name: file, parts: [], line: 1, file: { path: file, language: 'script' } };
}
