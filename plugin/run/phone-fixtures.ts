// The fixtures of a project that runs on a phone. Nothing of Appium's is loaded before one of them is used.
import type { TestInfo, WorkerInfo } from '@playwright/test';
import { appiumOf } from '../config/phones';
import { currentSettings } from '../config/settings';
import type { Handles } from '../drivers/driver';
import type { Station } from '../drivers/mobile/station';
import { LATE_CRASH } from './records';

type Use<T> = (value: T) => Promise<void>;

export interface PhoneFixtures {
  /** In a project with `use.appium`: the worker's session, with the app reset and started. */
  driver: NonNullable<Handles['driver']>;
}

/** No time limit: a device's start, or a wait for it, would use the test's up. Each command has its own. */
export const PHONE_FIXTURES = {
  provewrightStation: [provewrightStation, { scope: 'worker', box: true, timeout: 0 }],
};

/** For hand-written specs. */
export const DRIVER_FIXTURE = {
  driver: [
    ({ provewrightStation: station }: { provewrightStation: Station }, use: Use<unknown>, testInfo: TestInfo) =>
      (require('./phone-spec') as typeof import('./phone-spec')).lendDriver(station, use, testInfo),
    { box: true, timeout: 0 },
  ],
};

async function provewrightStation({}, use: Use<Station>, { project, config }: WorkerInfo): Promise<void> {
  const options = appiumOf(project);
  if (!options) throw new Error(`The project "${project.name}" has no \`use.appium\`, so there is no phone to drive.`);
  const { Station: Made } = require('../drivers/mobile/station') as typeof import('../drivers/mobile/station');
  const station = new Made(options, currentSettings()?.rootDir ?? config.rootDir, project.use.baseURL);
  await use(station);
  await station.close();
  // Their tests have been reported already, so this is the one way left to fail the run.
  const lines = station.late.map(
    ({ after, summary }) => `${LATE_CRASH} ${JSON.stringify(after)} had passed: ${summary}`,
  );
  if (lines.length > 0) throw new Error(lines.join('\n'));
}
