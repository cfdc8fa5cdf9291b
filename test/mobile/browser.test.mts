// Mobile web: real Appium, its Chromium driver, and a real Chromium that emulates a phone.
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import which from 'which';
import { installDebianPackages } from '../../scripts/debian.mjs';
import { freePort, REPO, site } from '../support/index.mts';
import { sandboxEnv } from '../support/sandbox.mjs';
import { appiumsIn, phoneProject } from './support.mts';

const FORM = `<meta name="viewport" content="width=device-width"><title>Form</title><h1>Form</h1>
  <p id="facts"></p><label>Size <select><option>Small<option value="l">Large</select></label>
  <label><input type="checkbox"> Gift</label>
  <form onsubmit="out.textContent = 'Found ' + q.value; return false"><input id="q" placeholder="Search"></form>
  <div style="height: 2000px"></div>
  <button class="far" onclick="out.textContent = confirm('Sure?') ? 'Gone' : 'Kept'">Delete</button><p id="out" role="status"></p>
  <button onclick="fetch('/broken').then((answer) => answer.text())">Save</button>
  <script>
    facts.textContent = 'Width ' + innerWidth + ', touch ' + navigator.maxTouchPoints + ', visit ' + (localStorage.visits = +(localStorage.visits ?? 0) + 1);
  </script>`;

test('scenarios pass in a real Chromium with mobile emulation', { timeout: 400_000 }, async () => {
  if (!which.sync('chromedriver', { nothrow: true })) await installDebianPackages('chromium-driver');
  const [port, forms] = await Promise.all([
    freePort(),
    site({ '/': FORM, '/broken': (_, response) => void response.writeHead(500).end() }),
  ]);
  const capabilities = {
    platformName: 'linux',
    browserName: 'chrome',
    automationName: 'Chromium',
    executable: which.sync('chromedriver'),
    autodownloadEnabled: false,
    'goog:chromeOptions': {
      binary: which.sync('chromium'),
      args: [
        '--headless',
        '--disable-gpu',
        '--disable-background-networking',
        '--disable-component-update',
        ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
      ],
      mobileEmulation: { deviceMetrics: { width: 390, height: 844, pixelRatio: 2, touch: true } },
    },
  };
  const server = { command: `node ${REPO}/scenarios/shop/app/server.mjs`, port, env: { PORT: String(port) } };
  const app = phoneProject(
    { chrome: { platform: 'android', capabilities } },
    {
      'e2e/anywhere.scenario.yaml': fs.readFileSync(`${REPO}/scenarios/shop/anywhere.scenario.yaml`, 'utf8'),
      'e2e/form.scenario.yaml': `
        platforms: android
        before: [{goto: '${forms}/'}]
        scenarios:
          - title: form
            steps:
              - expect: Width 390, touch 1, visit 1
              - select: Size
                option: Large
              - expect: {label: Size}
                value: l
              - check: Gift
              - fill: Search
                value: mugs
              - press: Enter
              - expect: {role: status}
                text: Found mugs
              - tap: {css: button.far}
                dialog: {message: Sure?}
              - expect: Gone
              - expect: Kept
                visible: false
              - reload
              - expect: visit 2
              - expect_title: Form
              - expect_url: /
          - title: server error
            steps: [{expect: visit 1}, {tap: Save}, {expect: Saved, timeout: 1s}]
      `,
      // At each start the driver would end every ChromeDriver on the machine that looks like its own.
      'bin/pkill': '#!/bin/sh\n',
    },
    { baseURL: `http://127.0.0.1:${port}`, config: `webServer: ${JSON.stringify(server)}` },
  );
  fs.chmodSync(app.path('bin/pkill'), 0o755);
  const run = await app.run([], {
    env: { PATH: app.path('bin') + path.delimiter + sandboxEnv(inject('sandbox')).PATH },
  });
  expect(
    run.tests.map(({ status }) => status),
    run.output,
  ).toEqual(['passed', 'passed', 'failed']);
  expect(run.failure('server error')).toMatchObject({ class: 'product_defect', rule: 'server-error-before-step' });
  expect(appiumsIn(app)).toEqual([]);
});
