// One attempt at one scenario, on any platform: the order of its hooks and steps, and the record of how it went.
import type { Plan, PlannedTest } from '../compile/plan';
import type { Phone } from '../drivers/mobile/phone';
import type { Evidence } from '../evidence/evidence';
import type { Redact } from '../evidence/redact';
import { formatDuration } from '../format/duration';
import { StepError } from '../steps/step-error';
import { toScenarioError, type ScenarioError } from './failure';
import { absolute, placeError } from './place';
import { attachRecord } from './records';
import type { Given, Timing } from './stage';
import type { StepRunner } from './step-runner';

const TIME_AFTER_FAILURE = 30_000;

export interface Staging {
  runner: Pick<StepRunner, 'prepare' | 'run'>;
  redact: Redact;
  /** Before the first step: opens sessions, and signs in. */
  begin(): Promise<void>;
  /** After steps that have passed: fails on what no step noticed. */
  settle?(): Promise<void>;
  /** Once it has begun. Left out in a browser. */
  phone?(): Phone;
}

export abstract class Attempt<Provided extends Given> {
  protected readonly stop = new AbortController();
  protected failure: ScenarioError | undefined;
  /** An `after` step that failed as well. */
  private afterFailure: ScenarioError | undefined;
  private playing: Promise<void> | undefined;

  constructor(protected readonly provided: Provided) {}

  protected abstract get evidence(): Evidence | undefined;
  protected abstract stage(
    planned: PlannedTest,
    plan: Plan,
    fixtures: Record<string, unknown>,
    timing: Timing,
  ): Staging;
  protected abstract lookInto(failure: ScenarioError): Promise<void>;
  protected abstract close(): Promise<void>;

  play(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>): Promise<void> {
    return (this.playing = this.playAll(planned, plan, fixtures));
  }

  /** In place of `play`, for a command that takes the steps itself. */
  async open(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>) {
    const staging = this.stage(planned, plan, fixtures, { fixedTimeout: true, extendTimeout() {} });
    await staging.begin();
    return { ...staging, signal: this.stop.signal };
  }

  /** After the test's body, also where Playwright has given up waiting for it. */
  async finish(): Promise<void> {
    const { testInfo } = this.provided;
    const why =
      testInfo.status === 'timedOut'
        ? `the test's ${formatDuration(testInfo.timeout)} ran out during this step`
        : 'the run was stopped';
    this.stop.abort(new StepError('test_timeout', why));
    await this.playing?.catch(() => {});
    const { failure, afterFailure, evidence } = this;
    if (failure) attachRecord(testInfo, { failure: failure.record, afterFailure: afterFailure?.record, evidence });
    await this.close();
  }

  private async playAll(planned: PlannedTest, plan: Plan, fixtures: Record<string, unknown>): Promise<void> {
    const { testInfo, settings } = this.provided;
    const extendTimeout = (more: number) => testInfo.setTimeout(testInfo.timeout && testInfo.timeout + more);
    const timing = { fixedTimeout: planned.timeout !== undefined, extendTimeout };
    const { runner, redact, begin, settle } = this.stage(planned, plan, fixtures, timing);
    const { signal } = this.stop;
    const asFailure = (error: unknown) => {
      const failure = toScenarioError(error, {}, redact, settings.rootDir);
      return failure.record.step ? failure : placeError(failure, [absolute(planned, settings.rootDir)]);
    };
    const fail = async (error: unknown) => {
      if (this.failure) return void (this.afterFailure = asFailure(error));
      this.failure = asFailure(error);
      // Looking at the page and the `after` steps must not turn the failure into a timeout.
      if (!signal.aborted) extendTimeout(TIME_AFTER_FAILURE);
      await this.lookInto(this.failure);
    };

    let began = false;
    try {
      await begin();
      began = true;
      await runner.prepare([...planned.before, ...planned.steps, ...planned.after], signal);
      await runner.run(planned.before, { phase: 'before', signal });
      await runner.run(planned.steps, { phase: 'steps', signal });
      await settle?.();
    } catch (error) {
      await fail(error);
    }
    if (began && planned.after.length > 0) {
      // A failure here shows on its own step; an earlier one remains the test's error.
      await runner
        .run(planned.after, { phase: 'after', signal: signal.aborted ? new AbortController().signal : signal })
        .then(() => (this.failure ? undefined : settle?.()))
        .catch(fail);
    }
    if (this.failure) throw this.failure;
  }
}
