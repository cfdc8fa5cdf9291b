// `shareCauses`: a failure that has had its full wait and its re-run need not be waited out again.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Locator, Page, TestInfo } from '@playwright/test';
import { currentTrial } from '../config/trial';
import { stateIfQuiet, trackPendingWork } from '../drivers/web/quiet';
import type { Evidence } from '../evidence/evidence';
import type { Recorder } from '../evidence/recorder';
import { digest, readCache, writeIfChanged } from '../files';
import { StepError, type FailureCode, type FailureFacts } from '../steps/step-error';

/** Where a test stands. */
export interface Standing {
  /** The step, without the data that only picks a row. */
  step: string;
  page: Page;
  locator?: Locator;
  wait: number;
}

interface KnownCause {
  title: string;
  code: FailureCode;
  message: string;
  facts: FailureFacts;
}

export class SharedCauseError extends StepError {
  constructor(readonly known: KnownCause) {
    super(known.code, known.message, known.facts);
  }
}

const WAITED_OUT: FailureCode[] = ['absent', 'hidden', 'disabled', 'covered', 'mismatch', 'no_option', 'blank_page'];
const QUIET_FOR = 150;

export class SharedCauses {
  /** In the output folder, which Playwright empties before a run; workers come and go, so it has to be on disk. */
  private readonly folder: string;

  constructor(
    private readonly testInfo: TestInfo,
    private readonly recorder: Recorder,
    runId: string,
  ) {
    this.folder = path.join(testInfo.project.outputDir, `.causes-${runId}`);
  }

  /** Green runs are left alone: a page's timers are counted only once the run is red. */
  async prepare(context: BrowserContext): Promise<void> {
    if (!fs.existsSync(this.folder)) return;
    this.recorder.followBodies(context);
    await trackPendingWork(context);
  }

  /** Rejects once the step stands where a known cause stood, on a page that has nothing left to do. */
  async watch(standing: Standing, signal: AbortSignal): Promise<never> {
    let before: string | undefined;
    for (;;) {
      await sleep(QUIET_FOR, undefined, { signal });
      const mayBeKnown = fs.existsSync(this.stepFolder(standing)) && !this.recorder.isBusy;
      const state = mayBeKnown ? await stateIfQuiet(standing.page, standing.locator, standing.wait) : undefined;
      const cause =
        state !== undefined &&
        state === before &&
        !this.recorder.isBusy &&
        readCache<KnownCause>(this.fileFor(standing, state));
      if (cause) throw new SharedCauseError(cause);
      before = state;
    }
  }

  /** Only a test's last attempt counts, so the run is red before any test is cut short. */
  async learn(standing: Standing, { code, message, facts }: StepError, { target }: Evidence): Promise<void> {
    const { retry, project, expectedStatus, title } = this.testInfo;
    // In a trial, the replay of a moved target takes the place of its second attempt.
    const isLast = retry >= project.retries || (currentTrial() && target?.counterpart?.verdict === 'moved');
    if (!isLast || expectedStatus !== 'passed' || !WAITED_OUT.includes(code)) return;
    const state = await stateIfQuiet(standing.page, standing.locator);
    if (state !== undefined)
      writeIfChanged(
        this.fileFor(standing, state),
        JSON.stringify({ title, code, message, facts } satisfies KnownCause),
      );
  }

  private stepFolder({ step }: Standing): string {
    return path.join(this.folder, digest(`${this.testInfo.project.name} ${step}`));
  }

  private fileFor(standing: Standing, state: string): string {
    const trouble = this.recorder.signals().filter(({ kind }) => kind === 'pageerror' || kind === 'response');
    return path.join(
      this.stepFolder(standing),
      digest(JSON.stringify([state, [...new Set(trouble.map(({ signature }) => signature))].sort()])),
    );
  }
}
