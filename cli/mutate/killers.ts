// Guesses which scenario will kill a mutant soonest, from what has killed the mutants around it.
import type { Mutant } from './mutant';
import type { MutationTest } from './runner';

interface Tally {
  kills: number;
  tries: number;
}

const NEARBY_LINES = 8;

export class Killers {
  private readonly tallies = new Map<MutationTest, { all: Tally; byLine: Map<string, Tally> }>();

  /** A mutant that survives says nothing of who is the better killer, so only kills are learned from. */
  learn({ file, location }: Mutant, killer: MutationTest, passed: Iterable<MutationTest>): void {
    const place = `${file}:${location.start.line}`;
    for (const test of [killer, ...passed]) {
      const { all, byLine } = this.talliesOf(test);
      if (!byLine.has(place)) byLine.set(place, { kills: 0, tries: 0 });
      for (const tally of [all, byLine.get(place)!]) {
        tally.tries++;
        if (test === killer) tally.kills++;
      }
    }
  }

  /** By the chance of a kill for each millisecond. */
  order(mutant: Mutant, tests: MutationTest[], durationOf: (test: MutationTest) => number): MutationTest[] {
    const worth = new Map(tests.map((test) => [test, this.chance(mutant, test) / Math.max(1, durationOf(test))]));
    return tests.toSorted((a, b) => worth.get(b)! - worth.get(a)!);
  }

  private chance({ file, location }: Mutant, test: MutationTest): number {
    const { all, byLine } = this.talliesOf(test);
    let kills = (all.kills + 1) / (all.tries + 2);
    let tries = 1;
    for (let distance = -NEARBY_LINES; distance <= NEARBY_LINES; distance++) {
      const near = byLine.get(`${file}:${location.start.line + distance}`);
      const weight = 2 / (1 + Math.abs(distance));
      kills += weight * (near?.kills ?? 0);
      tries += weight * (near?.tries ?? 0);
    }
    return kills / tries;
  }

  private talliesOf(test: MutationTest) {
    if (!this.tallies.has(test)) this.tallies.set(test, { all: { kills: 0, tries: 0 }, byLine: new Map() });
    return this.tallies.get(test)!;
  }
}
