// A screen as one tree, whichever toolkit or browser drew it.
import type { ElementLook } from '../../../match/survey';
import { withoutIcons } from '../../../match/survey';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface ScreenNode {
  /** The ARIA roles that it answers to, the likeliest first. Empty for plain text and boxes. */
  roles: string[];
  /** The platform's own name for its kind. */
  tag: string;
  /** What it shows itself, line by line. Never what was typed into it. */
  lines: string[];
  /** All that it and its descendants show, where the platform says so. */
  text?: string;
  label?: string;
  placeholder?: string;
  /** The text beside a field or a switch that has no label. */
  caption?: string;
  value?: string;
  /** Each spelling of its id, the shortest first. */
  testIds: string[];
  box: Box;
  /** Where a tap counts, if not all over it. */
  knob?: Box;
  visible: boolean;
  enabled: boolean;
  checked?: boolean;
  focused?: boolean;
  /** It takes taps, whatever its role. */
  tappable?: boolean;
  /** Up and down. */
  scrolls?: boolean;
  attributes: Record<string, string>;
  children: ScreenNode[];
  parent?: ScreenNode;
  /** Child positions from the root, joined by dots. */
  place: string;
  /** In a web page: how the page describes it, the asked-for selectors that match it, and its number there. */
  web?: { look?: ElementLook; selectors: string[]; index: number };
}

export interface Screen {
  root: ScreenNode;
  /** In reading order, the root first. */
  nodes: ScreenNode[];
  /** The app in front, where the platform says. */
  app?: string;
  /** Where the on-screen keyboard is, or may be. */
  keyboard?: Box;
  /** A dialog of the system's that is no part of the app, with the buttons that say yes and no. */
  question?: { about: 'permission' | 'system'; accept?: ScreenNode; deny?: ScreenNode };
  page?: { url: string; title: string; status?: number };
}

export const FIELDS = ['textbox', 'searchbox', 'spinbutton'];
export const TICKS = ['checkbox', 'radio', 'switch'];
export const LISTS = ['combobox', 'listbox'];
export const CONTROLS = [...FIELDS, ...TICKS, ...LISTS, 'slider', 'button', 'link', 'tab', 'menuitem', 'option'];
export const DIALOGS = ['dialog', 'alertdialog'];
const NAMED_BY_TEXT = [...TICKS, 'button', 'link', 'tab', 'menuitem', 'option', 'heading', 'row', 'cell'];

/** Gives each node its parent and place. */
export function screenOf(root: ScreenNode): Screen {
  const nodes = descendantsOf(root);
  root.place = '0';
  for (const parent of [root, ...nodes]) {
    for (const [index, child] of parent.children.entries())
      Object.assign(child, { parent, place: `${parent.place}.${index}` });
  }
  return { root, nodes: [root, ...nodes] };
}

export function descendantsOf(node: ScreenNode, found: ScreenNode[] = []): ScreenNode[] {
  for (const child of node.children) {
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

export function ancestorsOf({ parent }: ScreenNode): ScreenNode[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function holds(outer: ScreenNode, inner: ScreenNode): boolean {
  return inner.place.startsWith(`${outer.place}.`);
}

export function is({ roles }: ScreenNode, wanted: string[]): boolean {
  return roles.some((role) => wanted.includes(role));
}

export function isControl(node: ScreenNode): boolean {
  return node.tappable === true || is(node, CONTROLS);
}

export function tidy(text: string): string {
  return withoutIcons(text.normalize('NFC').replace(/[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, ''));
}

export function linesIn(text = ''): string[] {
  return text.split('\n').map(tidy).filter(Boolean);
}

const shownLines = new WeakMap<ScreenNode, string[]>();

/** Its own lines, and those of what it holds. */
export function linesOf(node: ScreenNode): string[] {
  const lines = shownLines.get(node) ?? [...(node.visible ? node.lines : []), ...node.children.flatMap(linesOf)];
  shownLines.set(node, lines);
  return lines;
}

export function textOf(node: ScreenNode): string {
  return node.text ?? linesOf(node).join(' ');
}

/** All that a person might call it, the accessible name first. */
export function namesOf(node: ScreenNode): string[] {
  const takesContent = node.tappable || is(node, NAMED_BY_TEXT);
  const content = takesContent ? textOf(node) || descendantsOf(node).find(({ label }) => label)?.label : undefined;
  return [node.label, content, node.caption, node.placeholder].filter((name): name is string => !!name);
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

export function covers({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

export function overlapOf(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function areaOf({ width, height }: Box): number {
  return width * height;
}

/** Without those that hold another of them. */
export function innermost(nodes: ScreenNode[]): ScreenNode[] {
  const around = new Set(nodes.flatMap(ancestorsOf));
  return nodes.filter((node) => !around.has(node));
}

/** Equal for two screens that show the same things in the same places. */
export function printOf({ nodes }: Screen): string {
  const shown = nodes.filter((node) => node.visible && (node.lines.length > 0 || isControl(node)));
  return JSON.stringify(shown.map(({ lines, label, box }) => [lines, label, box.x, box.y]));
}
