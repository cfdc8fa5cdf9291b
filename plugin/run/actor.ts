// One person in a scenario: a browser session, and the sign-in that it may have borrowed from an earlier scenario.
import type { PlannedStep } from '../compile/plan';
import type { Call, Driver } from '../drivers/driver';
import { showingSecrets } from '../drivers/web/mask';
import type { WebSession } from '../drivers/web/session';
import { webDriver } from '../drivers/web/web-driver';
import { asStepError } from './failure';

export interface BorrowedSignIn {
  /** `error` is what the step failed with, if it did. */
  hasExpired(error?: unknown): Promise<boolean>;
  renew(): Promise<void>;
}

/** These neither use the session nor show that it works. */
const PREPARES = ['mock', 'clock'];

export class Actor {
  /**
   * Kept for the first page load and the step after it. Once the session has been seen to work, losing it is the
   * product's doing, and a new sign-in would hide that.
   */
  borrowed: BorrowedSignIn | undefined;
  private reopen: (() => Promise<unknown>) | undefined;

  constructor(
    readonly session: WebSession,
    private readonly secrets: string[],
  ) {}

  driver(call: Call): Driver {
    return webDriver(this.session, call, () => showingSecrets(this.session.page, this.secrets));
  }

  /** Performs a step, and once more after a new sign-in if the borrowed one turns out to have expired. */
  async take(step: PlannedStep, perform: () => Promise<unknown>): Promise<void> {
    const { borrowed, reopen } = this;
    if (!borrowed || PREPARES.includes(step.verb)) return void (await perform());
    const isFirstVisit = step.verb === 'goto' && !reopen;
    if (isFirstVisit) this.reopen = perform;
    else this.borrowed = undefined;
    try {
      await perform();
      if (!isFirstVisit || !(await borrowed.hasExpired())) return;
    } catch (error) {
      if (!(isFirstVisit || mayRepeat(step, error)) || !(await borrowed.hasExpired(error))) throw error;
    }
    this.borrowed = undefined;
    await borrowed.renew();
    await reopen?.();
    await perform();
  }
}

/** The failed step has changed nothing. */
function mayRepeat({ verb }: PlannedStep, error: unknown): boolean {
  const { code, facts } = asStepError(error);
  return (
    ['expect', 'expect_url', 'expect_title', 'wait_url'].includes(verb) || code === 'absent' || facts.status === 401
  );
}
