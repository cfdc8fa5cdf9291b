// A target as a Playwright locator.
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { literalPattern, toRegExp, type Match } from '../../format/pattern';
import { describeTarget, type Target, type TargetMap } from '../../format/target';
import { query } from './engine';
import type { Purpose } from './by-meaning';
import { textOption } from './text-option';

type Role = Parameters<Page['getByRole']>[0];

let tickets = 0;

export function locate(page: Page, target: Target, purpose: Purpose): Locator {
  return build(page, target, purpose).describe(describeTarget(target));
}

function build(page: Page, target: Target, purpose: Purpose, outer?: Locator | FrameLocator): Locator {
  if (typeof target === 'string') {
    return (outer ?? page).locator(query({ find: 'meant', words: target, purpose, ticket: ++tickets }));
  }
  const frame = target.frame === undefined ? outer : build(page, target.frame, 'frame', outer).contentFrame();
  const scope = target.within === undefined ? frame : build(page, target.within, 'container', frame);
  let found = find(scope ?? page, target);
  if (target.column !== undefined) found = found.locator(query({ find: 'column', ...headerPattern(target.column) }));
  if (typeof target.has_text === 'string') found = found.locator(query({ find: 'holder', words: target.has_text }));
  else if (target.has_text) found = found.filter({ has: page.getByText(toRegExp(target.has_text.matches)) });
  if (target.has !== undefined) found = found.filter({ has: build(page, target.has, 'part') });
  if (target.nth !== undefined) found = found.nth(target.nth);
  return purpose === 'tick' ? found.locator(query({ find: 'face' })) : found;
}

function find(scope: Page | Locator | FrameLocator, target: TargetMap): Locator {
  const { exact } = target;
  const text = (match: Match) => textOption(match, { whole: exact, ignoreCase: !exact });
  if (target.role !== undefined) {
    return scope.getByRole(target.role as Role, target.name === undefined ? {} : { name: text(target.name), exact });
  }
  if (target.label !== undefined) return scope.getByLabel(text(target.label), { exact });
  if (target.placeholder !== undefined) return scope.getByPlaceholder(text(target.placeholder), { exact });
  if (target.text !== undefined) return scope.getByText(text(target.text), { exact });
  if (target.alt !== undefined) return scope.getByAltText(text(target.alt), { exact });
  if (target.title !== undefined) return scope.getByTitle(text(target.title), { exact });
  if (target.test_id !== undefined) return scope.getByTestId(textOption(target.test_id, { whole: true }));
  return scope.locator(target.css ?? 'td, [role=cell], [role=gridcell]');
}

// A header may carry an arrow that shows how the table is sorted.
function headerPattern(match: Match): { source: string; flags: string } {
  const marks = '[^\\p{L}\\p{N}]*';
  const { source, flags } =
    typeof match === 'string'
      ? new RegExp(`^${marks}${literalPattern(match)}${marks}$`, 'iu')
      : toRegExp(match.matches);
  return { source, flags };
}
