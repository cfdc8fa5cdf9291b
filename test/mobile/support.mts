// Simulated devices that live until the test file ends, and projects that use them.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, inject } from 'vitest';
import { project } from '../support/index.mts';
import { serveAppium } from './devices/appium.mjs';
import { simulateAndroid } from './devices/android.mjs';
import { simulateIos } from './devices/ios.mjs';

const devices = [];
afterAll(() => devices.splice(0).forEach((device) => device.close()));
const kept = (device) => devices[devices.push(device) - 1];

export const android = async (app, options?) =>
  kept(await simulateAndroid(app, fs.mkdtempSync(path.join(inject('sandbox'), 'sdk')), options));
export const ios = async (app, options?) => kept(await simulateIos(app, options));

/** `projects` maps names to their `appium`; one that is undefined runs in a browser. */
export function phoneProject(projects, files, { config = '', ...settings } = {}) {
  const listed = Object.entries(projects).map(([name, appium]) => ({ name, use: { appium } }));
  return project(files, { ...settings, config: `retries: 0, projects: ${JSON.stringify(listed)}, ${config}` });
}

/** The Appium servers that were started in this project's folder and are still running. Linux only. */
export function appiumsIn({ dir }): number[] {
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const isAppium = /appium.*--use-drivers/.test(fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
      return isAppium && fs.readlinkSync(`/proc/${pid}/cwd`) === dir ? [Number(pid)] : [];
    } catch {
      return [];
    }
  });
}

/** A real Appium server with its fullest log, for `appium.url`. It spares each new worker the start of its own. */
export async function sharedAppium(env, drivers = 'uiautomator2') {
  const server = await serveAppium(inject('sandbox'), env, drivers);
  return kept(server);
}
