// When two looks at an app are the same screen, and two controls the same control. Pure.
import { withoutNumbers } from '../../plugin/evidence/signature';
import { kindOf, pathOf } from '../discover/links';
import type { Control, Screen } from './app';
import { nameOf } from './blocklist';
import { withoutTyped } from './inputs';

/** This number is no counter. */
const STAGE = /\b(?:step|stage|level|part) ?\d+|\d+ ?(?:단계|步)/gi;
const MANY_SIBLINGS = 8;

/** Where the person is. A menu that opens or a list that grows leaves it the same. */
export function placeKey({ path, headings }: Screen): string {
  return JSON.stringify([kindOf(path.replace(/\?[^#]*/, '')), ...headings.slice(0, 3).map(steady)]);
}

/** The place, and what can be done there. */
export function screenKey(screen: Screen): string {
  const kinds = screen.controls.map((control) => familyOf(control, screen) ?? controlKey(control));
  return placeKey(screen) + JSON.stringify([...new Set(kinds)].sort());
}

/** Each control by a key that is unique on its screen. */
export function keyedControls({ controls }: Screen): Map<string, Control> {
  const counts = new Map<string, number>();
  return new Map(
    controls.map((control) => {
      const key = controlKey(control);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [`${key} ${counts.get(key)}`, control];
    }),
  );
}

/** The same for the controls of a list's rows, and for links to pages of one kind. */
export function familyOf(control: Control, { controls }: Screen): string | undefined {
  const { kind, look, url } = control;
  if (kind !== 'link') return look.row && look.rowRole !== 'card' ? controlKey(control) : undefined;
  const folder = /^.*\/\/[^/]+\/.+\/(?=.)/.exec(url!)?.[0];
  const hasSiblings = folder && controls.filter((other) => other.url?.startsWith(folder)).length >= MANY_SIBLINGS;
  return hasSiblings ? `${folder}*` : kindOf(pathOf(new URL(url!)));
}

function controlKey(control: Control): string {
  if (control.kind === 'link') return `link ${pathOf(new URL(control.url!))}`;
  const { field, icon, classes } = control.look;
  return `${control.kind} ${steady(nameOf(control) || (field ?? icon ?? classes ?? ''))}`;
}

function steady(text: string): string {
  const words = withoutNumbers(withoutTyped(text)).replace(/#(?:\W*#)*(?: ?[ap]m\b)?/gi, '#');
  // "1 item" and "2 items"
  return [words.replace(/(?<=# \p{L}+)s\b/gu, ''), ...(text.match(STAGE) ?? [])].join(' ');
}
