// Faults planted in a simulated Android app, through a real Appium server that the run does not own.
import { beforeAll, expect, test } from 'vitest';
import { site } from '../support/index.mts';
import { shop } from './devices/shop.mjs';
import { android, phoneProject, sharedAppium } from './support.mts';

const SECRET = 'correct-horse-battery';
const PAY = `
  platforms: android
  title: pay
  steps:
    - tap: {role: button, name: Add to cart, within: {role: row, has_text: Mug}}
    - tap: Cart
    - fill: Card number
      value: 4242 4242 4242 4242
    - tap: Pay
    - expect: Paid 12.50
`;
const crash = (at) => ({ crash: { type: 'java.lang.NullPointerException', message: 'no card', at } });
const faults = (state) => [
  { title: 'Faults' },
  { button: 'Crash', ...crash('Checkout.pay') },
  { button: 'Crash later', after: 300, ...crash('Checkout.pay') },
  { button: 'Freeze', anr: true },
  { button: 'Throw', dartError: 'Bad state: No element' },
  { button: 'Rate', dialog: { title: 'Your feedback', text: 'Do you like the shop?', yes: 'Not now' } },
  { field: 'Token', key: 'token' },
  { text: `Token is ${state.token}`, id: 'echo' },
];

let pixel, server;
const projectOf = (files, more = {}) =>
  phoneProject(
    { android: { ...pixel.appium, url: server.url, device: pixel.serial, links: 'teashop://', ...more } },
    files,
    {
      config: 'expect: { timeout: 700 }',
      use: 'actionTimeout: 700, navigationTimeout: 700',
    },
  );

beforeAll(async () => {
  pixel = await android(shop());
  server = await sharedAppium(pixel.env);
});

test('a renamed button is drift, and heals', async () => {
  const app = projectOf({ 'e2e/pay.scenario.yaml': PAY }, { settle: 0 });
  expect((await app.run()).output).toContain('1 passed');

  pixel.app.load(shop({ pay: { button: 'Place order' } }));
  const { class: verdict, line, heal } = (await app.run()).failure('pay');
  expect({ verdict, line, target: heal.target }).toMatchObject({
    verdict: 'test_drift',
    line: 8,
    target: { role: 'button' },
  });

  const healed = await app.cli(['heal']);
  expect(healed.exitCode, healed.output).toBe(0);
  expect(app.read('e2e/pay.scenario.yaml')).toMatch(/tap: .*PLACE ORDER/);
  expect(pixel.app.state.said).toBe('Paid 12.50');
});

test('crashes, a wrong text and what is in the way get their classes, and a secret gets nowhere', async () => {
  pixel.app.load(shop({ off: 1, screens: { settings: faults } }));
  const one = (title, steps) => `    - {title: ${title}, steps: [{goto: /settings}, ${steps}]}`;
  const app = projectOf({
    'e2e/pay.scenario.yaml': PAY,
    'e2e/faults.scenario.yaml': [
      'platforms: android\nscenarios:',
      one('crash', '{tap: Crash}, {expect: Faults}'),
      one('late crash', '{tap: Crash later}, {expect: {role: heading}}'),
      one('anr', '{tap: Freeze}'),
      one('dart', '{tap: Throw}, {expect: Paid}'),
      one('banner', '{tap: Rate}, {tap: Freeze}'),
      one('behind a dialog', '{tap: Rate}, {expect: Freeze, visible: false}'),
      one('secret', '{fill: Token, value_env: SHOP_TOKEN}, {expect: {test_id: echo}, text: Token is set}'),
      '    - {title: far down, steps: [{goto: /teas}, {expect: Tea no. 29, visible: false}]}',
    ].join('\n'),
  });
  const run = await app.run([], { env: { SHOP_TOKEN: SECRET } });
  const verdicts = Object.fromEntries(
    run.classification.failures.map((failure) => [failure.title, `${failure.class} ${failure.rule}`]),
  );
  expect(verdicts, run.output).toEqual({
    crash: 'product_defect app-crashed',
    'late crash': 'product_defect app-crashed',
    anr: 'product_defect app-crashed',
    dart: 'product_defect uncaught-error',
    banner: 'test_drift new-banner',
    'behind a dialog': 'product_defect blank-page',
    secret: 'product_defect expectation-failed',
    'far down': 'product_defect expectation-failed',
    pay: 'product_defect expectation-failed',
  });
  expect(run.failure('crash').reason).toMatch(
    /^the app crashed: NullPointerException: no card in Checkout.pay \(Checkout.kt:\d+\)/,
  );
  expect(run.failure('late crash')).toMatchObject({
    cause_id: run.failure('crash').cause_id,
    blamed: { step: { title: 'tap "Crash later"' } },
  });
  expect(run.failure('anr').reason).toContain('stopped responding');
  expect(run.failure('pay').reason).toBe('the page shows "Paid 13.50", not "Paid 12.50"');
  expect(run.failure('secret').received).toBe('"Token is [secret]"');
  expect(run.test('crash').results[0].attachments.map(({ name }) => name)).toContain('crash.txt');

  const written = ['results.json', 'provewright-report/classification.json', 'provewright-report/index.html'].map(
    (file) => app.read(file),
  );
  for (const text of [run.output, ...written]) expect(text).not.toContain(SECRET);
  expect(server.log).toContain('replaceElementValue');
  expect(server.log.split('\n').filter((line) => line.includes(SECRET))).toEqual([]);
});

test('a crash after its test has ended fails the run; dead logs and a lost device are told', async () => {
  const screens = {
    settings: [
      { button: 'Doom', do: () => pixel.app.once('doom', () => pixel.app.apply(crash('Sync.run'))) },
      { button: 'Mute', do: () => (pixel.logging = false) },
      { button: 'Unplug', do: () => setTimeout(() => pixel.unplug(), 50) },
    ],
  };
  pixel.app.load(shop({ screens }));
  const doom = await site({ '/': (_, response) => response.end(String(pixel.app.emit('doom'))) });
  const app = projectOf(
    {
      'e2e/a.spec.ts': `
        import { test } from 'provewright';
        test('doomed', async ({ driver }) => {
          await driver.execute('mobile: deepLink', { url: 'teashop://settings' });
          await driver.$('//*[@text="DOOM"]').click();
        });
        test.afterAll(async () => { await fetch('${doom}'); await new Promise((done) => setTimeout(done, 300)); });
      `,
      'e2e/b.scenario.yaml': `
        platforms: android
        scenarios:
          - {title: mute, steps: [{goto: /settings}, {tap: Mute}]}
          - {title: unheard, steps: [{expect: Teapot}]}
          - {title: unplugged, steps: [{goto: /settings}, {tap: Unplug}, {expect: Never, timeout: 20s}]}
      `,
    },
    { settle: 200 },
  );
  const late = await app.run(['a.spec']);
  expect([late.test('doomed').status, late.exitCode], late.output).toEqual(['passed', 1]);
  expect(late.failure('Error outside any test')).toMatchObject({
    class: 'product_defect',
    reason: expect.stringMatching(/^the app crashed after "doomed" had passed: NullPointerException/),
  });
  const run = await app.run(['b.scenario']);
  expect(run.failure('unplugged')).toMatchObject({ class: 'environment', rule: 'session-lost' });
  expect(run.classification.warnings[0]).toMatchObject({
    message: expect.stringContaining('logcat has gone silent'),
    tests: [{ title: 'unheard' }, { title: 'unplugged' }],
  });
});
