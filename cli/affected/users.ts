// Who uses a file, going by names alone. It errs towards yes, and so needs to know no bundler's aliases.
import path from 'node:path';
import { CODE_FILE } from '../coverage/outline';

const IMPORT =
  /\b(?:from|import|require|importScripts|Worker|URL|register|fork|resolve|join)\b[^'"`\n;]*['"`]([^'"`\n]+)['"`]/g;

export class Users {
  private importers: Map<string, string[]> | undefined;
  private readonly closures = new Map<string, Set<string>>();

  constructor(
    private readonly files: string[],
    private readonly textOf: (file: string) => string,
  ) {}

  /** The files that import it, those that import them, and so on. */
  of(file: string): Set<string> {
    if (!this.closures.has(file)) {
      const importers = (this.importers ??= this.readImports());
      const found = new Set([file]);
      for (const one of found) for (const name of namesOf(one)) importers.get(name)?.forEach((user) => found.add(user));
      this.closures.set(file, found);
    }
    return this.closures.get(file)!;
  }

  mention(file: string): boolean {
    const name = path.posix.basename(file);
    const mayRead = (one: string) => CODE_FILE.test(one) || /\.(py|go|rs|rb|html|(scenario|flow)\.ya?ml)$/.test(one);
    return this.files.some((one) => mayRead(one) && this.textOf(one).includes(name));
  }

  private readImports(): Map<string, string[]> {
    const importers = new Map<string, string[]>();
    for (const file of this.files.filter((one) => CODE_FILE.test(one))) {
      for (const [, specifier] of this.textOf(file).matchAll(IMPORT)) {
        const name = stemOf(specifier!.replace(/\?.*/, '')).replace(/^\.*$/, 'index');
        if (!importers.get(name)?.push(file)) importers.set(name, [file]);
      }
    }
    return importers;
  }
}

/** An index file goes by its folder's name, or its package's. */
function namesOf(file: string): string[] {
  const stem = stemOf(file);
  return stem === 'index' ? [stem, ...file.split('/').slice(0, -1)] : [stem];
}

function stemOf(name: string): string {
  return path.posix.basename(name).replace(CODE_FILE, '');
}
