import { pathToFileURL } from 'node:url';
import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

const HOSTILE =
  '<img src=x onerror=alert(1)> </pre><script>alert(2)</script> [link](http://127.0.0.1/x) @someone `tick` \u001b[31m 100% ::error::x';

let shop, run, browser;

beforeAll(async () => {
  const baseURL = await site({
    '/': `<title>Shop</title><h1>Shop</h1><button onclick="fetch('/api/pay', { method: 'POST' })">Pay</button><button>Save changes</button>`,
    '/api/pay': (_, response) => response.writeHead(500).end(),
    '/hostile': `<h1></h1><script>document.title = document.querySelector('h1').textContent = ${JSON.stringify(HOSTILE).replaceAll('</', '<\\/')}</script>`,
    '/chatty':
      "<h1>Shop</h1><script>for (let line = 0; line < 20000; line++) console.error('Noise ' + Math.random().toString(36).replace(/\\d/g, ''))</script>",
  });
  shop = project(
    {
      'e2e/spec.md': '- AC-1 pay\n- AC-2 open\n',
      'e2e/shop.scenario.yaml': `
        spec: spec.md
        scenarios:
          - title: pays
            steps:
              - goto: /
              - click: Pay
              - {expect: Paid, ac: AC-1}
          - title: saves \${n}
            examples: [{n: 1}, {n: 2}]
            steps: [{goto: /}, {click: Save}]
          - title: hostile
            steps: [{goto: /hostile}, {expect: {role: heading}, text: Shop}]
          - title: chatty
            steps: [{goto: /chatty, timeout: 2m}, {expect: {role: heading}, text: Store, timeout: 3s}]
          - title: opens
            steps: [{goto: /}, {expect: Shop, ac: AC-2}]
      `,
    },
    { baseURL, use: 'actionTimeout: 1000', config: 'retries: 0, expect: { timeout: 1000 }' },
  );
  run = await shop.run([], { env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: shop.path('..') } });
  browser = await chromium.launch({ executablePath: process.env.PROVEWRIGHT_CHROMIUM });
});
afterAll(() => browser?.close());

async function openReport(options = {}) {
  const page = await browser.newPage(options);
  await page.goto(pathToFileURL(shop.path('provewright-report/index.html')).href);
  return page;
}

test('the verdict blames the step that went wrong, and names the one that failed', () => {
  expect(run.failure('pays')).toMatchObject({
    line: 7,
    step: { index: 3, kind: 'expect', ac: 'AC-1' },
    blamed: { line: 6, step: { index: 2, kind: 'action' } },
    reason: 'POST /api/pay answered 500 at click "Pay" (line 6), so "Paid" never appeared',
    evidence: expect.arrayContaining([{ kind: 'response', detail: 'POST /api/pay 500', step: 2 }]),
  });
  expect(run.classification.criteria).toMatchObject([
    { spec: 'e2e/spec.md', id: 'AC-1', status: 'failed' },
    { spec: 'e2e/spec.md', id: 'AC-2', status: 'passed' },
  ]);
});

test('the terminal ends with one entry for each cause', () => {
  const summary = run.output.slice(run.output.indexOf('Provewright: failed'));
  expect(summary).toContain('(1 passed, 3 product_defect, 2 test_drift)');
  expect(summary).toMatch(/test_drift {2}"Save" is now button "Save changes"\n.*saves 1\n.*saves 2\n +new target: /);
});

test('GitHub gets an annotation on the YAML line, and no command from a page', () => {
  const commands = run.stdout.split('\n').filter((line) => line.trimStart().startsWith('::'));
  expect(commands).toHaveLength(4);
  expect(commands[0]).toBe(
    '::error file=project/e2e/shop.scenario.yaml,line=7,title=product_defect%3A pays::POST /api/pay answered 500 at click "Pay" (line 6), so "Paid" never appeared',
  );
});

test('page text stays text in summary.md', () => {
  const summary = shop.read('provewright-report/summary.md');
  expect(summary).toContain('### `test_drift` (2 tests)');
  expect(summary).toContain('onerror');
  const outsideCode = summary.replace(/(`+).*?\1(?!`)/g, '');
  expect(outsideCode).not.toMatch(/<img|<script|\[link\]|@someone|http:\/\//);
});

test('a page that floods the console does not swell the record', () => {
  const record = run.test('chatty').results[0].attachments.find(({ name }) => name === '_provewright');
  expect(record.body.length).toBeLessThan(40_000);
  expect(run.failure('chatty').class).toBe('product_defect');
});

test('the HTML report shows the cause, steps, picture and values, and loads nothing', async () => {
  const page = await openReport();
  const first = page.getByRole('region').first();
  await expectPage(first.getByRole('heading', { level: 2 })).toHaveText(
    'POST /api/pay answered 500, so "Paid" never appeared',
  );
  await expectPage(first.getByRole('listitem')).toHaveText([
    /^goto \//,
    /^click "Pay".*went wrong here/,
    /^expect "Paid".*failed here/,
  ]);
  expect(await first.getByRole('img').evaluate((image) => image.naturalWidth)).toBe(1280);

  await page.getByText('hostile e2e/').click();
  await expectPage(page.locator('details[open] .values pre').last()).toContainText(
    '<img src=x onerror=alert(1)> </pre><script>',
  );
  expect(await page.locator('script, img:not([src^="data:"]), link').count()).toBe(0);
});

test('it is filtered and opened by keyboard', async () => {
  const page = await openReport();
  for (const key of ['Tab', 'ArrowRight', 'ArrowRight', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expectPage(page.getByRole('region')).toHaveText([/test_drift 2 tests/]);
  await expectPage(page.getByRole('heading', { name: 'New target' })).toBeVisible();
});

test('it follows the light or dark setting', async () => {
  const background = async (colorScheme) =>
    (await openReport({ colorScheme })).evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect([await background('light'), await background('dark')]).toEqual(['rgb(246, 247, 249)', 'rgb(20, 22, 26)']);
});
