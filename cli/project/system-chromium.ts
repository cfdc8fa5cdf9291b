// A Chromium that the system has, for machines that cannot download Playwright's.
import which from 'which';

export const CHROMIUM_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

export function chromiumOnPath(): string | undefined {
  return CHROMIUM_NAMES.map((name) => which.sync(name, { nothrow: true })).find((file) => file !== null);
}
