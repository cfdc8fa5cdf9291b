// The guard: takes a snapshot before an agent's turn, judges what differs afterwards, and rolls it back.
import fs from 'node:fs';
import path from 'node:path';
import type { ProvewrightOptions } from '../../plugin/config/options';
import { readIfPresent, relativePath } from '../../plugin/files';
import { git } from '../loop/git';
import type { Refusal } from './attempt';
import type { Given } from './layout';
import type { Charge } from './read-attempt';
import { watchPackagesAbove } from './watch/packages-above';
import { Snapshot } from './watch/snapshot';

export { describeRefusal, type Refusal } from './attempt';
export type { Charge } from './read-attempt';

/** In a working copy whose repository nobody else uses: its refs and index are put back too. Paths are absolute. */
export interface Guarded {
  rootDir: string;
  configFile?: string;
  options: Pick<ProvewrightOptions, 'productPaths'>;
  testDirs: string[];
}

export interface Judgement {
  /** None: the change is accepted. */
  refusals: Refusal[];
  /** What may be committed, from the top of the repository. */
  changes: string[];
  diff: string;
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
  ) {
    this.changedAbove = watchPackagesAbove(top);
  }

  static async open({ rootDir, configFile, options, testDirs }: Guarded): Promise<Guard> {
    const given = {
      configFile: configFile && relativePath(rootDir, configFile),
      productPaths: options.productPaths,
      testDirs: testDirs.map((folder) => relativePath(rootDir, path.resolve(rootDir, folder))),
    };
    return new Guard(
      path.resolve(git(rootDir, 'rev-parse', '--show-toplevel')),
      fs.realpathSync.native(rootDir),
      given,
    );
  }

  async snapshot(): Promise<Watch> {
    const snapshot = new Snapshot(this.top);
    return { judge: (charge) => this.judge(snapshot, charge), rollBack: async () => snapshot.rollBack() };
  }

  private async judge(snapshot: Snapshot, charge: Charge): Promise<Judgement> {
    // The parsers load only once an agent has had a turn.
    const { readAttempt } = require('./read-attempt') as typeof import('./read-attempt');
    const { judgeAttempt } = require('./rules') as typeof import('./rules');
    const { edits, ignored, gitSettings, diff } = snapshot.compare();
    const fromConfig = (name: string) => relativePath(this.rootDir, path.join(this.top, name));
    const attempt = await readAttempt(charge, this.given, {
      files: [...snapshot.files].map(fromConfig),
      read: (file) => readIfPresent(path.join(this.rootDir, file)),
      edits: edits.map((edit) => ({ ...edit, path: fromConfig(edit.path) })),
      ignored: [...ignored, ...this.changedAbove()].map(fromConfig),
      gitSettings,
    });
    return { refusals: judgeAttempt(attempt), changes: edits.map((edit) => edit.path), diff };
  }
}
