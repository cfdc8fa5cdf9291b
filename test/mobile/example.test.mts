// One scenario on the web, and through real Appium and its real drivers on simulated devices.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { freePort, REPO } from '../support/index.mts';
import { shop } from './devices/shop.mjs';
import { android, appiumsIn, ios, phoneProject } from './support.mts';

test('the example passes on the web, on Android and on iOS', async () => {
  const [pixel, iphone, port] = await Promise.all([android(shop()), ios(shop()), freePort()]);
  const server = { command: `node ${REPO}/scenarios/shop/app/server.mjs`, port, env: { PORT: String(port) } };
  const app = phoneProject(
    { web: undefined, android: pixel.appium, ios: iphone.appium },
    {
      'e2e/anywhere.scenario.yaml': fs.readFileSync(`${REPO}/scenarios/shop/anywhere.scenario.yaml`, 'utf8'),
      'e2e/web.scenario.yaml': 'steps: [{goto: /}, {hover: Cart}]',
    },
    { baseURL: `http://127.0.0.1:${port}`, config: `workers: 1, webServer: ${JSON.stringify(server)}` },
  );
  const run = await app.run([], { env: pixel.env });
  expect(run.tests.map(({ project, status }) => `${project} ${status}`).sort(), run.output).toEqual([
    'android passed',
    'ios passed',
    'web passed',
    'web passed',
  ]);
  for (const { app: used } of [pixel, iphone]) expect(used.touched).toEqual(['Add to cart', 'Cart', 'Pay']);
  expect(pixel.settings).toMatchObject({ waitForIdleTimeout: 2000, mapTestTagToResourceId: true });
  expect(iphone.settings).toMatchObject({ respectSystemAlerts: true, snapshotMaxDepth: 62 });
  expect(appiumsIn(app)).toEqual([]);

  // The driver's own words for a real iPhone without log capture.
  expect(run.classification.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining('its data was kept'),
    expect.stringContaining('logs are not being captured'),
  ]);
  expect(run.output).toContain('warning  the device');
});
