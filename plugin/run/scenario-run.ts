// One attempt at one scenario: its actors, hooks and steps, and the record of how it went.
import { test } from '@playwright/test';
import type { Plan, PlannedTest } from '../compile/plan';
import { showingSecrets } from '../drivers/web/mask';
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
import { giveRole, secretsOfRole, type SignInContext } from './sign-in';
import type { Provided, Stage } from './stage';
import { StepRunner } from './step-runner';
import { Values } from './values';

const TIME_AFTER_FAILURE = 30_000;

export class ScenarioRun {
  /** The first takes the steps that name no actor. */
  private readonly actors = new Map<string | undefined, Actor>();
  private readonly stop = new AbortController();
  private secrets: string[] = [];
  private usesSecrets = false;
  private playing: Promise<void> | undefined;
  private failure: ScenarioError | undefined;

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
    if (this.failure) attachRecord(testInfo, { failure: this.failure.record, evidence: this.observer.evidence });
    else if (this.usesSecrets) await this.takeMaskedScreenshots(false);
    if (testInfo.status === 'passed') await this.observer.witness.remember();
    for (const { session } of this.actors.values()) {
      if (session.context === page.context()) continue;
      if (this.usesSecrets) await Promise.all(session.context.pages().map((open) => open.close()));
      await session.context.close();
    }
  }

  private async playAll(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>): Promise<void> {
    const { testInfo, settings } = this.provided;
    const extendTimeout = (more: number) => testInfo.setTimeout(testInfo.timeout && testInfo.timeout + more);
    const stage: Stage = { ...this.provided, fixedTimeout: planned.timeout !== undefined, extendTimeout };
    const { signal } = this.stop;
    const roles = [planned.role ?? [], Object.values(planned.actors ?? {})].flat();
    this.usesSecrets = planned.secrets.length > 0;
    this.secrets = [
      ...planned.secrets.map((name) => process.env[name] ?? ''),
      ...roles.flatMap((role) => secretsOfRole(role, { stage, plan })),
    ].filter(Boolean);

    const { observer } = this;
    // Another scenario of the file may have left its secret on the page.
    const nearby = plan.tests.flatMap(({ secrets }) => secrets).map((name) => process.env[name] ?? '');
    observer.witness.secrets = [...new Set([...this.secrets, ...nearby])].filter(Boolean);
    const redact = redactor(observer.witness.secrets);
    const actor = (name?: string) => this.actors.get(name) ?? [...this.actors.values()][0]!;
    const runner = new StepRunner({
      stage,
      values: Values.of(testInfo, settings),
      actor,
      redact,
      offstage: this.usesSecrets,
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
        .catch((error: unknown) => (this.failure ? undefined : this.fail(asFailure(error))));
    }
    if (this.failure) throw this.failure;
  }

  private async fail(failure: ScenarioError): Promise<void> {
    this.failure = failure;
    const { testInfo } = this.provided;
    // Looking at the page and the `after` steps must not turn the failure into a timeout.
    if (!this.stop.signal.aborted) testInfo.setTimeout(testInfo.timeout && testInfo.timeout + TIME_AFTER_FAILURE);
    await this.observer.testify(failure.record.step);
    if (this.usesSecrets) await this.takeMaskedScreenshots(true);
  }

  private async castActors(planned: PlannedTest, context: SignInContext): Promise<void> {
    const { page, browser, baseURL, settings, offstage } = this.provided;
    const named = Object.entries(planned.actors ?? {});
    const cast =
      planned.role !== undefined || named.length === 0 ? [[undefined, planned.role] as const, ...named] : named;
    for (const [name, role] of cast) {
      const own = this.actors.size === 0 ? page : await offstage(async () => (await browser.newContext()).newPage());
      const actor = new Actor(await onShortStack(() => new WebSession(own, baseURL)), this.secrets);
      this.actors.set(name, actor);
      await this.observer.watch(own.context(), !this.usesSecrets && cast.length === 1);
      const given = role === undefined ? undefined : settings.options.roles?.[role];
      this.observer.witness.storedSession ||=
        role === undefined ? this.provided.hasStoredState : !!given && 'storageState' in given;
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

  private async takeMaskedScreenshots(failed: boolean): Promise<void> {
    const { wantedScreenshots: wanted, testInfo, offstage } = this.provided;
    const { mode, ...options } = typeof wanted === 'string' ? { mode: wanted } : wanted;
    if (
      mode !== 'on' &&
      !(failed && (mode === 'only-on-failure' || (mode === 'on-first-failure' && testInfo.retry === 0)))
    )
      return;
    const pages = [...this.actors.values()].flatMap(({ session }) => session.context.pages());
    for (const [index, page] of pages.entries()) {
      const file = testInfo.outputPath(`test-${failed ? 'failed' : 'finished'}-${index + 1}.png`);
      await offstage(async () =>
        page.screenshot({ ...options, path: file, mask: await showingSecrets(page, this.secrets), timeout: 5000 }),
      ).then(
        () => testInfo.attachments.push({ name: 'screenshot', contentType: 'image/png', path: file }),
        // As in Playwright, a page that cannot be pictured is not a second failure.
        () => {},
      );
    }
  }
}
