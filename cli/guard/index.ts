// The guard: takes a snapshot before an agent's turn, judges what differs afterwards, and rolls it back.
import fs from 'node:fs';
import path from 'node:path';
import type { ProvewrightOptions } from '../../plugin/config/options';
import { readIfPresent, relativePath } from '../../plugin/files';
import { brief } from '../../reporter/classify/case';
import { git } from '../git';
import type { Refusal } from './attempt';
import type { Given } from './layout';
import type { Charge } from './read-attempt';
import { watchCheckout } from './watch/checkout';
import { watchPackagesAbove } from './watch/packages-above';
import { Snapshot } from './watch/snapshot';
import { BY_PRODUCT } from './zones';

export { describeRefusal, type Refusal } from './attempt';
export type { Charge } from './read-attempt';

/** In a working copy whose repository nobody else uses: its refs and index are put back too. Paths are absolute. */
export interface Guarded {
  rootDir: string;
  configFile?: string;
  options: Pick<ProvewrightOptions, 'productPaths'>;
  testDirs: string[];
  /** The top of the user's own checkout, where no agent may write. */
  checkout?: string;
}

export interface Judgement {
  /** None: the change is accepted. */
  refusals: Refusal[];
  /** What may be committed, from the top of the repository. */
  changes: string[];
  diff: string;
  /** For the user, if their checkout changed meanwhile. */
  warning?: string;
}

export interface Watch {
  /** Also undoes the agent's commits and git settings, and removes the ignored files that it touched. */
  judge(charge: Charge): Promise<Judgement>;
  rollBack(): Promise<void>;
}

export class Guard {
  private readonly changedAbove: () => string[];

  private constructor(
    private readonly top: string,
    private readonly rootDir: string,
    private readonly given: Given,
    private readonly checkout: string | undefined,
  ) {
    this.changedAbove = watchPackagesAbove(top);
  }

  static async open({ rootDir, configFile, options, testDirs, checkout }: Guarded): Promise<Guard> {
    const given = {
      configFile: configFile && relativePath(rootDir, configFile),
      productPaths: options.productPaths,
      testDirs: testDirs.map((folder) => relativePath(rootDir, path.resolve(rootDir, folder))),
    };
    return new Guard(
      path.resolve(git(rootDir, 'rev-parse', '--show-toplevel')),
      fs.realpathSync.native(rootDir),
      given,
      checkout,
    );
  }

  async snapshot(): Promise<Watch> {
    const snapshot = new Snapshot(this.top);
    const inCheckout = this.checkout ? watchCheckout(this.checkout) : () => [];
    return { judge: (charge) => this.judge(snapshot, charge, inCheckout()), rollBack: async () => snapshot.rollBack() };
  }

  private async judge(snapshot: Snapshot, charge: Charge, touched: string[]): Promise<Judgement> {
    // The parsers load only once an agent has had a turn.
    const { readAttempt } = require('./read-attempt') as typeof import('./read-attempt');
    const { judgeAttempt } = require('./rules') as typeof import('./rules');
    const { edits, ignored, gitSettings, diff } = snapshot.compare();
    const outside = touched.filter((name) => !BY_PRODUCT.test(name));
    const fromConfig = (name: string) => relativePath(this.rootDir, path.join(this.top, name));
    const attempt = await readAttempt(charge, this.given, {
      files: [...snapshot.files].map(fromConfig),
      read: (file) => readIfPresent(path.join(this.rootDir, file)),
      edits: edits.map((edit) => ({ ...edit, path: fromConfig(edit.path) })),
      ignored: [...ignored, ...this.changedAbove()].map(fromConfig),
      gitSettings,
      outside,
    });
    return {
      refusals: judgeAttempt(attempt),
      changes: edits.map((edit) => edit.path),
      diff,
      warning: warningOf(outside),
    };
  }
}

function warningOf(outside: string[]): string | undefined {
  if (outside.length === 0) return undefined;
  const files = brief(outside.join(', '), 300);
  return `Your checkout changed while the agent worked: ${files}. That was not undone; if it was not you, look at it.`;
}
