// The Driver for a browser, through Playwright.
import { expect, type Locator, type Page, type Response } from '@playwright/test';
import { formatDuration } from '../../format/duration';
import { showMatch } from '../../format/pattern';
import { describeTarget } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Call, Driver } from '../driver';
import { poll } from '../poll';
import { perform } from './actions';
import { attempt } from './checks';
import { advanceClock, installClock } from './clock';
import { withEffects } from './effects';
import { expectElement } from './expectations';
import { locate } from './locate';
import { addMock, expectResponse, sendRequest } from './network';
import type { WebSession } from './session';
import { textOption } from './text-option';
import { resolveUrl, urlMatches } from './url';

/** `secretsShown` finds the elements that a screenshot must hide. */
export function webDriver(session: WebSession, call: Call, secretsShown: () => Promise<Locator[]>): Driver {
  const { context, baseURL } = session;
  const page = () => call.at(session.page);
  const limits = { timeout: call.wait, signal: call.signal };
  const loading = { timeout: call.loadWait, signal: call.signal };

  async function findTab(name: string) {
    const tab = await poll(call, () => session.tab(name));
    if (!tab || tab.isClosed()) throw new StepError('no_effect', `tab ${name} is not open`);
    return tab;
  }

  return {
    async goto(url, status) {
      session.beginAction();
      session.expectedStatus = status;
      session.askedFor = resolveUrl(url, baseURL);
      warmUpWhileLoading(session.page);
      checkStatus(await page().goto(session.askedFor.href, loading), status);
    },
    async traverse(where) {
      session.beginAction();
      const method = ({ reload: 'reload', back: 'goBack', forward: 'goForward' } as const)[where];
      const response = await page()[method](loading);
      if (response?.status() !== session.expectedStatus) checkStatus(response);
    },
    async switchTab(name) {
      session.useTab(await findTab(name));
      await page().bringToFront();
    },
    async closeTab(name) {
      await call.at(name === undefined ? session.page : await findTab(name)).close();
    },
    async act(target, action, effects) {
      session.beginAction();
      await withEffects(session, effects, call, () => perform(session.page, target, action, call));
      if ('text' in action) session.firstFormPath ??= new URL(session.page.url()).pathname;
    },
    async expect(target, checks) {
      const mask = checks.some(({ type }) => type === 'screenshot') ? await secretsShown() : [];
      await expectElement(session, target, checks, call, mask);
    },
    async expectUrl(url) {
      const isThere = (actual: string) => urlMatches(url, actual, baseURL);
      const actual = await poll(call, () => session.page.url(), isThere);
      if (isThere(actual)) return;
      const values = { expected: showMatch(url), received: JSON.stringify(actual) };
      throw new StepError('mismatch', 'the page is at another URL', values);
    },
    expectTitle: (title) =>
      attempt('the page has another title', showMatch(title), () =>
        call.at(expect(session.page)).toHaveTitle(textOption(title, { whole: true }), limits),
      ),
    expectResponse: (which, expected) => expectResponse(session, which, expected, call),
    appears(target, within) {
      const shown = call.at(locate(session.page, target, 'anything').filter({ visible: true }));
      return poll({ ...call, wait: within }, async () => (await shown.count()) > 0);
    },
    async read(target, attribute) {
      const element = call.at(locate(session.page, target, 'read'));
      // An empty value would make every later check of it pass.
      const value = await poll(call, () => element.evaluate(valueOf, attribute, limits));
      if (value) return value;
      const message = `${describeTarget(target)} stayed empty for ${formatDuration(call.wait)}`;
      throw new StepError('mismatch', message, { expected: 'a value', received: '""' });
    },
    request: (request) => sendRequest(session, request, call),
    mock: (mock) => addMock(session, mock, call),
    async installClock() {
      if (!session.clockInstalled) await installClock(context, call);
      session.clockInstalled = true;
    },
    setClock: (time) => call.at(context.clock).setSystemTime(time),
    advanceClock: (milliseconds) => advanceClock(context, milliseconds, call),
    async custom(run) {
      session.beginAction();
      return run({ page: session.page, context, request: context.request });
    },
  };
}

// A document's first query has to load Playwright's own script, which can happen while the page waits for its files.
function warmUpWhileLoading(page: Page): void {
  page.once(
    'framenavigated',
    () =>
      void page
        .locator(':root')
        .isVisible()
        .catch(() => {}),
  );
}

function checkStatus(response: Response | null, expected?: number): void {
  // A move within the page has no response.
  if (!response && expected === undefined) return;
  const status = response?.status();
  if (expected === undefined ? status! < 500 : status === expected) return;
  const message = response ? `${new URL(response.url()).pathname} answered ${status}` : 'no page was loaded';
  const values = { expected: String(expected ?? 'a status below 500'), received: String(status ?? 'no response') };
  throw new StepError('http_status', message, { ...values, status, url: response?.url() });
}

// Runs in the page.
function valueOf(element: Element, attribute: string | undefined): string | null {
  if (attribute !== undefined) return element.getAttribute(attribute);
  if (element.matches('input, textarea, select')) return (element as HTMLInputElement).value;
  // What is shown, unless a style has changed its case: the value may be typed into a field or put into a URL.
  const isRestyled = [element, ...element.querySelectorAll('*')].some(
    (part) => getComputedStyle(part).textTransform !== 'none',
  );
  const text = (isRestyled ? undefined : (element as HTMLElement).innerText) ?? element.textContent!;
  return text.replace(/\s+/g, ' ').trim();
}
