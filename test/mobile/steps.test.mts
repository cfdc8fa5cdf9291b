// Every step that a phone takes, through real Appium and both real drivers, on simulated devices.
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { pictureOf } from './devices/app.mjs';
import { shop } from './devices/shop.mjs';
import { android, ios, phoneProject } from './support.mts';

const SCENARIOS = `
  platforms: [android, ios]
  scenarios:
    - title: rows, fields and switches in toolkit \${n}
      examples: [{n: 1}, {n: 2}, {n: 3}, {n: 4}]
      steps:
        - tap: {role: button, name: Add to cart, within: {role: row, has_text: Sencha}}
        - tap: Cart
        - expect_title: Cart
        - fill: Card number
          value: 1
        - fill: {label: Card number}
          value: 4242
        - type: Card number
          value: 7
        - expect: Card number
          value: 42427
        - capture: {test_id: total}
          as: total
        - tap: Pay
        - expect: {test_id: status}
          text: A card number has 16 digits
        - expect: \${total}
        - goto: /settings
        - check: Newsletter
        - check: Newsletter
        - expect: Newsletter is on
        - expect: Newsletter
          checked: true

    - title: a long list
      steps:
        - open_link: teashop://teas
        - tap: {role: button, name: Taste, within: {role: row, has_text: Tea no. 27}}
        - expect: You taste Tea no. 27
        - back
        - expect: {role: button, name: Taste}
          count: 30
        - tap: {role: button, name: Taste, nth: 14}
        - expect: You taste Tea no. 15

    - title: dialogs, gestures and keys
      as: ada
      steps:
        - expect: Signed in as Ada
        - tap: {text: Add to cart, nth: 0}
        - tap: {text: Add to cart, nth: 1}
        - tap: {text: nothing, android: {test_id: cart}, ios: Cart}
        - swipe: left
          in: Teapot
        - expect: Teapot
          visible: false
        - tap: Empty the cart
          dialog: {dismiss: true, message: Are you sure?}
        - tap: Card number
        - hide_keyboard
        - tap: Empty the cart
          dialog: accept
        - expect: Your cart is empty

    - title: permissions, pictures and the app's life
      steps:
        - goto: /settings
        - tap: Scan a code
        - expect: Camera granted
        - long_press: About
        - expect: Version 7
        - drag: Scan a code
          to: About
        - expect: Dropped
        - tap: {image: kettle.png}
        - expect: The kettle is on
        - expect: Export
          enabled: false
          screenshot: export
        - select: Size
          option: Large
        - expect: Size is large
        - if_visible: Cookies
          then: [{tap: Cookies}]
          timeout: 1
        - rotate: landscape
        - expect: Held LANDSCAPE
        - reset_app
        - goto: /settings
        - tap: Scan a code
          dialog: dismiss
        - expect: Camera denied
        - stop_app
        - launch_app
        - expect_title: Tea shop
`;

const SIGN_IN = `
  params: [password]
  steps:
    - goto: /sign-in
    - fill: Email
      value: ada@example.test
    - fill: Password
      value: \${password}
    - press: Enter
`;

const SPEC = `
  import { expect, test } from 'provewright';
  test('a spec gets the session', async ({ driver }) => {
    test.skip(!driver.isAndroid);
    await driver.$('//*[@text="CART"]').click();
    expect(await driver.$('id=test.example.teashop:id/empty').getText()).toBe('Your cart is empty');
  });
`;

test('the steps work on Android and on iOS, in each toolkit', async () => {
  const [pixel, iphone] = await Promise.all([android(shop()), ios(shop())]);
  const drawnBy = (device, toolkits) => {
    // After the spec, each of the first four scenarios gets its own.
    device.app.on('start', () => (device.toolkit = toolkits.shift() ?? device.usual));
    device.usual = device.toolkit;
  };
  drawnBy(pixel, ['views', 'views', 'compose', 'react-native', 'flutter']);
  drawnBy(iphone, ['uikit', 'swiftui', 'react-native', 'flutter']);
  const use = { links: 'teashop://', settle: 0 };
  const app = phoneProject(
    { android: { ...pixel.appium, ...use }, ios: { ...iphone.appium, ...use } },
    {
      'e2e/all.scenario.yaml': SCENARIOS,
      'e2e/sign-in.flow.yaml': SIGN_IN,
      'e2e/kettle.png': PNG.sync.write(pictureOf('Kettle')),
      'e2e/by-hand.spec.ts': SPEC,
    },
    {
      config: "workers: 1, updateSnapshots: 'all'",
      options: "roles: { ada: { flow: 'e2e/sign-in.flow.yaml', with: { password: 'tea-for-two' } } }",
    },
  );
  const runs = await Promise.all([
    app.run(['--project=android'], { env: pixel.env }),
    app.exec('playwright', ['test', '--project=ios', '--reporter=list', '--output=ios-results', 'scenario']),
  ]);
  expect(runs[0].output).toContain('8 passed');
  expect(runs[1].output).toContain('7 passed');
  expect(runs[0].classification.warnings).toEqual([
    { message: 'an element was found only by its picture, kettle.png', tests: [expect.anything()] },
  ]);
  expect(app.read('provewright-report/summary.md')).toContain('found only by its picture');
  // One session for the spec's worker, and one for that of the scenarios.
  expect(pixel.trips.filter((trip) => trip === 'POST /session')).toHaveLength(2);
  expect([pixel.app.pulledToRefresh, iphone.app.pulledToRefresh]).toEqual([0, 0]);
});
