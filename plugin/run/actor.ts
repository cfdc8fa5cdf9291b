// One person in a scenario: a browser session, and the sign-in that it may have borrowed from an earlier scenario.
import type { PlannedStep } from '../compile/plan';
import type { Call, Driver } from '../drivers/driver';
import { showingSecrets } from '../drivers/web/mask';
import type { WebSession } from '../drivers/web/session';
import { webDriver } from '../drivers/web/web-driver';

export interface BorrowedSignIn {
  /** `error` is what the step failed with, if it did. */
  hasExpired(error?: unknown): Promise<boolean>;
  renew(): Promise<void>;
}

export class Actor {
  /** Dropped at the first action: after that, a lost session is the product's doing, and no step can be repeated. */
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
    const { borrowed } = this;
    if (!borrowed) return void (await perform());
    const isVisit = step.verb === 'goto';
    let expired: boolean;
    try {
      await perform();
      expired = isVisit && (await borrowed.hasExpired());
    } catch (error) {
      if (!(await borrowed.hasExpired(error))) throw error;
      expired = true;
    }
    if (expired || step.kind === 'action' || step.kind === 'custom') this.borrowed = undefined;
    if (isVisit) this.reopen = perform;
    if (!expired) return;
    await borrowed.renew();
    if (!isVisit) await this.reopen?.();
    await perform();
  }
}
