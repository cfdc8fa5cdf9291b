// Takes one flow's steps in an app, as they were planned, and looks at each control before it is used.
import { poll } from '../../plugin/drivers/poll';
import { plain } from '../../plugin/match/words';
import type { App, Control, Screen, Trouble } from '../explore/app';
import { blocked, nameOf } from '../explore/blocklist';
import { movesOn, type Act } from '../explore/moves';
import { keyedControls } from '../explore/screen-key';
import type { Step } from '../import/recording';
import { scenarioSteps } from './candidates';
import { describeStep, type FlowStep, type PlannedFlow } from './flow';

const CONTROL_WAIT = 3000;

export interface Played {
  number: number;
  status: 'passed' | 'failed' | 'partial' | 'not_run';
  /** Why it failed, or ended early. */
  reason?: string;
  trouble?: Pick<Trouble, 'signature'> & { kind: Trouble['kind'] | 'expectation' };
  /** As a scenario has them, with the fields that were filled. */
  taken: Step[];
  not_run: FlowStep[];
}

export async function play(app: App, flow: PlannedFlow, allowed: string[]): Promise<Played> {
  const taken: Step[] = [];
  const ended = (status: Played['status'], done: number, more: Partial<Played> = {}): Played => ({
    number: flow.number,
    status,
    taken,
    not_run: [...flow.steps.slice(done), ...flow.left_out],
    ...more,
  });
  const take = async (step: Step) => {
    const { isDone } = await app.take(step);
    if (isDone || 'expect' in step || 'goto' in step) taken.push(step);
    return isDone;
  };

  await app.restart();
  for (const [index, step] of flow.steps.entries()) {
    const obstacle =
      'press' in step || 'send_form' in step
        ? await press(app, (control) => isMeant(step, control), allowed, take)
        : (await take(scenarioSteps([step])[0]!))
          ? undefined
          : 'it could not be done';
    const [trouble] = await app.troubles(obstacle !== undefined || index === flow.steps.length - 1);
    if (trouble) return ended('failed', index + 1, { reason: trouble.summary, trouble });
    if (obstacle && 'expect' in step) {
      const reason = `"${step.expect}" does not show, though ${step.ac} says that it does`;
      return ended('failed', index + 1, { reason, trouble: { kind: 'expectation', signature: reason } });
    }
    if (obstacle) return ended('partial', index, { reason: `${describeStep(step)}: ${obstacle}` });
  }
  return flow.danger
    ? ended('partial', flow.steps.length, { reason: flow.risks[0] })
    : ended('passed', flow.steps.length);
}

/** Gives what was in the way, if anything was. */
async function press(
  app: App,
  isIt: (control: Control) => boolean,
  allowed: string[],
  take: (step: Step) => Promise<boolean>,
) {
  const named = (screen: Screen | undefined) =>
    screen ? [...keyedControls(screen)].filter(([, one]) => isIt(one)) : [];
  const waiting = { wait: CONTROL_WAIT, signal: new AbortController().signal };
  let screen = await poll(
    waiting,
    () => app.look(),
    (seen) => named(seen).length > 0,
  );
  // A header's "Sign in" link leads to the form whose button is meant.
  const [key, control] = named(screen).sort(([, a], [, b]) => +isInAForm(b) - +isInAForm(a))[0] ?? [];
  if (!screen || !control) return 'the control was not found';
  const danger = blocked(control, screen, allowed);
  if (danger) return `it has an outside effect (${danger.replace('_', ' ')})`;
  if (control.leaves) return 'it leaves the app';

  const form = movesOn(screen, allowed).find(({ tier, acts }) => tier === 0 && acts.at(-1)?.control === key);
  const acts: Act[] = form?.acts ?? [{ verb: 'click', control: key }];
  for (const act of acts) {
    const now = screen && keyedControls(screen).get(act.control!);
    const target = now && !blocked(now, screen!, allowed) ? await app.targetOf(now) : undefined;
    const isDone = target !== undefined && (await take({ [act.verb]: target, ...act.keys }));
    if (act === acts.at(-1)) return isDone ? undefined : 'the control could not be used';
    screen = await app.look();
  }
  return undefined;
}

function isMeant(step: FlowStep, control: Control): boolean {
  if ('press' in step) return control.kind !== 'field' && plain(nameOf(control)) === plain(step.press);
  return (
    control.kind === 'button' &&
    isInAForm(control) &&
    control.look.type !== 'button' &&
    control.look.type !== 'reset' &&
    !control.look.chrome
  );
}

const isInAForm = ({ form }: Control) => form !== undefined;
