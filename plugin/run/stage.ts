// What Playwright provides for one attempt at a scenario.
import type { Browser, Page, PlaywrightWorkerOptions, TestInfo } from '@playwright/test';
import type { Settings } from '../config/settings';
import type { Offstage } from './offstage';

/** On any platform. */
export interface Given {
  baseURL: string | undefined;
  trace: PlaywrightWorkerOptions['trace'];
  actionTimeout: number;
  navigationTimeout: number;
  testInfo: TestInfo;
  settings: Settings;
  offstage: Offstage;
}

export interface Provided extends Given {
  page: Page;
  browser: Browser;
  storageState: unknown;
  /** The user's `screenshot` option, which we serve ourselves where a secret must be masked. */
  wantedScreenshots: PlaywrightWorkerOptions['screenshot'];
}

export type Stage = Provided & Timing;

export interface Timing {
  /** The scenario has set its own time limit. */
  fixedTimeout: boolean;
  extendTimeout(milliseconds: number): void;
}
