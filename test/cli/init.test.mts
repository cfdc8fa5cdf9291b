import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { withChromiumOnPath } from './chromium-on-path.mts';

const changes = async (folder) => {
  const { stdout } = await folder.cli(['init', '--no-skill', '--json'], { env: withChromiumOnPath(folder) });
  return JSON.parse(stdout).changes?.map(({ action, file }) => `${action} ${file}`) ?? JSON.parse(stdout).error;
};

test('the skill is installed where agents look, and an edited one is kept', async () => {
  const folder = project({ '.agents/skills/provewright/SKILL.md': 'Mine' });
  expect((await folder.cli(['init'])).stdout).toContain('created  .claude/skills/provewright/SKILL.md');
  expect(folder.read('.claude/skills/provewright/SKILL.md')).toBe(fs.readFileSync('SKILL.md', 'utf8'));
  expect(folder.read('.agents/skills/provewright/SKILL.md')).toBe('Mine');
});

test("an empty project gets a scenario that passes with a Chromium on PATH, and no path of this machine's", async () => {
  const folder = project({}, null);
  expect(await changes(folder)).toEqual(['created playwright.config.ts', 'created e2e/first.scenario.yaml']);
  const config = folder.read('playwright.config.ts');
  expect(config).not.toMatch(/['"]\/\w/);
  const [, schema] = /^# yaml-language-server: \$schema=(\..*)/.exec(folder.read('e2e/first.scenario.yaml'))!;
  expect(folder.json(path.join('e2e', schema)).title).toBe('Provewright scenario');
  const run = await folder.run([], { env: withChromiumOnPath(folder) });
  expect(run.classification, run.output).toMatchObject({ status: 'passed', counts: { passed: 1 } });

  folder.write({ 'e2e/first.scenario.yaml': 'half: written' });
  expect(await changes(folder)).toEqual(['kept playwright.config.ts', 'kept e2e/first.scenario.yaml']);
  expect(folder.read('playwright.config.ts')).toBe(config);
  expect(folder.read('e2e/first.scenario.yaml')).toBe('half: written');
});

test.for([
  ['playwright.config.js', 'commonjs', "module.exports = { testDir: 'tests' };\n"],
  [
    'playwright.config.ts',
    'module',
    `\uFEFFimport { defineConfig } from '@playwright/test';\r
export default defineConfig({ projects: [\r
  { name: 'setup', testDir: 'setup', testMatch: /setup/ },\r
  { name: 'web', testDir: 'tests', dependencies: ['setup'] },\r
] });\r\n`,
  ],
])('%s (%s) is wrapped once, and the scenario goes where it will run', async ([name, type, config]) => {
  const folder = project({ 'package.json': JSON.stringify({ type }), [name]: config }, null);
  fs.chmodSync(folder.path(name), 0o640);
  expect(await changes(folder)).toEqual([`wrapped ${name}`, 'created tests/first.scenario.yaml']);
  const wrapped = folder.read(name);
  expect(await changes(folder)).toEqual([`kept ${name}`, 'kept tests/first.scenario.yaml']);
  expect(folder.read(name)).toBe(wrapped);
  expect(fs.statSync(folder.path(name)).mode & 0o777).toBe(0o640);
});

test('specs that ran without a config still run', async () => {
  const folder = project({ 'tests/a.spec.js': `require('@playwright/test').test('by hand', () => {});` }, null);
  await changes(folder);
  expect((await folder.run(['--list'])).output).toMatch(/by hand[^]*A first scenario/);
});

test.for([
  ['export default Promise.resolve({ retries: 2 });', 'edit_by_hand'],
  ['const withProvewright = 1;\nexport default { retries: withProvewright };', 'edit_by_hand'],
  [Buffer.from('// caf\xe9\nexport default {};', 'latin1'), 'edit_by_hand'],
  ['throw new Error("broken already");\nexport default {};', 'config_failed'],
])('a config that an edit would harm stays as it was: %#', async ([config, code]) => {
  const folder = project({ 'playwright.config.ts': config }, null);
  expect(await changes(folder)).toMatchObject({ code });
  expect(fs.readFileSync(folder.path('playwright.config.ts'))).toEqual(Buffer.from(config));
  expect(folder.has('e2e')).toBe(false);
});

test('nothing is written where the packages are not installed', async ({ onTestFinished }) => {
  const folder = project({}, null);
  const elsewhere = fs.mkdtempSync(`${folder.sandbox}-bare`);
  onTestFinished(() => fs.rmSync(elsewhere, { recursive: true }));
  const { exitCode, stderr } = await folder.cli(['init'], { cwd: elsewhere });
  expect(stderr).toContain('npm install --save-dev @playwright/test');
  expect(exitCode).toBe(2);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});
