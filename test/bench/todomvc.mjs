// TodoMVC, served from its package, and the same eight-step test as a scenario and as a plain spec.
import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../support/sandbox.mjs';
import { serve } from '../support/serve.mjs';

const EXAMPLES = path.join(REPO, 'node_modules/todomvc/examples');
const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript', '.css': 'text/css' };

/** Each implementation is at `/<name>/`. `edit(pathname, text)` may change a page or a script on its way. */
export function serveTodoMvc(edit = (_, text) => text) {
  return serve({
    '*': (request, response) => {
      const pathname = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
      const file = path.join(EXAMPLES, pathname);
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
      const type = TYPES[path.extname(file)];
      response.writeHead(200, { 'content-type': type ?? 'application/octet-stream' });
      response.end(type ? edit(pathname, fs.readFileSync(file, 'utf8')) : fs.readFileSync(file));
    },
  });
}

/** `left(n)` is what test `n` expects the counter to say; anything but the default makes it fail. */
export function scenarioFile(count, { first = 1, left = () => '1 item left' } = {}) {
  const scenario = (n) => `
  - title: todo ${n}
    steps:
      - goto: /vanillajs/
      - fill: What needs to be done?
        value: Task ${n}
      - press: Enter
        in: What needs to be done?
      - expect: ${left(n)}
      - check: {role: checkbox, within: {role: listitem, has_text: Task ${n}}}
      - click: Completed
      - expect: Task ${n}
      - expect: {css: '#todo-count'}
        text: 0 items left`;
  return `scenarios:${numbers(first, count).map(scenario).join('')}\n`;
}

export function specFile(count, { first = 1, left = () => '1 item left' } = {}) {
  const spec = (n) => `
test('todo ${n}', async ({ page }) => {
  await page.goto('/vanillajs/');
  await page.getByPlaceholder('What needs to be done?').fill('Task ${n}');
  await page.getByPlaceholder('What needs to be done?').press('Enter');
  await expect(page.getByText('${left(n)}')).toBeVisible();
  await page.getByRole('listitem').filter({ hasText: 'Task ${n}' }).getByRole('checkbox').check();
  await page.getByRole('link', { name: 'Completed' }).click();
  await expect(page.getByText('Task ${n}')).toBeVisible();
  await expect(page.locator('#todo-count')).toHaveText('0 items left');
});
`;
  return `import { expect, test } from '@playwright/test';\n${numbers(first, count).map(spec).join('')}`;
}

/** A config with Provewright, or the same one without. `config` is JavaScript, as it would stand between braces. */
export function benchConfig({ wrapped, baseURL, config = '' }) {
  const own = `defineConfig({
  testDir: 'e2e',
  workers: 1,
  reporter: 'dot',
  use: { baseURL: ${JSON.stringify(baseURL)}, launchOptions: { executablePath: process.env.PROVEWRIGHT_CHROMIUM } },
  ${config}
})`;
  return `import { defineConfig } from '@playwright/test';
${wrapped ? "import { withProvewright } from 'provewright';" : ''}
export default ${wrapped ? `withProvewright(${own})` : own};
`;
}

function numbers(first, count) {
  return Array.from({ length: count }, (_, index) => first + index);
}
