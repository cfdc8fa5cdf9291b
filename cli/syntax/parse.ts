// Real parsers for other languages: tree-sitter as WebAssembly, each grammar loaded when it is first asked for.
import fs from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import type { Node, Parser } from 'web-tree-sitter';

export type SyntaxNode = Node;
export type Grammar = 'dart' | 'go' | 'java' | 'kotlin' | 'python' | 'rust' | 'swift' | 'tsx' | 'typescript';

const EXTENSIONS: Record<Grammar, string[]> = {
  dart: ['.dart'],
  go: ['.go'],
  java: ['.java'],
  kotlin: ['.kt', '.kts'],
  python: ['.py'],
  rust: ['.rs'],
  swift: ['.swift'],
  // This grammar reads JavaScript too, and most of Flow.
  tsx: ['.tsx', '.jsx', '.js', '.mjs', '.cjs'],
  typescript: ['.ts', '.mts', '.cts'],
};

export function grammarOf(file: string): Grammar | undefined {
  const extension = path.extname(file);
  return (Object.keys(EXTENSIONS) as Grammar[]).find((grammar) => EXTENSIONS[grammar].includes(extension));
}

/**
 * Hands the text's tree to `read`, and frees it afterwards: no node may outlive the call. Offsets index the string.
 * A syntax error is an ERROR node, and sets `root.hasError`.
 */
export async function withTree<T>(grammar: Grammar, text: string, read: (root: SyntaxNode) => T): Promise<T> {
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar));
  const tree = (await parsers.get(grammar)!).parse(text)!;
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

const parsers = new Map<Grammar, Promise<Parser>>();
let started: Promise<void> | undefined;

async function loadParser(grammar: Grammar): Promise<Parser> {
  const treeSitter = require('web-tree-sitter') as typeof import('web-tree-sitter');
  await (started ??= treeSitter.Parser.init());
  // V8 spends seconds optimising a grammar's one huge function, for nothing that can be measured.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  const folder = path.join(path.dirname(require.resolve('provewright/package.json')), 'dist/grammars');
  const wasm = gunzipSync(fs.readFileSync(path.join(folder, `${grammar}.wasm.gz`)));
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(wasm));
}
