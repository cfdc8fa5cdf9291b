// Takes one flow's steps in an app, as they were planned, and looks at each control before it is used.
import { poll } from '../../plugin/drivers/poll';
import { plain } from '../../plugin/match/words';
import type { Danger } from '../browse/unsafe';
import { targetIn, waiting, type App, type Control, type Screen, type Trouble } from '../explore/app';
import { blocked, nameOf } from '../explore/blocklist';
import { movesOn, type Act } from '../explore/moves';
import { keyedControls, placeKey } from '../explore/screen-key';
import type { Seen } from '../explore/screen-map';
import { deadEnd } from '../explore/walk';
import { asLiteral, type Step } from '../import/recording';
import { scenarioSteps } from './candidates';
import { describeStep, type FlowStep, type PlannedFlow } from './flow';

const CONTROL_WAIT = 3000;
const MOST_SCROLLS = 8;

export interface Played {
  number: number;
  status: 'passed' | 'failed' | 'partial' | 'not_run';
  /** Why it failed, or ended early. */
  reason?: string;
  /** A flow that failed without one missed an expected text. */
  trouble?: Trouble;
  /** As a scenario has them, with the fields that were filled. */
  taken: Step[];
  not_run: FlowStep[];
  /** The screens that it came by, in order. */
  seen: Seen[];
}

/** Gives what was in the way, if anything was. */
type Take = (step: Step) => Promise<string | undefined>;

export async function play(app: App, flow: PlannedFlow, allowed: string[]): Promise<Played> {
  const taken: Step[] = [];
  const seen: Seen[] = [];
  const ended = (status: Played['status'], done: number, more: Partial<Played> = {}): Played => ({
    number: flow.number,
    status,
    taken,
    not_run: [...flow.steps.slice(done), ...flow.left_out],
    seen,
    ...more,
  });
  let held: Danger | undefined;
  const take: Take = async (step) => {
    const done = held ? undefined : await app.take(step);
    held ??= done?.held;
    if (held) return outsideEffect(held);
    const { isDone } = done!;
    if (isDone || !targetIn(step)) taken.push(step);
    return isDone ? undefined : (app.failure as Error).message.split('\n')[0];
  };

  await app.restart();
  for (const [index, step] of flow.steps.entries()) {
    const isPress = 'press' in step || 'send_form' in step;
    const obstacle = isPress
      ? await press(app, (control) => isMeant(step, control), allowed, take)
      : await take(scenarioSteps([step])[0]!);
    const screen = await app.look();
    if (screen) {
      const place = placeKey(screen);
      seen.at(-1)?.exits.push({ label: describeStep(step), place });
      seen.push({ place, title: screen.headings[0] ?? screen.title, path: screen.path, exits: [] });
    }
    const troubles = await app.troubles(obstacle !== undefined || index === flow.steps.length - 1);
    const [trouble] = [...troubles, ...(obstacle === undefined ? deadEnd(screen, true) : [])];
    if (trouble) return ended('failed', index + 1, { reason: trouble.summary, trouble });
    if (obstacle !== undefined && 'expect' in step && !held)
      return ended('failed', index + 1, {
        reason: `"${step.expect}" does not show, though ${step.ac} says that it does`,
      });
    const why = obstacle ?? detour(step, screen);
    const isUnopened = index === 0 && obstacle !== undefined && !held;
    if (why !== undefined)
      return ended(isUnopened ? 'not_run' : 'partial', index, { reason: `${describeStep(step)}: ${why}` });
  }
  return flow.danger
    ? ended('partial', flow.steps.length, { reason: flow.risks[0] })
    : ended('passed', flow.steps.length);
}

/** A page that sent us elsewhere has not been seen. */
function detour(step: FlowStep, screen: Screen | undefined): string | undefined {
  if (!screen) return 'it leaves the app';
  const routeOf = (path: string) => path.replace(/\/?(\?.*)?$/, '');
  const isElsewhere = 'open' in step && !routeOf(screen.path).endsWith(routeOf(encodeURI(step.open)));
  const isSignIn =
    /(log|sign)[-_]?[io]n/i.test(routeOf(screen.path)) || screen.controls.some(({ look }) => look.type === 'password');
  return isElsewhere && isSignIn
    ? `it leads to the sign-in at ${routeOf(screen.path) || '/'}; give a role with --as`
    : undefined;
}

async function press(app: App, isIt: (control: Control) => boolean, allowed: string[], take: Take) {
  const named = (screen: Screen | undefined) =>
    screen ? [...keyedControls(screen)].filter(([, one]) => isIt(one)) : [];
  let screen = await poll(
    waiting(CONTROL_WAIT),
    () => app.look(),
    (seen) => named(seen).length > 0,
  );
  // A phone tells only of what is on its screen.
  for (let scrolls = 0; screen?.scrolls && named(screen).length === 0 && scrolls < MOST_SCROLLS; scrolls++) {
    const before = JSON.stringify(screen.controls);
    await take({ swipe: 'up' });
    screen = await app.look();
    if (JSON.stringify(screen?.controls) === before) break;
  }
  // A header's "Sign in" link leads to the form whose button is meant, and a search form is not the page's own.
  const here = screen?.path.split('?')[0];
  const fit = (one: Control) => (isInAForm(one) ? 1 + +(!one.url || new URL(one.url).pathname === here) : 0);
  const [key, control] = named(screen).sort(([, a], [, b]) => fit(b) - fit(a))[0] ?? [];
  if (!screen || !control) return 'the control was not found';
  const danger = blocked(control, screen, allowed);
  if (danger) return outsideEffect(danger);
  if (control.leaves) return 'it leaves the app';

  const form = movesOn(screen, allowed).find(({ tier, acts }) => tier === 0 && acts.at(-1)?.control === key);
  const acts: Act[] = form?.acts ?? [{ verb: 'click', control: key }];
  for (const act of acts) {
    const now = screen && keyedControls(screen).get(act.control!);
    const target = now && !blocked(now, screen!, allowed) ? await app.targetOf(now) : undefined;
    const obstacle =
      target === undefined
        ? 'the control could not be used'
        : await take(asLiteral({ [act.verb]: target, ...act.keys }));
    if (act === acts.at(-1)) return obstacle;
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

const outsideEffect = (danger: Danger) => `it has an outside effect (${danger.replace('_', ' ')})`;
const isInAForm = ({ form }: Control) => form !== undefined;
