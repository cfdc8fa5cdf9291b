// Waiting for something that no event announces.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from './driver';

const PAUSES = [10, 20, 50];
const LATER_PAUSES = 100;

/** Looks until `accept` is content or the wait is over, and returns the last thing seen. */
export async function poll<T>(
  { wait, signal }: Pick<Call, 'wait' | 'signal'>,
  look: () => T | Promise<T>,
  accept: (seen: T) => boolean = Boolean,
): Promise<T> {
  const deadline = Date.now() + wait;
  for (let round = 0; ; round++) {
    const seen = await look();
    if (accept(seen) || Date.now() >= deadline) return seen;
    await sleep(PAUSES[round] ?? LATER_PAUSES, undefined, { signal });
  }
}
