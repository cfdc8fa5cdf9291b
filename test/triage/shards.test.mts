import fs from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { configText, project, site } from '../support/index.mts';

const scenario = (title, last) => `title: ${title}\nsteps: [{goto: /}, {fill: Name, value: Ada}, ${last}]`;
const FILES = {
  'e2e/first.setup.ts': "import { test } from '@playwright/test';\ntest('sets up', () => {});",
  'e2e/a.scenario.yaml': scenario('a', '{click: Save}'),
  'e2e/b.scenario.yaml': scenario('b', '{expect: Shop}'),
  'e2e/c.scenario.yaml': scenario('c', '{expect: {role: heading}, text: Store}'),
  'e2e/d.scenario.yaml': scenario('d', '{click: Save}'),
  'e2e/e.spec.ts':
    "import { expect, test } from 'provewright';\ntest('e', async ({ page }) => { await page.goto('/'); await expect(page.getByRole('heading')).toHaveText('Shop'); });",
  'e2e/f.spec.ts':
    "import { expect, test } from 'provewright';\ntest('f', async ({ page }) => { await page.goto('/'); await page.getByRole('link').click(); });",
};

let settings, whole, merger;

async function merge(shards, args = ['-c', 'playwright.config.ts']) {
  merger.write({ chosen: null });
  for (const shard of shards) fs.cpSync(merger.path(`blobs/${shard}`), merger.path('chosen'), { recursive: true });
  await merger.exec('playwright', ['merge-reports', ...args, 'chosen']);
  return merger.json('provewright-report/classification.json');
}

beforeAll(async () => {
  const baseURL = await site({ '/': '<h1>Shop</h1><label>Name <input></label><button>Save changes</button>' });
  settings = {
    baseURL,
    use: 'actionTimeout: 1000',
    config: `retries: 0, expect: { timeout: 1000 }, projects: [{ name: 'setup', testMatch: '*.setup.ts' }, { name: 'main', dependencies: ['setup'] }]`,
  };
  const one = project(FILES, settings);
  whole = { dir: one, classification: (await one.run()).classification };
  merger = project(FILES, settings);
  // Each shard in a folder of its own, as on a machine of its own.
  for (const shard of [1, 2]) {
    const machine = project(FILES, settings);
    await machine.run([`--shard=${shard}/2`, '--reporter=blob']);
    fs.cpSync(machine.path('blob-report'), merger.path(`blobs/${shard}`), { recursive: true });
  }
});

test('merged shards give the classification of one machine, and one memory', async () => {
  expect(whole.classification).toMatchObject({
    counts: { passed: 3, test_drift: 2, product_defect: 2 },
    causes: [{}, {}, { tests: 2 }],
  });
  expect(await merge([1, 2])).toEqual(whole.classification);
  const memories = (folder) => fs.readdirSync(folder.path('.provewright/memory'));
  expect(memories(merger)).toEqual(memories(whole.dir));
  expect(merger.read('provewright-report/index.html')).toContain('data:image/jpeg');
  expect(await merger.cli(['report', '--check'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Save changes'),
  });
});

test('a missing shard aborts the run, also where the reporter is named on the command line', async () => {
  const merged = await merge([1], ['--reporter', 'provewright/reporter']);
  expect(merged).toMatchObject({ status: 'aborted', ok: false, aborted_because: 'no report came from shard 2/2' });
});

test('one empty shard is fine', async () => {
  merger = project({ 'e2e/b.scenario.yaml': FILES['e2e/b.scenario.yaml'] }, settings);
  for (const shard of [1, 2]) {
    const run = await merger.run([`--shard=${shard}/2`, '--reporter=blob,provewright/reporter'], {
      env: { PLAYWRIGHT_BLOB_OUTPUT_DIR: `blobs/${shard}` },
    });
    expect([run.exitCode, run.classification.status]).toEqual([0, 'passed']);
  }
  expect(await merge([1, 2])).toMatchObject({ status: 'passed', counts: { passed: 1 } });
  expect((await merger.cli(['report', '--check'])).exitCode).toBe(0);
});

test('report says so where there is no report, or a damaged one', async () => {
  const empty = project({ 'playwright.config.ts': configText() });
  expect(await empty.cli(['report', '--check'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('report_missing'),
  });
  empty.write({ 'provewright-report/classification.json': '{"ok": true}' });
  expect(await empty.cli(['report', '--check'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('report_unreadable'),
  });
});
