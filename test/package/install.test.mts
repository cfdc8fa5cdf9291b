// The package as npm hands it to a user, in a folder with no other node_modules above it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { publint } from 'publint';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { withChromiumOnPath } from '../cli/chromium-on-path.mts';
import { REPO } from '../support/index.mts';
import { sandboxEnv } from '../support/sandbox.mjs';

const sandbox = inject('sandbox');
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'provewright-package-')));
const app = path.join(root, 'app');
const env = { ...sandboxEnv(sandbox), ...withChromiumOnPath({ sandbox }) };
const run = (program, args, options = {}) =>
  execa(program, args, { cwd: app, extendEnv: false, env, all: true, ...options });
const installedHere = (name) =>
  `${name}@${JSON.parse(fs.readFileSync(path.join(REPO, 'node_modules', name, 'package.json'), 'utf8')).version}`;
let tarball: string;

beforeAll(async () => {
  // A copy without `prepare`, which some versions of npm run despite --ignore-scripts, and which would rebuild dist/.
  const source = path.join(root, 'source');
  const manifest = JSON.parse(fs.readFileSync(path.join(REPO, 'package.json'), 'utf8'));
  const skipped = ['node_modules', '.git'].map((name) => path.join(REPO, name));
  fs.cpSync(REPO, source, { recursive: true, filter: (file) => !skipped.includes(file) });
  delete manifest.scripts.prepare;
  fs.writeFileSync(path.join(source, 'package.json'), JSON.stringify(manifest));
  const packed = await run('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', root], { cwd: source });
  tarball = path.join(root, JSON.parse(packed.stdout)[0].filename);

  fs.mkdirSync(app);
  fs.writeFileSync(path.join(app, 'package.json'), '{}');
  const packages = [tarball, installedHere('@playwright/test'), installedHere('@types/node')];
  const flags = ['--save-dev', '--prefer-offline', '--no-audit', '--no-fund'];
  await run('npm', ['install', ...flags, ...packages], { env: { ...env, ...(await npmSettings()) } });
});
afterAll(() => fs.rmSync(root, { recursive: true, force: true }));

test('installed from its tarball, init gives a scenario that passes', async () => {
  await run('npx', ['--no', 'provewright', 'init']);
  expect((await run('npx', ['--no', 'playwright', 'test'])).stdout).toContain('1 passed');
  const verdict = JSON.parse(fs.readFileSync(path.join(app, 'provewright-report/classification.json'), 'utf8'));
  expect(verdict).toMatchObject({ status: 'passed', counts: { passed: 1 } });
  expect((await run('npx', ['--no', 'provewright', 'doctor'])).stdout).toContain('Ready');
});

test('every package that the built code loads is a declared dependency', () => {
  const installed = path.join(app, 'node_modules/provewright');
  const { name, dependencies, peerDependencies } = JSON.parse(
    fs.readFileSync(path.join(installed, 'package.json'), 'utf8'),
  );
  const loaded = fs
    .readdirSync(path.join(installed, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) => [
      ...fs
        .readFileSync(path.join(installed, 'dist', file), 'utf8')
        .matchAll(/\b(?:require|import)\(["']((?:@[\w-]+\/)?\w[\w.-]*)["'/]/g),
    ])
    .map(([, specifier]) => specifier);
  expect(loaded).toContain('zod');
  expect(loaded.filter((specifier) => !(specifier in { [name]: '', ...dependencies, ...peerDependencies }))).toEqual(
    [],
  );
});

test('publint has nothing to say', async () => {
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(fs.readFileSync(tarball)).buffer },
    strict: true,
  });
  expect(messages).toEqual([]);
});

test("a user's TypeScript checks against the declarations, as ESM and as CommonJS", async () => {
  const code = `
    import { defineConfig } from '@playwright/test';
    import { defineStep, expect, test, withProvewright, type ProvewrightTestOptions } from 'provewright';
    import type Reporter from 'provewright/reporter';
    export type OurReporter = typeof Reporter;
    defineStep('seed', { kind: 'data', run: ({ page }) => page.goto('/') });
    test('by hand', async ({ page }) => expect(page).toHaveTitle('Shop'));
    // @ts-expect-error: the types are real, not \`any\`
    withProvewright({}, { projects: 'chromium' });
    const config = defineConfig<ProvewrightTestOptions>({ projects: [{ name: 'eu', use: { vars: { a: 1 } } }] });
    export default withProvewright(config, { roles: { admin: { flow: 'a.flow.yaml', with: { user: process.env.USER } } } });
  `;
  const files = ['esm.mts', 'commonjs.cts'];
  for (const file of files) fs.writeFileSync(path.join(app, file), code);
  const tsc = path.join(REPO, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
  const { all, exitCode } = await run('node', [tsc, ...flags, ...files], { reject: false });
  expect({ all, exitCode }).toEqual({ all: '', exitCode: 0 });
});

/** How this machine's npm reaches its registry and its cache. */
async function npmSettings() {
  const keys = ['userconfig', 'globalconfig', 'cache', 'registry'];
  const values = await Promise.all(keys.map((key) => execa('npm', ['config', 'get', key])));
  const network = Object.entries(process.env).filter(([name]) =>
    /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
  );
  return Object.fromEntries([...keys.map((key, index) => [`npm_config_${key}`, values[index].stdout]), ...network]);
}
