// A finger on the screen. Each gesture is one command, at a place that was read from the screen.
import type { Direction } from '../driver';
import type { Client } from './appium/client';
import { centreOf, type Box, type Point } from './screen/node';

interface Touchable {
  client: Client;
  change<T>(command: () => Promise<T>): Promise<T>;
}

const TAP = 50;
const FLING = 200;
/** Slow, and held at its end, so that a list stops where the finger does. */
const DRAG = { takes: 400, held: 150 };
const PICK_UP = 800;

const moveTo = (point: Point, duration = 0) => ({ type: 'pointerMove', duration, origin: 'viewport', ...point });
const pause = (duration: number) => ({ type: 'pause', duration });
const [DOWN, UP] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));

export function tap(phone: Touchable, point: Point, held = TAP): Promise<void> {
  return touch(phone, [moveTo(point), DOWN, pause(held), UP]);
}

export function doubleTap(phone: Touchable, point: Point): Promise<void> {
  return touch(phone, [moveTo(point), DOWN, pause(TAP), UP, pause(TAP * 2), DOWN, pause(TAP), UP]);
}

export function drag(phone: Touchable, from: Point, to: Point): Promise<void> {
  return touch(phone, [moveTo(from), DOWN, pause(PICK_UP), moveTo(to, DRAG.takes), pause(DRAG.held), UP]);
}

/** Across the middle of the box, clear of the screen's edges, which belong to the system. */
export function swipe(phone: Touchable, box: Box, direction: Direction): Promise<void> {
  const { x, y } = centreOf(box);
  const sign = direction === 'up' || direction === 'left' ? -1 : 1;
  const [dx, dy] = /left|right/.test(direction) ? [0.35 * box.width, 0] : [0, 0.3 * box.height];
  const at = (side: number) => ({ x: Math.round(x + side * sign * dx), y: Math.round(y + side * sign * dy) });
  return touch(phone, [moveTo(at(-1)), DOWN, moveTo(at(1), FLING), UP]);
}

/** Brings into view what lies `distance` further down; a negative one goes up. */
export function scrollBy(phone: Touchable, box: Box, distance: number): Promise<void> {
  const { x, y } = centreOf(box);
  const at = (side: number) => ({ x, y: Math.round(y + (side * distance) / 2) });
  return touch(phone, [moveTo(at(1)), DOWN, moveTo(at(-1), DRAG.takes), pause(DRAG.held), UP]);
}

async function touch(phone: Touchable, actions: unknown[]): Promise<void> {
  const finger = { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions };
  await phone.change(() => phone.client.post('/actions', { actions: [finger] }));
}
