// Tells the witness of each step of a scenario, and cuts a step short where its cause is known already.
import type { BrowserContext } from '@playwright/test';
import type { PlannedStep } from '../compile/plan';
import type { Evidence, StepRef } from '../evidence/evidence';
import type { Scene } from '../evidence/inspect';
import { Witness } from '../evidence/witness';
import { onShortStack } from '../short-stack';
import type { Actor } from './actor';
import { asStepError } from './failure';
import { keyOf, likenessOf, sceneOf } from './scene';
import { SharedCauseError, SharedCauses, type Standing } from './shared-causes';
import type { Provided } from './stage';

export interface TakenStep<Who = Actor> {
  step: PlannedStep;
  /** With their holes filled. */
  args: Record<string, unknown>;
  actor: Who;
  ref: StepRef;
  wait: number;
  repeats?: boolean;
  cutShort: AbortController;
}

export class Observer {
  readonly witness: Witness;
  evidence: Evidence | undefined;
  private causes: SharedCauses | undefined;
  private last: { ref: StepRef; scene: Scene; standing?: Standing; error?: unknown } | undefined;

  constructor(private readonly provided: Provided) {
    this.witness = Witness.of(provided.testInfo, provided.baseURL);
    this.witness.scripted = true;
  }

  /** `mayShare` is false where a cause's record would hold a secret, or another actor could change the page. */
  async watch(context: BrowserContext, mayShare: boolean): Promise<void> {
    const { settings, testInfo, offstage } = this.provided;
    await onShortStack(() => this.witness.watch(context));
    if (!mayShare || !settings.options.shareCauses || settings.interactive) return;
    this.causes = new SharedCauses(testInfo, this.witness.recorder, settings.runId);
    await offstage(() => this.causes!.prepare(context));
  }

  async observe(
    { step, args, actor, ref, wait, repeats, cutShort }: TakenStep,
    perform: () => Promise<void>,
  ): Promise<void> {
    // The `after` steps of a failed scenario add nothing to its story.
    if (this.evidence) return perform();
    const { offstage } = this.provided;
    const { page } = actor.session;
    const scene = sceneOf(step, args, page);
    const locator = scene.element?.locator;
    offstage(() => this.witness.begin({ key: keyOf(step), kind: step.kind, page, locator, ref: () => ref }));

    const waitsOnPage =
      !repeats && ref.phase !== 'sign_in' && (step.verb.startsWith('expect') || locator !== undefined);
    const standing =
      this.causes && waitsOnPage
        ? { step: likenessOf(step, args, scene.element?.target), page, locator, wait }
        : undefined;
    const last: Observer['last'] = (this.last = { ref, scene, standing });
    const over = new AbortController();
    if (standing) {
      offstage(() => this.causes!.watch(standing, over.signal)).catch((error: unknown) => {
        if (error instanceof SharedCauseError && !over.signal.aborted) cutShort.abort(error);
      });
    }
    try {
      await perform();
    } catch (error) {
      throw (last.error = error);
    } finally {
      over.abort();
    }
  }

  /** For what went wrong only after the last step had passed. */
  blameLast(error: unknown): StepRef | undefined {
    if (this.last) Object.assign(this.last, { error, standing: undefined, scene: { page: this.last.scene.page } });
    return this.last?.ref;
  }

  /** Looks at the page of the step that failed, once. A step that failed before it began has no page to look at. */
  async testify(failed?: StepRef): Promise<void> {
    const { last, causes } = this;
    if (this.evidence || !last?.error || (failed && (failed.line !== last.ref.line || failed.file !== last.ref.file)))
      return;
    await this.provided.offstage(async () => {
      this.evidence = await this.witness.testify(last.scene);
      const isNew = !(last.error instanceof SharedCauseError) && this.evidence.page !== undefined;
      if (last.standing && isNew) await causes?.learn(last.standing, asStepError(last.error), this.evidence);
    });
  }
}
