// One visit to one page, by `goto` alone.
import type { Page, Response } from '@playwright/test';
import { poll } from '../../plugin/drivers/poll';
import { locate } from '../../plugin/drivers/web/locate';
import type { Redact } from '../../plugin/evidence/redact';
import { routeOf } from '../../plugin/evidence/signature';
import type { TargetMap } from '../../plugin/format/target';
import type { Link } from './links';
import { isLasting, partsIn, type Outline } from './outline';

export type Look = { outline: Outline; links: Link[]; asksForPassword: boolean } | { reason: string; isBroken?: true };

const QUIET_WAIT = 3000;
const CONTENT_WAIT = 4000;
const MOST_LINKS = 5000;

export async function lookAt(page: Page, url: URL, timeout: number, redact: Redact): Promise<Look> {
  let response: Response | null;
  try {
    response = await page.goto(url.href, { timeout });
  } catch (error) {
    const { message } = error as Error;
    if (/Download is starting|ERR_ABORTED/.test(message)) return { reason: 'a file' };
    return { reason: /net::\w+|NS_ERROR_\w+/.exec(message)?.[0] ?? 'it did not load', isBroken: true };
  }
  const status = response?.status() ?? 200;
  const isElsewhere = () => new URL(page.url()).origin !== url.origin;
  const elsewhere = () => ({ reason: `it leads to ${new URL(page.url()).origin}` });
  if (isElsewhere()) return elsewhere();
  if (status === 401 || status === 403) return { reason: `it answers ${status}` };
  if (status >= 400) return { reason: `it answers ${status}`, isBroken: true };
  if (!/html/.test(response?.headers()['content-type'] ?? 'html')) return { reason: 'a file' };

  // A page that polls is never quiet.
  await page.waitForLoadState('networkidle', { timeout: QUIET_WAIT }).catch(() => {});
  const isDrawn = (text: string) =>
    text.trim() !== '' && !/^- (\w+: |heading ")(loading|please wait)\W*(\[|$)/im.test(text);
  const waiting = { wait: CONTENT_WAIT, signal: new AbortController().signal };
  const snapshot = await poll(waiting, () => page.locator('body').ariaSnapshot({ timeout }), isDrawn);
  if (isElsewhere()) return elsewhere();

  const isPlain = (text: unknown) => typeof text !== 'string' || redact(text) === text.normalize('NFC');
  const parts = await Promise.all(partsIn(snapshot).flatMap((part) => (isPlain(part.name) ? shown(page, part) : [])));
  const title = (await page.title()).replace(/\s+/g, ' ').trim();
  const outline = {
    status,
    route: routeOf(page.url()),
    title: title && isLasting(title) && isPlain(title) ? title : undefined,
    parts: parts.flat(),
  };
  const links = await page.locator('a[href], area[href]').evaluateAll(readLinks, MOST_LINKS);
  const asksForPassword = await page.locator('input[type=password]').first().isVisible();
  return { outline, links: links.filter(({ href }) => isPlain(href)), asksForPassword };
}

/** Checked as the baseline will check it. */
async function shown(page: Page, part: TargetMap): Promise<TargetMap[]> {
  const found = locate(page, part, 'read');
  const [count, isVisible] = await Promise.all([found.count(), found.first().isVisible()]);
  return isVisible ? [count > 1 ? { ...part, nth: 0 } : part] : [];
}

// Runs in the page. Hidden links count too: a folded menu holds most of a site.
function readLinks(elements: Element[], most: number): Link[] {
  const attributes = (element: Element, names: string[]) => names.map((name) => element.getAttribute(name) ?? '');
  return elements.slice(0, most).flatMap((link) => {
    const href = link.getAttribute('href')!;
    const parts = [link, ...link.querySelectorAll('i, svg, img, span')].slice(0, 10);
    const names = [link.textContent!, ...parts.flatMap((part) => attributes(part, ['aria-label', 'title', 'alt']))];
    const [method, turboMethod, onclick] = attributes(link, ['data-method', 'data-turbo-method', 'onclick']);
    try {
      return {
        href: new URL(href, document.baseURI).href,
        names: names.map((name) => name.replace(/\s+/g, ' ').trim().slice(0, 200)).filter(Boolean),
        markup: parts
          .flatMap((part) => attributes(part, ['id', 'class', 'data-testid']))
          .join(' ')
          .slice(0, 1000),
        acts:
          /^(?!get$)./i.test(method || turboMethod!) ||
          /confirm\(|submit\(/.test(onclick!) ||
          link.matches(
            '[data-confirm], [data-turbo-confirm], [hx-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete]',
          ),
        downloads: link.hasAttribute('download'),
      };
    } catch {
      return [];
    }
  });
}
