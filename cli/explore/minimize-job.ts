// The job behind `minimize`: runs a scenario with fewer and fewer steps, each time as a new test.
import { setTimeout as sleep } from 'node:timers/promises';
import type { PlannedStep } from '../../plugin/compile/plan';
import { currentSettings } from '../../plugin/config/settings';
import { pathPattern, routeOf } from '../../plugin/evidence/signature';
import { ScenarioError } from '../../plugin/run/failure';
import type { StepFailure } from '../../plugin/run/records';
import type { Job, Visit } from '../browse/job';
import { UserError } from '../user-error';
import { refuseRealApp } from './open-app';
import { shrink } from './shrink';
import { watchTroubles } from './web-troubles';

export interface Minimized {
  /** Where the scenario starts in its file. */
  line: number;
  id: string;
  title: string;
  /** The positions of the steps that are kept, counted from 1. */
  kept: number[];
  total: number;
  failure: string;
  tries: number;
  /** Any page that lacks the expected thing fails in this way. */
  isAbsence: boolean;
  isComplete: boolean;
}

interface Failed {
  record: StepFailure;
  /** The scenario's own step that failed, or held the one that did. None, where the app broke after its steps. */
  step?: PlannedStep;
  /** What must stay the same. */
  signature: string;
  hasTrouble: boolean;
}

const SHORTEST_WAIT = 1000;
const SLACK = 3;
const ERRORS_ARRIVE_WITHIN = 50;
/** These say nothing of the steps. */
const CANNOT_RUN = ['network', 'no_browser', 'no_device', 'session_lost', 'missing_setting', 'closed'];

export default (async (first, { maxTries, disposable }) => {
  const { scenario, progress } = first;
  const acts = ({ kind, verb }: PlannedStep) => kind === 'action' || verb === 'run';
  if (!disposable && scenario.steps.some(acts))
    refuseRealApp(first, first.baseURL, `its steps would be taken up to ${maxTries} times`);
  let visit: Visit | undefined;
  let tries = 0;
  let slowest = 0;
  const attempt = async (steps: PlannedStep[], wait?: number) => {
    visit = visit ? await visit.next() : first;
    tries++;
    const { name, use } = visit.testInfo.project;
    const hurried = (step: PlannedStep) => {
      const usual = step.kind === 'expect' ? currentSettings()!.expectTimeouts.get(name) : use.actionTimeout;
      const keepsItsWait = !wait || step.kind === 'goto' || step.timeout !== undefined || (usual && usual < wait);
      return keepsItsWait ? step : { ...step, timeout: wait };
    };
    return play(visit, steps, hurried, (took) => (slowest = wait ? slowest : Math.max(slowest, took)));
  };

  progress(`Running "${scenario.title}" twice, as it is`);
  const original = await attempt(scenario.steps);
  if (!original)
    throw new UserError({ code: 'does_not_fail', message: 'the scenario passes, so there is nothing to shrink' });
  const { record } = original;
  const place = { file: record.step?.file, line: record.step?.line };
  if (CANNOT_RUN.includes(record.code) || record.step?.phase === 'before') {
    throw new UserError({
      code: 'cannot_run',
      message: `it fails before its steps can tell: ${record.message}`,
      ...place,
    });
  }
  const again = await attempt(scenario.steps);
  if (again?.signature !== original.signature) {
    const fix = 'Have its `before` steps, or a fixture, put the data back as it was.';
    throw new UserError({ code: 'not_repeatable', message: 'it does not fail in the same way twice', fix, ...place });
  }
  // What differs between two runs, such as a time, cannot be asked of a third.
  const isSame = (failed: Failed | undefined) =>
    failed?.signature === original.signature &&
    (again.record.received !== record.received || !original.step || failed.record.received === record.received);

  const last = original.step ? [original.step] : [];
  const before = original.step ? scenario.steps.slice(0, scenario.steps.indexOf(original.step)) : scenario.steps;
  const result = (steps: PlannedStep[], isComplete: boolean, isAbsence = false): Minimized => {
    const { line, id, title } = scenario;
    const kept = steps.map(({ index }) => index);
    return {
      line,
      id,
      title,
      kept,
      total: scenario.steps.length,
      failure: record.message,
      tries,
      isAbsence,
      isComplete,
    };
  };
  async function smallest(pinned: PlannedStep[], wait?: number): Promise<PlannedStep[]> {
    const whole = (some: PlannedStep[]) => [...some, ...pinned].sort((a, b) => a.index - b.index);
    const holds = async (some: PlannedStep[]) => {
      const isIt = isSame(await attempt(whole(some), wait));
      if (isIt) first.keep(result(whole(some), false));
      if (isIt) progress(`It still fails with ${whole(some).length} of ${scenario.steps.length} steps`);
      return isIt;
    };
    const steps = whole(
      await shrink(
        before.filter((step) => !pinned.includes(step)),
        holds,
        () => tries < maxTries,
      ),
    );
    // Short waits save most of the time, but the answer must hold with the scenario's own.
    return wait === undefined || isSame(await attempt(steps)) ? steps : smallest(pinned);
  }

  const wait = Math.max(SHORTEST_WAIT, SLACK * slowest);
  let steps = await smallest(last, wait);
  // "Saved" is missing from a page on which nothing was saved, too: keep the action that should have brought it.
  const lastAction = before.findLast(acts);
  const isAbsence =
    !original.hasTrouble && lastAction !== undefined && !steps.some((step) => step !== original.step && acts(step));
  if (isAbsence) steps = await smallest([lastAction, ...last], wait);
  return result(steps, tries < maxTries, isAbsence);
}) satisfies Job<{ maxTries: number; disposable?: boolean }, Minimized>;

async function play(
  { scenario, attempt, context, page, baseURL }: Visit,
  steps: PlannedStep[],
  hurried: (step: PlannedStep) => PlannedStep,
  onPassed: (took: number) => void,
): Promise<Failed | undefined> {
  const { runner, signal, settle } = attempt;
  const origins = [...(baseURL ? [new URL(baseURL).origin] : []), ...currentSettings()!.serverOrigins];
  const troubles = context ? watchTroubles(context, origins) : [];
  let current: PlannedStep | undefined;
  try {
    await runner.prepare([...scenario.before, ...steps, ...scenario.after], signal);
    await runner.run(scenario.before, { phase: 'before', signal });
    for (current of steps) {
      const began = Date.now();
      await runner.run([hurried(current)], { phase: 'steps', signal });
      if (current.kind !== 'goto') onPassed(Date.now() - began);
    }
    current = undefined;
    await settle?.();
    return undefined;
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    await sleep(ERRORS_ARRIVE_WITHIN);
    const { record } = error;
    const trouble = (attempt.phone?.().watch.fatal ?? troubles.at(-1))?.signature;
    // A crash is the same crash, whichever step comes upon it.
    const step = record.code === 'app_crashed' ? undefined : current;
    const where = step
      ? [step.index, record.step?.file, record.step?.line, page && pathPattern(routeOf(page.url()))]
      : [trouble ?? record.message];
    return {
      record,
      step,
      signature: JSON.stringify([record.code, ...where, trouble]),
      hasTrouble: !step || trouble !== undefined,
    };
  } finally {
    await runner.run(scenario.after, { phase: 'after', signal }).catch(() => {});
  }
}
