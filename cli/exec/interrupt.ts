// Ctrl-C and its kin, as a signal that lets work clean up after itself.
import { UserError } from '../user-error';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A second Ctrl-C ends the process at once, and leaves the cleaning to the watchdog. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const abort = (name: NodeJS.Signals) => {
    stop.abort();
    // Not at once: a library's own listener ends the process if it finds itself the only one.
    setImmediate(() => process.off(name, abort));
  };
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(stop.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}

/** For work that has nothing to report once it is cut short. */
export function failOnInterrupt<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return untilInterrupted((signal) =>
    work(signal).catch((error: unknown) => {
      throw signal.aborted ? new UserError({ code: 'interrupted', message: 'it was interrupted' }) : error;
    }),
  );
}
