// What a phone project needs, each part tried by itself. It starts no session: a farm would charge for one.
import type { AppiumOptions } from '../../plugin/config/phones';
import { appIdOf, driverName, drivesDevice, localApp } from '../../plugin/drivers/mobile/appium/capabilities';
import { Client } from '../../plugin/drivers/mobile/appium/client';
import { devicesFor, hasApp, type Device } from '../../plugin/drivers/mobile/appium/devices';
import {
  notInstalled,
  requireAppFile,
  requireAppium,
  requireDriver,
  SetupGap,
} from '../../plugin/drivers/mobile/appium/gaps';
import type { Check } from './checks';

const ANSWERS_WITHIN = 10_000;

export async function phoneChecks(options: AppiumOptions, rootDir: string): Promise<Check[]> {
  const { url, app } = options;
  const checks: Check[] = [];
  let devices: Device[] = [];
  /** `work` gives what it found, or nothing where that cannot be known from here. */
  async function check(code: string, work: () => string | undefined | Promise<string | undefined>): Promise<void> {
    try {
      const message = await work();
      checks.push(
        message ? { code, status: 'ok', message } : { code, status: 'skip', message: `the ${code} was not checked` },
      );
    } catch (error) {
      if (!(error instanceof SetupGap)) throw error;
      checks.push({ code, status: 'fail', message: error.problem, fix: error.fix });
    }
  }

  await check('appium', async () => {
    if (url) return answers(new URL(url));
    requireAppium(rootDir);
    return 'Appium is installed';
  });
  if (!url)
    await check(
      'driver',
      () => requireDriver(options, rootDir) && `Appium's ${driverName(options)} driver is installed`,
    );
  if (!drivesDevice(options)) return checks;
  await check('device', async () => {
    devices = (await devicesFor(options)).filter(({ isListed }) => isListed);
    return devices
      .map(({ id, name, state }) => `${name ?? id} is ${state === 'off' ? 'there, and will be started' : 'attached'}`)
      .join('; ');
  });
  const appId = appIdOf(options);
  if (!app && !appId) return checks;
  await check('app', async () => {
    requireAppFile(options, rootDir);
    if (app) return localApp(options, rootDir) && `the app is at ${app}`;
    const found = await Promise.all(devices.map((device) => hasApp(options, device, appId!)));
    if (found.includes(false)) throw notInstalled(options);
    return found.length > 0 && found.every(Boolean) ? `${appId} is installed` : undefined;
  });
  return checks;
}

async function answers(url: URL): Promise<string> {
  const client = new Client(url);
  await client.send('GET', '/status', undefined, ANSWERS_WITHIN).catch((error: Error) => {
    const problem = `Appium at ${url.origin} ${client.lost ? 'cannot be reached' : `answers: ${error.message}`}`;
    throw new SetupGap('appium', problem, 'Start it, or correct `appium.url`; some servers need /wd/hub at its end.');
  });
  return `Appium answers at ${url.origin}`;
}
