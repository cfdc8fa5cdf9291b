// What Playwright provides for one attempt at a scenario.
import type { Browser, Page, PlaywrightWorkerOptions, TestInfo } from '@playwright/test';
import type { Settings } from '../config/settings';
import type { Offstage } from './offstage';

export interface Provided {
  page: Page;
  browser: Browser;
  baseURL: string | undefined;
  storageState: unknown;
  trace: PlaywrightWorkerOptions['trace'];
  actionTimeout: number;
  navigationTimeout: number;
  testInfo: TestInfo;
  settings: Settings;
  offstage: Offstage;
  /** The user's `screenshot` option, which we serve ourselves where a secret must be masked. */
  wantedScreenshots: PlaywrightWorkerOptions['screenshot'];
}

export interface Stage extends Provided {
  /** The scenario has set its own time limit. */
  fixedTimeout: boolean;
  extendTimeout(milliseconds: number): void;
}
