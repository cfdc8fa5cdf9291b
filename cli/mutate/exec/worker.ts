// One worker's way to run a case in its copy of the project: for real or as a rehearsal, with a mutant or without.
import fs from 'node:fs';
import path from 'node:path';
import type { PlannedTest } from '../../../plugin/compile/plan';
import { forgetBuilds } from '../../../plugin/drivers/exec/build';
import { runCase, type CaseFailure, type CaseHost } from '../../../plugin/drivers/exec/run-case';
import { makeTempFolder, tempName } from '../../../plugin/drivers/exec/watchdog';
import { readIfPresent } from '../../../plugin/files';
import { Values } from '../../../plugin/run/values';
import { RehearsalHost } from '../rehearsal/host';
import type { RunnerContext } from '../runner';
import { SWITCH_FILE, SWITCH_ORDERS, type Orders } from './switch';

export interface Attempt {
  failure?: CaseFailure;
  /** Without the build. */
  duration: number;
  isOverTime: boolean;
  /** What the case's Node programs wrote to the log of the orders. */
  notes: string[];
}

export interface AttemptOptions {
  mutant?: Orders['mutant'];
  /** For all steps after the build. */
  limit?: number;
  runProgram?: CaseHost['runProgram'];
}

const LEAST_SHARE = 0.1;

export class ExecWorker {
  readonly host = new RehearsalHost();
  private readonly log = tempName('notes');
  /** Once it has edited a file, the builds that all workers share no longer do for it. */
  private ownBuilds: string | undefined;

  constructor(
    readonly context: RunnerContext,
    private readonly index: number,
    private readonly rootDir: string,
    private readonly sharedBuilds: string,
  ) {}

  attempt(planned: PlannedTest, options: AttemptOptions = {}): Promise<Attempt> {
    return this.context.withLocks(planned.lock, () => this.attemptNow(planned, options));
  }

  /** The time limit with only a share of what --timeout adds, and no less than a tenth. */
  shortLimit(usual: number, share = 0): number {
    const { timeLimit } = this.context;
    return timeLimit(usual) - timeLimit(0) * (1 - Math.max(share, LEAST_SHARE));
  }

  /** Each case builds again, with the edit and after it. */
  async withEdit<T>(file: string, edit: (text: string) => string, work: () => Promise<T>): Promise<T> {
    const target = path.join(this.rootDir, file);
    const builds = (this.ownBuilds ??= makeTempFolder('builds'));
    const write = (content: string | Buffer) => {
      fs.writeFileSync(target, content);
      // Python tells a changed file by its size and by the second in which it was written.
      fs.rmSync(path.join(path.dirname(target), '__pycache__'), { recursive: true, force: true });
      forgetBuilds(builds);
    };
    const original = fs.readFileSync(target);
    write(edit(new TextDecoder().decode(original)));
    try {
      return await work();
    } finally {
      write(original);
    }
  }

  private async attemptNow(planned: PlannedTest, { mutant, limit, runProgram }: AttemptOptions): Promise<Attempt> {
    const { context, log, rootDir } = this;
    const { options } = context.config;
    context.signal.throwIfAborted();
    const stop = new AbortController();
    const abort = () => stop.abort();
    context.signal.addEventListener('abort', abort);
    let started: number | undefined;
    let timer: NodeJS.Timeout | undefined;
    const failure = await runCase(planned, {
      rootDir,
      options,
      runProgram,
      buildsDir: this.ownBuilds ?? this.sharedBuilds,
      values: new Values({ project: { use: {} }, parallelIndex: this.index }, { options }),
      signal: stop.signal,
      env: { [SWITCH_FILE]: require.resolve('./switch'), [SWITCH_ORDERS]: JSON.stringify({ log, mutant }) },
      around(step, take) {
        if (step.verb !== 'build' && started === undefined) {
          started = performance.now();
          if (limit !== undefined) timer = setTimeout(abort, limit);
        }
        return take();
      },
    }).finally(() => {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', abort);
    });
    context.signal.throwIfAborted();
    const duration = started === undefined ? 0 : performance.now() - started;
    const notes = fs.existsSync(log) ? readIfPresent(log)!.split('\n') : [];
    if (notes.length > 0) fs.rmSync(log);
    return { failure, duration, notes, isOverTime: failure?.verdict.rule === 'exec-stopped' };
  }
}
