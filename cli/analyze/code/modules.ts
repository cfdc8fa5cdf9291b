// Which of the project's files an import names.
import path from 'node:path/posix';
import { attribute, labelled, type Code } from './code';

const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.mjs',
  '.cjs',
  '.mts',
  '.vue',
  '.native.tsx',
  '.native.js',
  '.ios.tsx',
  '.ios.js',
];
const ENDINGS = ['', ...EXTENSIONS, ...EXTENSIONS.map((extension) => `/index${extension}`)];

export class Modules {
  private readonly known = new Map<string, Code | undefined>();

  constructor(
    private readonly files: Map<string, Code>,
    private readonly packages: Set<string>,
  ) {}

  find(specifier: string, from: string): Code | undefined {
    const key = `${path.dirname(from)}\0${specifier}`;
    if (!this.known.has(key)) this.known.set(key, this.firstOf(this.places(specifier, from)));
    return this.known.get(key);
  }

  private firstOf(places: string[]): Code | undefined {
    for (const place of places) {
      for (const stem of new Set([place.replace(/\/$/, ''), place.replace(/\.[cm]?jsx?$/, '')])) {
        const ending = ENDINGS.find((one) => this.files.has(path.normalize(stem + one)));
        if (ending !== undefined) return this.files.get(path.normalize(stem + ending));
      }
    }
    return undefined;
  }

  private places(specifier: string, from: string): string[] {
    if (specifier.startsWith('.')) return [path.join(path.dirname(from), specifier)];
    const folders = foldersAbove(from);
    const declared = folders.flatMap((folder) => this.aliases(specifier, folder));
    if (this.packages.has(/^(@[^/]+\/)?[^/]*/.exec(specifier)![0])) return declared;
    // An alias in a bundler's config is code that we do not run. Nearly all are a sign before a path from a source folder.
    const rest = specifier.replace(/^[/@~#$]+/, '');
    return [...declared, ...folders.flatMap((folder) => ['', 'src', 'app'].map((top) => path.join(folder, top, rest)))];
  }

  private aliases(specifier: string, folder: string): string[] {
    return ['tsconfig.json', 'tsconfig.app.json', 'tsconfig.base.json', 'jsconfig.json'].flatMap((name) => {
      const options = labelled(this.files.get(path.join(folder, name))?.parts[0]?.parts[0], 'compilerOptions');
      return (labelled(options, 'paths')?.parts ?? []).flatMap(({ label = '', parts }) => {
        const prefix = label.replace(/\*$/, '');
        if (prefix === label ? specifier !== label : !specifier.startsWith(prefix)) return [];
        const base = path.join(folder, attribute(options, 'baseUrl') ?? '');
        return parts.map((target) =>
          path.join(
            base,
            target.name.replace('*', () => specifier.slice(prefix.length)),
          ),
        );
      });
    });
  }
}

/** From the file's own folder up to `.`. */
export function foldersAbove(file: string): string[] {
  const folder = path.dirname(file);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}
