// What a report comes to: its score, its exit code, and what the user should look at.
import type { Status } from '../ledger';
import { originalOf, type Report } from './report';

export interface Scenario {
  id: string;
  title: string;
  file: string;
  line: number;
}

export interface Survivor {
  id: string;
  file: string;
  line: number;
  column: number;
  mutator: string;
  original: string;
  replacement: string;
  scenarios: string[];
  hint: string;
}

export interface Summary {
  schema: 'provewright.mutate.v1';
  status: 'passed' | 'failed' | 'interrupted';
  /** Percent of the mutants that count, rounded down. Null where none does. */
  score: number | null;
  min_score: number | null;
  counts: Record<(typeof COUNTED_AS)[Status], number>;
  survivors: Survivor[];
  /** The lines on which a mutant starts that no scenario reaches, by file. */
  not_reached: Record<string, number[]>;
  /** Each with the number of mutants that it reaches. */
  killed_nothing: (Scenario & { reached: number })[];
  set_aside: (Scenario & { reason: string })[];
  shard: string | null;
  warnings: string[];
}

const COUNTED_AS = {
  Killed: 'killed',
  Timeout: 'timeout',
  Survived: 'survived',
  NoCoverage: 'no_coverage',
  CompileError: 'compile_error',
  Ignored: 'ignored',
  Pending: 'pending',
} as const;

export function summarize(report: Report, minScore?: number): Summary {
  const { shard, setAside, warnings } = report.provewright;
  const scenarios = Object.entries(report.testFiles).flatMap(([file, { tests }]) =>
    tests.map(({ id, name, location }) => ({ id, title: name, file, line: location.start.line })),
  );
  const titles = new Map(scenarios.map(({ id, title }) => [id, title]));
  const counts = Object.fromEntries(Object.values(COUNTED_AS).map((name) => [name, 0])) as Summary['counts'];
  const survivors: Survivor[] = [];
  const notReached: Summary['not_reached'] = {};
  const killers = new Set<string>();
  const reach = new Map<string, number>();
  for (const [file, { source, mutants }] of Object.entries(report.files)) {
    for (const { id, status, location, mutatorName, replacement, coveredBy, killedBy, description } of mutants) {
      counts[COUNTED_AS[status]]++;
      for (const killer of killedBy) killers.add(killer);
      for (const test of coveredBy) reach.set(test, (reach.get(test) ?? 0) + 1);
      if (status === 'NoCoverage') (notReached[file] ??= []).push(location.start.line);
      if (status !== 'Survived') continue;
      const change = { mutator: mutatorName, original: originalOf(source, location), replacement };
      const ranIt = coveredBy.map((test) => titles.get(test) ?? test);
      survivors.push({ id, file, ...location.start, ...change, scenarios: ranIt, hint: description ?? '' });
    }
    notReached[file] &&= [...new Set(notReached[file])].sort((a, b) => a - b);
  }

  const idle = scenarios.filter(({ id }) => !killers.has(id) && !(id in setAside));
  const detected = counts.killed + counts.timeout;
  const counted = detected + counts.survived + counts.no_coverage;
  // Mutants of which none builds have shown nothing, which is not the same as having none.
  const isBelow = (least: number) => (counted > 0 ? detected * 100 < least * counted : counts.compile_error > 0);
  const status = counts.pending > 0 ? 'interrupted' : minScore !== undefined && isBelow(minScore) ? 'failed' : 'passed';
  return {
    schema: 'provewright.mutate.v1',
    status,
    score: counted > 0 && counts.pending === 0 ? Math.floor((detected * 10_000) / counted) / 100 : null,
    min_score: minScore ?? null,
    counts,
    survivors,
    not_reached: notReached,
    killed_nothing: counts.pending > 0 ? [] : idle.map((one) => ({ ...one, reached: reach.get(one.id) ?? 0 })),
    set_aside: scenarios.filter(({ id }) => id in setAside).map((one) => ({ ...one, reason: setAside[one.id]! })),
    shard: shard ? `${shard.current}/${shard.total}` : null,
    warnings,
  };
}
