// Moving through a list of which a phone tells only the part that shows.
import { scrollBy } from './gestures';
import type { Phone } from './phone';
import {
  areaOf,
  centreOf,
  covers,
  is,
  overlapOf,
  printOf,
  DIALOGS,
  type Box,
  type Screen,
  type ScreenNode,
} from './screen/node';

/** Each way. A feed has no end. */
const MOST_SWIPES = 30;
/** Of the screen's height. Too short to pull a list that is at its top into a refresh, which could hide a stale one. */
const PROBE = 0.07;

/** Holds for the next step too, unless something else has been done since. */
const leftAt = new WeakMap<Phone, { actedAt: number; depth: number }>();

export class Scroll {
  /** How far down from the top, or from where it was first seen. */
  private depth: number;
  /** It stopped for the limit, and not at an end. */
  isCutShort = false;
  private readonly box: Box | undefined;

  constructor(
    private readonly phone: Phone,
    public screen: Screen,
    private readonly signal: AbortSignal,
  ) {
    this.box = scrollerOn(screen);
    const left = leftAt.get(phone);
    this.depth = left?.actedAt === phone.actedAt ? left.depth : 0;
  }

  get isPossible(): boolean {
    return this.box !== undefined;
  }

  /** Goes to that end, or to the first new screen that `isFarEnough`. */
  async toward(end: 'top' | 'bottom', isFarEnough?: (screen: Screen) => boolean | Promise<boolean>): Promise<void> {
    const { box, phone } = this;
    const probe = PROBE * this.screen.root.box.height;
    let hasProbed = false;
    for (let swipes = 0; box; swipes++) {
      if (swipes === MOST_SWIPES) return void (this.isCutShort = true);
      this.signal.throwIfAborted();
      const touchable = aboveKeyboard(box, this.screen);
      const stride = touchable.height / 2;
      const isProbe: boolean = end === 'top' && this.depth < probe && !hasProbed;
      const up = isProbe ? Math.min(probe, stride) : hasProbed ? stride : Math.min(stride, this.depth);
      const distance = end === 'bottom' ? stride : -up;
      hasProbed ||= isProbe && this.depth <= 0;
      await scrollBy(phone, touchable, distance);
      const next = await phone.look();
      const moved = shiftBetween(this.screen, next, box, distance);
      this.screen = next;
      this.depth = moved === 0 && end === 'top' ? 0 : this.depth + moved;
      leftAt.set(phone, { actedAt: phone.actedAt, depth: this.depth });
      if (moved === 0 || (await isFarEnough?.(next))) return;
    }
  }

  /** Where a node of the current screen is in the whole list. */
  placeOf({ box }: ScreenNode): Box {
    return this.box && covers(this.box, centreOf(box)) ? { ...box, y: box.y + this.depth } : box;
  }
}

/** The largest list that scrolls. */
export function scrollerOn({ nodes, root, page }: Screen): Box | undefined {
  if (page) return undefined;
  const front = nodes.findLast((node) => node.visible && is(node, DIALOGS))?.box ?? root.box;
  const isInFront = ({ box }: ScreenNode) => front === root.box || areaOf(overlapOf(box, front)) > 0.9 * areaOf(box);
  return nodes
    .filter((node) => node.scrolls && node.visible && isInFront(node) && !runsSideways(node))
    .map(({ box }) => overlapOf(box, root.box))
    .filter((box) => areaOf(box) > 0)
    .sort((a, b) => areaOf(b) - areaOf(a))[0];
}

/** How far the content has moved, by the texts that both screens show once. */
export function shiftBetween(before: Screen, after: Screen, box: Box, swiped: number): number {
  const [old, now] = [before, after].map(({ nodes }) => {
    const byName = new Map<string, ScreenNode | undefined>();
    for (const node of nodes.filter((one) => one.visible && covers(box, centreOf(one.box)))) {
      const name = node.lines.join(' ') || node.label;
      if (name) byName.set(name, byName.has(name) ? undefined : node);
    }
    return byName;
  }) as [Map<string, ScreenNode | undefined>, Map<string, ScreenNode | undefined>];
  const shifts = [...old].flatMap(([name, node]) => {
    const other = now.get(name);
    // Android cuts a box off at the list's edge.
    return node && other?.box.height === node.box.height ? [node.box.y - other.box.y] : [];
  });
  // A header may stay where it is while the rest moves.
  const moved = shifts.filter((shift) => shift * swiped > 0).sort((a, b) => a - b);
  if (moved.length > 0) return moved[moved.length >> 1]!;
  const kept = [...now.keys()].filter((name) => old.has(name)).length;
  return (shifts.length > 0 && kept > now.size / 2) || printOf(before) === printOf(after) ? 0 : swiped;
}

function aboveKeyboard(box: Box, { keyboard, root }: Screen): Box {
  const above = keyboard && overlapOf(box, { ...root.box, height: keyboard.y });
  return above?.height ? above : box;
}

function runsSideways({ children }: ScreenNode): boolean {
  return (
    children.length > 1 &&
    new Set(children.map(({ box }) => box.y)).size === 1 &&
    new Set(children.map(({ box }) => box.x)).size > 1
  );
}
