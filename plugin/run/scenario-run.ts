// One attempt at one scenario: its actors, hooks and steps, and the record of how it went.
import { test } from '@playwright/test';
import type { Plan, PlannedTest } from '../compile/plan';
import { WebSession } from '../drivers/web/session';
import { redactor } from '../evidence/redact';
import { formatDuration } from '../format/duration';
import { onShortStack } from '../short-stack';
import { StepError } from '../steps/step-error';
import { Actor } from './actor';
import { toScenarioError, type ScenarioError } from './failure';
import { Observer } from './observer';
import { absolute, placeError } from './place';
import { attachRecord } from './records';
import { secrecyOf, takeMaskedScreenshots, type Secrecy } from './secrecy';
import { giveRole, type SignInContext } from './sign-in';
import type { Provided, Stage } from './stage';
import { StepRunner } from './step-runner';
import { Values } from './values';

const TIME_AFTER_FAILURE = 30_000;

export class ScenarioRun {
  /** The first takes the steps that name no actor. */
  private readonly actors = new Map<string | undefined, Actor>();
  private readonly stop = new AbortController();
  private secrecy: Secrecy = { values: [], inSteps: false, offstage: false };
  private playing: Promise<void> | undefined;
  private failure: ScenarioError | undefined;
  /** An `after` step that failed as well. */
  private afterFailure: ScenarioError | undefined;
  private readonly observer: Observer;

  constructor(private readonly provided: Provided) {
    this.observer = new Observer(provided);
  }

  play(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>): Promise<void> {
    return (this.playing = this.playAll(planned, plan, fixtures));
  }

  /** After the test's body, also where Playwright has given up waiting for it. */
  async finish(): Promise<void> {
    const { testInfo, page } = this.provided;
    const why =
      testInfo.status === 'timedOut'
        ? `the test's ${formatDuration(testInfo.timeout)} ran out during this step`
        : 'the run was stopped';
    this.stop.abort(new StepError('test_timeout', why));
    await this.playing?.catch(() => {});
    const { failure, afterFailure, observer } = this;
    if (failure)
      attachRecord(testInfo, {
        failure: failure.record,
        afterFailure: afterFailure?.record,
        evidence: observer.evidence,
      });
    else await this.takeScreenshots(false);
    if (testInfo.status === 'passed') await this.observer.witness.remember();
    for (const { session } of this.actors.values()) {
      if (session.context === page.context()) continue;
      if (this.secrecy.values.length > 0) await Promise.all(session.context.pages().map((open) => open.close()));
      await session.context.close();
    }
  }

  private async playAll(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>): Promise<void> {
    const { testInfo, settings } = this.provided;
    const extendTimeout = (more: number) => testInfo.setTimeout(testInfo.timeout && testInfo.timeout + more);
    const stage: Stage = { ...this.provided, fixedTimeout: planned.timeout !== undefined, extendTimeout };
    const { signal } = this.stop;
    const { observer } = this;
    this.secrecy = secrecyOf(planned, plan, this.provided);
    observer.witness.secrets = this.secrecy.values;
    const redact = redactor(this.secrecy.values);
    const actor = (name?: string) => this.actors.get(name) ?? [...this.actors.values()][0]!;
    const runner = new StepRunner({
      stage,
      values: Values.of(testInfo, settings),
      actor,
      redact,
      offstage: this.secrecy.offstage,
      fixtures,
      observer,
    });
    const asFailure = (error: unknown) => {
      const failure = toScenarioError(error, {}, redact, settings.rootDir);
      return failure.record.step ? failure : placeError(failure, [absolute(planned, settings.rootDir)]);
    };

    let began = false;
    try {
      await this.castActors(planned, { stage, plan, signal, fixtures, observer });
      began = true;
      await runner.prepare([...planned.before, ...planned.steps, ...planned.after], signal);
      await runner.run(planned.before, { phase: 'before', signal });
      await runner.run(planned.steps, { phase: 'steps', signal });
    } catch (error) {
      await this.fail(asFailure(error));
    }
    if (began && planned.after.length > 0) {
      // A failure here shows on its own step; an earlier one remains the test's error.
      await runner
        .run(planned.after, { phase: 'after', signal: signal.aborted ? new AbortController().signal : signal })
        .catch((error: unknown) =>
          this.failure ? void (this.afterFailure = asFailure(error)) : this.fail(asFailure(error)),
        );
    }
    if (this.failure) throw this.failure;
  }

  private async fail(failure: ScenarioError): Promise<void> {
    this.failure = failure;
    const { testInfo } = this.provided;
    // Looking at the page and the `after` steps must not turn the failure into a timeout.
    if (!this.stop.signal.aborted) testInfo.setTimeout(testInfo.timeout && testInfo.timeout + TIME_AFTER_FAILURE);
    await this.observer.testify(failure.record.step);
    await this.takeScreenshots(true);
  }

  private async castActors(planned: PlannedTest, context: SignInContext): Promise<void> {
    const { page, browser, baseURL, storageState, settings, offstage } = this.provided;
    const named = Object.entries(planned.actors ?? {});
    const cast =
      planned.role !== undefined || named.length === 0 ? [[undefined, planned.role] as const, ...named] : named;
    for (const [name, role] of cast) {
      const own = this.actors.size === 0 ? page : await offstage(async () => (await browser.newContext()).newPage());
      const actor = new Actor(await onShortStack(() => new WebSession(own, baseURL)), this.secrecy.values);
      this.actors.set(name, actor);
      await this.observer.watch(own.context(), this.secrecy.values.length === 0 && cast.length === 1);
      const given = role === undefined ? undefined : settings.options.roles?.[role];
      this.observer.witness.startsWith(
        role === undefined ? storageState : given && 'storageState' in given ? given.storageState : undefined,
      );
      if (role === undefined) continue;
      const location = absolute(planned, settings.rootDir);
      actor.borrowed = await test.step(
        `${name ? `${name} ` : ''}as ${role}`,
        () => giveRole(actor.session, role, context),
        { location },
      );
      // A fixture of the user's may have opened a page already.
      if (own.url() !== 'about:blank') await own.reload();
    }
  }

  private async takeScreenshots(failed: boolean): Promise<void> {
    if (!this.secrecy.inSteps) return;
    const pages = [...this.actors.values()].flatMap(({ session }) => session.context.pages());
    await takeMaskedScreenshots(pages, this.secrecy.values, failed, this.provided);
  }
}
