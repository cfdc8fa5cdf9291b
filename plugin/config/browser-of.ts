// Which browser a project's `use` starts.
import type { PlaywrightWorkerOptions } from '@playwright/test';

export function browserOf(use: Partial<Pick<PlaywrightWorkerOptions, 'browserName' | 'defaultBrowserType'>>) {
  return use.browserName ?? use.defaultBrowserType ?? 'chromium';
}
