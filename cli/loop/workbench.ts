// The working copy as the loop uses it: fixes stacked on the last verified commit, and runs of exactly what is committed.
import type { ProjectConfig } from '../exec/load-config';
import type { Replay, Replayed, ReplayOptions } from '../heal/replay';
import { UserError } from '../user-error';
import { build } from './builds';
import type { Attempt } from './report-schema';
import type { WorkingCopy } from './working-copy';

/** A change that can be laid on any commit. */
export interface Fix {
  message: string;
  apply(): void;
  /** The tests that it was made for. */
  tests: string[];
  attempt: Attempt;
}

export class Workbench {
  /** The last commit that is known to be no worse than the first. */
  verified: string;
  /** A build that fails before any fix says nothing about one, until a verified commit has mended it. */
  buildFailure: string | undefined;
  private isFirstRun = true;
  private hasBuilt = false;

  constructor(
    readonly copy: WorkingCopy,
    private readonly config: ProjectConfig,
    private readonly replay: Replay,
    private readonly signal: AbortSignal,
  ) {
    this.verified = copy.head;
  }

  /** Commits each fix on top of the verified commit. Gives their commits. */
  stack(fixes: Fix[]): (string | null)[] {
    this.copy.reset(this.verified);
    return fixes.map((fix) => {
      fix.apply();
      return this.copy.commit(fix.message) ?? null;
    });
  }

  /** Whatever an earlier run or an agent left in the folder is gone first. */
  readonly run = async (options: ReplayOptions): Promise<Replayed> => {
    this.copy.reset();
    const failure = await build(this.copy, this.config.options.verify, this.signal);
    if (this.isFirstRun) this.buildFailure = failure;
    if (failure && !this.buildFailure) throw new UserError({ code: 'build_failed', message: failure });
    if (failure) this.copy.reset();
    this.hasBuilt = !failure;
    this.isFirstRun = false;
    return this.replay(options);
  };

  publish(): void {
    this.copy.publish();
    this.verified = this.copy.head;
    if (this.hasBuilt) this.buildFailure = undefined;
  }
}
