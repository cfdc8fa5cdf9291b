// Runs cases side by side, without Playwright.
import { setMaxListeners } from 'node:events';
import os from 'node:os';
import type { FailureClass } from '../../plugin/classes';
import type { PlannedTest } from '../../plugin/compile/plan';
import { nestingReason } from '../../plugin/drivers/exec/nesting';
import { runCase, type CaseHost } from '../../plugin/drivers/exec/run-case';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { Values } from '../../plugin/run/values';
import type { FoundCases } from './find-cases';

export interface CaseResult {
  id: string;
  title: string;
  file: string;
  /** Of the failing step, else of the case. */
  line: number;
  status: 'passed' | 'failed' | 'skipped' | 'manual' | 'not_run';
  duration_ms: number;
  ac?: string | null;
  class?: FailureClass;
  rule?: string;
  /** Why it failed, or did not run. */
  reason?: string;
  expected?: string;
  received?: string;
  detail?: string;
}

export interface RunOptions {
  signal: AbortSignal;
  jobs?: number;
  env?(planned: PlannedTest): CaseHost['env'];
  onResult?(result: CaseResult): void;
}

/** In the order of the cases. */
export async function runCases(found: FoundCases, { signal, env, onResult, ...given }: RunOptions) {
  const { rootDir, cases, config } = found;
  const { options } = config;
  // One more than the cores, so that none is idle while a case is being set up or cleared away.
  const { jobs = os.availableParallelism() + 1 } = given;
  const results = cases.map((planned) => resultBeforeRun(planned, rootDir));
  const waiting = [...cases.keys()].filter((index) => results[index]!.status === 'not_run');
  const held = new Set<string>();
  const buildsDir = makeTempFolder('builds');
  setMaxListeners(0, signal);

  // A worker that finds every waiting case locked may leave: the holders of those locks will come to them.
  async function work(parallelIndex: number): Promise<void> {
    for (;;) {
      const next = waiting.findIndex((index) => !cases[index]!.lock?.some((name) => held.has(name)));
      if (next < 0 || signal.aborted) return;
      const index = waiting.splice(next, 1)[0]!;
      const planned = cases[index]!;
      const values = new Values({ project: { use: {} }, parallelIndex }, { options });
      const started = performance.now();
      for (const name of planned.lock ?? []) held.add(name);
      const failure = await runCase(planned, { rootDir, options, buildsDir, values, signal, env: env?.(planned) });
      for (const name of planned.lock ?? []) held.delete(name);
      if (failure?.verdict.rule === 'exec-stopped') return;

      const { step, expected, received, detail } = failure?.error.record ?? {};
      results[index] = {
        ...results[index]!,
        status: failure ? 'failed' : 'passed',
        duration_ms: Math.round(performance.now() - started),
        ...(failure && { line: step!.line, ac: step!.ac, ...failure.verdict, expected, received, detail }),
      };
      onResult?.(results[index]);
    }
  }

  try {
    await Promise.all(Array.from({ length: Math.min(jobs, waiting.length) }, (_, index) => work(index)));
  } finally {
    removeFolder(buildsDir);
  }
  return results;
}

function resultBeforeRun(planned: PlannedTest, rootDir: string): CaseResult {
  const { id, title, file, line, manual, skip = nestingReason(planned, rootDir) } = planned;
  const status = manual !== undefined ? 'manual' : skip !== undefined ? 'skipped' : 'not_run';
  return { id, title, file, line, status, duration_ms: 0, reason: manual ?? skip };
}
