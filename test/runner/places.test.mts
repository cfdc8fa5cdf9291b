import { beforeAll, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

let shop, run;

beforeAll(async () => {
  const baseURL = await site({ '/': '<h1>Shop</h1><button>Pay</button><p role=status>Paid 10.00</p>' });
  shop = project(
    {
      'e2e/checkout.scenario.yaml': `
        scenarios:
          - title: opens
            steps:
              - goto: /
              - expect: Shop
          - title: pays
            steps:
              - goto: /
              - click: Pay
              - run: flows/paid.flow.yaml
      `,
      'e2e/flows/paid.flow.yaml': `
        steps:
          - expect: {role: status}
            text: Paid 12.50
            timeout: 200ms
      `,
    },
    {
      baseURL,
      use: "trace: 'retain-on-failure'",
      config: `retries: 0, reporter: [['list'], ['json', {outputFile: 'results.json'}], ['junit', {outputFile: 'junit.xml'}], ['html', {open: 'never'}]]`,
    },
  );
  run = await shop.run();
});

test('the terminal shows the YAML line of each test, and a YAML code frame', () => {
  expect(run.output).toContain('e2e/checkout.scenario.yaml:2:5 › opens');
  expect(run.output).toMatch(/> 2 \| {3}- expect: \{role: status\}/);
  expect(run.output).toMatch(/at .*checkout\.scenario\.yaml:10:9/);
  expect(run.output).not.toMatch(/\.provewright|node_modules/);
});
