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
  let toldSteps = 0;
  let isTelling = false;
  const namespace = {
    mutantCoverage: { static: counts, perTest: {} },
    // Read at every mutant site.
    get activeMutant() {
      if (++steps <= (orders.stepLimit ?? Infinity)) return orders.mutant ?? '';
      if (steps === orders.stepLimit! + 1) tell?.({ isEndless: true });
      throw new Error('The mutant seems to loop without end');
    },
    // Read where the active mutant runs.
    get hitCount() {
      if (!counts[orders.mutant!]) tell?.({ reached: [orders.mutant!] });
      counts[orders.mutant!] = 1;
      return undefined;
    },
    // Read where other code is counted. A page tells at once, since it may be gone at any time.
    get currentTestId() {
      if (!tell || isTelling || orders.mutant !== undefined) return undefined;
      isTelling = true;
      void Promise.resolve().then(() => {
        isTelling = false;
        const reached = Object.keys(counts).filter((id) => !told.has(id));
        if (reached.length === 0 && steps <= 2 * toldSteps) return;
        for (const id of reached) told.add(id);
        tell({ reached, steps: (toldSteps = steps) });
      });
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
