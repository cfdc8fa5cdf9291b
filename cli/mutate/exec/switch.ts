// Loaded into a Node program under test by its instrumented code: switches a mutant on, notes which are reached,
// and ends a loop that has become endless. It imports nothing of ours, since every start pays for it.
import fs from 'node:fs';

/** The variables that name this file and hold the orders. */
export const SWITCH_FILE = 'PROVEWRIGHT_SWITCH';
export const SWITCH_ORDERS = 'PROVEWRIGHT_SWITCH_ORDERS';

export interface Orders {
  /** Each process appends lines to it: `reached ID`, `steps COUNT` or `hang`. */
  log: string;
  mutant?: { id: string; mostSteps: number; mostCpu: number };
}

/** A step is a look at the active mutant, which instrumented code takes wherever one could stand. */
export const STEPS_BETWEEN_CHECKS = 2 ** 14;

/** What Stryker's instrumented code knows as `__stryker__`. */
export function strykerNamespace(active: string, onSteps: (count: number) => void, onReach?: (id: string) => void) {
  let steps = 0;
  // Only a mutant's first count comes to the prototype, so a hot loop pays nothing for it.
  const firstCounts = new Proxy(Object.create(null) as object, {
    set(_, id: string, value: number, counts: object) {
      onReach!(id);
      return Reflect.defineProperty(counts, id, { value, writable: true });
    },
  });
  return {
    mutantCoverage: { static: onReach ? (Object.create(firstCounts) as object) : {}, perTest: {} },
    get activeMutant() {
      if (++steps % STEPS_BETWEEN_CHECKS === 0) onSteps(steps);
      return active;
    },
  };
}

/** Everything is written at once, as a server is killed and gets no last word. */
export function follow(json: string) {
  const { log, mutant } = JSON.parse(json) as Orders;
  const note = (line: string) => fs.appendFileSync(log, `${line}\n`);
  if (!mutant) {
    const noteDoubling = (steps: number) => Number.isInteger(Math.log2(steps)) && note(`steps ${steps}`);
    return strykerNamespace('', noteDoubling, (id) => note(`reached ${id}`));
  }
  return strykerNamespace(mutant.id, (steps) => {
    if (steps < mutant.mostSteps || process.cpuUsage().user / 1000 < mutant.mostCpu) return;
    note('hang');
    process.kill(process.pid, 'SIGKILL');
  });
}
