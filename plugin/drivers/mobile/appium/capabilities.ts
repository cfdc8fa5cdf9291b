// What a session is asked to be.
import path from 'node:path';
import { capability, type AppiumOptions } from '../../../config/phones';

const AUTOMATION = { android: 'UiAutomator2', ios: 'XCUITest' };
/** Seconds. A device farm should not be paid for long after a run has died, nor a debugger's pause end the session. */
const IDLE_SESSION_ENDS = 900;
const STANDARD =
  /^(platformName|browserName|browserVersion|acceptInsecureCerts|pageLoadStrategy|proxy|setWindowRect|timeouts|strictFileInteractability|unhandledPromptBehavior|webSocketUrl)$|:/;

/** Where a driver takes a fixed port by default, two workers would share it. */
export const OWN_PORTS: Record<string, string[]> = {
  uiautomator2: ['systemPort'],
  xcuitest: ['wdaLocalPort', 'mjpegServerPort'],
  chromium: ['chromedriverPort'],
};

/** Appium's own name for the driver, such as `uiautomator2`. */
export function driverName(options: AppiumOptions): string {
  return String(capability(options, 'automationName') ?? AUTOMATION[options.platform]).toLowerCase();
}

/** Any other driver, such as the one for desktop Chromium, has no device to look for. */
export function drivesDevice(options: AppiumOptions): boolean {
  return driverName(options) === AUTOMATION[options.platform].toLowerCase();
}

export function appIdOf(options: AppiumOptions): string | undefined {
  return (
    options.appId ?? ((capability(options, 'appPackage') ?? capability(options, 'bundleId')) as string | undefined)
  );
}

/** The absolute path of an app that lies on this machine. */
export function localApp({ app, url }: AppiumOptions, rootDir: string): string | undefined {
  const isFarOff = url !== undefined && !isLoopback(url);
  return app === undefined || isFarOff || /^[a-z][\w+.-]+:/i.test(app) ? undefined : path.resolve(rootDir, app);
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** `chosen` are the device and the ports that this worker has taken. */
export function capabilitiesOf(options: AppiumOptions, rootDir: string, chosen: object): Record<string, unknown> {
  const { platform } = options;
  const inBrowser = !!capability(options, 'browserName');
  const app = localApp(options, rootDir) ?? options.app;
  const appId = appIdOf(options);
  const ofApp = {
    app,
    // A new build often keeps its version number.
    enforceAppInstall: app && true,
    // Each scenario starts the app itself. On iOS, starting it is how an unnamed one's id is learnt.
    autoLaunch: platform === 'ios' && !appId,
    // A WebDriverAgent that runs elsewhere comes without the tools that would look the id up.
    ...(platform === 'android'
      ? { appPackage: appId }
      : !capability(options, 'webDriverAgentUrl') && { bundleId: appId }),
  };
  const ofPlatform = {
    android: {
      // Or an earlier run's crash would be taken for this one's.
      clearDeviceLogsOnStart: true,
      disableWindowAnimation: true,
      // By default each read of a screen that never rests waits 10 s.
      'settings[waitForIdleTimeout]': 2000,
      // Or Compose shows a `testTag` only where the app has asked for it.
      'settings[mapTestTagToResourceId]': true,
    },
    ios: {
      'settings[respectSystemAlerts]': true,
      // The default of 50 silently cuts off React Native's screens, and XCTest gives little more than this.
      'settings[snapshotMaxDepth]': 62,
    },
  };
  const ours = {
    platformName: platform === 'ios' ? 'iOS' : 'Android',
    automationName: AUTOMATION[platform],
    newCommandTimeout: IDLE_SESSION_ENDS,
    ...(drivesDevice(options) && ofPlatform[platform]),
    ...(inBrowser ? { unhandledPromptBehavior: 'dismiss' } : ofApp),
  };
  const entries = [...Object.entries(ours), ...Object.entries(options.capabilities ?? {}), ...Object.entries(chosen)];
  return Object.fromEntries(
    entries.flatMap(([name, value]) =>
      value === undefined ? [] : [[STANDARD.test(name) ? name : `appium:${name}`, value]],
    ),
  );
}
