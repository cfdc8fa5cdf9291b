// What `exec` keeps between runs, in `.provewright/exec/`. An entry counts only for the inputs that it was made from.
import path from 'node:path';
import { digest, makeIgnoredFolder, readCache, readIfPresent, WORK_DIR, writeIfChanged } from '../../plugin/files';

const SCHEMA = 'provewright.exec-cache.v1';
const build = readIfPresent(path.join(__dirname, '../../build-id'));

export function cached<T>(rootDir: string, name: string, inputs: string): T | undefined {
  const entry = readCache<{ key: string; value: T }>(fileOf(rootDir, name));
  return entry?.key === keyOf(inputs) ? entry.value : undefined;
}

export function store<T>(rootDir: string, name: string, inputs: string, value: T): void {
  makeIgnoredFolder(path.join(rootDir, WORK_DIR));
  writeIfChanged(fileOf(rootDir, name), JSON.stringify({ schema: SCHEMA, key: keyOf(inputs), value }));
}

function keyOf(inputs: string): string {
  return digest(`${build} ${inputs}`);
}

function fileOf(rootDir: string, name: string): string {
  return path.join(rootDir, WORK_DIR, 'exec', `${digest(name).slice(0, 16)}.json`);
}
