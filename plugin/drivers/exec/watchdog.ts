// Cleans up after this process, however it ends. A killed process can run no code, so another waits for its death.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import type { Family } from './process-tree';

export type Leftover = { family: Family } | { folder: string };

let pipe: Socket | undefined;
/** Holds this process's temporary folders. */
let home: string | undefined;
let names = 0;

/** Call it before the first process starts: the watchdog looks only at those younger than itself. */
export function startWatchdog(): Socket {
  if (pipe) return pipe;
  // Detached, or Ctrl-C would end it with us.
  const watchdog = spawn(process.execPath, [path.join(__dirname, 'watchdog-main.js')], {
    cwd: os.tmpdir(),
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  watchdog.on('error', () => {}).unref();
  pipe = (watchdog.stdin as Socket).on('error', () => {}).unref();
  return pipe;
}

/** Without a leftover, takes back what was said under this key. */
export function tellWatchdog(key: string, leftover?: Leftover): void {
  startWatchdog().write(`${JSON.stringify([key, leftover])}\n`);
}

/** A new path, in a folder that only this user can read and that does not outlive this process. */
export function tempName(kind: string): string {
  if (home === undefined) {
    const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'provewright-')));
    tellWatchdog(folder, { folder });
    process.once('exit', () => removeFolder(folder));
    home = folder;
  }
  return path.join(home, `${kind}-${++names}`);
}

export function makeTempFolder(kind: string): string {
  const folder = tempName(kind);
  fs.mkdirSync(folder);
  return folder;
}

/** A folder that a program has locked or made read-only is no reason to fail its case. */
export function removeFolder(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is tried again when this process ends.
  }
}
