// `provewright record`, with the real codegen in a real window.
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import YAML from 'yaml';
import { freePort, project, site } from '../support/index.mts';
import { assertOn, click, sitDownAt, startDisplay } from './person.mts';

const PASSWORD = 'c0rrect-horse';
const baseURL = await site({
  '/': `<title>Desk</title><body style="margin-top: 80px"><h1>Desk</h1>
    <p><label>Name <input></label> <label>Password <input type="password" id="pw"></label>
    <label><input type="checkbox"> Agree</label>
    <p><button onclick="out.textContent = confirm('Sure?') ? 'Saved ' + pw.value.length : 'Kept'">Save</button>
    <a href="/help" target="_blank">Help</a><p id="out">Nothing yet</p>
    <iframe title="Card" src="/card"></iframe><nav><a href="/a">One</a> <a href="/b">Two</a></nav>`,
  '/card': `<button onclick="this.textContent = 'Paid'">Pay</button>`,
  '/help': '<body style="margin-top: 80px"><h1>Help page</h1>',
});

describe.runIf(process.platform === 'linux')('record', () => {
  let display;
  beforeAll(async () => void (display = await startDisplay()));
  afterAll(() => display?.stop());

  async function startRecording() {
    const port = await freePort();
    const app = project({}, { baseURL, use: 'launchOptions: { executablePath: process.env.BROWSER_FILE }' });
    // The app's window can be reached, and no other host than the app's.
    const flags = '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"';
    const script = `#!/bin/sh
case "$*" in
  *--headless*) exec "$PROVEWRIGHT_CHROMIUM" "$@";;
  *--app=*) PATH=/usr/bin:/bin exec ${display.browser} ${flags} "$@";;
  *) PATH=/usr/bin:/bin exec ${display.browser} ${flags} --remote-debugging-port=${port} "$@";;
esac
`;
    fs.writeFileSync(app.path('browser'), script, { mode: 0o755 });
    const env = { BROWSER_FILE: app.path('browser') };
    const recording = app.spawn('provewright', ['record', '--id', 'desk', '--dialogs', 'accept'], {
      env: { ...env, DISPLAY: display.name },
      // A group of its own, as on a terminal.
      detached: true,
    });
    return { app, port, env, recording };
  }

  test('a popup, a frame, a dialog and each assertion of the toolbar import and pass', async () => {
    const { app, port, env, recording } = await startRecording();
    try {
      const person = await sitDownAt(port);
      const page = await person.pageAt('/');
      page.on('dialog', (dialog) => dialog.accept());
      await assertOn(page, 'value', page.getByLabel('Name'));
      for (const [label, text] of Object.entries({ Name: 'Ada', Password: PASSWORD })) {
        await click(page, page.getByLabel(label));
        await page.keyboard.insertText(text);
      }
      await click(page, page.getByLabel('Agree'));
      await click(page, page.getByText('Save', { exact: true }));
      await assertOn(page, 'text', page.locator('#out'));
      await assertOn(page, 'value', page.getByLabel('Name'));
      await assertOn(page, 'value', page.getByLabel('Agree'));
      await assertOn(page, 'snapshot', page.getByRole('navigation'));
      await click(page, page.frameLocator('iframe').getByRole('button'));
      await click(page, page.getByText('Help'));
      const help = await person.pageAt('/help');
      await assertOn(help, 'visibility', help.getByRole('heading'));
      await page.bringToFront();
      await assertOn(page, 'visibility', page.frameLocator('iframe').getByRole('button'));
      await person.leave();
    } catch (error) {
      recording.kill();
      throw new Error(`${error.stack}\n${(await recording).all}`);
    }
    const { exitCode, all } = await recording;
    expect(exitCode, all).toBe(0);

    const text = app.read('e2e/desk.candidate.yaml');
    const { steps } = YAML.parse(text);
    const wanted = [
      { goto: '/' },
      { value: '' },
      { value_env: 'E2E_PASSWORD' },
      { dialog: 'accept' },
      { contains: 'Saved 13' },
      { expect: expect.anything(), value: 'Ada' },
      { checked: true },
      { aria: expect.stringContaining('link "Two"') },
      { click: expect.objectContaining({ frame: expect.anything() }) },
      { opens_tab: 'page1' },
      { expect: { role: 'heading', name: 'Help page' } },
      { switch_tab: 'main' },
    ];
    for (const step of wanted) expect(steps, text).toContainEqual(expect.objectContaining(step));
    expect(text + all).not.toContain(PASSWORD);

    app.write({ 'e2e/desk.scenario.yaml': text });
    const run = await app.run([], { env: { ...env, E2E_PASSWORD: PASSWORD } });
    expect(run.test('desk').status, run.output).toBe('passed');
  });

  test('Ctrl-C keeps what was recorded', async () => {
    const { app, port, recording } = await startRecording();
    try {
      const page = await (await sitDownAt(port)).pageAt('/');
      await click(page, page.getByLabel('Agree'));
    } finally {
      process.kill(-recording.pid, 'SIGINT');
    }
    const { exitCode, all } = await recording;
    expect(exitCode, all).toBe(0);
    expect(app.read('e2e/desk.candidate.yaml')).toContain('check: {role: checkbox, name: Agree}');
  });

  test('without a display it says so, and writes nothing', async () => {
    const app = project({}, { baseURL });
    const env = { PWTEST_CLI_EXECUTABLE_PATH: display.browser };
    const { exitCode, stderr } = await app.cli(['record', '--id', 'desk'], { env });
    expect(stderr).toContain('error [no_display]');
    expect([exitCode, app.has('e2e')]).toEqual([2, false]);
  });
});
