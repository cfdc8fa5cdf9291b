// Playwright formats the whole stack of every call, awaiting callers included, and that is most of what a call costs.

/** Starts the work next, with none of its callers on the stack. Calls keep their order. */
export function onShortStack<T>(work: () => T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    // Settled from closures, since V8 follows a promise's own `resolve` back to those who await it.
    Promise.resolve()
      .then(work)
      .then(
        (value) => resolve(value),
        (error: unknown) => reject(error),
      );
  });
}
