// Round trips to a simulated Android device, through real Appium and UiAutomator2: ten scenarios, and the same ten
// tests in WebdriverIO. It counts, so one run is the answer on any machine.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { simulateAndroid } from '../mobile/devices/android.mjs';
import { serveAppium } from '../mobile/devices/appium.mjs';
import { shop } from '../mobile/devices/shop.mjs';
import { configText, Project } from '../support/project.mjs';

const APP = shop();
const id = (name) => ({ target: { test_id: name }, selector: `id=${APP.id}:id/${name}` });
const tap = (name) => ({ ...id(name), verb: 'tap' });
const fill = (name, value) => ({ ...id(name), verb: 'fill', value });
const see = (name, text) => ({ ...id(name), verb: 'expect', text });
const inRow = (button, row) => ({
  verb: 'tap',
  target: { test_id: button, within: { role: 'row', has_text: row } },
  selector: `//*[@text="${row}"]/../*[@resource-id="${APP.id}:id/${button}"]`,
});
const add = (row) => inRow('add', row);
const signIn = (password) => [
  tap('account'),
  fill('email', 'ada@example.test'),
  fill('password', password),
  tap('continue'),
];
const CARD = '4242 4242 4242 4242';

/** Two spec files of five tests: the fewer files, the fewer sessions WebdriverIO pays for. */
const FILES = {
  cart: [
    [add('Mug'), see('status', 'Added Mug')],
    [tap('cart'), see('empty', 'Your cart is empty')],
    [add('Mug'), add('Sencha'), tap('cart'), see('total', 'Total 20.50')],
    [add('Mug'), add('Teapot'), tap('cart'), inRow('remove', 'Teapot'), see('total', 'Total 12.50')],
    [
      add('Teapot'),
      tap('cart'),
      see('total', 'Total 24.00'),
      fill('card', CARD),
      tap('pay'),
      see('status', 'Paid 24.00'),
      see('order-number', 'INV-1'),
    ],
  ],
  account: [
    [
      add('Mug'),
      tap('cart'),
      fill('card', '42'),
      tap('pay'),
      see('status', 'A card number has 16 digits'),
      see('total', 'Total 12.50'),
    ],
    [...signIn('tea-for-two'), see('status', 'Signed in as Ada')],
    [...signIn('coffee'), see('status', 'Wrong password for ada@example.test')],
    [tap('settings'), see('news-state', 'Newsletter is off'), tap('news'), see('news-state', 'Newsletter is on')],
    [...signIn('tea-for-two'), add('Sencha'), tap('cart'), fill('card', CARD), tap('pay'), see('status', 'Paid 8.00')],
  ],
};

export default async function ({ sandbox }) {
  const device = await simulateAndroid(APP, fs.mkdtempSync(path.join(sandbox, 'sdk')));
  const server = await serveAppium(sandbox, device.env, 'uiautomator2');
  async function count(run) {
    device.trips.length = device.app.touched.length = 0;
    server.log = '';
    await run();
    const commands = server.log.match(/\[HTTP\] --> /g).length;
    return { trips: device.trips.length, commands, touched: [...device.app.touched] };
  }
  try {
    const ours = await count(() => scenarios(sandbox, { ...device.appium, url: server.url }));
    const theirs = await count(() => webdriverio(device, new URL(server.url)));
    const thrifty = await count(() => webdriverio(device, new URL(server.url), true));
    assert.deepEqual(ours.touched.toSorted(), theirs.touched.toSorted(), 'both must do the same');
    console.log(`Commands to Appium, with the log reads that reach no device: ${ours.commands} to ${theirs.commands}.`);
    const against = (ours.trips / thrifty.trips).toFixed(2);
    console.log(`WebdriverIO tests that keep the element they waited for make ${thrifty.trips}: ours is ${against}x.`);
    const ratio = ours.trips / theirs.trips;
    return [
      {
        name: 'device round trips of 10 tests, against WebdriverIO',
        measured: `${ratio.toFixed(2)}x (${ours.trips} to ${theirs.trips})`,
        target: 'at most 0.5x',
        met: ratio <= 0.5,
      },
    ];
  } finally {
    server.close();
    device.close();
  }
}

async function scenarios(sandbox, appium) {
  const files = Object.entries(FILES).map(([name, tests]) => {
    const stepOf = ({ verb, target, value, text }) => ({ [verb]: target, value, text });
    const all = tests.map((steps, index) => ({ title: `test ${index}`, steps: steps.map(stepOf) }));
    return [`e2e/${name}.scenario.yaml`, JSON.stringify({ platforms: 'android', scenarios: all })];
  });
  const config = configText({ use: `appium: ${JSON.stringify(appium)}` });
  const { output } = await new Project(sandbox, { 'playwright.config.ts': config, ...Object.fromEntries(files) }).run();
  assert.match(output, /\b10 passed/);
}

/** Wait, find, act; a session for each file; and between tests the same reset as ours. */
async function webdriverio({ appium }, { hostname, port }, keepsElement = false) {
  const { remote } = await import('webdriverio');
  const own = { ...appium.capabilities, automationName: 'UiAutomator2', appPackage: APP.id };
  const capabilities = {
    platformName: 'Android',
    ...Object.fromEntries(Object.entries(own).map(([name, value]) => [`appium:${name}`, value])),
  };
  for (const tests of Object.values(FILES)) {
    const driver = await remote({ hostname, port: Number(port), capabilities, logLevel: 'silent' });
    for (const [index, steps] of tests.entries()) {
      // A new session has just done that.
      if (index > 0) {
        await driver.execute('mobile: clearApp', { appId: APP.id });
        await driver.activateApp(APP.id);
      }
      for (const { verb, selector, value, text } of steps) {
        const awaited = await driver.$(selector);
        await awaited.waitForDisplayed();
        // As a page object's getter does, each use finds the element anew.
        const element = keepsElement ? awaited : await driver.$(selector);
        if (verb === 'tap') await element.click();
        else if (verb === 'fill') await element.setValue(value);
        else assert.equal(await element.getText(), text);
      }
    }
    await driver.deleteSession();
  }
}
