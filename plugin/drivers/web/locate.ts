// A target as a Playwright locator.
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { literalPattern, phrasePattern, toRegExp, type Match } from '../../format/pattern';
import { describeTarget, type Target, type TargetMap } from '../../format/target';
import { byMeaning, type Purpose } from './by-meaning';
import { query } from './engine';
import { textOption } from './text-option';

type Role = Parameters<Page['getByRole']>[0];

export function locate(page: Page, target: Target, purpose: Purpose): Locator {
  return build(page, target, purpose).describe(describeTarget(target));
}

function build(page: Page, target: Target, purpose: Purpose, outer?: Locator | FrameLocator): Locator {
  if (typeof target === 'string') {
    const meant = byMeaning(page, target, purpose);
    return outer ? outer.locator(meant) : meant;
  }
  const frame = target.frame === undefined ? outer : build(page, target.frame, 'frame', outer).contentFrame();
  const scope = target.within === undefined ? frame : build(page, target.within, 'container', frame);
  let found = find(scope ?? page, target);
  if (target.column !== undefined) {
    const header = pattern(target.column, (text) => `^[^\\p{L}\\p{N}]*${literalPattern(text)}[^\\p{L}\\p{N}]*$`);
    found = found.locator(query({ find: 'column', pattern: header.source, flags: header.flags }));
  }
  if (target.has_text !== undefined) {
    // Looks at each element inside, since a row's own text runs its cells together: "INV-1" and "10" as "INV-110".
    const words = pattern(target.has_text, (text) => phrasePattern(text, '\\s*'));
    found = found.filter({ has: page.getByText(words) });
  }
  if (target.has !== undefined) found = found.filter({ has: build(page, target.has, 'part') });
  return target.nth === undefined ? found : found.nth(target.nth);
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

function pattern(match: Match, fromText: (text: string) => string): RegExp {
  return typeof match === 'string' ? new RegExp(fromText(match), 'iu') : toRegExp(match.matches);
}
