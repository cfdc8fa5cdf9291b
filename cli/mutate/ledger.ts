// What is known so far of each mutant and each scenario, and the status that follows from it.
import type { Mutant } from './mutant';
import type { MutantRun, MutationTest } from './runner';

export type Kill = Extract<MutantRun, { status: 'Killed' | 'Timeout' }>;
export type Status = Exclude<MutantRun['status'], 'Unreliable'> | 'NoCoverage' | 'Ignored' | 'Pending';

export interface Entry {
  mutant: Mutant;
  reachedBy: Set<MutationTest>;
  passed: Set<MutationTest>;
  kills: Kill[];
  compileError?: string;
}

export class Ledger {
  readonly entries: Entry[];
  readonly tests: MutationTest[] = [];
  /** Those that have failed without a mutant, each with why. */
  readonly setAside = new Map<MutationTest, string>();
  /** False until every runner has had its turn. */
  isComplete = false;

  constructor(mutants: Mutant[]) {
    this.entries = mutants.map((mutant) => ({ mutant, reachedBy: new Set(), passed: new Set(), kills: [] }));
  }

  killsOf({ kills }: Entry): Kill[] {
    return kills.filter(({ test }) => !this.setAside.has(test));
  }

  coverOf({ reachedBy }: Entry): MutationTest[] {
    return [...reachedBy].filter((test) => !this.setAside.has(test));
  }

  isAlive(entry: Entry): boolean {
    return entry.mutant.ignored === undefined && entry.compileError === undefined && this.killsOf(entry).length === 0;
  }

  statusOf(entry: Entry): Status {
    if (entry.mutant.ignored !== undefined) return 'Ignored';
    if (entry.compileError !== undefined) return 'CompileError';
    const undetected = this.coverOf(entry).length > 0 ? 'Survived' : 'NoCoverage';
    return this.killsOf(entry)[0]?.status ?? (this.isComplete ? undetected : 'Pending');
  }
}
