// `provewright heal`, through the real runner and browser.
import { expect, test } from 'vitest';
import { dedent, project, site } from '../support/index.mts';

const QUICK = { use: 'actionTimeout: 1500', config: 'expect: { timeout: 1500 }, retries: 0' };
const button = (name, says) => `<button onclick="document.querySelector('output').append('${says}')">${name}</button>`;
const heal = async (app, ...args) => {
  const result = await app.cli(['heal', '--json', ...args]);
  return { ...result, report: JSON.parse(result.stdout) };
};

test('it follows two drifts in one scenario, fixes a shared flow once, and moves an expectation only on --accept', async () => {
  const baseURL = await site({
    '/': `${button('Log in', 'a')}${button('Pay now', 'b')}<output></output><p data-testid="order-total">9</p>`,
  });
  const files = {
    'e2e/enter.flow.yaml': 'steps:\r\n  - goto: /\r\n  - click: Sign in  # in the header\r\n',
    'e2e/shop.scenario.yaml': dedent(`
      # The shop
      scenarios:
        - title: pays
          steps:
            - run: enter.flow.yaml
            - click:
                text: Pay
                exact: true

            - expect: {css: output}
              text: ab
        - title: sums
          steps:
            - run: enter.flow.yaml
            - expect: {test_id: total}
              text: 9
    `),
  };
  const app = project(files, { baseURL, ...QUICK });
  const texts = () => Object.fromEntries(Object.keys(files).map((file) => [file, app.read(file)]));
  expect((await heal(app)).report.error.code).toBe('report_missing');
  const { classification } = await app.run();

  const dry = await app.cli(['heal', '--dry-run']);
  expect(dry.stdout).toContain(
    '-  - click: Sign in  # in the header\n+  - click: {role: button, name: Log in}  # in the header',
  );
  expect(dry.stdout).toContain('npx provewright heal --accept e2e/shop.scenario.yaml:15');
  expect(dry.stdout).toContain('Would heal 2 targets');
  expect(texts()).toEqual(files);
  expect(app.json('provewright-report/classification.json')).toEqual(classification);

  const { report, exitCode } = await heal(app, '--accept', 'e2e/shop.scenario.yaml:15');
  expect([exitCode, report.left]).toEqual([0, []]);
  expect(report.healed.map(({ file, tests }) => [file, tests.length])).toEqual([
    ['e2e/enter.flow.yaml', 2],
    ['e2e/shop.scenario.yaml', 1],
    ['e2e/shop.scenario.yaml', 1],
  ]);
  expect(texts()).toEqual({
    'e2e/enter.flow.yaml': files['e2e/enter.flow.yaml'].replace('Sign in', '{role: button, name: Log in}'),
    'e2e/shop.scenario.yaml': files['e2e/shop.scenario.yaml']
      .replace('text: Pay', 'role: button')
      .replace('exact: true', 'name: Pay now')
      .replace('total', 'order-total'),
  });

  // The verdict is now older than the files, so it is checked and not applied twice.
  expect(await heal(app)).toMatchObject({ exitCode: 0, report: { healed: [], left: [] } });
});

test('it keeps no edit that breaks another user of the step or drops a quoted name, and shows what a drift hid', async () => {
  const baseURL = await site({
    '/old': `${button('Sign in', 'in')}<output></output>`,
    '/new': `${button('Log in', 'in')}${button('Send now', 'sent')}${button('Pay now', 'owed')}<output></output>`,
  });
  const files = {
    'e2e/enter.flow.yaml': 'steps:\n  - click: Sign in\n',
    'e2e/send.flow.yaml': 'steps:\n  - click: Send\n',
    'specs/send.md': '- AC-1: When a person clicks "Send", then the page says "sent".\n',
    'e2e/quoted.scenario.yaml': `
      spec: ../specs/send.md
      title: left out, quoting
      steps: [{goto: /new}, {run: send.flow.yaml}, {expect: sent, ac: AC-1}]
    `,
    'e2e/all.scenario.yaml': `
      scenarios:
        - {title: "left out, passing", steps: [{goto: /old}, {run: enter.flow.yaml}, {expect: in}]}
        - {title: enters, steps: [{goto: /new}, {run: enter.flow.yaml}, {expect: in}]}
        - {title: sends, steps: [{goto: /new}, {run: send.flow.yaml}, {expect: sent}]}
        - {title: pays, steps: [{goto: /new}, {click: Pay}, {expect: {css: output}, text: paid}]}
    `,
  };
  const app = project(files, { baseURL, ...QUICK });
  await app.run(['--grep-invert', 'left out']);
  const { report, exitCode } = await heal(app);

  expect(exitCode).toBe(1);
  expect(report.left).toMatchObject([
    {
      file: 'e2e/enter.flow.yaml',
      code: 'did_not_help',
      message: expect.stringContaining('it breaks "left out, passing"'),
    },
    { file: 'e2e/send.flow.yaml', code: 'quoted_name', message: expect.stringContaining('AC-1') },
  ]);
  expect(app.read('e2e/enter.flow.yaml') + app.read('e2e/send.flow.yaml')).toBe(
    files['e2e/enter.flow.yaml'] + files['e2e/send.flow.yaml'],
  );
  expect(report.healed).toMatchObject([{ from: 'Pay', to: { name: 'Pay now' } }]);
  expect(report.uncovered).toMatchObject([{ title: 'pays', class: 'product_defect' }]);
});
