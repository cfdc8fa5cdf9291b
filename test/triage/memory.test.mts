import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

test('memory follows the last green run of that base URL, and a red run leaves it alone', async () => {
  let caption = 'Checkout';
  const routes = {
    '/': (_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(
          `<h1>Shop</h1><input aria-label=Card><button data-testid=${caption === 'Gone' ? 'x hidden' : 'pay'}>${caption}</button>`,
        ),
  };
  const shop = project(
    {
      'e2e/a.scenario.yaml':
        "title: pays\nsteps: [{goto: /}, {fill: Card, value: '4242 4242'}, {click: {test_id: pay}, timeout: 2s}]",
    },
    { baseURL: await site(routes), config: 'retries: 0' },
  );
  const stored = () =>
    fs.readdirSync(shop.path('.provewright/memory')).map((file) => shop.json(`.provewright/memory/${file}`));
  const used = () => stored().map(({ steps }) => steps[2].used);

  await shop.run();
  const [first] = stored();
  expect(used()).toEqual(['button "Checkout"']);
  expect(JSON.stringify(first.steps.map(({ survey }) => survey))).not.toContain('4242');
  await shop.run();
  expect(stored()).toEqual([first]);

  caption = 'Pay now';
  await shop.run();
  expect(used()).toEqual(['button "Pay now"']);

  caption = 'Gone';
  const lastGreen = /in the last green run it was button \\"Pay now/;
  expect(JSON.stringify((await shop.run()).failure('pays').evidence)).toMatch(lastGreen);
  expect(used()).toEqual(['button "Pay now"']);

  shop.write({
    'playwright.config.ts': shop.read('playwright.config.ts').replace(/http:\/\/127[\d.:]+/, await site(routes)),
  });
  expect(JSON.stringify((await shop.run()).failure('pays').evidence)).not.toMatch(lastGreen);
});
