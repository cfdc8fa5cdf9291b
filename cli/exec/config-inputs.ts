// What a config's meaning depends on, read from its text without running it.
import fs from 'node:fs';
import path from 'node:path';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { digest, readIfPresent } from '../../plugin/files';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*(?:['"]([^'"\n]+)['"]|(?<=\(\s*)[^\s'"])/g;
const VARIABLE = /\bprocess\.env\b(?:\.(\w+)|\[['"](\w+)['"]\])?/g;
/** These read no file and no variable of the project's. */
const PURE = /^(?:@playwright\/test|provewright|zod|(?:node:)?(?:path|url|os|assert|util))(?:\/|$)/;
const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx', '.json', '/index.ts', '/index.js'];

/** The config and the project's files that it imports. `hash` is left out where it may depend on more than those. */
export function configInputs(configFile: string): { files: string[]; hash?: string } {
  const files = new Set([configFile]);
  const parts: unknown[] = [];
  let isKnown = true;
  for (const file of files) {
    const text = readIfPresent(file) ?? '';
    parts.push(file, text);
    for (const [, specifier] of text.matchAll(IMPORT)) {
      const imported = specifier?.startsWith('.') && resolveImport(path.resolve(path.dirname(file), specifier));
      if (imported) files.add(imported);
      else isKnown &&= PURE.test(specifier ?? '');
    }
    for (const [, dotted, name = dotted] of text.matchAll(VARIABLE)) {
      isKnown &&= name !== undefined;
      const value = process.env[name ?? ''];
      // Even the hash of a password is not stored.
      parts.push(likelySecrets({ [name ?? '']: value }).length > 0 || value);
    }
    isKnown &&= !/\bloadEnvFile\b|\bprocess\.(?:argv|cwd)\b|=\s*process\s*[;\n]/.test(text);
  }
  return { files: [...files], hash: isKnown ? digest(JSON.stringify(parts)) : undefined };
}

function resolveImport(base: string): string | undefined {
  const candidates = [base, base.replace(/\.[cm]?js$/, '')].flatMap((stem) => ENDINGS.map((ending) => stem + ending));
  return candidates.find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}
