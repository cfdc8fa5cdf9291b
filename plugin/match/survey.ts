// What a screen's elements look like, as plain data that outlives the screen.

/** Empty parts are left out. What was typed into a field is never here. */
export interface ElementLook {
  /** The ARIA role; `text` for an element that has none. */
  role: string;
  tag: string;
  /** Child positions from the root, joined by dots: an ancestor's place is a prefix of its descendants'. */
  place: string;
  visible: boolean;
  enabled: boolean;
  /** Left, top, width and height on the page. */
  box?: [number, number, number, number];
  /** The accessible name. */
  name?: string;
  label?: string;
  placeholder?: string;
  text?: string;
  title?: string;
  id?: string;
  testId?: string;
  /** The attribute that holds `testId`, unless it is `data-testid`. */
  testAttribute?: string;
  /** The `type` of an input or button. */
  type?: string;
  /** The name under which a form sends it. */
  field?: string;
  /** Where a link leads, without its query. */
  href?: string;
  /** What a script is told to do with it, as in `data-action` or `aria-controls`. */
  hook?: string;
  classes?: string;
  /** The classes or file names of the icons inside it. */
  icon?: string;
  /** It has no control's role, yet shows that it takes clicks. */
  clickable?: boolean;
  /** The kind of repeated item that it is in: `row`, `listitem`, `article` or `card`. */
  rowRole?: string;
  /** The other texts of that item, which tell it from its siblings. */
  row?: string[];
  /** A card's first class. */
  rowClass?: string;
  /** The header of its table column. */
  column?: string;
  /** It is in the navigation, header or footer that many screens share. */
  chrome?: boolean;
  /** The role of the nearest dialog, form or landmark around it. */
  area?: string;
  areaName?: string;
  /** The heading that it comes under. */
  heading?: string;
  /** The closest text that is not its own. */
  near?: string;
  /** The ids and classes of its nearest ancestors. */
  around?: string;
}

export interface Survey {
  /** In reading order. */
  elements: ElementLook[];
  /** The index of the step's own element. */
  chosen?: number;
  /** The screen had more elements than are listed. */
  partial?: boolean;
  title?: string;
  /** The address, without origin and query. */
  path?: string;
}

/** For messages: `button "Pay now"`. */
export function describeLook(look: ElementLook): string {
  const words = withoutIcons(look.name ?? look.text ?? '');
  const row = look.row?.[0] === undefined ? '' : ` beside ${JSON.stringify(look.row[0])}`;
  if (words) return `${look.role} ${JSON.stringify(words)}${row}`;
  const kind = look.role === 'text' ? look.tag : look.role;
  if (look.testId) return `${kind} with test id ${JSON.stringify(look.testId)}${row}`;
  return look.id ? `${kind} #${look.id}${row}` : `${kind}${row}`;
}

/** Icon fonts put private-use characters into names. */
export function withoutIcons(text: string): string {
  return text
    .replace(/\p{Co}/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

export function isInside(look: ElementLook, outer: ElementLook): boolean {
  return look.place.startsWith(`${outer.place}.`);
}
