// Each action, as Playwright calls.
import type { Locator, Page } from '@playwright/test';
import type { Target } from '../../format/target';
import type { Action, Call } from '../driver';
import type { Purpose } from './by-meaning';
import { locate } from './locate';

export const PURPOSES: Record<Action['type'], Purpose> = {
  click: 'click',
  dblclick: 'point',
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
  if (target === undefined) return call.at(page.keyboard).press((action as Action & { type: 'press' }).key);
  const locator = locate(page, target, PURPOSES[action.type]);
  const element = call.at(locator);
  const limits = { timeout: call.wait, signal: call.signal };
  switch (action.type) {
    case 'click':
    case 'dblclick':
    case 'hover':
      return element[action.type]({ ...action.options, ...limits });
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
      return element.press(action.key, limits);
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
  if (await standsFor(locator, 'select', call)) return void (await call.at(locator).selectOption(options, limits));
  // A list drawn by the page: open it, and pick as a person would.
  await call.at(locator).click(limits);
  for (const name of options) await call.at(locate(page, { role: 'option', name, exact: true }, 'click')).click(limits);
}

async function upload(page: Page, locator: Locator, files: string[], call: Call): Promise<void> {
  const limits = { timeout: call.wait, signal: call.signal };
  if (await standsFor(locator, 'input[type=file]', call)) return call.at(locator).setInputFiles(files, limits);
  const [chooser] = await Promise.all([
    // The click may take its whole wait, and its error says more.
    call.at(page).waitForEvent('filechooser', { ...limits, timeout: call.wait + 500 }),
    call.at(locator).click(limits),
  ]);
  await call.at(chooser).setFiles(files, limits);
}

/** Whether the element is, or is a label of, that kind of field. */
function standsFor(locator: Locator, kind: string, call: Call): Promise<boolean> {
  return call
    .at(locator)
    .evaluate((element, css) => element.matches(css) || !!element.closest('label')?.control?.matches(css), kind, {
      timeout: call.wait,
      signal: call.signal,
    });
}
