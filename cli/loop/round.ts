// What the two kinds of fixing share.
import type { ProjectConfig } from '../exec/load-config';
import type { Ledger } from './ledger';
import type { Attempt } from './report-schema';
import type { Fix, Workbench } from './workbench';

export interface Round {
  iteration: number;
  bench: Workbench;
  ledger: Ledger;
  config: ProjectConfig;
  /** The user's own project, where its stored coverage is. */
  userRootDir: string;
  /** For the report. */
  notes: string[];
  secrets: string[];
  signal: AbortSignal;
}

export function newAttempt({ iteration }: Round, by: string, facts: Partial<Attempt> = {}): Attempt {
  const blank = { detail: '', said: null, refusals: [], diff: '', commit: null, cost_usd: null };
  return { iteration, by, outcome: 'did_not_fix', ...blank, ...facts };
}

/** False where a later commit is in their way. They are then dropped, and their causes are open again. */
export function layHeld({ bench, ledger }: Round, held: Fix[]): boolean {
  try {
    bench.stack(held);
    return true;
  } catch (error) {
    if (held.length === 0) throw error;
    ledger.reject(held, { outcome: 'did_not_fix', detail: 'it conflicts with a later fix' });
    return false;
  }
}
