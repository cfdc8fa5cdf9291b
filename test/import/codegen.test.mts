// Codegen's output and JSON Lines, converted without a browser.
import { describe, expect, test } from 'vitest';
import YAML from 'yaml';
import { readCodegen } from '../../dist/cli/import/codegen/read-codegen.js';
import { convertRecording } from '../../dist/cli/import/convert-recording.js';
import { readJsonLines } from '../../dist/cli/import/json-lines.js';
import { dedent } from '../support/index.mts';

function convert(text, options = {}, read = readCodegen) {
  const result = convertRecording(read(text), { file: 'rec.js', text, folders: [] }, '/e2e', { id: 'x', ...options });
  const document = result.text && YAML.parse(result.text);
  return { ...result, document, steps: document?.steps?.slice(1), lines: result.problems.map(({ line }) => line) };
}
/** Its first statement is on line 4. */
const inTest = (body) => `import { test, expect } from '@playwright/test';
test('test', async ({ page }) => {
  await page.goto('http://127.0.0.1:3000/');
${dedent(body)}
});`;
const go = { role: 'button', name: 'Go' };
const GO = `page.getByRole('button', { name: 'Go' })`;

test.each([
  [`${GO}.click({ button: 'right', modifiers: ['Shift'] })`, { click: go, button: 'right', modifiers: ['Shift'] }],
  [`${GO}.dblclick({ position: { x: 1, y: 2.5 } })`, { dblclick: go, position: { x: 1, y: 2.5 } }],
  [`${GO}.press('ControlOrMeta+a')`, { press: 'ControlOrMeta+a', in: go }],
  [`${GO}.uncheck()`, { uncheck: go }],
  [`${GO}.selectOption(['a', { label: '007' }])`, { select: go, option: ['a', '007'] }],
  [`${GO}.fill('it\\'s \${x}: #1\\n')`, { fill: go, value: "it's $${x}: #1\n" }],
  [`${GO}.fill(process.env.CODE!)`, { fill: go, value_env: 'CODE' }],
  [`page.click('#a')`, { click: { css: '#a' } }],
  [`page.goBack()`, 'back'],
  [`page.goto('http://127.0.0.1:3000/a?b=1#/c')`, { goto: '/a?b=1#/c' }],
  [`page.goto('http://127.0.0.1:30001/a')`, { goto: 'http://127.0.0.1:30001/a' }],
  [
    `page.locator('iframe').contentFrame().getByRole('row').filter({ hasText: 'Tea' }).getByText('x').nth(2).hover()`,
    { hover: { text: 'x', within: { role: 'row', has_text: 'Tea' }, frame: { css: 'iframe' }, nth: 2 } },
  ],
  [`expect(${GO}).toBeVisible({ timeout: 9000 })`, { expect: go, timeout: 9000 }],
  [`expect(${GO}).not.toBeChecked()`, { expect: go, checked: false }],
  [`expect(${GO}).not.toBeHidden()`, { expect: go }],
  [`expect(${GO}).toHaveText('1.50')`, { expect: go, text: '1.50' }],
  [`expect(${GO}).toContainText(/ok/i)`, { expect: go, contains: { matches: '[oO][kK]' } }],
  [`expect(${GO}).toBeEmpty()`, { expect: go, value: '' }],
  [
    `expect(${GO}).toMatchAriaSnapshot(\`\n   - list:\n     - text: /\\\\d/\n   \`)`,
    { expect: go, aria: '- list:\n  - text: /\\d/\n' },
  ],
  [`expect(page).toHaveURL('http://127.0.0.1:3000/done')`, { expect_url: '/done' }],
])('%s', (call, step) => {
  expect(convert(inTest(`await ${call};`)).steps).toEqual([step]);
});

test('a popup, a download and a dialog go with their action, and tabs are switched', () => {
  const { steps, notes } = convert(
    inTest(`
      const page1Promise = page.waitForEvent('popup');
      await ${GO}.click();
      const page1 = await page1Promise;
      page1.once('dialog', dialog => {
        console.log(\`Dialog message: \${dialog.message()}\`);
        dialog.dismiss().catch(() => {});
      });
      await page1.getByText('a').click();
      const downloadPromise = page.waitForEvent('download');
      await ${GO}.click();
      const download = await downloadPromise;
      const [page2] = await Promise.all([page.waitForEvent('popup'), page.click('a')]);
      await page2.reload();
    `),
  );
  expect(steps).toEqual([
    { click: go, opens_tab: 'page1' },
    { click: { text: 'a' }, dialog: 'dismiss' },
    { switch_tab: 'main' },
    { click: go, download: true },
    { click: { css: 'a' }, opens_tab: 'page2' },
    'reload',
  ]);
  expect(notes.join('\n')).toContain('line 11: codegen writes "dismiss" whatever you chose');
});

test('a tab opened by hand goes on in the same tab, which then cannot be gone back to', () => {
  const opened = `await page1.goto('http://127.0.0.1:3000/b');`;
  expect(convert(inTest(opened)).steps).toEqual([{ goto: '/b' }]);
  expect(convert(inTest(`${opened}\nawait page.reload();`)).lines).toEqual([5]);
});

test('a script keeps the assertions that codegen wrote as comments, and its device', () => {
  const { document } = convert(
    dedent(`
      const { chromium, devices } = require('playwright');
      (async () => {
        const browser = await chromium.launch({ headless: false });
        const context = await browser.newContext({ ...devices['iPhone 13'], locale: 'ko-KR' });
        const page = await context.newPage();
        await page.goto('https://shop.test/');
        // await expect(${GO}).toBeVisible();
        // await expect(${GO}).toMatchAriaSnapshot(\`
        //   - button "Go"
        //   \`);
        await page.close();
        // ---------------------
        await context.close();
        await browser.close();
      })();
    `),
  );
  expect(document.steps).toEqual([{ goto: '/' }, { expect: go }, { expect: go, aria: '- button "Go"\n' }]);
  expect(document.use).toMatchObject({ isMobile: true, locale: 'ko-KR' });
});

describe('a line without a step', () => {
  const text = inTest(`
    await page.mouse.click(1, 2);
    await ${GO}.click({ force: true });
    await ${GO}.or(${GO}).click();
    if (x) await ${GO}.click();
    await ${GO}.fill(name);
    await expect(${GO}).not.toHaveText('a');
    await page.getByRole('nonsense').click();
    await page.getByLabel('Password').and(${GO}).fill('hunter2');
    await helper.click('a');
    await ${GO}.click();
    const p = page.waitForEvent('popup');
  `);

  test('is reported with its number, and nothing is written', () => {
    const result = convert(text);
    expect([result.lines, result.text]).toEqual([[4, 5, 6, 7, 8, 9, 10, 11, 12, 14], undefined]);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  test('is kept as a comment where that is allowed', () => {
    const result = convert(text, { partial: 'skip' });
    expect(result.steps).toEqual([{ click: go }]);
    expect(result.text).toContain('# Not converted, line 4: await page.mouse.click(1, 2);');
    expect(result.document.skip).toContain('lines 4, 5');
    expect(result.text).not.toContain('hunter2');
  });

  test.each([
    ['await page.goto("/");\nawait page.click(', 2],
    [`x(${'['.repeat(100_000)})`, 1],
  ])('may be no JavaScript at all (%#)', (broken, line) => {
    expect(convert(broken, { partial: 'allow' }).lines).toEqual([line]);
  });
});

test('passwords become variables, wherever they stand', () => {
  const field = (name) => `page.getByRole('textbox', { name: '${name}' })`;
  const { text, steps } = convert(
    inTest(`
      await page.getByRole('form', { name: 'Reset password' }).getByLabel('Email').fill('ada');
      await ${field('비밀번호')}.fill('s3c');
      await ${field('비밀번호')}.press('CapsLock');
      await ${field('비밀번호')}.fill('s3cR&t "x"');
      await ${field('Again')}.fill('s3cR&t "x"');
      await expect(${field('Again')}).toHaveValue('s3cR&t "x"');
      await page.goto('http://127.0.0.1:3000/?p=s3cR%26t+%22x%22&access_token=0123456789abcdefgh');
      await page.locator('#pwd').fill('admin');
      await page.getByText('admin panel').click();
      await expect(page.locator('form')).toMatchAriaSnapshot(\`- textbox "Code": admin\`);
    `),
  );
  expect(text).not.toMatch(/s3c|0123456789/);
  expect(steps.map((step) => step.value_env ?? step.value ?? step.goto ?? step.aria ?? step.click?.text)).toEqual([
    'ada',
    'E2E_PASSWORD',
    undefined,
    'E2E_PASSWORD',
    'E2E_PASSWORD',
    '${env.E2E_PASSWORD}',
    '/?p=${env.E2E_PASSWORD}&access_token=${env.E2E_TOKEN}',
    'E2E_PASSWORD_2',
    'admin panel',
    '- textbox "Code": ${env.E2E_PASSWORD_2}\n',
  ]);
});

describe('JSON Lines', () => {
  const lines = (...events) => events.map((one) => (typeof one === 'string' ? one : JSON.stringify(one))).join('\n');
  const start = { schema_version: 'qamesh.recording.v1', by: 'agent', action: 'goto', url: 'https://shop.test/in' };

  test("only an agent's assertion without a criterion must be confirmed", () => {
    const text = lines(
      { schema_version: 'qamesh.recording.v1' },
      start,
      '',
      { by: 'agent', action: 'fill', target: { label: 'Password' }, value: 'hunter2' },
      { by: 'agent', action: 'press', key: 'Enter' },
      { by: 'agent', expect: 'text', value: 'Hi' },
      { by: 'agent', expect: 'url', url: 'https://shop.test/home', ac: 'AC-1' },
      { by: 'human', expect: 'title', value: 'Shop (1)' },
      { by: 'agent', expect: 'role', target: go, ac: ' ' },
    );
    expect(convert(text, {}, readJsonLines).document.steps).toEqual([
      { goto: '/in', by: 'agent' },
      { fill: { label: 'Password' }, value_env: 'E2E_PASSWORD', by: 'agent' },
      { press: 'Enter', by: 'agent' },
      { expect: 'Hi', by: 'agent', confirm: 'required' },
      { expect_url: '/home', ac: 'AC-1', by: 'agent' },
      { expect_title: { matches: 'Shop \\(1\\)' }, by: 'human' },
      { expect: { ...go, nth: 0 }, by: 'agent', confirm: 'required' },
    ]);
  });

  test('each wrong line is reported', () => {
    const text = lines(
      start,
      { expect: 'text', value: 'no author' },
      { by: 'agent', action: 'swipe' },
      { by: 'agent', action: 'click', target: { rol: 'button' } },
      { by: 'agent', action: 'click', target: go, force: true },
      { ...start, schema_version: 'qamesh.recording.v9' },
      '{"by":"agent","action":"fill","target":{"label":"Password"},"value":"hunter2',
      `{"by":"agent","action":"click","target":${'{"has":'.repeat(50_000)}1${'}'.repeat(50_001)}`,
    );
    const result = convert(text, {}, readJsonLines);
    expect(result.lines).toEqual([2, 3, 4, 5, 6, 7, 8]);
    expect(result.problems[0].message).toBe('`by` is missing');
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });
});

test('a soft assertion is an assertion, and a variable or a hook is named as what stands in the way', () => {
  expect(convert(inTest(`await expect.soft(${GO}).toHaveText('Go');`)).steps).toEqual([{ expect: go, text: 'Go' }]);
  const text = `test.beforeEach(async () => {});\n${inTest('await button.click();\nawait expect(row).toBeVisible();')}`;
  expect(convert(text).problems.map(({ line, message }) => `${line} ${message.split(':')[0]}`)).toEqual([
    '1 a recording has no `test.beforeEach`',
    '5 `button` is not a page of the recording',
    '6 `row` is not a page of the recording',
  ]);
});
