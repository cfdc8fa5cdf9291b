// Runs planned steps, each as a named `test.step` at its line of the YAML.
import { AsyncLocalStorage } from 'node:async_hooks';
import path from 'node:path';
import { test } from '@playwright/test';
import { everyStep, type PlannedStep } from '../compile/plan';
import type { Call } from '../drivers/driver';
import type { Redact } from '../evidence/redact';
import { findFile } from '../files';
import type { Place } from '../format/problem';
import type { StepContext } from '../steps/definition';
import { builtInSteps, stepsByVerb } from '../steps/registry';
import type { Actor } from './actor';
import { toScenarioError, type FailedStep } from './failure';
import type { TakenStep } from './observer';
import { absolute, calledFrom } from './place';
import type { Phase, StepRef } from '../evidence/evidence';
import type { Given, Timing } from './stage';
import type { Values } from './values';

/** Who takes a step: a person in a browser, or a phone. */
export type Performer = Pick<Actor, 'driver' | 'take'>;

export interface Cast<Who extends Performer> {
  stage: Given & Timing;
  values: Values;
  /** Without a name, the one who takes the steps that name no actor. */
  actor(name?: string): Who;
  redact: Redact;
  /** Keep Playwright's own record of each call out of reports and traces. */
  offstage: boolean;
  fixtures: Record<string, unknown>;
  observer: { observe(taken: TakenStep<Who>, perform: () => Promise<void>): Promise<void> };
}

/** What steps inherit from the step that holds them. */
export interface Surroundings {
  phase: Phase;
  signal: AbortSignal;
  callers?: Place[];
  actor?: string;
  wait?: number;
  /** A failure here may be tried again. */
  repeats?: boolean;
}

const DEFAULT_WAIT = 5000;
/** A dev server often compiles a page on its first visit. */
const DEFAULT_LOAD_WAIT = 15_000;

export class StepRunner<Who extends Performer = Actor> {
  constructor(private readonly cast: Cast<Who>) {}

  async prepare(steps: PlannedStep[], signal: AbortSignal): Promise<void> {
    for (const step of everyStep(steps)) {
      const { prepare } = stepsByVerb.get(step.verb)!;
      if (prepare)
        await prepare(step.args, this.cast.actor(step.actor).driver(this.callFor(step, { phase: 'before', signal })));
    }
  }

  async run(steps: PlannedStep[], around: Surroundings): Promise<void> {
    for (const step of steps) {
      const options = { location: absolute(step, this.cast.stage.settings.rootDir), subtitle: step.note };
      await test.step(step.title, () => this.runStep(step, around), options);
    }
  }

  private async runStep(step: PlannedStep, around: Surroundings): Promise<void> {
    const { stage, values, redact, fixtures } = this.cast;
    const { rootDir } = stage.settings;
    const definition = stepsByVerb.get(step.verb)!;
    const failed: FailedStep = { step: reference(step, around), custom: !builtInSteps.includes(definition) };
    const onstage = AsyncLocalStorage.snapshot();
    try {
      const args = values.fill(step.args);
      const timeout = values.fill(step.timeout);
      // A step that is told to wait two minutes should not be cut off by the test's own limit.
      if (timeout && !stage.fixedTimeout) stage.extendTimeout(timeout);
      const cutShort = new AbortController();
      const call = this.callFor(
        step,
        { ...around, signal: AbortSignal.any([around.signal, cutShort.signal]) },
        timeout,
      );
      Object.assign(failed, { target: definition.target?.(args), wait: call.wait });

      const actorName = step.actor ?? around.actor;
      const actor = this.cast.actor(actorName);
      const inner = { ...around, actor: actorName, callers: [place(step), ...(around.callers ?? [])] };
      const context: StepContext = {
        driver: actor.driver(call),
        wait: call.wait,
        timeout,
        signal: call.signal,
        runInner: (options) =>
          onstage(() =>
            this.run(step.steps ?? [], {
              ...inner,
              repeats: around.repeats || options !== undefined,
              wait: options?.wait ?? (step.verb === 'run' ? timeout : undefined) ?? around.wait,
            }),
          ),
        capture: values.capture,
        env: values.env,
        resolveFile: call.resolveFile,
        fixtures,
      };
      const perform = () =>
        this.cast.offstage ? stage.offstage(() => definition.run(args, context)) : definition.run(args, context);
      if (step.steps) return void (await perform());
      const taken = { step, args, actor, ref: failed.step!, wait: call.wait, repeats: around.repeats, cutShort };
      await this.cast.observer.observe(taken, () => untilAborted(actor.take(step, perform), call.signal));
    } catch (error) {
      const isPlaced = step.steps !== undefined && error instanceof Error && 'record' in error;
      throw toScenarioError(around.signal.aborted && !isPlaced ? around.signal.reason : error, failed, redact, rootDir);
    }
  }

  private callFor(step: PlannedStep, around: Surroundings, timeout?: number): Required<Call> {
    const { settings, testInfo, actionTimeout, navigationTimeout } = this.cast.stage;
    const isCheck = step.kind === 'expect' || step.verb === 'wait_url';
    const configured = (isCheck ? settings.expectTimeouts.get(testInfo.project.name) : actionTimeout) || DEFAULT_WAIT;
    // Playwright reads 0 as no limit.
    const own = timeout === undefined ? undefined : Math.max(1, timeout);
    return {
      wait: own ?? around.wait ?? configured,
      loadWait: own ?? (navigationTimeout || Math.max(actionTimeout, DEFAULT_LOAD_WAIT)),
      signal: around.signal,
      at: calledFrom(absolute(step, settings.rootDir)),
      resolveFile: (name) => findFile(path.dirname(path.resolve(settings.rootDir, step.file)), name),
    };
  }
}

function place({ file, line, column }: Place): Place {
  return { file, line, column };
}

function reference(step: PlannedStep, { phase, callers = [] }: Surroundings): StepRef {
  const { index, kind, ac, verb, title } = step;
  return { ...place(step), index, kind, ac, verb, title, phase, callers };
}

// A project's own step knows nothing of the signal, and might never end.
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
