// Where a step acts or looks.
import { showMatch, type Match } from './pattern';

export type Target = string | TargetMap;

export interface TargetMap {
  role?: string;
  name?: Match;
  label?: Match;
  placeholder?: Match;
  text?: Match;
  test_id?: Match;
  alt?: Match;
  title?: Match;
  css?: string;
  exact?: boolean;
  nth?: number;
  has_text?: Match;
  has?: Target;
  within?: Target;
  frame?: Target;
  column?: Match;
  android?: Target;
  ios?: Target;
  image?: string;
}

/** A target map has exactly one of these. */
export const FINDERS = ['role', 'label', 'placeholder', 'text', 'test_id', 'alt', 'title', 'css'] as const;

export const ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure
  form generic grid gridcell group heading img insertion link list listbox listitem log main marquee math menu menubar
  menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio
  radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong
  subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid
  treeitem`.split(/\s+/);

export type Platform = 'web' | 'android' | 'ios';

/** False for a map that holds only `android`, `ios` or `image`. */
export function hasFinder(target: TargetMap): boolean {
  return target.column !== undefined || FINDERS.some((key) => target[key] !== undefined);
}

/** The target as one platform reads it: its own, where it has one. */
export function targetOn(platform: Platform, target: Target): Target {
  const own = typeof target === 'object' && platform !== 'web' ? target[platform] : undefined;
  return own === undefined ? target : targetOn(platform, own);
}

/** The target in words, for step titles and messages: `button "Remove" in row with "Teapot"`. */
export function describeTarget(target: Target): string {
  if (typeof target === 'string') return showMatch(target);
  if (!hasFinder(target)) {
    const own = target.android ?? target.ios;
    if (own !== undefined) return describeTarget(own);
    if (target.image !== undefined) return `image ${showMatch(target.image)}`;
  }
  const finder = FINDERS.find((key) => target[key] !== undefined) ?? 'role';
  return [
    finder === 'role' ? (target.role ?? 'element') : `${finder} ${showMatch(target[finder]!)}`,
    target.name !== undefined && showMatch(target.name),
    target.column !== undefined && `under ${showMatch(target.column)}`,
    target.has_text !== undefined && `with ${showMatch(target.has_text)}`,
    target.has !== undefined && `with ${describeTarget(target.has)}`,
    typeof target.nth === 'number' && (target.nth === -1 ? '(last)' : `(nth ${target.nth})`),
    target.within !== undefined && `in ${describeTarget(target.within)}`,
    target.frame !== undefined && `in frame ${describeTarget(target.frame)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
