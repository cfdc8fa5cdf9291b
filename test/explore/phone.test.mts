// `provewright explore` through real Appium, on a simulated Android device.
import { expect, test } from 'vitest';
import YAML from 'yaml';
import { android, phoneProject } from '../mobile/support.mts';

test('a walk finds the crash behind a form, leaves blocked controls alone, and saves a scenario that fails', async () => {
  const crash = { crash: { type: 'java.lang.NumberFormatException', at: 'Order.save' } };
  const pixel = await android({
    id: 'test.example.shop',
    start: 'home',
    screens: {
      home: [{ title: 'Home' }, { button: 'Order', go: 'order' }, { button: '결제' }],
      order: [
        { title: 'Order' },
        { field: 'Email', key: 'email' },
        { button: 'Save', then: ({ email }) => email?.includes('@') && crash },
        { button: 'Leave', dialog: { title: 'Delete your account?', text: 'For good.', accept: {} } },
      ],
    },
  });
  const app = phoneProject({ android: pixel.appium }, {}, { use: 'actionTimeout: 2000' });
  const { stdout, output } = await app.cli(['explore', '--json', '--seed', '1', '--max-steps', '16'], {
    env: pixel.env,
  });
  const { findings, blocked } = JSON.parse(stdout);
  expect(findings, output).toMatchObject([{ kind: 'crash', reproduced: true, steps: 3 }]);
  expect(blocked.map(({ name }) => name)).toEqual(['결제', 'OK']);
  expect(pixel.app.touched.filter((name) => /결제|OK/.test(name))).toEqual([]);

  const text = app.read(findings[0].file);
  expect(YAML.parse(text).platforms).toEqual(['android']);
  app.write({ 'e2e/crash.scenario.yaml': text });
  const run = await app.run([], { env: pixel.env });
  expect(run.classification.failures, run.output).toMatchObject([{ class: 'product_defect', rule: 'app-crashed' }]);

  const longer = YAML.parse(text);
  longer.steps.splice(1, 0, { click: 'Leave' }, { click: 'Cancel' });
  app.write({ 'e2e/crash.scenario.yaml': YAML.stringify(longer) });
  const shrunk = await app.cli(['minimize', 'e2e/crash.scenario.yaml', '--json'], { env: pixel.env });
  expect(JSON.parse(shrunk.stdout).kept, shrunk.output).toEqual([1, 4, 5]);
});
