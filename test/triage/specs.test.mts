import { beforeAll, expect, test } from 'vitest';
import { everythingIn } from '../support/archives.mts';
import { project, site } from '../support/index.mts';

const TOKEN = 'tok-9f3Kq7Lm2Xz';
const routes = {
  '/': `<h1>Shop</h1><button onclick="this.after('Saved')">Save</button>`,
  '/leak': `<h1>Your token is ${TOKEN}</h1><script>console.error('Error with ${TOKEN}'); fetch('/gone?session=hush-hush')</script>`,
};
let shop, run;

beforeAll(async () => {
  shop = project(
    {
      'e2e/a.spec.ts': `
        import { expect, test as base } from 'provewright';
        const test = base.extend({
          page: async ({ page }, use) => {
            const goto = page.goto.bind(page);
            page.goto = (url) => goto(url, { waitUntil: 'domcontentloaded' });
            await use(page);
          },
        });
        test('saves', async ({ page }) => {
          test.setTimeout(Number(process.env.LIMIT));
          await page.goto('/');
          await page.getByRole('button', { name: 'Save', exact: true }).click();
          await expect.soft(page.getByText('Saved')).toBeVisible();
        });
        test('needs no browser', () => expect(1 + 1).toBe(2));
        test('leaks', async ({ page }) => {
          await page.goto('/leak');
          await expect(page.getByRole('heading')).toHaveText(/Welcome|Your/);
          if (process.env.API_TOKEN) await expect(page.getByRole('heading')).toHaveText('Welcome', { timeout: 500 });
        });
      `,
    },
    { baseURL: await site(routes) },
  );
  expect((await shop.run([], { env: { LIMIT: '30000' } })).exitCode).toBe(0);
  routes['/'] = routes['/'].replace('>Save<', '>Save now<');
  run = await shop.run([], { env: { LIMIT: '6000', API_TOKEN: TOKEN } });
});

test('an action that waits out the whole test is matched, at its own line', () => {
  expect(run.failure('saves')).toMatchObject({
    class: 'test_drift',
    file: 'e2e/a.spec.ts',
    line: 12,
    step: { kind: 'action' },
    heal: { target: { role: 'button', name: 'Save now' } },
    rerun: 'npx playwright test e2e/a.spec.ts:9',
  });
  expect(run.test('saves').error).toMatch(/> 12 \|.*getByRole/);
});

test('a spec is not re-run unless its config says so, and one without a page starts no browser', async () => {
  expect(run.test('saves').results).toHaveLength(1);
  const alone = await shop.run(['-g', 'needs no browser'], { env: { PROVEWRIGHT_CHROMIUM: '/nowhere' } });
  expect(alone.exitCode).toBe(0);
});

test('variables named like secrets, and queries, stay out of what we write', async () => {
  const again = await shop.run(['-g', 'leaks'], { env: { API_TOKEN: TOKEN } });
  expect(again.failure('leaks').received).toBe('"Your token is [secret]"');
  expect(Object.values(everythingIn(shop.path('provewright-report'))).join()).not.toMatch(/9f3Kq7|hush-hush/);
});
