// Keeps scenarios that name the same `lock` from running at once.

export function makeLocks() {
  const last = new Map<string, Promise<unknown>>();
  return function withLocks<T>(names: readonly string[] | undefined, work: () => Promise<T>): Promise<T> {
    if (!names?.length) return work();
    // It queues for all of its names at once, so that no two can wait for each other.
    const turn = Promise.allSettled(names.map((name) => last.get(name))).then(work);
    for (const name of names) last.set(name, turn);
    return turn;
  };
}
