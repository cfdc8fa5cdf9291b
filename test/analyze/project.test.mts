// What `analyze` makes of a project as a whole, and of one that is odd.
import { expect, test } from 'vitest';
import { rankDocuments } from '../../cli/analyze/documents';
import { project } from '../support/index.mts';
import { analyzed, uses } from './support.mts';

const server = (path: string) => `const app = require('express')();\n\napp.get(${path}, answer);\n`;

test('documents are ranked by kind and then by depth, and look-alikes are left out', () => {
  const files = [
    'a/README.md',
    'README.md',
    'docs/TestPlan.md',
    'specs/cart/notes.md',
    'requirements.txt',
    '요구사항.md',
    'docs/shop-PRD.pdf',
    'inspect.md',
  ];
  expect(rankDocuments(files).map(({ kind, file }) => `${kind} ${file}`)).toEqual([
    'prd docs/shop-PRD.pdf',
    'requirements 요구사항.md',
    'spec specs/cart/notes.md',
    'test_plan docs/TestPlan.md',
    'readme README.md',
    'readme a/README.md',
  ]);
});

test("only the project's own code is read, and what cannot be is named", async () => {
  const { said, skipped } = await analyzed({
    ...uses('express'),
    '.gitignore': 'made/\n',
    ...Object.fromEntries(
      ['made/a.js', 'node_modules/a/a.js', 'dist/a.js', 'a.test.js', 'test/a.js'].map((name) => [
        name,
        server("'/no'"),
      ]),
    ),
    'broken.js': `${server("'/yes'")}function (((`,
    'deep.js': `x = ${'['.repeat(5000)}${']'.repeat(5000)}`,
    'huge.js': '//\n'.repeat(400_000),
  });
  expect(said.routes).toEqual(['GET /yes']);
  expect(skipped).toEqual([
    { file: 'deep.js', reason: 'nested more than 600 deep' },
    { file: 'huge.js', reason: 'larger than 1 MB' },
  ]);
});

test('definitions that go round, or double at each step, come to an end', async () => {
  const doubling = Array.from(
    { length: 60 },
    (_, n) =>
      `const p${n + 1} = p${n} + p${n}, r${n + 1} = [{ path: 'a', children: r${n} }, { path: 'b', children: r${n} }];`,
  );
  const { said } = await analyzed({
    ...uses('express', 'vue-router'),
    'a.js': `export * from './b'; const p0 = '', r0 = [];\n${doubling.join('\n')}\nfetch(p60); const x = { ...y }, y = { ...x, path: z }, f = () => f();`,
    'b.js': `export * from './a'; import { nowhere } from './a';\n${server('nowhere')}app.use('/in', app); app.get('/end', f);`,
  });
  expect(said.routes).toContain('GET /end');
});

test('a BOM and CRLF change nothing, and no text reaches the terminal as a control code', async () => {
  const text = `${server("'/a'")}const b = <a onClick={go}>Go\x1b[2J on</a>;`;
  const clean = await analyzed({ ...uses('express'), 'a.js': text });
  const saved = await analyzed({
    'package.json': `\uFEFF${uses('express')['package.json']}`,
    'a.js': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  });
  expect(saved).toEqual(clean);
  expect(clean).toMatchObject({ routes: [{ line: 3 }], handlers: [{ label: 'Go on' }] });
});

test('the command says when the platform is unknown, and takes one', async () => {
  const app = project(
    { 'src/Cart.kt': 'class Cart : Fragment()\n', 'next.config.js': 'require("fs").writeFileSync("ran", "")' },
    null,
  );
  const run = (...args: string[]) => app.exec('provewright', ['analyze', ...args]);
  expect(await run()).toMatchObject({ exitCode: 0, output: expect.stringMatching(/unknown platform[^]*--platform/) });
  expect(JSON.parse((await run('--platform', 'android', '--package', 'test.shop', '--json')).stdout)).toMatchObject({
    schema: 'provewright.analysis.v1',
    platform: 'android',
    app: { id: 'test.shop' },
    pages: [{ name: 'Cart', file: 'src/Cart.kt', line: 1 }],
  });
  expect(await run('nowhere')).toMatchObject({ exitCode: 2, output: expect.stringContaining('not_a_folder') });
  expect(app.has('ran')).toBe(false);
});
