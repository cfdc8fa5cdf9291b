// The Stop hook. No agent runs here: the tests give the hook the input that Claude Code documents.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { casesFile } from '../exec/support.mts';
import { project } from '../support/index.mts';

const prints = (text) => ({
  'src/cli.js': `require('fs').appendFileSync(process.env.LOG, 'x'); console.log('${text}')`,
});

async function setUp({ git = true, settings = null } = {}) {
  const keys = {
    argv: ['node', '$PROJECT/src/cli.js'],
    env: { LOG: '$PROJECT/../runs' },
    expect: { stdout: 'hello\n' },
  };
  const app = project(
    { ...prints('hello'), '../runs': '', 'e2e/a.scenario.yaml': casesFile({ greets: { exec: keys } }) },
    settings,
  );
  if (git) await app.exec('git', ['init']);
  const stop = (session = 'one') =>
    app.cli(['verify', 'stop'], {
      input: JSON.stringify({ session_id: session, cwd: app.dir, stop_hook_active: true }),
    });
  /** Whether the stop after this change runs the cases. */
  const runsAfter = async (files) => {
    app.write({ ...files, '../runs': '' });
    expect(await stop()).toMatchObject({ exitCode: 0, output: '' });
    return app.read('../runs') !== '';
  };
  return { app, stop, runsAfter };
}

describe.each([true, false])('in a git repository: %s', (git) => {
  test('the cases run only where something has changed since the last pass', async () => {
    const { runsAfter } = await setUp({ git });
    expect(await runsAfter({})).toBe(true);
    expect(await runsAfter({})).toBe(false);
    expect(await runsAfter({ 'README.md': 'prose' })).toBe(false);
    expect(await runsAfter({ 'src/é new.js': '1' })).toBe(true);
    expect(await runsAfter({ 'src/é new.js': '2' })).toBe(true);
    expect(await runsAfter({ 'src/é new.js': null })).toBe(true);
  });
});

test('a commit is no change, and a committed change is one', async () => {
  const { app, stop, runsAfter } = await setUp();
  const commit = async () => {
    await app.exec('git', ['add', '.']);
    await app.exec('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.test', 'commit', '-m', 'Work']);
  };
  await stop();
  await commit();
  expect(await runsAfter({})).toBe(false);
  app.write(prints('bye'));
  expect((await stop()).exitCode).toBe(2);
  await commit();
  expect((await stop()).exitCode).toBe(2);
});

test('a change that is taken back ends the count of attempts', async () => {
  const { app, stop, runsAfter } = await setUp();
  await stop();
  app.write(prints('bye'));
  await stop();
  expect(await runsAfter(prints('hello'))).toBe(false);
  app.write(prints('bye'));
  expect((await stop()).stderr).toContain('attempt 1 of 3');
});

test('with productPaths, other files do not count', async () => {
  const { runsAfter } = await setUp({ settings: { options: "productPaths: ['src']" } });
  expect(await runsAfter({})).toBe(true);
  expect(await runsAfter({ 'scripts/deploy.js': '' })).toBe(false);
  expect(await runsAfter({ 'src/help.md': '' })).toBe(true);
});

test('it blocks three times with the failure, then gives up and says so; a fix is checked', async () => {
  const { app, stop } = await setUp();
  app.write(prints('bye'));
  for (const attempt of [1, 2, 3]) {
    const { exitCode, stdout, stderr } = await stop();
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).toContain(`attempt ${attempt} of 3`);
    expect(stderr).toMatch(/greets {2}e2e\/a.scenario.yaml:2[^]*Expected: "hello\\n"\n\| +Received: "bye\\n"/);
  }
  for (const said of ['Giving up after 3 attempts', 'nothing has changed since']) {
    const { exitCode, stdout } = await stop();
    expect([exitCode, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining(said)]);
  }
  expect((await stop('another')).stderr).toContain('attempt 1 of 3');
  app.write(prints('hello'));
  expect(await stop()).toMatchObject({ exitCode: 0, output: '' });
});

test.each([
  ['a broken scenario file', { 'e2e/a.scenario.yaml': 'exec: [' }, 2, 'invalid YAML'],
  ['a broken config', { 'playwright.config.ts': 'export default (' }, 2, 'does not load'],
  ['a missing runner', { 'e2e/a.scenario.yaml': 'command: [deno, test]' }, 0, 'not verified'],
  ['no case', { 'e2e/a.scenario.yaml': null }, 0, 'not verified'],
  ['no place to count attempts', { ...prints('bye'), '.provewright': '' }, 1, 'could not check'],
])('with %s', async (_, files, exitCode, said) => {
  const { app, stop } = await setUp();
  app.write(files);
  expect(await stop()).toMatchObject({ exitCode, stderr: expect.stringContaining(said) });
});

test('it does not wait for input that never ends', async () => {
  const { app } = await setUp();
  expect((await app.cli(['verify', 'stop'])).exitCode).toBe(0);
});

test('init --hook adds a hook that works, once, and keeps the other settings', async () => {
  const { app } = await setUp({ settings: {} });
  const theirs = { hooks: [{ type: 'command', command: 'echo done' }] };
  const settings = { permissions: { allow: ['Read'] }, hooks: { Stop: [theirs], PreToolUse: [theirs] } };
  app.write({
    '.claude/settings.json': JSON.stringify(settings, null, '\t'),
    'node_modules/.bin/.keep': '',
    ...prints('bye'),
  });
  fs.symlinkSync(`${app.sandbox}/node_modules/.bin/provewright`, app.path('node_modules/.bin/provewright'));
  await app.cli(['init', '--hook']);
  const text = app.read('.claude/settings.json');
  const ours = JSON.parse(text).hooks.Stop[1];
  expect(text).toBe(
    `${JSON.stringify({ ...settings, hooks: { ...settings.hooks, Stop: [theirs, ours] } }, null, '\t')}\n`,
  );
  await app.cli(['init', '--hook']);
  expect(app.read('.claude/settings.json')).toBe(text);

  const options = {
    cwd: app.path('src'),
    env: { CLAUDE_PROJECT_DIR: app.dir },
    input: JSON.stringify({ cwd: app.path('src') }),
  };
  expect(await app.exec('sh', ['-c', ours.hooks[0].command], options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('greets'),
  });
});

test('init --hook changes nothing where the settings cannot be read', async () => {
  const app = project({ '.claude/settings.json': '{ // mine\n}' }, null);
  expect((await app.cli(['init', '--hook'])).stderr).toContain('not valid JSON');
  expect([app.read('.claude/settings.json'), app.has('playwright.config.ts')]).toEqual(['{ // mine\n}', false]);
});

test('a pass with skipped cases names them to the person', async () => {
  const { app, stop } = await setUp();
  app.write({ 'e2e/b.scenario.yaml': casesFile({ awkward: { skip: 'later', command: ['node', 'gone.js'] } }) });
  const { exitCode, stdout } = await stop();
  expect(JSON.parse(stdout).systemMessage).toContain('these are skipped: awkward');
  expect(exitCode).toBe(0);
});
