// Waits until an element can be touched, and says where.
import type { Target } from '../../format/target';
import { decide } from '../../match/decide';
import { StepError } from '../../steps/step-error';
import type { Call } from '../driver';
import type { Purpose } from '../web/by-meaning';
import { scrollBy } from './gestures';
import type { Phone } from './phone';
import { surveyOf } from './screen/looks';
import {
  ancestorsOf,
  areaOf,
  centreOf,
  covers,
  descendantsOf,
  holds,
  is,
  isControl,
  overlapOf,
  DIALOGS,
  type Point,
  type Screen,
  type ScreenNode,
} from './screen/node';
import { REACH_ELEMENT } from './screen/web';
import { scrollerOn } from './scroll';
import { PICTURE, putKeyboardAway, screensSearched, Search } from './search';

export interface Reached {
  screen: Screen;
  node: ScreenNode;
  point: Point;
  /** In a web page: WebDriver's id for it. */
  element?: string;
}

/** What was in the way of the last step, for the look at its failure. */
export const lastCover = new WeakMap<Phone, ScreenNode>();

const MOST_NUDGES = 2;

export function reach(
  phone: Phone,
  call: Call,
  target: Target,
  purpose: Purpose,
  mustBeEnabled = true,
): Promise<Reached> {
  const search = new Search(phone, call, target, purpose);
  let nudges = 0;

  async function attempt(): Promise<Reached> {
    lastCover.delete(phone);
    const { screen, node } = await search.one().catch((error: unknown) => blameDialog(error, phone, target));
    const isDisabled = [node, ...ancestorsOf(node).filter(isControl).slice(0, 1)].some(({ enabled }) => !enabled);
    if (mustBeEnabled && isDisabled) throw new StepError('disabled', 'is disabled');
    if (node.web) return reachInPage(phone, screen, node);

    const point = pointOn(node, screen);
    const dialog = dialogOn(screen);
    if (dialog && node.tag !== PICTURE && node !== dialog && !holds(dialog, node) && dialog.tag === 'Alert')
      throw coveredBy(phone, dialog);
    // A value is given to the field itself, wherever it lies.
    if (purpose === 'enter') return { screen, node, point };
    const isUnderKeys = screen.keyboard && covers(screen.keyboard, point) && !node.focused;
    if (isUnderKeys && (await putKeyboardAway(phone, screen))) return attempt();
    const list = scrollerOn(screen);
    if (list && barOver(node, point, screen) && nudges++ < MOST_NUDGES) {
      await scrollBy(phone, list, (Math.sign(point.y - centreOf(list).y) * list.height) / 4);
      return attempt();
    }
    if (isUnderKeys && phone.platform === 'ios') throw new StepError('covered', 'is covered by the keyboard');
    return { screen, node, point };
  }
  return search.until(attempt);
}

export function dialogOn({ nodes }: Screen): ScreenNode | undefined {
  return nodes.findLast((node) => node.visible && is(node, DIALOGS));
}

export function elementId(reference: object): string {
  return Object.values(reference)[0] as string;
}

/** The middle of what shows of it; or, if a control inside it would take the tap there, one of its texts. */
function pointOn(node: ScreenNode, { root }: Screen): Point {
  const list = ancestorsOf(node).find(({ scrolls }) => scrolls) ?? root;
  const shown = overlapOf(overlapOf(node.knob ?? node.box, list.box), root.box);
  const box = areaOf(shown) > 0 ? shown : node.box;
  const parts = descendantsOf(node).filter(({ visible }) => visible);
  const inner = parts.filter((part) => isControl(part) && areaOf(part.box) < areaOf(node.box) / 2);
  const points = [box, ...parts.filter(({ lines }) => lines.length > 0).map((part) => part.box)].map(centreOf);
  return points.find((point) => covers(box, point) && !inner.some((part) => covers(part.box, point))) ?? points[0]!;
}

/** A bar or a floating button that a list runs under. */
function barOver(node: ScreenNode, point: Point, { nodes, root }: Screen): boolean {
  const list = ancestorsOf(node).find(({ scrolls }) => scrolls);
  const floats = (other: ScreenNode) =>
    !holds(list!, other) && !holds(other, node) && other.box.height < root.box.height / 4;
  const takesTaps = (other: ScreenNode) => isControl(other) || is(other, ['tablist', 'toolbar']);
  return (
    !!list && nodes.some((other) => other.visible && takesTaps(other) && covers(other.box, point) && floats(other))
  );
}

async function reachInPage(phone: Phone, screen: Screen, node: ScreenNode): Promise<Reached> {
  type Answer = { element: object; point: Point; cover: number | null } | null;
  const answer = await phone.client.execute<Answer>(REACH_ELEMENT, node.web!.index);
  if (!answer) throw new StepError('absent', 'was not found');
  const cover = screen.nodes.find(({ web }) => web?.index === answer.cover);
  if (cover) throw coveredBy(phone, dialogOn(screen) ?? cover);
  return { screen, node, point: answer.point, element: elementId(answer.element) };
}

/** A native dialog takes the screen behind it out of the tree, so what it covers looks absent. */
function blameDialog(error: unknown, phone: Phone, target: Target): never {
  const [screen] = screensSearched.get(phone) ?? [];
  const dialog = error instanceof StepError && error.code === 'absent' && screen && !screen.page && dialogOn(screen);
  const isElsewhere = dialog && decide({ target, now: surveyOf(screen) }).verdict === 'gone';
  throw isElsewhere && !(typeof target === 'object' && target.within) ? coveredBy(phone, dialog) : error;
}

function coveredBy(phone: Phone, cover: ScreenNode): StepError {
  lastCover.set(phone, cover);
  return new StepError('covered', `is covered by ${is(cover, DIALOGS) ? 'a dialog' : `<${cover.tag}>`}`);
}
