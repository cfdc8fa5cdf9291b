// What probes leave in a run's folder: the scripts that they met, and V8's counts since the take before.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { Profiler } from 'node:inspector';
import path from 'node:path';
import { digest } from '../../../plugin/files';

export interface Script {
  url: string;
  text: string;
  /** The source map's text, and the URL that its sources start from. */
  map?: { text: string; url: string };
}

export interface Take {
  /** The id of the test that it belongs to. Without one, any test may depend on it. */
  owner?: string;
  from: 'page' | 'server' | 'case';
  /** Without `functions`, any part of the script may have run. */
  scripts: { id: string; functions?: Profiler.FunctionCoverage[] }[];
  /** Other code may have run unseen: in a worker, a popup or a child process. */
  isPartial?: boolean;
  /** Counts are missing, so nothing is known of the owner. */
  isLost?: boolean;
}

export const FOLDERS = ['scripts', 'takes', 'probes', 'again', 'loaded'] as const;

export function scriptId({ url, text }: Script): string {
  return digest(`${url.split(/[?#]/)[0]}\n${text}`);
}

export function saveScript(folder: string, script: Script): string {
  const id = scriptId(script);
  const file = path.join(folder, 'scripts', id);
  if (!fs.existsSync(file)) save(folder, file, script);
  return id;
}

export function readScript(folder: string, id: string): Script {
  return JSON.parse(fs.readFileSync(path.join(folder, 'scripts', id), 'utf8')) as Script;
}

/** Gives the take's file. */
export function saveTake(folder: string, take: Take): string {
  const file = path.join(folder, 'takes', randomUUID());
  save(folder, file, take);
  return file;
}

export function* readAll<T>(folder: string, kind: (typeof FOLDERS)[number]): Generator<T> {
  for (const name of fs.readdirSync(path.join(folder, kind)))
    yield JSON.parse(fs.readFileSync(path.join(folder, kind, name), 'utf8')) as T;
}

/** Node's own scripts and those of packages are not the project's. */
export function mayBeOwn(url: string): boolean {
  return url !== '' && !/^(node|chrome[\w-]*):|[\\/]node_modules[\\/]/.test(url);
}

// Not through write-file-atomic, whose signal handlers would change the program under test.
export function save(folder: string, file: string, value: unknown): void {
  const draft = path.join(folder, randomUUID());
  fs.writeFileSync(draft, JSON.stringify(value));
  fs.renameSync(draft, file);
}
