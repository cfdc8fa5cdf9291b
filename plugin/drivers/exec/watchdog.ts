// Cleans up after this process, however it ends. A killed process can run no code, so another waits for its death.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import type { Family } from './process-tree';

export type Leftover = { family: Family } | { folder: string };

let pipe: Socket | undefined;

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

/** A new folder, readable by this user alone, that does not outlive this process. */
export function makeTempFolder(name: string): string {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), `provewright-${name}-`)));
  tellWatchdog(folder, { folder });
  return folder;
}

export function removeTempFolder(folder: string): void {
  if (tryToRemove(folder)) tellWatchdog(folder);
}

/** A folder that a program has locked or made read-only is no reason to fail its case. */
export function tryToRemove(folder: string): boolean {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    return true;
  } catch {
    return false;
  }
}
