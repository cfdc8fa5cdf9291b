// The broad kinds of element. A counterpart is always of the same kind: a button may become a link, but not a field.
import type { ElementLook, Survey } from './survey';

export type Kind = 'press' | 'field' | 'tick' | 'content';

export const BRACKETED_COUNT = /\s*\(\d+\)$/;

export function kindOfRole(role: string): Kind {
  if (/^(button|link|tab|menuitem|option|treeitem)$/.test(role)) return 'press';
  if (/^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/.test(role)) return 'field';
  return /checkbox$|radio$|^switch$/.test(role) ? 'tick' : 'content';
}

export function kindOf(look: ElementLook): Kind {
  return look.clickable && look.role === 'text' && look.tag !== 'label' ? 'press' : kindOfRole(look.role);
}

/** All that a person might call it, the accessible name first. */
export function namesOf(look: ElementLook): string[] {
  const isUnlabelled = !look.name && /field|tick/.test(kindOf(look)) && !look.row;
  const names = [look.name, look.text, look.placeholder, look.title, isUnlabelled ? look.near : undefined];
  return [...new Set(names.filter((name): name is string => /[^\p{Co}\s]/u.test(name ?? '')))];
}

/** The other shown controls of its kind that a step might mean. */
export function rivalsOf(look: ElementLook, { elements }: Survey): ElementLook[] {
  const isRival = (other: ElementLook) =>
    other.visible && !other.chrome && other.role !== 'link' && kindOf(other) === kindOf(look);
  return elements.filter((other) => other !== look && isRival(other));
}
