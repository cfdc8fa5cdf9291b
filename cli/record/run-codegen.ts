// The job that keeps `playwright codegen` open, with the project's servers up and its sign-in and options handed on.
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type FullProject } from '@playwright/test';
import { execa } from 'execa';
import which from 'which';
import type { Job } from '../browse/job';
import { startPage } from '../browse/origin';
import { playwrightCli } from '../exec/load-config';
import { browserOf } from '../project/launch';
import { CHROMIUM_NAMES } from '../project/system-chromium';
import { UserError } from '../user-error';

export interface CodegenRequest {
  folder: string;
  output: string;
  origin?: string;
}

type Use = FullProject['use'];

const HEADLESS_ONLY = /headless[-_]shell/;

export default (async ({ context, baseURL, testInfo, progress }, { folder, output, origin }) => {
  const { use } = testInfo.project;
  const start = startPage(origin, baseURL);
  fs.writeFileSync(path.join(folder, 'origin.json'), JSON.stringify(start.origin));
  const state = path.join(folder, 'state.json');
  await context.storageState({ path: state, indexedDB: true });

  progress(`Recording at ${start.href}. Use the toolbar to add assertions, and close the window when you are done.`);
  const args = [
    'codegen',
    '--target=playwright-test',
    `--output=${output}`,
    `--load-storage=${state}`,
    ...flagsOf(use),
  ];
  const { failed, stderr } = await execa(process.execPath, [playwrightCli(__dirname), ...args, start.href], {
    // Codegen has no option for it.
    env: { PWTEST_CLI_EXECUTABLE_PATH: process.env.PWTEST_CLI_EXECUTABLE_PATH ?? browserWithWindow(use) },
    stdin: 'ignore',
    reject: false,
  });
  if (failed) throw whyNot(stderr, start);
}) satisfies Job<CodegenRequest, void>;

function flagsOf(use: Use): string[] {
  const { viewport = { width: 1280, height: 720 }, geolocation, httpCredentials, proxy } = use;
  const [credentials] = [httpCredentials ?? []].flat();
  const flags = {
    browser: browserOf(use),
    channel: use.channel,
    'viewport-size': viewport && `${viewport.width},${viewport.height}`,
    'user-agent': use.userAgent,
    lang: use.locale ?? 'en-US',
    timezone: use.timezoneId,
    'color-scheme': use.colorScheme === 'dark' ? 'dark' : 'light',
    geolocation: geolocation && `${geolocation.latitude},${geolocation.longitude}`,
    'http-credentials': credentials && `${credentials.username}:${credentials.password}`,
    'proxy-server': proxy?.server,
    'proxy-bypass': proxy?.bypass,
    'test-id-attribute': use.testIdAttribute,
    'ignore-https-errors': use.ignoreHTTPSErrors,
    'block-service-workers': use.serviceWorkers === 'block',
  };
  return Object.entries(flags).flatMap(([name, value]) =>
    value ? `--${name}${value === true ? '' : `=${value}`}` : [],
  );
}

/** Undefined for Playwright's own. A headless shell has no window. */
function browserWithWindow(use: Use): string | undefined {
  const given = use.launchOptions?.executablePath;
  if (given && !HEADLESS_ONLY.test(given)) return given;
  if (browserOf(use) !== 'chromium' || use.channel || fs.existsSync(chromium.executablePath())) return undefined;
  const names = CHROMIUM_NAMES.filter((name) => !HEADLESS_ONLY.test(name));
  return names.map((name) => which.sync(name, { nothrow: true })).find((file) => file !== null);
}

function whyNot(printed: string, start: URL): UserError {
  if (/XServer|X server/.test(printed)) {
    const fix =
      'Record on a desktop; or run `npx playwright codegen -o FILE` on one, and `provewright import FILE` here.';
    return new UserError({ code: 'no_display', message: "there is no display for codegen's window", fix });
  }
  if (/Executable doesn't exist/.test(printed)) {
    const message = 'no browser with a window is installed';
    return new UserError({ code: 'browser_failed', message, fix: 'Run `npx playwright install chromium`.' });
  }
  const network = /net::\w+|NS_ERROR_\w+|Could not connect/.exec(printed)?.[0];
  if (!network)
    return new UserError({ code: 'browser_failed', message: `codegen failed: ${printed.trim().split('\n')[0]}` });
  const fix = 'Start the app, or give the config a `webServer`.';
  return new UserError({ code: 'unreachable', message: `${start.href} does not answer (${network})`, fix });
}
