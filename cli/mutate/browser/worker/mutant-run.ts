// A scenario's run that gathers no evidence, and does not wait for a page that can no longer change.
import type { Locator } from '@playwright/test';
import type { Action, Call, Driver } from '../../../../plugin/drivers/driver';
import { PURPOSES } from '../../../../plugin/drivers/web/actions';
import { locate } from '../../../../plugin/drivers/web/locate';
import type { WebSession } from '../../../../plugin/drivers/web/session';
import { poll } from '../../../../plugin/drivers/poll';
import type { Target } from '../../../../plugin/format/target';
import { Actor } from '../../../../plugin/run/actor';
import { Observer } from '../../../../plugin/run/observer';
import { ScenarioRun } from '../../../../plugin/run/scenario-run';
import type { Provided } from '../../../../plugin/run/stage';
import { StepError } from '../../../../plugin/steps/step-error';
import type { Pages } from './pages';

/** Playwright finishes its first look however little time it has. */
const ONE_LOOK = 10;
const LEAST_FOR_AN_ACTION = 1000;

export class MutantRun extends ScenarioRun {
  protected override readonly observer = new Bystander(this.provided);

  constructor(
    provided: Provided,
    private readonly pages: Pages,
  ) {
    super(provided);
  }

  protected override actorFor(session: WebSession, secrets: string[]): Actor {
    const isPatient = this.pages.play.quietFor === undefined;
    return isPatient ? super.actorFor(session, secrets) : new ImpatientActor(session, secrets, this.pages);
  }
}

class Bystander extends Observer {
  override async watch(): Promise<void> {}

  override observe(_: unknown, perform: () => Promise<void>): Promise<void> {
    return perform();
  }
}

class ImpatientActor extends Actor {
  constructor(
    session: WebSession,
    secrets: string[],
    private readonly pages: Pages,
  ) {
    super(session, secrets);
  }

  override driver(call: Call): Driver {
    const plain = (changes?: Partial<Call>) => super.driver({ ...call, ...changes });
    const check = (ask: (driver: Driver) => Promise<void>) =>
      this.unlessHopeless(
        call,
        (signal) => ask(plain({ signal })),
        () => ask(plain({ wait: ONE_LOOK })).then(noFailure, (error: unknown) => error),
      );
    return {
      ...plain(),
      // A picture takes several looks.
      expect: (target, checks) =>
        checks.some(({ type }) => type === 'screenshot')
          ? plain().expect(target, checks)
          : check((driver) => driver.expect(target, checks)),
      expectUrl: (url) => check((driver) => driver.expectUrl(url)),
      expectTitle: (title) => check((driver) => driver.expectTitle(title)),
      expectResponse: (which, expected) => check((driver) => driver.expectResponse(which, expected)),
      act: async (target, action, effects) => {
        const deadline = Date.now() + call.wait;
        if (target !== undefined && action.type !== 'upload') await this.awaitTarget(target, action, call);
        const wait = Math.min(call.wait, Math.max(deadline - Date.now(), LEAST_FOR_AN_ACTION));
        return plain({ wait }).act(target, action, effects);
      },
    };
  }

  /** Before the action, since one that is stopped half way may or may not have been done. */
  private async awaitTarget(target: Target, action: Action, call: Call): Promise<void> {
    const ready = this.readyFor(target, action);
    // A target that is wrong in itself is for the action to report.
    const isThere = () => ready.count().then(Boolean, () => true);
    if (await isThere()) return;
    await this.unlessHopeless(
      call,
      async (signal) => {
        if (!(await poll({ wait: call.wait, signal }, isThere)) && !this.pages.play.rehearsesQuiet) throw notReady();
      },
      async () => ((await isThere()) ? undefined : notReady()),
    );
  }

  private readyFor(target: Target, { type }: Action): Locator {
    const { page } = this.session;
    // A click takes plain text too, but only after a while.
    const found = locate(page, target, type === 'click' ? 'point' : PURPOSES[type]);
    if (type === 'press' || type === 'scroll_to') return found;
    const visible = found.filter({ visible: true });
    return type === 'hover' || type === 'drag' ? visible : visible.locator('css=:scope:not(:disabled)');
  }

  private async unlessHopeless(
    call: Call,
    step: (signal: AbortSignal) => Promise<void>,
    fails: () => Promise<unknown>,
  ) {
    const { pages } = this;
    const over = new AbortController();
    let hopeless: unknown;
    pages.failureWhenQuiet(this.session.page, call.wait, over.signal, fails).then((failure) => {
      hopeless = failure;
      if (!pages.play.rehearsesQuiet) over.abort();
    }, noFailure);
    try {
      await step(AbortSignal.any([call.signal, over.signal]));
      if (hopeless) pages.needsWholeWaits = true;
    } catch (error) {
      throw over.signal.aborted ? hopeless : error;
    } finally {
      over.abort();
    }
  }
}

function notReady(): StepError {
  return new StepError('absent', 'is missing, hidden or disabled');
}

function noFailure(): undefined {}
