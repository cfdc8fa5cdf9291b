// Starts a project's browser with the options that a run would give it.
import { browserOf } from '../../plugin/config/browser-of';
import { stripVTControlCharacters } from 'node:util';
import { chromium, firefox, webkit, type Browser, type LaunchOptions } from '@playwright/test';
import type { FullProject } from '@playwright/test/reporter';
import { chromiumOnPath } from './system-chromium';
import type { Launch } from './inspection';

type Use = FullProject['use'];

export { browserOf };

/** Projects that would start the same browser share one try. */
export function launcher(): (use: Use) => Promise<Launch> {
  const tried = new Map<string, Promise<Launch>>();
  return async (use) => {
    // Connecting to a device farm would be paid for.
    if (use.connectOptions || process.env.PW_TEST_CONNECT_WS_ENDPOINT) return { status: 'remote' };
    const options = {
      timeout: 60_000,
      ...use.launchOptions,
      ...(use.headless !== undefined && { headless: use.headless }),
      ...(use.channel !== undefined && { channel: use.channel }),
    };
    const key = JSON.stringify([browserOf(use), options]);
    if (!tried.has(key)) tried.set(key, launch(browserOf(use), options));
    return tried.get(key)!;
  };
}

async function launch(name: ReturnType<typeof browserOf>, options: LaunchOptions): Promise<Launch> {
  let browser: Browser | undefined;
  try {
    browser = await { chromium, firefox, webkit }[name].launch(options);
    await browser.newPage();
    return { status: 'started', version: browser.version() };
  } catch (error) {
    const printed = stripVTControlCharacters((error as Error).message);
    // The rest is the browser's log, with its arguments, which may hold a proxy's password.
    const message = printed.split('\n')[0]!.replace(/^\w+\.\w+: ?/, '') || 'system libraries are missing';
    return { status: 'failed', message, fix: remedy(printed, name, options) };
  } finally {
    await browser?.close();
  }
}

function remedy(printed: string, name: string, { executablePath, channel }: LaunchOptions): string {
  if (/XServer|X server/.test(printed)) return 'There is no display: set `headless: true`, or run under xvfb-run.';
  if (/missing dependencies|shared libraries/.test(printed)) return `Run \`npx playwright install-deps ${name}\`.`;
  if (executablePath) return 'Correct `launchOptions.executablePath` and `launchOptions.args`, or remove them.';
  const other = name === 'chromium' && !channel && chromiumOnPath();
  const orElse = other ? `, or set \`use.launchOptions.executablePath\` to ${other}` : '';
  return `Run \`npx playwright install ${channel ?? name}\`${orElse}.`;
}
