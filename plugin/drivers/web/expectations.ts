// An `expect` step: which element it means, and the guard that keeps an absence honest.
import { expect, type Locator, type Response } from '@playwright/test';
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
const DATA_IS_DRAWN_WITHIN = 100;

export async function expectElement(session: WebSession, target: Target, checks: Check[], call: Call, mask: Locator[]) {
  const deadline = Date.now() + call.wait;
  // Each check gets one real look, however long the others took.
  const rest = (): Call => ({ ...call, wait: Math.max(deadline - Date.now(), Math.min(call.wait, 250)) });
  const assertAll = async () => {
    for (const check of checks) {
      try {
        await assertCheck(meantBy(session, target, check), check, rest(), mask);
      } catch (error) {
        if (!(error instanceof StepError) || error.code !== 'mismatch') throw error;
        throw new StepError('mismatch', `${describeTarget(target)} ${error.message}`, error.facts);
      }
    }
  };
  if (!checks.every(isAbsence)) return assertAll();

  await poll({ ...call, wait: Math.min(call.wait / 2, DATA_COMES_WITHIN) }, () => hasItsData(session));
  if (await isGoneFromWorkingPage(session, target, checks, rest())) return refuseErrorPage(session);
  await expectContent(session, target, rest());
  await assertAll();
  // The element may have gone only because the whole page did.
  await expectContent(session, target, rest());
}

function meantBy({ page }: WebSession, target: Target, check: Check): Locator {
  if (typeof target === 'string' && check.type === 'value') return locate(page, target, 'enter');
  if (typeof target === 'string' && check.type === 'checked') return locate(page, target, 'tick');
  if (typeof target !== 'string' || check.type !== 'visible') return locate(page, target, 'read');
  return locate(page, target, check.is ? 'phrase' : 'anything');
}

function hasItsData({ awaited, responses }: WebSession): boolean {
  const isFresh = (response: Response) => {
    const request = response.request();
    const { startTime, responseStart } = request.timing();
    return /fetch|xhr/.test(request.resourceType()) && Date.now() - startTime - responseStart < DATA_IS_DRAWN_WITHIN;
  };
  return awaited.size === 0 && !responses.some(isFresh);
}

/** The usual absence, in one round trip. Where it does not hold, the slower way says why. */
async function isGoneFromWorkingPage(session: WebSession, target: Target, checks: Check[], call: Call) {
  const [check] = checks;
  const wantsNone = check?.type === 'visible' || (check?.type === 'count' && check.is === 0);
  if (!wantsNone || checks.length > 1 || frameOf(target) !== undefined) return false;
  const found = meantBy(session, target, check);
  const inTheWay = (check.type === 'visible' ? found.filter({ visible: true }) : found)
    .or(session.page.locator(query({ find: 'blank' })))
    .describe(describeTarget(target));
  return call
    .at(expect(inTheWay))
    .toHaveCount(0, { timeout: call.wait, signal: call.signal })
    .then(
      () => true,
      () => false,
    );
}

async function expectContent(session: WebSession, target: Target, call: Call): Promise<void> {
  const frame = frameOf(target);
  const scopes = [session.page, ...(frame === undefined ? [] : [locate(session.page, frame, 'frame').contentFrame()])];
  for (const scope of scopes) {
    const blank = call.at(scope.locator(query({ find: 'blank' })));
    if (!(await poll(call, async () => (await blank.count()) === 0))) throw provesNothing('blank');
  }
  refuseErrorPage(session);
}

function refuseErrorPage({ page, document, expectedStatus }: WebSession): void {
  if (page.url().startsWith('chrome-error:')) throw provesNothing("the browser's error page");
  const status = document?.status() ?? 200;
  if ((status >= 500 || status === 404) && status !== expectedStatus) throw provesNothing(`a ${status} error`);
}

function provesNothing(state: string): StepError {
  const values = { expected: 'a working page', received: state };
  return new StepError('blank_page', `the page is ${state}, so an absence proves nothing`, values);
}

function frameOf(target: Target | undefined): Target | undefined {
  return typeof target === 'object' ? (target.frame ?? frameOf(target.within)) : undefined;
}
