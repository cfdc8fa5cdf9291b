// What a person means by a bare string: it depends on what the step does with the element.
import type { Locator, Page } from '@playwright/test';
import { literalPattern, phrasePattern } from '../../format/pattern';
import { query } from './engine';
import { textOption } from './text-option';

export type Purpose =
  | 'click'
  | 'point'
  | 'enter'
  | 'tick'
  | 'select'
  | 'upload'
  | 'read'
  | 'phrase'
  | 'anything'
  | 'container'
  | 'part'
  | 'frame';

type Role = Parameters<Page['getByRole']>[0];

const FIELD_ROLES: Role[] = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider'];
const TICK_ROLES: Role[] = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'];
const PRESS_ROLES: Role[] = ['button', 'link', 'tab', 'menuitem', 'option', 'treeitem'];
const CONTAINER_ROLES: Role[] = ['dialog', 'alertdialog', 'form', 'region', 'group', 'table', 'tabpanel'];

const FIELDS = 'input, textarea, select, [contenteditable]:not([contenteditable=false])';
const TICKS = 'input[type=checkbox], input[type=radio]';
const PRESSABLE = `button, a[href], summary, ${withRole(PRESS_ROLES)}`;

let tickets = 0;

export function byMeaning(page: Page, words: string, purpose: Purpose): Locator {
  const name = textOption(words, { whole: true });
  const exact = { exact: true };
  const named = (roles: Role[]) => roles.map((role) => page.getByRole(role, { name, exact: true }));
  const labelled = (kinds: string) => page.getByLabel(name, exact).and(page.locator(kinds));
  const text = () => visible(page.getByText(name, exact));
  const phrase = () => page.locator(query({ find: 'phrase', pattern: phrasePattern(words, '[\\s\\x01]+') }));
  const fields = () => [...named(FIELD_ROLES), labelled(FIELDS), page.getByPlaceholder(name, exact)];
  // An icon font adds a character to a button's name, though not to its text.
  const captioned = () =>
    page.locator(PRESSABLE).filter({ hasText: new RegExp(`^\\s*${literalPattern(words)}\\s*$`, 'u') });
  const controls = () => innermost(visible(...named([...PRESS_ROLES, ...TICK_ROLES]), ...fields(), captioned()));
  const clickableText = () => text().locator(query({ find: 'clickable', ticket: ++tickets }));
  const pictured = () =>
    visible(page.getByLabel(name, exact), page.getByAltText(name, exact), page.getByTitle(name, exact));
  const first = (...choices: Locator[]) => firstThatExists(page, choices);

  switch (purpose) {
    case 'click':
      return first(controls(), clickableText());
    case 'point':
      return first(controls(), text(), pictured());
    case 'enter':
      return visible(...fields());
    case 'tick':
      // A styled checkbox hides its input, and shows only the label.
      return first(visible(...named(TICK_ROLES), labelled(TICKS)), text().and(page.locator('label, label *')));
    case 'select':
      return visible(...named(['combobox', 'listbox']), labelled(FIELDS));
    case 'upload':
      return first(labelled('input[type=file]'), controls(), clickableText());
    case 'read':
      return first(controls(), visible(page.getByLabel(name, exact)), text(), phrase());
    case 'phrase':
      return phrase();
    case 'anything':
      return phrase().or(controls());
    case 'container':
      return visible(...named(CONTAINER_ROLES), page.getByLabel(name, exact));
    case 'part':
      return page.getByText(name, exact).or(page.getByLabel(name, exact)).or(page.getByPlaceholder(name, exact));
    case 'frame':
      return page.locator(
        ['title', 'name', 'aria-label', 'id'].map((key) => `iframe[${key}=${JSON.stringify(words)}]`).join(', '),
      );
  }
}

function visible(...locators: Locator[]): Locator {
  return locators.reduce((all, one) => all.or(one)).filter({ visible: true });
}

// A link inside a menu item of the same name is one control to a person.
function innermost(controls: Locator): Locator {
  return controls.filter({ hasNot: controls });
}

/** One locator, so that Playwright waits for it and is strict about it in a single call. */
function firstThatExists(page: Page, choices: Locator[]): Locator {
  const root = page.locator(query({ find: 'root' }));
  return choices.reduce((better, choice) => better.or(choice.filter({ hasNot: root.locator(better) })));
}

function withRole(roles: Role[]): string {
  return roles.map((role) => `[role=${role}]`).join(', ');
}
