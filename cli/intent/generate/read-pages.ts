// Runs in a Playwright worker: the structure of the pages that the drafts open, and of those that these link to.
import type { Job } from '../../browse/job';
import { dangerOf, dangerOfUrl } from '../../browse/unsafe';
import { UserError } from '../../user-error';

const MOST_PAGES = 12;
const LONGEST_PAGE = 8000;
const timeout = 15_000;

export default (async ({ page, baseURL, redact }, paths) => {
  if (baseURL === undefined) throw new UserError({ code: 'no_page', message: 'the config has no `baseURL`' });
  const { origin } = new URL(baseURL);
  const queue = new Set<string>();
  const add = (link: string) => {
    const url = URL.canParse(link, baseURL) ? new URL(link, baseURL) : undefined;
    if (url?.origin === origin && !link.includes('${') && !dangerOfUrl(url))
      queue.add(url.href.replace(/#(?!\/).*/, ''));
  };
  for (const link of ['', ...paths]) add(link);

  const pages: string[] = [];
  for (const url of queue) {
    if (pages.length === MOST_PAGES) break;
    try {
      const response = await page.goto(url, { timeout });
      // A page that polls is never idle, and has been drawn by then.
      await page.waitForLoadState('networkidle', { timeout: 1500 }).catch(() => {});
      const structure = redact(await page.locator('body').ariaSnapshot({ timeout })).slice(0, LONGEST_PAGE);
      const led = page.url() === url ? '' : `, and led to ${page.url().replace(origin, '')}`;
      pages.push(redact(`# ${url.replace(origin, '')} answered ${response?.status() ?? 200}${led}\n${structure}`));
      const links = await page.$$eval('a[href]:not([download])', (all) =>
        all.map((a) => [(a as HTMLAnchorElement).href, a.textContent]),
      );
      for (const [href, name] of links) if (typeof href === 'string' && !dangerOf(name ?? '')) add(href);
    } catch (error) {
      const cause = redact((error as Error).message.split('\n')[0]!);
      if (pages.length === 0) throw new UserError({ code: 'no_page', message: cause });
      pages.push(`# ${redact(url.replace(origin, ''))} could not be read: ${cause}`);
    }
  }
  return pages.join('\n\n');
}) satisfies Job<string[], string>;
