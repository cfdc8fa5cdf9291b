// Who uses a file, going by names alone. It errs towards yes, and so needs to know no bundler's aliases.
import path from 'node:path';
import { CODE_FILE } from '../coverage/outline';

const IMPORT =
  /\b(?:from|import|require|importScripts|Worker|URL|register|fork|resolve|join)\b[^'"`\n;]*['"`]([^'"`\n]+)['"`]/g;

/** What a bundler may build into the importing file's own code. */
const STATIC_IMPORT = /\bfrom(?<!\b(?:import|export)\s+type\s+\{[^{}]*\}\s*from)\s*['"]([^'"\n]+)['"]/g;

export class Users {
  private readonly anyhow = this.closureOver(IMPORT, (specifier) => nameOf(specifier));
  private readonly statically = this.closureOver(STATIC_IMPORT, (specifier, file) =>
    /^\.\.?(\/|$)/.test(specifier) ? placeOf(path.posix.join(file, '..', specifier)) : nameOf(specifier),
  );

  constructor(
    private readonly files: string[],
    private readonly textOf: (file: string) => string,
  ) {}

  /** The file, those that import it, those that import them, and so on. */
  of(file: string): Set<string> {
    return this.anyhow(file);
  }

  /** The same, for `import ... from` alone. */
  importersOf(file: string): Set<string> {
    return this.statically(file);
  }

  mention(file: string): boolean {
    const name = path.posix.basename(file);
    const mayRead = (one: string) => CODE_FILE.test(one) || /\.(py|go|rs|rb|html|(scenario|flow)\.ya?ml)$/.test(one);
    return this.files.some((one) => mayRead(one) && this.textOf(one).includes(name));
  }

  private closureOver(pattern: RegExp, keyOf: KeyOf): (file: string) => Set<string> {
    const closures = new Map<string, Set<string>>();
    let importers: Map<string, string[]> | undefined;
    return (file) => {
      if (!closures.has(file)) {
        importers ??= this.readImports(pattern, keyOf);
        const found = new Set([file]);
        for (const one of found) for (const key of keysOf(one)) importers.get(key)?.forEach((user) => found.add(user));
        closures.set(file, found);
      }
      return closures.get(file)!;
    };
  }

  private readImports(pattern: RegExp, keyOf: KeyOf): Map<string, string[]> {
    const importers = new Map<string, string[]>();
    for (const file of this.files.filter((one) => CODE_FILE.test(one))) {
      for (const [, specifier] of this.textOf(file).matchAll(pattern)) {
        const key = keyOf(specifier!.replace(/\?.*/, ''), file);
        if (!importers.get(key)?.push(file)) importers.set(key, [file]);
      }
    }
    return importers;
  }
}

type KeyOf = (specifier: string, importer: string) => string;

/** An index file also goes by its folder's place and name, or its package's name. */
function keysOf(file: string): string[] {
  const own = [nameOf(file), placeOf(file)];
  return own[0] === 'index' ? [...own, placeOf(path.posix.dirname(file)), ...file.split('/').slice(0, -1)] : own;
}

function nameOf(specifier: string): string {
  return path.posix.basename(specifier).replace(CODE_FILE, '').replace(/^\.*$/, 'index');
}

function placeOf(file: string): string {
  return `./${file.replace(/\/$/, '').replace(CODE_FILE, '')}`;
}
