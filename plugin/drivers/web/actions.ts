// Each action, as Playwright calls.
import type { Locator, Page } from '@playwright/test';
import { readPlaywrightError } from '../../evidence/playwright-error';
import type { Target } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Action, Call } from '../driver';
import type { Purpose } from './by-meaning';
import { keyName } from './keys';
import { locate } from './locate';
import { textOption } from './text-option';

export const LONG_PRESS = 800;

export const PURPOSES: Record<Action['type'], Purpose> = {
  click: 'click',
  dblclick: 'point',
  long_press: 'point',
  hover: 'point',
  scroll_to: 'point',
  drag: 'point',
  press: 'point',
  fill: 'enter',
  type: 'enter',
  clear: 'enter',
  check: 'tick',
  uncheck: 'tick',
  select: 'select',
  upload: 'upload',
};

export async function perform(page: Page, target: Target | undefined, action: Action, call: Call): Promise<unknown> {
  if (target === undefined) return call.at(page.keyboard).press(keyName((action as Action & { type: 'press' }).key));
  const locator = locate(page, target, PURPOSES[action.type]);
  const element = call.at(locator);
  const limits = { timeout: call.wait, signal: call.signal };
  switch (action.type) {
    case 'click':
    case 'dblclick':
    case 'hover':
      return element[action.type]({ ...action.options, ...limits });
    case 'long_press':
      return element.click({ ...limits, delay: action.duration ?? LONG_PRESS });
    case 'fill':
      return element.fill(action.text, limits);
    case 'type':
      // Keys sent to a hidden or disabled field would be lost without an error.
      await element.click({ ...limits, trial: true });
      return element.pressSequentially(action.text, limits);
    case 'clear':
    case 'check':
    case 'uncheck':
      return element[action.type](limits);
    case 'scroll_to':
      return element.scrollIntoViewIfNeeded(limits);
    case 'press':
      return element.press(keyName(action.key), limits);
    case 'select':
      return select(page, locator, action.options, call);
    case 'upload':
      return upload(page, locator, action.files, call);
    case 'drag':
      // Libraries that follow the pointer need more than one move to see a drag.
      return element.dragTo(locate(page, action.to, 'point'), { ...limits, steps: 5 });
  }
}

async function select(page: Page, locator: Locator, options: string[], call: Call): Promise<void> {
  const limits = { timeout: call.wait, signal: call.signal };
  const list = call.at(locator);
  const hasAccents = options.some((option) => option !== option.normalize('NFD'));
  const written = hasAccents ? await list.evaluate(asWritten, options, limits) : options;
  if (await fits(list.selectOption(written, limits))) return;
  // A list drawn by the page: open it, and pick as a person would.
  const isOpen = (await list.getAttribute('role', limits)) === 'listbox';
  if (!isOpen) await list.click(limits);
  for (const name of options) {
    const option = (isOpen ? locator : page).getByRole('option', {
      name: textOption(name, { whole: true }),
      exact: true,
    });
    // The options of a native list elsewhere on the page are not meant.
    await call
      .at(option.and(page.locator(':not(option)')))
      .click(limits)
      .catch((error: Error) => {
        throw readPlaywrightError(error.message).code === 'absent'
          ? new StepError('no_option', 'has no such option')
          : error;
      });
  }
}

async function upload(page: Page, locator: Locator, files: string[], call: Call): Promise<void> {
  const limits = { timeout: call.wait, signal: call.signal };
  if (await call.at(locator).evaluate(isFileInput, undefined, limits))
    return call.at(locator).setInputFiles(files, limits);
  const [chooser] = await Promise.all([
    // The click may take its whole wait, and its error says more.
    call.at(page).waitForEvent('filechooser', { ...limits, timeout: call.wait + 500 }),
    call.at(locator).click(limits),
  ]);
  await call.at(chooser).setFiles(files, limits);
}

/** False where the action is not for this kind of element. Trying first saves the usual kind a round trip. */
async function fits(action: Promise<unknown>): Promise<boolean> {
  try {
    await action;
    return true;
  } catch (error) {
    if (readPlaywrightError((error as Error).message).code === 'wrong_element') return false;
    throw error;
  }
}

// These two run in the page.
function isFileInput(element: Element): boolean {
  return [element, element.closest('label')?.control].some((input) => input?.matches('input[type=file]'));
}

/** The labels as the page spells them, whose accents may be decomposed. */
function asWritten(list: Element, labels: string[]): string[] {
  const written = Array.from(list.querySelectorAll('option'), (option) => option.label);
  return labels.map((label) => written.find((one) => one.normalize('NFC') === label.normalize('NFC')) ?? label);
}
