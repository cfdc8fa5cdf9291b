// What instrumented code finds as `__stryker__`, in a page or in a server.

export interface SwitchOrders {
  mutant?: string;
  stepLimit?: number;
}

export interface SwitchNews {
  reached?: string[];
  steps?: number;
  isEndless?: boolean;
}

/** It is sent to pages as text, so it uses nothing from outside. `orders` may be changed afterwards. */
export function makeSwitch(orders: SwitchOrders, tell?: (news: SwitchNews) => void) {
  const counts: Record<string, number> = {};
  const told = new Set<string>();
  let steps = 0;
  let isTelling = false;
  const namespace = {
    mutantCoverage: { static: counts, perTest: {} },
    // Read at every mutant site.
    get activeMutant() {
      if (++steps <= (orders.stepLimit ?? Infinity)) return orders.mutant ?? '';
      if (steps === orders.stepLimit! + 1) tell?.({ isEndless: true });
      throw new Error('The mutant seems to loop without end');
    },
    // Read whenever a site is counted. A page tells at once, since it may be gone at any time.
    get currentTestId() {
      if (tell && orders.mutant === undefined && !isTelling) {
        isTelling = true;
        void Promise.resolve().then(() => {
          isTelling = false;
          const news = [...Object.keys(counts), `${Math.ceil(Math.log2(steps + 1))} steps`].filter(
            (id) => !told.has(id),
          );
          for (const id of news) told.add(id);
          if (news.length > 0) tell({ reached: news.filter((id) => id in counts), steps });
        });
      }
      return undefined;
    },
  };
  /** What has happened since the last time. */
  function take(): Required<SwitchNews> {
    const news = { reached: Object.keys(counts), steps, isEndless: steps > (orders.stepLimit ?? Infinity) };
    for (const id of news.reached) delete counts[id];
    steps = 0;
    return news;
  }
  return { namespace, take };
}
