// An `expect` step: which element it means, and the guard that keeps an absence honest.
import type { Locator } from '@playwright/test';
import { describeTarget, type Target } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Call, Check } from '../driver';
import { poll } from '../poll';
import { assertCheck, isAbsence } from './checks';
import { query } from './engine';
import { locate } from './locate';
import type { WebSession } from './session';

/** An open long poll must not hold an absence check up for its whole wait. */
const DATA_COMES_WITHIN = 2000;

export async function expectElement(session: WebSession, target: Target, checks: Check[], call: Call, mask: Locator[]) {
  const deadline = Date.now() + call.wait;
  // Each check gets one real look, however long the others took.
  const rest = (): Call => ({ ...call, wait: Math.max(deadline - Date.now(), Math.min(call.wait, 250)) });
  const provesNothingAlone = checks.every(isAbsence);
  if (provesNothingAlone) {
    await poll({ ...call, wait: Math.min(call.wait / 2, DATA_COMES_WITHIN) }, () => session.awaited.size === 0);
    await expectContent(session, rest());
  }
  for (const check of checks) {
    try {
      await assertCheck(meantBy(session, target, check), check, rest(), mask);
    } catch (error) {
      if (!(error instanceof StepError) || error.code !== 'mismatch') throw error;
      throw new StepError('mismatch', `${describeTarget(target)} ${error.message}`, error.facts);
    }
  }
  // The element may have gone only because the whole page did.
  if (provesNothingAlone) await expectContent(session, rest());
}

function meantBy({ page }: WebSession, target: Target, check: Check): Locator {
  if (typeof target !== 'string' || check.type !== 'visible') return locate(page, target, 'read');
  return check.is ? locate(page, target, 'phrase').first() : locate(page, target, 'anything');
}

async function expectContent(session: WebSession, call: Call): Promise<void> {
  const content = call.at(session.page.locator(query({ find: 'content' })));
  const shown = await poll(call, async () => (await content.count()) > 0);
  const status = session.document?.status() ?? 200;
  const state = !shown
    ? 'blank'
    : session.page.url().startsWith('chrome-error:')
      ? "the browser's error page"
      : status >= 500 && status !== session.expectedStatus && `a ${status} error`;
  if (!state) return;
  throw new StepError('blank_page', `the page is ${state}, so an absence proves nothing`, {
    expected: 'a working page',
    received: state,
  });
}
