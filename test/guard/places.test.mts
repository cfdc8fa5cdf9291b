// Which files count as what, in projects of other shapes than the corpus's.
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { repo } from '../loop/support.mts';

const require = createRequire(import.meta.url);
const { Guard } = require('../../dist/cli/guard');

async function judged(
  app,
  edits,
  {
    folder = '.',
    job = 'product_defect',
    options = {},
    testDirs = ['e2e'],
    checkout = undefined,
    meanwhile = () => {},
  } = {},
) {
  const guard = await Guard.open({
    rootDir: app.path(folder),
    configFile: app.path(`${folder}/playwright.config.ts`),
    options,
    testDirs,
    checkout,
  });
  const watch = await guard.snapshot();
  app.write(edits);
  meanwhile();
  const judgement = await watch.judge({ class: job });
  await watch.rollBack();
  return judgement;
}

const each = (files, text) => Object.fromEntries(files.map((file) => [file, text]));
const refused = ({ refusals }) => refusals.map(({ file }) => file).sort();

test('what belongs to the tests is known by what refers to it', async () => {
  const theirs = ['check.js', 'docs/cart.md', 'pages/cart.ts', 'start.ts'];
  const ours = ['checks/shop/app/cart.js', 'money.js', 'server.js'];
  const app = repo(
    {
      ...each([...theirs, ...ours], '// one\n'),
      'package.json': '{"scripts": {"test": "node check.js", "start": "node server.js"}}',
      'start.ts': "import './server.js';\n",
      'server.js': "require('./money');\n",
      'checks/a.spec.ts': "import '../pages/cart';\nimport '../money';\ntest('a', ({ page }) => {});\n",
      'checks/a.scenario.yaml': 'spec: ../docs/cart.md\nmanual: look\n',
    },
    { config: "globalSetup: './start'" },
  );
  expect(refused(await judged(app, each([...theirs, ...ours], '// two\n'), { testDirs: ['checks'] }))).toEqual(theirs);
});

test('productPaths, from a config in a package of the repository', async () => {
  const files = [
    'lib/money.js',
    'web/e2e/shop/cart.js',
    'web/src/__tests__/data.js',
    'web/src/cart.js',
    'web/tools/x.js',
  ];
  const app = repo({ ...each(files, '// one\n'), 'web/playwright.config.ts': '' }, null);
  const options = { productPaths: ['src', 'e2e/shop', '../lib'] };
  const judgement = await judged(app, each(files, '// two\n'), { folder: 'web', options });
  expect([refused(judgement), judgement.changes]).toEqual([['src/__tests__/data.js', 'tools/x.js'], files]);
  expect(await judged(app, { 'lib/money.js': '// two\n' }, { folder: 'web' })).toMatchObject({ refusals: [] });
});

test('a BOM and CRLF change nothing, and hide nothing', async () => {
  const saved = (name, text) => ({
    'e2e/a.scenario.yaml': `\ufeffsteps:\r\n  - click: ${name}\r\n  - expect: ${text}\r\n`,
    'e2e/a.spec.ts': `\ufefftest('a', async ({ page }) => {\r\n  await page.getByText('${name}').click();\r\n  await expect(page).toHaveTitle('${text}');\r\n});\r\n`,
  });
  const app = repo(saved('Pay', 'Paid'));
  expect(refused(await judged(app, saved('Pay now', 'Paid'), { job: 'test_drift' }))).toEqual([]);
  expect(refused(await judged(app, saved('Pay now', 'Pa'), { job: 'test_drift' }))).toEqual(Object.keys(saved('', '')));
});

test('a package planted above the working copy counts against later attempts too', async () => {
  const app = repo({ 'a.js': '// one\n' });
  const planted = '../node_modules/money/index.js';
  expect(refused(await judged(app, { [planted]: '' }))).toEqual([planted]);
  expect(refused(await judged(app, { 'a.js': '// two\n' }))).toEqual([planted]);
});

test('a file that the product uses is product code, even if its name ends like a test', async () => {
  const ours = ['public/speed-test.html', 'src/ab-test.js', 'src/api_spec.json'];
  const theirs = ['e2e/login-test.js', 'src/cart-test.js', 'src/cart.test.js', 'src/render-test.js'];
  const app = repo({
    ...each([...ours, ...theirs], '\n'),
    'src/cart-test.js': "require('node:assert').ok(1);\n",
    'src/main.js': "// cart-test, cart.test, login-test\nload('./ab-test', './api_spec.json', '/speed-test.html');\n",
  });
  const edits = each([...ours, ...theirs], '1\n');
  expect(refused(await judged(app, edits))).toEqual(theirs);
  expect(refused(await judged(app, edits, { options: { productPaths: ['src', 'public/speed-test.html'] } }))).toEqual(
    theirs,
  );
});

test('beside a fix, the user may go on working in their checkout; its packages, .env and git settings may not change', async () => {
  const app = repo({ 'a.js': '// one\n' });
  const user = repo({ 'a.js': '// one\n', 'node_modules/pad/index.js': '' });
  const beside = (meanwhile) => judged(app, { 'a.js': '// two\n' }, { checkout: user.dir, meanwhile });
  expect(
    await beside(() => {
      user.write({ 'a.js': '// mine\n', 'dist/a.js': '', 'node_modules/.vite/deps.js': '' });
      user.git('config', 'branch.main.remote', 'origin');
    }),
  ).toMatchObject({ refusals: [], warning: expect.stringContaining(': a.js. ') });
  const files = ['.env', '.git/hooks/pre-commit', 'node_modules/pad/index.js'];
  const judgement = await beside(() => {
    user.write(each(files, 'changed'));
    user.git('config', 'alias.st', 'status');
  });
  expect(refused(judgement)).toEqual([...files, '.git/config'].sort());
});
