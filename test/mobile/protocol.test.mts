// What is sent to Appium, against the real drivers' own tables; and what is refused before anything is sent.
import fs from 'node:fs';
import { AndroidUiautomator2Driver } from 'appium-uiautomator2-driver';
import { XCUITestDriver } from 'appium-xcuitest-driver';
import { expect, test } from 'vitest';
import { built, mistakes } from '../format/compile.mts';
import { REPO } from '../support/index.mts';

const { capabilitiesOf, OWN_PORTS } = built('drivers/mobile/appium/capabilities');
const { Refusal } = built('drivers/mobile/appium/client');
const { choose, readAdbDevices } = built('drivers/mobile/appium/devices');
const { mobileDriver } = built('drivers/mobile/mobile-driver');
const { Phone } = built('drivers/mobile/phone');
const { pacedForPhone } = built('config/phones');

const DRIVERS = { android: AndroidUiautomator2Driver, ios: XCUITestDriver };
const FIELD = {
  android:
    '<hierarchy><a class="android.widget.EditText" hint="Name" bounds="[0,0][9,9]"/><a class="android.webkit.WebView" bounds="[0,9][9,99]"/></hierarchy>',
  ios: '<XCUIElementTypeApplication width="9" height="99"><XCUIElementTypeTextField label="Name" width="9" height="9"/><XCUIElementTypeKeyboard width="9" height="9" y="80"/></XCUIElementTypeApplication>',
};
const CALL = { wait: 0, loadWait: 0, signal: new AbortController().signal, at: (object) => object };

/** A phone on a double of the client, which notes what it is sent. */
function recorded(platform, session, answer: (path: string, body?: any) => unknown = () => undefined) {
  const sent = [];
  const usual = { '/source': FIELD[platform], '/se/log': [], '/element': { id: '1' }, '/element/active': { id: '1' } };
  const post = async (path, body?) => (
    sent.push({ path, ...body }),
    answer(path, body) ?? usual[path] ?? (/State/.test(body?.script) ? 4 : { bundleId: 'a.b' })
  );
  const client = { skew: 0, get: post, post, execute: (script, ...args) => post('/execute/sync', { script, args }) };
  const phone = new Phone(client, { platform }, { capabilities: { appActivity: '.Main' }, ...session });
  return { phone, sent, driver: mobileDriver(phone, CALL, {}) };
}

test.each(['android', 'ios'])('every capability for %s is one that its driver knows', (platform) => {
  const known = new DRIVERS[platform]({})._desiredCapConstraints;
  const chosen = {
    udid: 'a',
    deviceName: 'b',
    ...Object.fromEntries(OWN_PORTS[platform === 'ios' ? 'xcuitest' : 'uiautomator2'].map((name) => [name, 1])),
  };
  const all = [{ app: 'a.apk', appId: 'a.b' }, { capabilities: { browserName: 'b' } }].flatMap((options) =>
    Object.entries(capabilitiesOf({ platform, ...options }, '/', chosen)),
  );
  for (const [name, value] of all.filter(([one]) => one.startsWith('appium:') && !one.includes('settings['))) {
    const { isString, isBoolean, isNumber } = known[name.slice('appium:'.length)] ?? expect.unreachable(name);
    expect({ string: isString, boolean: isBoolean, number: isNumber }[typeof value], name).toBe(true);
  }
});

test('every `mobile:` command, and each of its arguments, is one that the driver knows', async () => {
  const used = new Set();
  for (const [platform, isReal] of [['android'], ['ios'], ['ios', true]] as const) {
    const refuses = (_, body) =>
      isReal && body?.script === 'mobile: clearApp' ? Promise.reject(new Refusal('', '')) : undefined;
    const { phone, driver, sent } = recorded(
      platform,
      { app: 'a.ipa', appId: platform === 'ios' ? undefined : 'a.b' },
      refuses,
    );
    await phone.begin({});
    await driver.act('Name', { type: 'fill', text: 'Ada' }, {});
    await driver.act(undefined, { type: 'press', key: 'Enter' }, {});
    await driver.phone.hideKeyboard();
    await driver.phone.openLink('shop://cart');
    await driver.phone.stop();

    for (const {
      script,
      args: [args = {}],
    } of sent.filter(({ script }) => script)) {
      const { params: { required = [], optional = [] } = {} } =
        DRIVERS[platform].executeMethodMap[script] ?? expect.unreachable(script);
      expect(Object.keys(args), script).toEqual(expect.arrayContaining(required));
      expect([...required, ...optional], script).toEqual(expect.arrayContaining(Object.keys(args)));
      used.add(script.slice('mobile: '.length));
    }
  }
  // So that a new command cannot stay out of this test.
  const folder = `${REPO}/plugin/drivers/mobile`;
  const source = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => fs.readFileSync(`${folder}/${file}`, 'utf8'));
  const written = [...source.join().matchAll(/\.(?:mobile|onApp)(?:<.*?>)?\('(\w+)'/g)].map(([, name]) => name);
  expect([...used].sort()).toEqual([...new Set(written)].sort());
});

test("a `css` target is looked for in the app's own webview, and the next one on the native screen (with a double)", async () => {
  const element = (parent, tag, selectors = []) => ({
    parent,
    tag,
    box: [0, 0, 9, 9],
    visible: true,
    ownText: '',
    text: 'Buy',
    selectors,
    attributes: {},
  });
  const page = {
    page: { url: 'https://shop.test/' },
    elements: [element(-1, 'html'), element(0, 'a', ['a.buy'])],
    errors: [],
    refused: [],
  };
  const { driver, sent } = recorded('android', { appId: 'a.b' }, (path, body) => {
    if (path === '/contexts') return ['NATIVE_APP', 'WEBVIEW_a.b', 'WEBVIEW_chrome'];
    if (body?.script?.startsWith('return'))
      return Array.isArray(body.args[0]) ? page : { element: { id: '7' }, point: {}, cover: null };
  });
  await driver.act({ css: 'a.buy' }, { type: 'click', options: {} }, {});
  await driver.expect('Name', [{ type: 'value', is: '' }]);
  expect(sent.filter(({ script }) => !script).map(({ path, name }) => name ?? path)).toEqual([
    '/contexts',
    'WEBVIEW_a.b',
    '/element/7/click',
    'NATIVE_APP',
    '/source',
  ]);
});

test('a step that a platform cannot do is a mistake in the file', () => {
  const on = (platforms, step, more = '') =>
    mistakes(`platforms: ${platforms}\n${more}steps:\n  - ${step}\n`).map((line) => line.replace(/ \|.*/, ''));
  expect(on('[web, ios]', 'swipe: up')).toEqual(['3:12 `swipe` needs a phone, and the scenario runs on the web']);
  expect(on('[android, ios]', 'hover: Menu')).toEqual(['3:12 `hover` cannot be done on android']);
  expect(on('[android, ios]', 'press: Escape')).toEqual(['3:12 ios has no key `Escape`']);
  expect(on('[android, ios]', 'tap: {android: Pay}')).toEqual(['3:10 the target does not say what to find on ios']);
  expect(on('ios', 'tap: {image: none.png}')).toEqual(['3:10 there is no file none.png']);
  expect(on('ios', 'tap: Pay', 'as: admin\n')).toEqual([
    "2:5 the role `admin` is a browser's stored state, which ios cannot take",
  ]);
  expect(on('[web, ios]', 'tap: {text: Pay, frame: Bank, ios: Pay}')).toEqual([]);
});

test('a device is chosen by itself only where there is one', () => {
  const attached = readAdbDevices(
    '* daemon started\r\nList of devices attached\r\nemulator-5554  device product:sdk model:Pixel_8\r\nR58M  unauthorized usb:1-1\r\n',
  );
  expect(choose('android', attached, [])).toMatchObject([{ id: 'emulator-5554' }]);
  expect(choose('android', attached, ['pixel 8', 'an iPhone'])).toMatchObject([{ id: 'emulator-5554' }]);
  expect(() => choose('android', attached, ['R58M'])).toThrow('R58M is unauthorized. Unlock it');
  expect(() => choose('android', attached, ['Pixel 9'])).toThrow('Name one of these: emulator-5554 (Pixel_8)');
  const simulators = ['old', 'new'].map((id) => ({ id, name: 'iPhone 16', state: 'off' }));
  expect(choose('ios', simulators, ['iPhone 16'])).toMatchObject([{ id: 'new' }]);
  expect(() => choose('ios', simulators, [])).toThrow('no iOS device or simulator is attached');
});

test('a project gets a worker for each device, and a slip in its options is named', () => {
  const paced = (appium) => pacedForPhone({ use: { appium } }, {});
  expect(paced({ platform: 'ios', appId: 'a.b', device: ['one', 'two'] })).toMatchObject({
    workers: 2,
    timeout: 120_000,
  });
  expect(() => paced({ platform: 'iOS', appID: 'a.b' })).toThrow(/must be 'android' or 'ios'[^]*Did you mean `appId`/);
  expect(() => paced({ platform: 'ios' })).toThrow('needs `app`, `appId`');
});
