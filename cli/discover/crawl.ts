// The job that walks a site breadth first, and then sees each page once more.
import { setTimeout as sleep } from 'node:timers/promises';
import { withoutQueries } from '../../plugin/evidence/signature';
import type { Job, Visit } from '../browse/job';
import { startPage } from '../browse/origin';
import { UserError } from '../user-error';
import { judgeLinks, kindOf, pathOf } from './links';
import { lookAt, type Look } from './look';
import { agreed, type Outline } from './outline';

export interface CrawlRequest {
  origin?: string;
  maxPages: number;
  workers: number;
}

export interface Crawl {
  origin: string;
  pages: { path: string; outline: Outline }[];
  leftOut: { path: string; from?: string; reason: string; isBroken?: true }[];
  /** Links that were not visited, as a page of their kind was. */
  folded: number;
  /** Kinds of pages that the limit left unvisited. */
  unvisited: number;
  /** A link led to a sign-in form instead of its page. */
  metSignIn: boolean;
}

const LOAD_WAIT = 15_000;
/** So that what counts seconds has changed. */
const BETWEEN_VISITS = 1100;
/** Broken links and redirects use up no page, but a site may have them without end. */
const TRIES_FOR_A_PAGE = 5;
const TRIES_FOR_A_KIND = 3;

export default (async (visit, { origin: given, maxPages, workers }) => {
  const start = startPage(given, visit.baseURL);
  const { origin } = start;
  const look = await looker(visit, origin);
  const crawl: Crawl = { origin, pages: [], leftOut: [], folded: 0, unvisited: 0, metSignIn: false };
  const queue: { path: string; from?: string }[] = [{ path: pathOf(start) }];
  const known = new Set([queue[0]!.path]);
  /** For each kind of page that has been met, the links to more of it. */
  const spares = new Map<string, typeof queue>([[kindOf(queue[0]!.path), []]]);
  const refused = new Map<string, Crawl['leftOut'][number]>();

  function take({ path, from }: (typeof queue)[number], seen: Look): void {
    if ('reason' in seen) {
      if (from === undefined) throw unreachable(new URL(path, origin), seen.reason);
      crawl.metSignIn ||= seen.reason.endsWith('401');
      // One dead item says little about the others.
      const kind = kindOf(path);
      crawl.leftOut.push({ path, from, ...seen });
      const failed = crawl.leftOut.filter((one) => kindOf(one.path) === kind);
      if (failed.length < TRIES_FOR_A_KIND) {
        const spare = spares.get(kind)!.shift();
        if (spare) queue.push(spare);
        else spares.delete(kind);
      }
      return;
    }
    const { outline } = seen;
    const isRedirected = !path.startsWith(outline.route.split('#')[0]!.replace(/\/$/, ''));
    crawl.metSignIn ||= isRedirected && seen.asksForPassword;
    const twin = crawl.pages.find((page) => JSON.stringify(page.outline) === JSON.stringify(outline));
    if (twin) crawl.leftOut.push({ path, from, reason: `it shows what ${twin.path} shows` });
    else crawl.pages.push({ path, outline });
    for (const { path: next, reason } of judgeLinks(seen.links, origin)) {
      if (known.has(next)) continue;
      if (reason) {
        if (!refused.has(next)) refused.set(next, { path: next.replace(/\?.*/, ''), from: path, reason });
        continue;
      }
      known.add(next);
      const kind = kindOf(next);
      (spares.get(kind) ?? queue).push({ path: next, from: path });
      if (!spares.has(kind)) spares.set(kind, []);
    }
  }

  // In batches whose results are taken in order, so that the same site gives the same baseline.
  for (let tries = maxPages * TRIES_FOR_A_PAGE; queue.length > 0 && crawl.pages.length < maxPages && tries > 0;) {
    const batch = queue.splice(0, Math.min(maxPages - crawl.pages.length, tries));
    tries -= batch.length;
    const looks = await inParallel(batch, workers, ({ path }) => (visit.progress(`Visiting ${path}`), look(path)));
    for (const [index, seen] of looks.entries()) take(batch[index]!, seen);
  }
  crawl.unvisited = queue.length;
  crawl.folded = [...spares.values()].flat().length;
  for (const [path, entry] of refused) if (!known.has(path)) crawl.leftOut.push(entry);

  visit.progress('Visiting each page again');
  await sleep(BETWEEN_VISITS);
  const again = await inParallel(crawl.pages, workers, ({ path }) => look(path));
  crawl.pages = crawl.pages.flatMap(({ path, outline: first }, index) => {
    const second = again[index]!;
    const outline = 'outline' in second && agreed(first, second.outline);
    if (!outline) crawl.leftOut.push({ path, reason: 'a second visit did not reach the same page' });
    return outline ? [{ path, outline }] : [];
  });
  return crawl;
}) satisfies Job<CrawlRequest, Crawl>;

/** Each look has a new context, as each test of the baseline will: a first visit may show what a second does not. */
async function looker({ browser, context, testInfo, redact }: Visit, origin: string) {
  const storageState = await context.storageState({ indexedDB: true });
  const timeout = testInfo.project.use.navigationTimeout || LOAD_WAIT;
  return async (path: string): Promise<Look> => {
    const own = await browser.newContext({ storageState, acceptDownloads: false });
    // A page whose script never ends answers no question.
    const limit = setTimeout(() => void own.close().catch(() => {}), 3 * timeout);
    try {
      const page = await own.newPage();
      const look = () => lookAt(page, new URL(origin + path), timeout, redact);
      // A script may send the page on while it is being read.
      return await look()
        .catch(look)
        .catch((): Look => ({ reason: 'it could not be read', isBroken: true }));
    } finally {
      clearTimeout(limit);
      await own.close();
    }
  };
}

async function inParallel<Item, Result>(items: Item[], workers: number, work: (item: Item) => Promise<Result>) {
  const results: Result[] = [];
  const waiting = items.entries();
  const worker = async () => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: workers }, worker));
  return results;
}

function unreachable(url: URL, reason: string): UserError {
  const fix = /40[13]$/.test(reason)
    ? 'Sign in with --as ROLE.'
    : 'Start the app, or give the config a `webServer`; --origin may name the page to start at.';
  return new UserError({ code: 'unreachable', message: `cannot start at ${withoutQueries(url.href)}: ${reason}`, fix });
}
