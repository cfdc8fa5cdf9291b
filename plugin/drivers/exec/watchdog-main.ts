// The watchdog's own process. Its stdin closes when its parent dies, and it then removes what the parent left.
import { createInterface } from 'node:readline';
import { killFamily } from './process-tree';
import { removeFolder, type Leftover } from './watchdog';

const leftovers = new Map<string, Leftover>();

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const [key, leftover] = JSON.parse(line) as [string, Leftover | null];
    if (leftover) leftovers.set(key, leftover);
    else leftovers.delete(key);
  })
  .on('close', () => {
    for (const leftover of leftovers.values()) if ('family' in leftover) killFamily(leftover.family);
    for (const leftover of leftovers.values()) if ('folder' in leftover) removeFolder(leftover.folder);
  });
