import fs from 'node:fs';
import { json } from 'node:stream/consumers';
import { PNG } from 'pngjs';
import { beforeAll, expect, test } from 'vitest';
import { everythingIn } from '../support/archives.mts';
import { project, site } from '../support/index.mts';

// Any eight characters of it in a row count as a leak.
const SECRET = 'Xq7zK9vW"<é &/Lm4pR8tYb3Nc6Hd2Jf5Gs1Ae0UiOw7Zx9QvKy8';
const PARTS = ['Xq7zK9vW', 'Lm4pR8tY', 'Zx9QvKy8', Buffer.from(SECRET).toString('base64').slice(0, 12)];

const FORM = `<label>Password <input></label><button>Go</button><p id=echo style="font-size:40px;position:fixed;top:200px;left:0;margin:0"></p>
<script>
  const input = document.querySelector('input');
  input.oninput = () => { echo.textContent = document.title = 'You typed ' + input.value; console.error(input.value); };
  document.querySelector('button').onclick = () => {
    fetch('/fail?password=' + encodeURIComponent(input.value), { method: 'POST', body: JSON.stringify(input.value) });
    for (const _ of [1, 2]) document.body.append(Object.assign(document.createElement('a'), { href: '#', textContent: 'Welcome back ' + input.value }));
    throw new Error('bad password ' + input.value);
  };
</script>`;

const received = [];
let shop, run;

beforeAll(async () => {
  const baseURL = await site({
    '/': FORM,
    '/prompt': '<button onclick="this.textContent = prompt()">Ask</button>',
    '/fail': (request, response) =>
      response.writeHead(500).end(`${decodeURIComponent(request.url)} ${request.headers.authorization}`),
    '/check': async (request, response) => response.end(`${received.push(await json(request))}`),
  });
  const typed = (title, ...steps) =>
    `  - title: ${title}\n    steps:\n${['goto: /', '{fill: Password, value_env: SECRET}', ...steps].map((step) => `      - ${step}\n`).join('')}`;
  shop = project(
    {
      'e2e/secret.scenario.yaml': `scenarios:\n${[
        typed(
          'passes',
          '{expect: Password, value: "${env.SECRET}"}',
          '{request: {method: POST, path: /check, json: {sent: "${env.SECRET}"}}}',
          'clear: Password',
          '{type: Password, value: "${env.SECRET}"}',
          'expect: You typed ${env.SECRET}',
          'goto: /prompt',
          '{click: Ask, dialog: {accept: "${env.SECRET}"}}',
          'expect: ${env.SECRET}',
        ),
        typed('echoed text', '{expect: {css: "#echo"}, text: Welcome}'),
        typed('several matches', 'click: Go', 'click: {role: link}'),
        typed('not found', 'click: Go', 'click: Continue as ${env.SECRET}'),
        typed('in a URL', 'goto: /fail?token=${env.SECRET}'),
        typed(
          'in a header',
          '{request: {path: "/fail?q=${env.SECRET}", headers: {Authorization: "Bearer ${env.SECRET}"}}}',
        ),
        typed('in an aria snapshot', '{expect: {css: body}, aria: "- heading"}'),
        typed('out of time', '{expect: Never, timeout: 1m}').replace('steps:', 'timeout: 6s\n    steps:'),
      ].join(
        '',
      )}  - title: has no secret\n    steps: [{goto: /}]\n  - title: unset\n    steps: [{goto: /}, {fill: Password, value_env: NOT_SET}]\n`,
    },
    {
      baseURL,
      use: "trace: 'on', screenshot: 'on', actionTimeout: 2000",
      config: `retries: 0, expect: { timeout: 500 }, reporter: [['list', { printSteps: true }], ['json', { outputFile: 'results.json' }], ['html', { open: 'never' }], ['blob'], ['junit', { outputFile: 'junit.xml' }]]`,
    },
  );
  run = await shop.run([], { env: { SECRET } });
});

test('the page and the server get the real value', () => {
  expect(run.test('passes').status, run.test('passes').error).toBe('passed');
  expect(received).toEqual([{ sent: SECRET }]);
});

test('failures still say what went wrong', () => {
  expect(run.test('echoed text').error).toContain('Received: "You typed [secret]"');
  expect(run.test('several matches').error).toContain('matches 2 elements');
  expect(run.test('not found').error).toContain('"Continue as [secret]" was not found');
  expect(run.test('in a URL').error).toContain('/fail answered 500');
  expect(run.test('in a header').error).toContain('Bearer [secret]');
  expect(run.test('in an aria snapshot').status).toBe('failed');
  expect(run.failure('out of time').step.title).toBe('expect "Never"');
});

test('no part of it is in the terminal or in any file', () => {
  const texts = { terminal: run.output, ...everythingIn(shop.dir) };
  expect(Object.keys(texts).join(' ')).toMatch(/blob-report.*jsonl/);
  expect(Object.keys(texts).join(' ')).toContain('error-context.md');
  const leaks = Object.entries(texts).flatMap(([name, text]) =>
    PARTS.filter((part) => text.includes(part)).map(
      (part) => `${name}: ${text.slice(Math.max(0, text.indexOf(part) - 150), text.indexOf(part) + 60)}`,
    ),
  );
  expect(leaks).toEqual([]);
});

test('only the scenarios that use one go without a trace', () => {
  const traced = run.tests.filter(({ results }) => results[0].attachments.some(({ name }) => name === 'trace'));
  expect(traced.map(({ title }) => title)).toEqual(['has no secret']);
});

test.each(['echoed text', 'out of time'])('the screenshot of "%s" is painted over where it shows', (title) => {
  const shots = run.test(title).results[0].attachments.filter(({ name }) => name === 'screenshot');
  expect(shots).toHaveLength(1);
  const { data, width } = PNG.sync.read(fs.readFileSync(shots[0].path));
  const colorAt = (x, y) => data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3).toString('hex');
  expect({ echo: colorAt(300, 220), field: colorAt(150, 18), page: colorAt(600, 600) }).toEqual({
    echo: 'ff00ff',
    field: 'ff00ff',
    page: 'ffffff',
  });
});

test('a variable that is not set is a gap in the environment', () => {
  expect(run.failure('unset')).toMatchObject({
    class: 'environment',
    reason: expect.stringContaining('NOT_SET is not set'),
  });
});
