// The project's files of code, and which of them a script or a source map means.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { digest, readIfPresent, relativePath } from '../../plugin/files';
import { CODE_FILE } from './outline';

export class SourceFiles {
  private readonly files: Set<string>;
  private readonly byName: Map<string, string[]>;
  private byContent: Map<string, string[]> | undefined;
  private maps: Map<string, string[]> | undefined;

  /** `files` are relative to `rootDir`. Without git to name them, they are those in its folder. */
  constructor(
    readonly rootDir: string,
    files = findFiles(rootDir, '**'),
  ) {
    this.files = new Set(files.filter((file) => CODE_FILE.test(file)));
    this.byName = grouped(this.files, (file) => path.posix.basename(file));
  }

  textOf(file: string): string {
    return (readIfPresent(path.join(this.rootDir, file)) ?? '').replace(/^\uFEFF/, '');
  }

  /** The file that a `file:` URL names, if it is one of these. */
  at(url: string): string | undefined {
    const file = url.startsWith('file:///') && relativePath(this.rootDir, fileURLToPath(url));
    return file && this.files.has(file) ? file : undefined;
  }

  /** The files that hold this text, or else, without a text, those whose path ends as the URL's does. */
  meantBy(url: string, text: string | null | undefined): string[] {
    const exact = this.at(url);
    const parts = partsOf(url);
    const named = exact ? [exact] : (this.byName.get(parts.at(-1)!) ?? []);
    const shared = (file: string) => {
      const own = file.split('/').reverse();
      const differs = own.findIndex((part, index) => part !== parts.at(-1 - index));
      return differs < 0 ? own.length : differs;
    };
    if (typeof text !== 'string') {
      const endsAlike = (file: string) => shared(file) === Math.min(parts.length, file.split('/').length);
      return exact ? [exact] : named.filter(endsAlike);
    }
    const same = named.filter((file) => contentKey(this.textOf(file)) === contentKey(text));
    if (same.length > 0 || text.trim() === '') return same.sort((a, b) => shared(b) - shared(a));
    // A copy may be served under another name.
    this.byContent ??= grouped(this.files, (file) => contentKey(this.textOf(file)));
    return this.byContent.get(contentKey(text)) ?? [];
  }

  hasNamesake(url: string): boolean {
    return this.byName.has(partsOf(url).at(-1)!);
  }

  /** The map that lies beside a built script, which need not name it, and which its server need not serve. */
  mapBeside(url: string, text: string): { text: string; url: string } | undefined {
    this.maps ??= grouped(findFiles(this.rootDir, '**/*.map'), (file) => path.posix.basename(file, '.map'));
    const isOurs = (map: string) => this.textOf(map.replace(/\.map$/, '')) === text;
    const map = this.maps.get(partsOf(url).at(-1)!)?.find(isOurs);
    const file = map && path.join(this.rootDir, map);
    return file ? { text: fs.readFileSync(file, 'utf8'), url: pathToFileURL(file).href } : undefined;
  }
}

function findFiles(cwd: string, pattern: string): string[] {
  return globSync(pattern, { cwd, dot: true, ignore: ['**/{node_modules,.git,.provewright,provewright-report}/**'] });
}

function partsOf(url: string): string[] {
  const { unescape } = require('node:querystring') as typeof import('node:querystring');
  const parts = unescape(url.replace(/^[\w-]+:\/\/[^/]*|[?#].*/g, '')).split('/');
  return parts.filter((part, index) => !/^\.{0,2}$/.test(part) || index === parts.length - 1);
}

function contentKey(text: string): string {
  return digest(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
}

function grouped(files: Iterable<string>, keyOf: (file: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const key = keyOf(file);
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return groups;
}
