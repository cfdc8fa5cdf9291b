// What a phone project lacks, each with its remedy. A run and `doctor` say the same.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { AppiumOptions } from '../../../config/phones';
import { readIfPresent } from '../../../files';
import { StepError } from '../../../steps/step-error';
import { appIdOf, driverName, localApp } from './capabilities';

export class SetupGap extends StepError {
  constructor(
    readonly about: 'appium' | 'driver' | 'sdk' | 'device' | 'app' | 'session',
    readonly problem: string,
    readonly fix: string,
  ) {
    super('no_device', `${problem}. ${fix}`);
  }
}

const SERVER = ['appium', '@wdio/appium-service'];

export function requireAppium(rootDir: string): void {
  const missing = SERVER.filter((name) => !holderOf(name, rootDir));
  if (missing.length === 0) return;
  const problem = `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not installed`;
  throw new SetupGap('appium', problem, `Run \`npm install --save-dev ${missing.join(' ')}\`.`);
}

/** The APPIUM_HOME that has the project's driver: the user's own, the project, or that of `appium driver install`. */
export function requireDriver(options: AppiumOptions, rootDir: string): string {
  const name = driverName(options);
  const registers = (home: string) =>
    new RegExp(`automationName: ${name.replace(/\W/g, '.')}$`, 'im').test(
      readIfPresent(path.join(home, 'node_modules/.cache/appium/extensions.yaml')) ?? '',
    );
  const { APPIUM_HOME: given } = process.env;
  const homes = given
    ? [path.resolve(given)]
    : [holderOf('appium', rootDir) ?? rootDir, path.join(os.homedir(), '.appium')];
  const home = homes.find(
    (one) => fs.existsSync(path.join(one, 'node_modules', `appium-${name}-driver`)) || registers(one),
  );
  if (home) return home;
  const fix = given
    ? `Run \`npx appium driver install ${name}\`.`
    : `Run \`npm install --save-dev appium-${name}-driver\`.`;
  throw new SetupGap('driver', `Appium's ${name} driver is not installed${given ? ' in APPIUM_HOME' : ''}`, fix);
}

export function requireAppFile(options: AppiumOptions, rootDir: string): void {
  const file = localApp(options, rootDir);
  if (file && !fs.existsSync(file))
    throw new SetupGap(
      'app',
      `there is no app at ${options.app}`,
      'Build it, or correct `appium.app`, which is relative to the config.',
    );
}

export function notInstalled(options: AppiumOptions): SetupGap {
  const fix = 'Install it, set `appium.app` to its build, or correct `appium.appId`.';
  return new SetupGap('app', `${appIdOf(options) ?? 'the app'} is not installed on the device`, fix);
}

/** From what Appium said when it could not start a session or the app. */
export function explainRefusal(said: string, options: AppiumOptions): SetupGap {
  if (
    /resolve the launchable activity|bundle identifier .* unknown|is not installed|FBSApplicationLibrary|Either provide 'app'/i.test(
      said,
    )
  )
    return notInstalled(options);
  if (/Could not find a driver/.test(said))
    return new SetupGap('driver', said, `Run \`appium driver install ${driverName(options)}\` where the server runs.`);
  const fix = /xcodebuild|WebDriverAgent/.test(said)
    ? 'Check that WebDriverAgent builds, is signed for this device, and runs.'
    : /chromedriver/i.test(said)
      ? 'Give the `chromedriverExecutable` capability a ChromeDriver of the same version as the browser or webview.'
      : 'Check `appium.capabilities`, and run `npx provewright doctor`.';
  return new SetupGap('session', `Appium could not start: ${said.replace(/\.$/, '')}`, fix);
}

/** The nearest folder whose node_modules has the package. */
function holderOf(name: string, folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, 'node_modules', name, 'package.json'))) return folder;
  return path.dirname(folder) === folder ? undefined : holderOf(name, path.dirname(folder));
}
