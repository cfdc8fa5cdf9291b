// Appium's process, the choice of a device, and what `doctor` says of them.
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { shop } from './devices/shop.mjs';
import { android, appiumsIn, phoneProject } from './support.mts';

const scenario = (steps) => ({ 'e2e/a.scenario.yaml': `{platforms: android, title: a, steps: ${steps}}` });
const OPENS = scenario('[{expect: Teapot}]');

test('a missing device is the environment, and doctor checks each part', async () => {
  const pixel = await android(shop());
  const app = phoneProject({ android: pixel.appium }, OPENS);
  const doctor = async (env, ...args) => {
    const { checks } = JSON.parse((await app.cli(['doctor', '--json', ...args], { env })).stdout);
    return Object.fromEntries(checks.map(({ code, status, message }) => [code, `${status} ${message}`]));
  };

  pixel.attached = [];
  expect((await app.run([], { env: pixel.env })).failure('a')).toMatchObject({
    class: 'environment',
    rule: 'no-device',
    reason: expect.stringMatching(/^no Android device or emulator is attached. Start an emulator/),
  });

  pixel.attached = [pixel.serial, 'R58M123'];
  expect(await doctor({ ...pixel.env, APPIUM_HOME: app.dir })).toMatchObject({
    appium: 'ok [android] Appium is installed',
    driver: "fail [android] Appium's uiautomator2 driver is not installed in APPIUM_HOME",
    device: `fail [android] several devices are attached: ${pixel.serial} (Simulated), R58M123 (Simulated)`,
  });
  pixel.installed = false;
  const checks = await doctor(pixel.env, '--device', pixel.serial);
  expect(checks).toMatchObject({ driver: expect.stringMatching(/^ok/), device: expect.stringMatching(/^ok/) });
  expect(checks.app).toBe('fail [android] test.example.teashop is not installed on the device');
  expect(checks.browser).toBeUndefined();

  const run = await app.run([], { env: { ...pixel.env, PROVEWRIGHT_DEVICE: pixel.serial } });
  expect(run.failure('a')).toMatchObject({
    class: 'environment',
    reason: expect.stringContaining('is not installed on the device'),
  });
  expect(run.test('a').results[0].attachments.map(({ name }) => name)).toContain('appium.log');
  expect(appiumsIn(app)).toEqual([]);
});

test('no Appium is left after a start timeout', async () => {
  const pixel = await android(shop());
  const app = phoneProject({ android: { ...pixel.appium, startTimeout: 100 } }, OPENS);
  const run = await app.run([], { env: pixel.env });
  expect(run.failure('a')).toMatchObject({
    class: 'environment',
    reason: expect.stringContaining('did not start in time'),
  });
  expect(appiumsIn(app)).toEqual([]);
});

test('no Appium is left after Ctrl-C', async () => {
  const pixel = await android(shop());
  const app = phoneProject({ android: pixel.appium }, scenario('[{expect: Never, timeout: 2m}]'));
  const running = app.spawn('playwright', ['test'], { env: pixel.env, detached: true });
  await once(pixel.app, 'start');
  expect(appiumsIn(app)).toHaveLength(1);
  // As a terminal does it: to the whole group that was started here.
  process.kill(-running.pid, 'SIGINT');
  expect((await running).exitCode).toBe(130);
  await vi.waitFor(() => expect(appiumsIn(app)).toEqual([]), 20_000);
});

test('two projects take turns on one device, and a failure leaves no Appium', async () => {
  const pixel = await android(shop());
  const appium = { ...pixel.appium, settle: 0 };
  const app = phoneProject(
    { one: appium, two: appium },
    scenario('[{tap: Cart}, {expect: Your cart is empty, timeout: 500ms}]'),
    {
      config: 'workers: 2',
    },
  );
  pixel.app.on('start', () => pixel.trips.includes('DELETE /') && (pixel.app.state.cart = ['Mug']));
  const run = await app.run([], { env: pixel.env });
  expect(run.tests.map(({ status }) => status).sort(), run.output).toEqual(['failed', 'passed']);
  expect(pixel.trips.filter((trip) => /^(POST \/session|DELETE \/)$/.test(trip)).join()).toBe(
    'POST /session,DELETE /,POST /session,DELETE /',
  );
  expect(appiumsIn(app)).toEqual([]);
});
