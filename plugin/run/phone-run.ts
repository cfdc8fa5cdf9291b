// One attempt at one scenario on a phone.
import { test, type APIRequest, type APIRequestContext } from '@playwright/test';
import type { Plan, PlannedTest } from '../compile/plan';
import { crashError } from '../drivers/mobile/crashes/trouble';
import { mobileDriver } from '../drivers/mobile/mobile-driver';
import type { Station } from '../drivers/mobile/station';
import { redactor } from '../evidence/redact';
import { StepError } from '../steps/step-error';
import { Attempt, type Staging } from './attempt';
import { toScenarioError } from './failure';
import { PhoneObserver } from './phone-observer';
import { PhoneUse } from './phone-use';
import { absolute } from './place';
import { secrecyOf } from './secrecy';
import type { Given, Timing } from './stage';
import { StepRunner, untilAborted, type Performer } from './step-runner';
import { Values } from './values';

export interface PhoneProvided extends Given {
  station: Station;
  requests: APIRequest;
}

export class PhoneRun extends Attempt<PhoneProvided> {
  private use: PhoneUse | undefined;
  private observer: PhoneObserver | undefined;
  private requests: Promise<APIRequestContext> | undefined;

  protected get evidence() {
    return this.observer?.evidence;
  }

  protected stage(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>, timing: Timing): Staging {
    const { testInfo, settings, station, baseURL, offstage } = this.provided;
    const secrecy = secrecyOf(planned, plan, this.provided);
    const redact = redactor(secrecy.values);
    const use = (this.use = new PhoneUse(station, testInfo, secrecy.values));
    const observer = (this.observer = new PhoneObserver(use, this.provided, secrecy.values));
    const request = () => (this.requests ??= offstage(() => this.provided.requests.newContext()));
    const performer: Performer = {
      driver: (call) => mobileDriver(use.phone!, call, { baseURL, request }),
      take: async (_, perform) => void (await perform()),
    };
    const runnerWith = (values: Values) =>
      new StepRunner({
        stage: { ...this.provided, ...timing },
        values,
        actor: () => performer,
        redact,
        offstage: secrecy.offstage,
        fixtures,
        observer,
      });

    const begin = async () => {
      // Starting a device, or waiting for it, is no part of the test's own time.
      const [{ timeout }, began] = [testInfo, Date.now()];
      testInfo.setTimeout(0);
      await untilAborted(use.open(observer.listener), this.stop.signal).finally(() =>
        testInfo.setTimeout(timeout && timeout + Date.now() - began),
      );
      const role = settings.options.roles?.[planned.role ?? ''];
      if (!role || !('flow' in role)) return;
      // A phone has no state to hand on, so each scenario signs in.
      const values = new Values(testInfo, settings);
      values.capture('role', values.fill(role.with ?? {}));
      const signIn = () =>
        runnerWith(values).run(plan.signIns[planned.role!]!.steps, { phase: 'sign_in', signal: this.stop.signal });
      await test.step(`as ${planned.role}`, signIn, { location: absolute(planned, settings.rootDir) });
    };
    const settle = async () => {
      const crash = await use.settle();
      // With no expected values, an error that the app has survived is all that there is to check.
      const [survived] = planned.intent === 'inferred' ? use.phone!.watch.errors() : [];
      const error = crash ? crashError(crash) : survived && new StepError('app_crashed', survived.summary);
      if (error) throw toScenarioError(error, { step: observer.lastStep }, redact, settings.rootDir);
    };
    return { runner: runnerWith(Values.of(testInfo, settings)), redact, begin, settle, phone: () => use.phone! };
  }

  protected async lookInto(): Promise<void> {
    await this.observer!.testify();
  }

  protected async close(): Promise<void> {
    const passed = this.provided.testInfo.status === 'passed';
    if (passed) await this.observer?.remember();
    this.use?.close(passed);
    await (await this.requests)?.dispose();
  }
}
