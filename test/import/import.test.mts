// `provewright import`, and what it wrote run in a browser.
import { expect, test } from 'vitest';
import { addOptions } from '../../dist/cli/import/add-options.js';
import { project, site } from '../support/index.mts';

const baseURL = await site({
  '/': `<title>The Shop (beta)</title><h1>Subtotals: \${x}</h1><ul><li>a<li>b</ul>
    <button onclick="out.value = 'first'">Add</button><button onclick="out.value = 'second'">Add</button>
    <label>Size <select><option>S<option>007</select></label><label>Name <input></label><output id="out"></output>`,
  '/odd': `<div><div>Price</div><p>other</p></div><div><div onclick="out.value += 'A'">Price</div></div>
    <i hidden>Pick</i><i onclick="out.value += 'B'">Pick</i>
    <button title="Old one">Edit</button><button title='New "one"' onclick="out.value += 'C'">Edit</button>
    <input type="file" onchange="out.value += files[0].name"><output id="out"></output>`,
});

const AUTOPUS = {
  '.autopus/specs/SHOP/request.md': 'Sell things.\r\n',
  '.autopus/specs/SHOP/acceptance.md': '- AC-1: the first button adds\n',
  '.autopus/specs/SHOP/questions.json': JSON.stringify([
    { id: 'Q1', criterion: 'AC-1', question: 'Which?', options: ['a', 'b'], recommended: 0, answer: 1 },
  ]),
  '.autopus/qa/journeys/gui.yaml': `
    id: gui
    lanes: [browser]
    command: {argv: [npx, playwright, test], env_allowlist: [CI]}
    gui: {allowed_origins: ["http://127.0.0.1:1"]}
  `,
  '.autopus/qa/journeys/unit.yaml': `
    id: unit
    surface: cli
    lanes: [fast]
    command: {argv: [node, -e, "process.exit(+!process.env.MODE)"], cwd: ., timeout: 1m30s, env_allowlist: [MODE]}
    pass_fail_authority: deterministic
  `,
  '.autopus/qa/scenarios/shop.yaml': `
    schema_version: qamesh.scenario.v2
    id: shop
    title: Shopping
    journey: gui
    intent_source: acceptance
    spec: SHOP
    acceptance_refs: [AC-1]
    screens:
      - id: adds
        path: /
        steps:
          - click: {role: Button, name: Add}
          - fill: {label: Name, value: 1.50}
          - press: {key: Tab}
          - select: {label: Size, option: 007}
          - {expect_text: firs, ac: AC-1}
          - {expect_text: "totals: \${x}", ac: AC-1}
          - {expect_title: Shop (beta, ac: AC-1}
          - {expect_role: {role: listitem}, ac: AC-1}
          - {expect_count: {role: button, name: Add, count: 2}, ac: AC-1}
      - id: starts-afresh
        path: /
        steps:
          - {expect_text: first, ac: AC-1}
  `.replace('Shop (beta,', '"Shop (beta",'),
  '.autopus/qa/scenarios/candidates/idea.yaml': `
    schema_version: qamesh.scenario.v1
    id: idea
    screens: [{id: home, path: /, steps: [{expect_url: /}]}]
  `,
};

test('import .autopus moves specs, scenarios and packs over, and a second import changes nothing', async () => {
  const app = project(AUTOPUS, { baseURL, config: 'retries: 0, expect: { timeout: 1000 }' });
  const imported = await app.cli(['import', '.autopus']);
  expect(imported.exitCode, imported.output).toBe(0);
  expect(app.read('specs/SHOP/request.md')).toBe('Sell things.\r\n');
  expect(app.json('specs/SHOP/questions.json').questions).toMatchObject([{ recommended: 1, answer: 2 }]);
  expect(app.read('e2e/shop.scenario.yaml')).toContain('spec: ../specs/SHOP/acceptance.md');
  expect(app.has('e2e/idea.candidate.yaml')).toBe(true);
  const config = app.read('playwright.config.ts');
  expect(config).toContain('envAllowlist: ["CI","MODE"]');

  const again = JSON.parse((await app.cli(['import', '.autopus', '--json'])).stdout);
  expect([again.add_by_hand, app.read('playwright.config.ts')]).toEqual([[], config]);
  const { tests } = await app.run([], { env: { MODE: 'on' } });
  const statuses = Object.fromEntries(tests.map(({ title, status }) => [title, status]));
  expect(statuses).toEqual({ adds: 'passed', 'starts-afresh': 'failed', unit: 'passed' });
  const inLane = async (lane) =>
    (await app.run(['--list', ...again.options.lanes[lane]])).tests.map(({ title }) => title);
  expect([await inLane('fast'), await inLane('browser')]).toEqual([['unit'], ['adds', 'starts-afresh']]);
});

test.each([
  ['journeys/unit.yaml', 'deterministic', 'ai', 'unit.yaml:5:22: `pass_fail_authority: ai` is refused'],
  ['scenarios/shop.yaml', 'expect_role', 'expect_rol', 'shop.yaml:19:10: unknown key `expect_rol`'],
  ['scenarios/shop.yaml', 'label: Name', 'label: Name, text: a', 'a target has exactly one of'],
])('a mistake in %s is refused at its line, and nothing is written', async (name, right, wrong, shown) => {
  const file = `.autopus/qa/${name}`;
  const app = project({ ...AUTOPUS, [file]: AUTOPUS[file].replace(right, wrong) }, null);
  const { exitCode, output } = await app.cli(['import', '.autopus']);
  expect(output).toContain(shown);
  expect([exitCode, app.has('specs')]).toEqual([2, false]);
});

test('locators that no key of a target can say find what they found, in a file with a BOM and CRLF', async () => {
  const code = `\ufeffimport { test, expect } from '@playwright/test';
    test('test', async ({ page }) => {
      await page.goto('http://localhost:1/odd');
      await page.locator('div').filter({ hasText: /^Price$/ }).nth(2).click();
      await page.getByText('Pick').visible().first().click();
      await page.getByRole('button', { name: 'Edit', description: 'new "one' }).click();
      await page.getByRole('button', { name: 'Edit', description: 'New "one"', exact: true }).click({ clickCount: 3 });
      await page.locator('input').setInputFiles('a.txt');
      await expect(page.getByRole('status')).toHaveText('ABCCCCa.txt');
    });`.replaceAll('\n', '\r\n');
  const app = project({ 'in/rec.js': code, 'in/a.txt': '' }, { baseURL });
  const imported = await app.cli(['record', 'import', '--from', 'in/rec.js', '--id', 'odd']);
  expect(imported.stdout).toContain('in/rec.js -> e2e/odd.candidate.yaml (1 scenario)');
  app.write({ 'e2e/odd.scenario.yaml': app.read('e2e/odd.candidate.yaml') });
  const run = await app.run();
  expect(run.test('odd').status, run.output).toBe('passed');
});

test("an agent's recording finds its spec, and is promoted only once its own assertion is confirmed", async () => {
  const said = (value, ac?) => JSON.stringify({ by: 'agent', expect: 'text', value, ac });
  const app = project({
    'specs/pay/acceptance.md': '- AC-7: it says "Paid"\n',
    'specs/other/acceptance.md': '- AC-1: it says "Hello"\n',
    'a.jsonl': `${said('Paid', 'AC-7')}\n${said('Thanks')}`,
  });
  await app.cli(['import', 'a.jsonl', '--id', 'pay']);
  expect(app.read('e2e/pay.candidate.yaml')).toContain('spec: ../specs/pay/acceptance.md');
  await app.cli(['promote', '--all']);
  expect(app.has('e2e/pay.scenario.yaml')).toBe(false);
  await app.cli(['promote', '--all', '--accept-agent-assertions']);
  expect(app.has('e2e/pay.scenario.yaml')).toBe(true);
});

test('the command refuses what it should', async () => {
  const app = project(
    {
      'a.jsonl': '{"by":"agent","expect":"text","value":"Hi"}',
      'b.js': "await page.goto('/');\nawait page.mouse.wheel(0, 1);",
      'empty.js': '',
    },
    null,
  );
  const cli = async (...args) => JSON.parse((await app.cli([...args, '--json'])).stdout);
  const [id, active, empty, partial, noId] = await Promise.all([
    cli('import', 'a.jsonl', '--id', '../x'),
    cli('import', 'a.jsonl', '--out', 'a.scenario.yaml'),
    cli('import', 'empty.js'),
    cli('import', 'b.js'),
    cli('record'),
  ]);
  const codes = [id, active, empty, partial, noId].map(({ error }) => error.code);
  expect(codes).toEqual(['usage', 'usage', 'empty_recording', 'invalid_file', 'usage']);
  expect([partial.problems[0].line, app.has('b.candidate.yaml')]).toEqual([2, false]);
  expect((await cli('import', 'b.js', '--allow-partial')).files).toMatchObject([{ unconverted: [{ line: 2 }] }]);
});

test.each([
  ['withProvewright(c);', 'withProvewright(c, {\n  lanes: {},\n});'],
  ['withProvewright((c),);', 'withProvewright((c), {\n  lanes: {},\n},);'],
  ['withProvewright(c, {\r\n  a: 1 });', 'withProvewright(c, {\r\n  lanes: {},\r\n  a: 1 });'],
  ['withProvewright(c, { lanes: mine });', undefined],
  ['withProvewright(c, { ...shared });', undefined],
  ['withProvewright(c, options);', undefined],
])('options are added to %j only where nothing is overridden', (text, edited) => {
  expect(addOptions(text, { lanes: {} })).toEqual({ text: edited ?? text, byHand: edited ? [] : ['lanes: {}'] });
});
