// Product defects that come dressed as something harmless.
import { beforeAll, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

let broken = false;
let run;

beforeAll(async () => {
  const html =
    (healthy, faulty, status = 200) =>
    (_, response) =>
      response
        .writeHead(broken ? status : 200, { 'content-type': 'text/html' })
        .end(`<!doctype html><title>Shop</title><h1>Shop</h1>${broken ? faulty : healthy}`);
  const paywall =
    '<div role=dialog style="position:fixed;inset:0;background:#fff">Your trial has ended <button>Upgrade</button><button>Close</button></div>';
  const rates = (handle) => `<p role=status></p><script>fetch('/api/rates').then((answer) => { ${handle} })</script>`;
  const baseURL = await site({
    '/totals': html('<p data-testid=sub>10.00</p><p data-testid=total>12.50</p>', '<p data-testid=sub>12.50</p>'),
    '/paywall': html('<button>Save</button>', `<button>Save</button>${paywall}`),
    '/price': html('<p>Price 12</p>', '<p>Price unknown</p>'),
    '/soft': html(
      '<p data-testid=note>Ready to ship</p><h2>Paid</h2>',
      '<p data-testid=note-text>Ready to ship</p><h2>Unpaid</h2>',
    ),
    '/rates': html('', rates('')),
    '/list': html('<p>Nothing here</p>', '<p>No such page</p>', 404),
    '/sign-in': '<label>Password <input type=password></label>',
    '/account': (request, response) =>
      broken ? response.writeHead(302, { location: '/sign-in' }).end() : html('<h2>Account</h2>')(request, response),
    '/api/user': (_, response) => response.end(JSON.stringify({ user: broken ? {} : { id: 7 } })),
  });
  const shop = project(
    {
      'e2e/in.setup.ts':
        "import { test } from '@playwright/test';\ntest('signs in', ({ context }) => context.storageState({ path: 'state.json' }));",
      'e2e/a.scenario.yaml': `
        scenarios:
          - {title: a neighbour shows the lost value, steps: [{goto: /totals}, {expect: {test_id: total}, text: 12.50}]}
          - {title: a paywall can be closed, steps: [{goto: /paywall}, {click: Save}]}
          - {title: a fresh session is turned away, steps: [{goto: /account}, {expect: Account}]}
          - {title: an absence on a page that is gone, steps: [{goto: /list}, {expect: Delete all, visible: false}]}
          - title: an answer lost a field
            steps: [{request: {path: /api/user, capture: {user: $.user}}}, {goto: "/list?id=\${user.id}"}]
          - title: an answer is wrong before any page is open
            steps: [{request: {path: /api/user, expect: {json: {user: {id: 7}}}}}]
          - title: a mocked outage is not handled
            tags: [new]
            steps: [{mock: {url: "**/api/rates", status: 503}}, {goto: /rates}, {expect: {role: status}, text: Try later}]
      `,
      'e2e/b.spec.ts': `
        import { expect, test } from 'provewright';
        test('unchanged code trips over new data', async ({ page }) => {
          await page.goto('/price');
          const found = /\\d+/.exec(await page.getByText('Price').innerText());
          expect(found.length).toBe(1);
        });
        test('a value is wrong before any page is open', async ({ page }) => {
          expect(await (await page.request.get('/api/user')).json()).toEqual({ user: { id: 7 } });
        });
        test('a defect follows a soft drift', async ({ page }) => {
          await page.goto('/soft');
          await expect.soft(page.getByTestId('note')).toHaveText('Ready to ship');
          await expect(page.getByRole('heading', { level: 2 })).toHaveText('Paid');
        });
      `,
    },
    {
      baseURL,
      use: 'actionTimeout: 1500',
      config: `retries: 0, expect: { timeout: 1500 }, projects: [{ name: 'setup', testMatch: '*.setup.ts' }, { name: 'main', dependencies: ['setup'], use: { storageState: 'state.json' } }]`,
    },
  );
  const green = await shop.run(['--grep-invert=@new']);
  expect(green.exitCode, green.output).toBe(0);
  broken = true;
  run = await shop.run();
});

test.each([
  ['a neighbour shows the lost value', 'product_defect'],
  ['a paywall can be closed', 'unknown'],
  ['a fresh session is turned away', 'product_defect'],
  ['an absence on a page that is gone', 'product_defect'],
  ['an answer lost a field', 'product_defect'],
  ['an answer is wrong before any page is open', 'product_defect'],
  ['a value is wrong before any page is open', 'product_defect'],
  ['a mocked outage is not handled', 'product_defect'],
  ['unchanged code trips over new data', 'unknown'],
  ['a defect follows a soft drift', 'product_defect'],
])('%s', (title, failureClass) => {
  expect(run.failure(title)).toMatchObject({ class: failureClass });
});
