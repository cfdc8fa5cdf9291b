// Playwright would take a misspelt option in `use` for a new fixture, and say nothing.
import type { Path, RawMap } from '../format/raw';
import type { Source } from '../format/source';
import { closest, suggest } from '../format/suggest';

export const PLAYWRIGHT_OPTIONS =
  `acceptDownloads actionTimeout baseURL browserName bypassCSP channel clientCertificates
  colorScheme connectOptions contextOptions contrast defaultBrowserType deviceScaleFactor extraHTTPHeaders forcedColors
  geolocation hasTouch headless httpCredentials ignoreHTTPSErrors isMobile javaScriptEnabled launchOptions locale
  locateOnlyVisible navigationTimeout offline permissions proxy reducedMotion reuseContext screen screenshot
  serviceWorkers storageState testIdAttribute timezoneId trace userAgent video viewport`.split(/\s+/);

/** With `ownOptions`, the project's `test` may add any name that is not a slip for one of Playwright's. */
export function checkUse(use: RawMap, source: Source, path: Path, ownOptions: boolean): void {
  for (const key of Object.keys(use)) {
    if (PLAYWRIGHT_OPTIONS.includes(key) || (ownOptions && !closest(key, PLAYWRIGHT_OPTIONS))) continue;
    const message = `Playwright has no option \`${key}\``;
    source.report([...path, key], { code: 'unknown_key', message, fix: suggest(key, PLAYWRIGHT_OPTIONS), atKey: true });
  }
}
