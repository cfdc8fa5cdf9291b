// Delta debugging: the fewest of a list's items, in their order, that still bring something about.

/** `holds` must be true of `items`. Once `mayGoOn` says no, the best so far is the answer. */
export async function shrink<Item>(
  items: Item[],
  holds: (some: Item[]) => Promise<boolean>,
  mayGoOn: () => boolean = () => true,
): Promise<Item[]> {
  let kept = [...items.keys()];
  const refuted = new Set<string>();
  async function removes(start: number, size: number): Promise<boolean> {
    const rest = kept.toSpliced(start, size);
    if (refuted.has(rest.join()) || !mayGoOn()) return false;
    if (!(await holds(rest.map((index) => items[index]!)))) return !refuted.add(rest.join());
    kept = rest;
    return true;
  }
  /** From the end, since a later step may need an earlier one. */
  async function pass(size: number, stride: number): Promise<boolean> {
    const before = kept.length;
    for (let end = kept.length; end > 0;) {
      const start = Math.max(0, end - size);
      end = (await removes(start, end - start)) ? start : end - stride;
    }
    return kept.length < before;
  }

  for (let size = kept.length; size > 1; size = Math.ceil(Math.min(size, kept.length) / 2)) await pass(size, size);
  // Opening a dialog and closing it, or leaving a page and coming back, can only go together.
  for (let hasShrunk = true; hasShrunk;) hasShrunk = (await pass(1, 1)) || (await pass(2, 1)) || (await pass(3, 1));
  return kept.map((index) => items[index]!);
}
