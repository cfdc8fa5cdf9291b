import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { chromium, expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, project, site } from '../support/index.mts';

const PATIENT = { timeout: 60_000 };

async function watched(args, env) {
  const visits = [];
  const baseURL = await site({
    '*': (request, response) => response.end(`${visits.push(request.url)}`),
    '/favicon.ico': '',
  });
  const shop = project(
    {
      'e2e/a.scenario.yaml': 'title: alpha\nsteps: [{run: open.flow.yaml}]',
      'e2e/open.flow.yaml': 'steps: [{goto: /first}]',
      'e2e/b.scenario.yaml': 'title: beta\nsteps: [{goto: /beta}]',
    },
    { baseURL },
  );
  const child = shop.spawn('playwright', ['test', ...args], { env });
  let output = '';
  child.all.on('data', (chunk) => (output += stripVTControlCharacters(String(chunk))));
  onTestFinished(async () => {
    child.kill('SIGINT');
    await child;
  });
  return { shop, visits, output: () => output };
}

test('watch mode runs a scenario once for each edit of it or of its flow', async () => {
  const { shop, visits, output } = await watched([], { PWTEST_WATCH: '1' });
  const idle = (times) => expect.poll(() => output().split('Waiting for file changes').length - 1, PATIENT).toBe(times);
  await idle(1);
  shop.write({ 'e2e/open.flow.yaml': 'steps: [{goto: /second}]' });
  await idle(2);
  shop.write({ 'e2e/b.scenario.yaml': '# moved down\ntitle: beta\nsteps: [{goto: /third}]' });
  await idle(3);
  await sleep(4000);
  expect(visits).toEqual(['/second', '/third']);
  await idle(3);
});

test('UI mode lists an edited, a new and a deleted scenario, and re-runs a watched one once', async () => {
  const port = await freePort();
  const { shop, visits, output } = await watched([`--ui-port=${port}`, '--ui-host=127.0.0.1'], {
    PWTEST_UNDER_TEST: '1',
  });
  await expect.poll(output, PATIENT).toContain('Listening on');
  const browser = await chromium.launch({ executablePath: process.env.PROVEWRIGHT_CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}`);
  const tree = page.getByTestId('test-tree');
  await expectPage(tree).toContainText('alpha', PATIENT);

  shop.write({ 'e2e/b.scenario.yaml': 'title: renamed\nsteps: [{goto: /beta}]' });
  await expectPage(tree).toContainText('renamed', PATIENT);
  shop.write({ 'e2e/c.scenario.yaml': 'title: added\nsteps: [{goto: /added}]' });
  await expectPage(tree).toContainText('added', PATIENT);
  shop.write({ 'e2e/b.scenario.yaml': null });
  await expectPage(tree).not.toContainText('renamed', PATIENT);

  await page.getByTitle('Watch all').click();
  await sleep(3000);
  shop.write({ 'e2e/open.flow.yaml': 'steps: [{goto: /second}]' });
  await expect.poll(() => visits, PATIENT).toEqual(['/second']);
  await sleep(4000);
  expect(visits).toEqual(['/second']);
  // It is not listed a second time, under the YAML's own name.
  await expectPage(tree.getByText('a.scenario.yaml', { exact: true })).toHaveCount(0);
});
