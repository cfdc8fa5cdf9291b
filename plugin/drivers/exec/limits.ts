// How much and how long a case may take, unless it says otherwise.

export const OUTPUT_CAP = 64 * 1024 * 1024;
export const OUTPUT_CAP_TEXT = '64 MB';

export const TIME_LIMITS = { step: 30_000, command: 600_000, build: 600_000 } as const;

/** Between SIGTERM and SIGKILL. */
export const GRACE = { restart: 5000, end: 1000 } as const;

const LONGEST_TIMER = 2 ** 31 - 1;

/** The work's result, or undefined once the time is up. Rejects when the signal aborts. */
export function within<T>(milliseconds: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  let cancel = () => {};
  const limit = new Promise<undefined>((resolve, reject) => {
    const abort = () => reject(signal!.reason as Error);
    if (signal?.aborted) return abort();
    // On a busy machine, what has arrived by now is read first.
    const timer = setTimeout(() => setImmediate(resolve, undefined), Math.min(milliseconds, LONGEST_TIMER));
    signal?.addEventListener('abort', abort);
    cancel = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    };
  });
  return Promise.race([limit, work]).finally(() => cancel());
}
