// One process at a time on a device: a second session would end the first.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest, readIfPresent } from '../../../files';
import { sendSignal } from '../../exec/process-tree';
import { removeFolder, tellWatchdog } from '../../exec/watchdog';

export interface DeviceLock {
  name: string;
  /** Another process is waiting for it. */
  isWanted(): boolean;
  release(): void;
}

const TRY_EVERY = 200;
/** A waiter renews its wish on each try. */
const WISH_HOLDS = 10 * TRY_EVERY;

/** Takes the first of these that is free, and waits for one as long as it takes. */
export async function lockOneOf(names: string[], signal: AbortSignal): Promise<DeviceLock> {
  for (;;) {
    for (const name of names) {
      const folder = path.join(os.tmpdir(), `provewright-device-${digest(name).slice(0, 16)}`);
      const wish = path.join(folder, 'wanted');
      if (claim(folder, wish)) {
        tellWatchdog(folder, { folder });
        return {
          name,
          isWanted: () => Date.now() - (fs.statSync(wish, { throwIfNoEntry: false })?.mtimeMs ?? 0) < WISH_HOLDS,
          release: () => [tellWatchdog(folder), removeFolder(folder)],
        };
      }
    }
    await sleep(TRY_EVERY, undefined, { signal });
  }
}

function claim(folder: string, wish: string): boolean {
  const owner = path.join(folder, 'pid');
  try {
    fs.mkdirSync(folder, { recursive: true });
    const holder = Number(readIfPresent(owner));
    if (holder > 0 && !sendSignal(holder, 0)) fs.rmSync(owner);
    else if (holder > 0) fs.writeFileSync(wish, '');
    fs.writeFileSync(owner, String(process.pid), { flag: 'wx' });
    fs.rmSync(wish, { force: true });
    return true;
  } catch (error) {
    // Held, or let go of just now.
    if (['EEXIST', 'ENOENT'].includes((error as NodeJS.ErrnoException).code!)) return false;
    throw error;
  }
}
