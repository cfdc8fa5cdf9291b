// The modules that a JavaScript file loads, and which of the project's files they are.
import path from 'node:path';
import { isString, textOf } from './constants';
import { callOf, field, isName, walk, type Syn } from './tree';

export interface Import {
  specifier: string;
  /** What it is known by in the file. */
  names: string[];
  node: Syn;
}

const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx', '.json', '/index.ts', '/index.js'];

export function importsIn(roots: readonly Syn[]): Import[] {
  return walk(roots).flatMap((node) => {
    const call = callOf(node);
    const source = call
      ? /^(require(\.resolve)?|import)$/.test(call.callee) && call.args[0]
      : /^(import|export)_statement$/.test(node.type) && field(node, 'source');
    if (!source || !isString(source)) return [];
    const named = call ? field(node.parent!, 'name') : node;
    return {
      specifier: textOf(source),
      names: walk(named ?? [])
        .filter(isName)
        .map(({ text }) => text),
      node,
    };
  });
}

/** Where a relative specifier points, whether or not anything is there. */
export function importedPath(from: string, specifier: string): string | undefined {
  return specifier.startsWith('.') ? path.posix.join(path.posix.dirname(from), specifier) : undefined;
}

export function resolveFile(base: string | undefined, files: ReadonlySet<string>): string | undefined {
  const stems = base === undefined ? [] : [base, base.replace(/\.[cm]?js$/, '')];
  return stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)).find((file) => files.has(file));
}
