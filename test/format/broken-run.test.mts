import { beforeAll, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

const map = Buffer.from(JSON.stringify({ version: 3, sources: ['/elsewhere.js'], mappings: 'AAAA' })).toString(
  'base64',
);
const MAP_COMMENT = `//# ${'sourceMappingURL'}=data:application/json;base64,${map}`;
const CODE = "require('fs').writeFileSync('ran', '')";
const HOSTILE = [
  `\`+${CODE}+\``,
  `\${${CODE}}`,
  `*/${CODE}/*`,
  `'); ${CODE}; ("`,
  '</script><b>',
  `a\u2028${CODE}`,
  '\\',
  '>> nth=0',
  MAP_COMMENT,
];
const PATHS = ['a b/[id] (1)', '50% #1', '%41', '결제/주문', 'é'.normalize('NFD'), "it's `$x`"];
const quoted = (text) => JSON.stringify(text.replaceAll('${', () => '$${'));

let shop, run;

beforeAll(async () => {
  const buttons = HOSTILE.map((text) => `<button>${text.replaceAll('<', '&lt;')}</button>`).join(' ');
  const baseURL = await site({ '/': `<h1>Shop</h1><input aria-label=Note>${buttons}` });
  const hostileSteps = HOSTILE.map(quoted).map(
    (text) =>
      `  - {click: ${text}, note: ${text}}\n  - expect: ${text}\n  - {expect: {role: button, has_text: ${text}}, text: ${text}}\n`,
  );
  shop = project(
    {
      ...Object.fromEntries(
        PATHS.map((name, n) => [`e2e/${name}.scenario.yaml`, `title: path ${n}\nsteps: [{goto: /}, {expect: Shop}]`]),
      ),
      'e2e/broken (1).scenario.yaml': 'steps:\n  - clik: Pay\n  - click: #pay\n',
      'e2e/hostile.scenario.yaml': `title: ${quoted(HOSTILE.join(' '))}\nsteps:\n  - goto: /\n${hostileSteps.join('')}`,
      'e2e/[50%] #실패.scenario.yaml': `title: red\nsteps:\n  - goto: /\n  - expect: Gone\n    timeout: 100\n    note: |\n      ${MAP_COMMENT}\n`,
    },
    { baseURL, config: 'retries: 0' },
    'my (shop) [#1] 100% 가게',
  );
  run = await shop.run();
});

test('a broken file fails the run with all of its mistakes', () => {
  expect(run.exitCode).toBe(1);
  const { error } = run.test('the file has mistakes');
  expect(error).toContain('e2e/broken (1).scenario.yaml:2:5: unknown step `clik`');
  expect(error).toContain('3 |   - click: #pay');
  expect(run.failure('the file has mistakes')).toMatchObject({ class: 'test_defect', line: 2 });
});

test.each(PATHS.map((name, n) => [name, n]))('the file %s runs all the same', (name, n) => {
  expect(run.test(`path ${n}`).status).toBe('passed');
  expect(run.output).toContain(`e2e/${name}.scenario.yaml:1:1`);
});

test('text that looks like code stays text', () => {
  expect(run.test(HOSTILE.join(' ').replace('\u2028', ' '))).toMatchObject({ status: 'passed', error: '' });
  expect(shop.has('ran')).toBe(false);
});

test('a failure keeps its place, whatever the path and the comments', () => {
  expect(run.failure('red')).toMatchObject({ file: 'e2e/[50%] #실패.scenario.yaml', line: 4 });
  expect(run.test('red').error).toMatch(/> 4 \| +- expect: Gone/);
});
