// One attempt at one scenario in a browser: its actors, their roles, and what is seen of them.
import { test } from '@playwright/test';
import type { Plan, PlannedTest } from '../compile/plan';
import { WebSession } from '../drivers/web/session';
import { redactor } from '../evidence/redact';
import { onShortStack } from '../short-stack';
import { Actor } from './actor';
import { Attempt, type Staging } from './attempt';
import { toScenarioError, type ScenarioError } from './failure';
import { Observer } from './observer';
import { absolute } from './place';
import { secrecyOf, takeMaskedScreenshots, type Secrecy } from './secrecy';
import { giveRole, type SignInContext } from './sign-in';
import type { Provided, Stage, Timing } from './stage';
import { StepRunner } from './step-runner';
import { Values } from './values';

export class ScenarioRun extends Attempt<Provided> {
  /** The first takes the steps that name no actor. */
  private readonly actors = new Map<string | undefined, Actor>();
  private secrecy: Secrecy = { values: [], inSteps: false, offstage: false };
  protected readonly observer = new Observer(this.provided);

  protected get evidence() {
    return this.observer.evidence;
  }

  protected stage(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>, timing: Timing): Staging {
    const { testInfo, settings } = this.provided;
    const stage: Stage = { ...this.provided, ...timing };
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
    const begin = () => this.castActors(planned, { stage, plan, signal: this.stop.signal, fixtures, observer });
    const settle = async () => {
      const { whatBroke } = require('./nothing-breaks') as typeof import('./nothing-breaks');
      const error = await whatBroke(actor().session, observer.witness.recorder, this.stop.signal);
      if (error) throw toScenarioError(error, { step: observer.blameLast(error) }, redact, settings.rootDir);
    };
    return { runner, redact, begin, settle: planned.intent === 'inferred' ? settle : undefined };
  }

  protected async lookInto(failure: ScenarioError): Promise<void> {
    await this.observer.testify(failure.record.step);
    await this.takeScreenshots(true);
  }

  protected async close(): Promise<void> {
    const { testInfo, page } = this.provided;
    if (!this.failure) await this.takeScreenshots(false);
    if (testInfo.status === 'passed') await this.observer.witness.remember();
    for (const { session } of this.actors.values()) {
      if (session.context === page.context()) continue;
      if (this.secrecy.values.length > 0) await Promise.all(session.context.pages().map((open) => open.close()));
      await session.context.close();
    }
  }

  protected actorFor(session: WebSession, secrets: string[]): Actor {
    return new Actor(session, secrets);
  }

  private async castActors(planned: PlannedTest, context: SignInContext): Promise<void> {
    const { page, browser, baseURL, storageState, settings, offstage } = this.provided;
    const named = Object.entries(planned.actors ?? {});
    const cast =
      planned.role !== undefined || named.length === 0 ? [[undefined, planned.role] as const, ...named] : named;
    for (const [name, role] of cast) {
      const own = this.actors.size === 0 ? page : await offstage(async () => (await browser.newContext()).newPage());
      const actor = this.actorFor(await onShortStack(() => new WebSession(own, baseURL)), this.secrecy.values);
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
