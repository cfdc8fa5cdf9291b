// Follows each browser context of a worker, whichever `test` made it, and tells the servers whose turn it is.
import fs from 'node:fs';
import path from 'node:path';
import { chromium, test, type Browser, type BrowserContext, type Page, type TestInfo } from '@playwright/test';
import { digest } from '../../../plugin/files';
import { askAll } from './link';
import { PageCounts, pauseOnLeaving } from './page-counts';
import { saveTake } from './takes';

interface Followed {
  /** Left out once other tests may live off what happens in it. */
  owner?: string;
  pages: Map<Page, PageCounts>;
  isPartial: boolean;
}

const SERVER_ANSWERS_WITHIN = 60_000;

const open = new Map<BrowserContext, Followed>();

export function watchBrowsers(folder: string): void {
  const watch = (browser: Browser) => {
    before(browser, 'newContext', () => endTurn(folder, { opens: true }));
    after(browser, 'newContext', (context: BrowserContext) => follow(context, folder));
    before(browser, 'close', async () => {
      for (const context of browser.contexts()) await finish(context, folder);
    });
  };
  after(chromium, 'launch', watch);
  after(chromium, 'connect', watch);
}

async function follow(context: BrowserContext, folder: string): Promise<void> {
  const followed: Followed = { owner: currentTest()?.testId, pages: new Map(), isPartial: false };
  const missed = () => void (followed.isPartial = true);
  open.set(context, followed);
  await context.addInitScript(pauseOnLeaving);
  context.on('serviceworker', missed).on('page', (page) => {
    const counts = new PageCounts(page);
    followed.pages.set(page, counts);
    before(page, 'close', () => counts.take());
    page.on('worker', missed).on('popup', missed);
    // A frame of another site may run in another process.
    page.on('framenavigated', (frame) => isOtherSite(frame.url(), page.url()) && missed());
  });
  after(context, 'newPage', (page: Page) => followed.pages.get(page)?.started);
  // A sign-in that is saved is made once, for many tests.
  before(context, 'storageState', () => void (followed.owner = undefined));
  before(context, 'close', () => finish(context, folder));
}

async function finish(context: BrowserContext, folder: string): Promise<void> {
  const followed = open.get(context);
  if (!followed) return;
  const pages = [...followed.pages.values()];
  for (const counts of pages) await counts.take();
  await endTurn(folder, { opens: false });
  open.delete(context);
  const scripts = [];
  for (const counts of pages) scripts.push(...(await counts.save(folder)));
  const { owner, isPartial } = followed;
  saveTake(folder, { owner, from: 'page', scripts, isPartial, isLost: pages.some(({ isLost }) => isLost) });
}

/** What servers do while only one test has contexts open is that test's. Anything else may serve them all. */
async function endTurn(folder: string, { opens }: { opens: boolean }): Promise<void> {
  const info = currentTest();
  const again = info && path.join(folder, 'again', digest(JSON.stringify([info.project.name, info.titlePath])));
  if (opens && info?.repeatEachIndex && !fs.existsSync(again!)) info.skip();

  for (const followed of open.values()) if (followed.owner !== info?.testId) followed.owner = undefined;
  const owners = new Set([...open.values()].map(({ owner }) => owner));
  const owner = owners.size === 1 ? [...owners][0] : undefined;
  const { answers, silent, gone } = await askAll(path.join(folder, 'probes'), { owner }, SERVER_ANSWERS_WITHIN);
  if (silent + gone > 0) saveTake(folder, { owner, from: 'server', scripts: [], isLost: true });
  // What a server does for the first time it may never do again, and a second run of the test shows that.
  if (owner && answers.includes(true) && !info!.repeatEachIndex) fs.writeFileSync(again!, JSON.stringify(owner));
}

function currentTest(): TestInfo | undefined {
  try {
    return test.info();
  } catch {
    return undefined;
  }
}

function isOtherSite(frame: string, page: string): boolean {
  return /^https?:/.test(frame) && new URL(frame).hostname !== new URL(page).hostname;
}

type Method = (...args: unknown[]) => Promise<unknown>;

function before<T extends object>(object: T, name: keyof T, first: () => unknown): void {
  const method = (object[name] as Method).bind(object);
  Reflect.set(object, name, async (...args: unknown[]) => (await first(), method(...args)));
}

function after<T extends object, Result>(object: T, name: keyof T, then: (result: Result) => unknown): void {
  const method = (object[name] as Method).bind(object);
  Reflect.set(object, name, async (...args: unknown[]) => {
    const result = await method(...args);
    await then(result as Result);
    return result;
  });
}
