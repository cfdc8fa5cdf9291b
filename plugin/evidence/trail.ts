// The steps of one attempt so far, each with a survey of its page and its counterpart in the last green run.
import type { Locator, Page } from '@playwright/test';
import { surveyAround } from '../drivers/web/survey';
import { describeLook, type Survey } from '../match/survey';
import type { StepKind } from '../steps/definition';
import type { StepEffects, StepRef } from './evidence';
import type { RememberedStep } from './memory';
import type { Recorder } from './recorder';
import { BY_POSITION, routeOf, withoutNumbers } from './signature';

export interface StepBegun {
  /** The verb and the target, which outlast an edit that moves the step to another line. */
  key: string;
  kind: StepKind;
  page: Pick<Page, 'url'>;
  locator?: Locator;
  /** Worked out only after a failure. */
  ref(): StepRef;
}

interface Step extends StepBegun {
  at: number;
  green?: RememberedStep;
  survey?: Survey;
  /** The survey is the remembered one. */
  recalled?: true;
  /** Where the page was when this step found its element, and when it ended. */
  foundAt?: string;
  path?: string;
}

const MOST_STEPS_SURVEYED = 200;
const SURVEY_ENDS_WITHIN = 100;

export class Trail {
  readonly steps: Step[] = [];
  private nextGreen = 0;
  private failed = false;
  private surveying: { done: Promise<unknown>; stop: AbortController } | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly remembered: RememberedStep[],
  ) {}

  add(begun: StepBegun, mayRecall: boolean): void {
    const previous = this.steps.at(-1);
    this.endStep();
    const step: Step = { ...begun, at: Date.now(), green: this.greenFor(begun.key) };
    this.steps.push(step);
    if (step.kind !== 'expect') this.recorder.step = this.steps.length - 1;
    if (!step.locator || this.steps.length > MOST_STEPS_SURVEYED) return;
    if (mayRecall && step.green?.survey && !BY_POSITION.test(step.key)) {
      Object.assign(step, { survey: step.green.survey, recalled: true });
      return;
    }
    // A key pressed in the field that was just filled: the page is as it was surveyed.
    if (previous?.survey && step.key.startsWith('press ') && previous.key === step.key.replace('press', 'fill')) {
      Object.assign(step, { survey: previous.survey, foundAt: previous.foundAt });
      return;
    }
    // Beside the step and not before it, so that a green run does not wait for it.
    const stop = new AbortController();
    const done = this.survey(step, step.locator, stop.signal);
    this.surveying = { done, stop };
  }

  async end({ failed = false } = {}): Promise<void> {
    this.failed = failed;
    await this.endStep();
  }

  effectsOf(index: number): StepEffects {
    const { survey } = this.steps[index]!;
    const chosen = survey?.elements[survey.chosen ?? -1];
    return {
      calls: [...(this.recorder.calls.get(index) ?? [])],
      path: this.pathAfter(index),
      used: chosen && describeLook(chosen),
    };
  }

  /** A click may end before its navigation does. By the time the next action has found its element, it has. */
  private pathAfter(index: number): string | undefined {
    const last = this.steps.at(-1)!;
    const position = this.steps.findIndex(({ kind }, later) => later > index && kind !== 'expect');
    const next = this.steps[position];
    if (!next || (this.failed && next === last && next.kind !== 'goto')) return last.path;
    if (next.recalled) return this.steps[index]!.green?.path;
    return next.foundAt ?? this.steps[position - 1]!.path;
  }

  private async survey(step: Step, locator: Locator, signal: AbortSignal): Promise<void> {
    const take = async (which: Locator) => {
      const survey = await surveyAround(which, { timeout: 0, signal });
      if (survey) Object.assign(step, { survey, foundAt: routeOf(step.page.url()) });
      return survey?.elements[survey.chosen ?? -1];
    };
    // The element may be there before it is shown, and the page that counts is the one on which the step goes on.
    if ((await take(locator))?.visible === false) await take(locator.filter({ visible: true }));
  }

  private greenFor(key: string): RememberedStep | undefined {
    const { remembered, nextGreen } = this;
    const ahead = remembered.findIndex((step, index) => index >= nextGreen && step.key === key);
    // A hand-written locator may hold a timestamp or a fresh id.
    const index =
      ahead < 0 && withoutNumbers(remembered[nextGreen]?.key ?? '') === withoutNumbers(key) ? nextGreen : ahead;
    // A step that repeats, as inside `eventually`, is compared with its last green turn.
    if (index < 0) return remembered.findLast((step) => step.key === key);
    this.nextGreen = index + 1;
    return remembered[index];
  }

  private endStep(): Promise<unknown> | undefined {
    const last = this.steps.at(-1);
    if (last) last.path = routeOf(last.page.url());
    const { stop, done } = this.surveying ?? {};
    this.surveying = undefined;
    // A survey that has found its element is as good as done; one that is still looking would find a later page.
    const timer = stop && setTimeout(() => stop.abort(), SURVEY_ENDS_WITHIN);
    return done?.finally(() => clearTimeout(timer));
  }
}
