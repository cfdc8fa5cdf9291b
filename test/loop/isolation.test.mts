// The loop tests the code that it changed, and leaves the user's own alone. The agents are scripted test doubles.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { site } from '../support/index.mts';
import { calculator, FIX_ADD, repo, till } from './support.mts';

const FIX_PRICE = `edit('src/server.js', 'net * 3', 'net * 2');`;

async function devServer(app, port) {
  const server = app.spawn('node', ['src/server.js'], { env: { PORT: String(port) } });
  onTestFinished(() => void server.kill());
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}`), { timeout: 60_000 });
}

test("beside the user's dev server it starts its own, and commits a heal with the fix of the fault that the drift hid", async () => {
  const { files, settings, port } = await till();
  // The page is reached through the address in .env, which must not lead back to the dev server.
  const redirect = `process.loadEnvFile();
          if (request.url === '/') return response.writeHead(302, { location: process.env.APP_URL + '/till' }).end();`;
  files['src/server.js'] = files['src/server.js'].replace('response.setHeader', `${redirect}\n          $&`);
  const app = repo({ ...files, '.env': `APP_URL=${settings.baseURL}\n` }, settings);
  await devServer(app, port);
  expect((await app.run()).exitCode).toBe(0);
  // No word in common: only the memory of that green run, made on the usual port, can follow this.
  app.commit({
    'src/server.js': app.read('src/server.js').replace('>Pay<', '>Settle the bill<').replace('net * 2', 'net * 3'),
  });
  const before = app.state();

  const { report, output } = await app.loop([], app.agent(FIX_PRICE));
  expect(report.stop_reason, output).toBe('passed');
  expect(report.commits.map(({ subject }) => subject)).toEqual([
    'Heal a drifted target in till.scenario.yaml',
    expect.stringMatching(/^Fix: .*Paid 15/),
  ]);
  expect(app.git('show', `${report.branch}:e2e/till.scenario.yaml`)).toContain('{role: button, name: Settle the bill}');
  expect(report.notes).toEqual([expect.stringContaining('on another port')]);
  expect(app.state()).toEqual(before);
});

test("a port that is written into a request or a proxy does not lead to the user's dev server", async () => {
  const { files, settings, port } = await till({ price: 'price(6)' });
  const proxy = `if (request.url === '/proxy') return fetch('http://127.0.0.1:${port}/').then(async (page) => response.end(await page.text()));`;
  files['src/server.js'] = files['src/server.js'].replace('response.setHeader', `${proxy}\n          $&`);
  files['e2e/till.scenario.yaml'] = `
    steps:
      - request: {url: "${settings.baseURL}/proxy", expect: {body_contains: Paid 10}}
  `;
  const app = repo(files, settings);
  await devServer(app, port);
  const { report, output } = await app.loop([], app.agent(`edit('src/server.js', 'price(6)', 'price(5)');`));
  expect([report.stop_reason, report.commits.length], output).toEqual(['passed', 1]);
});

test('where a second server cannot start, a product defect is left for a person', async () => {
  const { files, settings, port } = await till({ price: 'price(6)', listen: String });
  const app = repo(files, settings);
  await devServer(app, port);
  const { report, exitCode } = await app.loop([], app.agent(FIX_PRICE));
  expect([report.stop_reason, exitCode, report.agent_calls]).toEqual(['needs_review', 1, 0]);
  expect(report.causes).toMatchObject([{ class: 'product_defect', note: expect.stringContaining('stop it') }]);
});

test("against a server that is not the config's, a drift is healed; a defect and a moved expectation are left", async () => {
  const baseURL = await site({
    '/': '<button onclick="this.after(`Sent`)">Send now</button><p data-testid="order-total">9</p><h1>Old</h1>',
  });
  const app = repo(
    {
      'e2e/all.scenario.yaml': `
        scenarios:
          - {title: drift, steps: [{goto: /}, {click: Send}, {expect: Sent}]}
          - {title: defect, steps: [{goto: /}, {expect: {role: heading}, text: New}]}
          - {title: moved, steps: [{goto: /}, {expect: {test_id: total}, text: "9"}]}
      `,
    },
    { baseURL, use: 'actionTimeout: 1500', config: 'expect: { timeout: 1500 }' },
  );
  const { report } = await app.loop([], app.agent(''));
  expect([report.stop_reason, report.agent_calls, report.commits.length]).toEqual(['needs_review', 0, 1]);
  expect(Object.fromEntries(report.causes.map(({ tests, note }) => [tests[0].title, note]))).toEqual({
    drift: null,
    defect: expect.stringContaining('no fix can show'),
    moved: expect.stringContaining('heal --accept e2e/all.scenario.yaml:4'),
  });
});

test('in a workspace, links lead into the copy, .env is there, and ignored output is built from the commit', async () => {
  const app = repo(
    {
      'packages/sums/package.json': JSON.stringify({ main: 'dist/index.js', scripts: { build: 'node build.js' } }),
      'packages/sums/build.js': `require('node:fs').cpSync('src', 'dist', { recursive: true });`,
      'packages/sums/src/index.js': 'exports.add = (a, b) => a - b;\n',
      'packages/sums/dist/index.js': 'exports.add = (a, b) => a - b;\n',
      'node_modules/pad/index.js': 'module.exports = String;\n',
      'apps/cli/.env': 'UNIT=kg\n',
      'apps/cli/main.js': `
        process.loadEnvFile(__dirname + '/.env');
        console.log(require('pad')(require('sums').add(2, 3)), process.env.UNIT);
      `,
      'apps/cli/e2e/sum.scenario.yaml': 'exec: {argv: [node, $PROJECT/main.js], expect: {stdout: "5 kg\\n"}}\n',
      'apps/cli/playwright.config.js': `module.exports = require('provewright').withProvewright({ testDir: 'e2e' });`,
    },
    null,
    'work space',
  );
  fs.symlinkSync(app.path('packages/sums'), app.path('node_modules/sums'));
  const before = app.state();
  const agent = app.agent(`
    if (call === 1) {
      edit('../../node_modules/pad/index.js', 'String', 'Math.abs');
      fs.writeFileSync('.env', '');
      git('config', 'user.name', 'Someone else');
    } else edit('../../node_modules/sums/src/index.js', 'a - b', 'a + b');
  `);
  const { report, output } = await app.loop(['--config', 'apps/cli'], agent);
  expect(
    report.causes[0].attempts.map(({ outcome }) => outcome),
    output,
  ).toEqual(['refused', 'committed']);
  expect(app.git('diff', '--name-only', 'main', report.branch)).toBe('packages/sums/src/index.js');
  expect(app.state()).toEqual(before);
});

test('a change that passes only on a second attempt, thanks to a file that the first leaves, is no fix', async () => {
  const app = repo(calculator('add'));
  // Right once a file is there, which its first run leaves.
  const agent = app.agent(`edit('src/calc.js', 'a - b', \`{
    const fs = require('fs'), file = __dirname + '/runs';
    fs.appendFileSync(file, '.');
    return fs.statSync(file).size > 1 ? a + b : 0;
  }\`);`);
  const { report } = await app.loop(['--max-iterations', '1'], agent);
  expect(report.branch).toBe(null);
  expect(report.causes[0].attempts[0]).toMatchObject({
    outcome: 'did_not_fix',
    detail: expect.stringContaining('second attempt'),
  });
});

test("a test with the dev server's address written into it runs against the copy", async () => {
  const { files, settings, port } = await till({ price: 'price(5) + 5' });
  files['e2e/till.scenario.yaml'] = files['e2e/till.scenario.yaml'].replace('goto: /', `goto: ${settings.baseURL}/`);
  const app = repo(files, settings);
  await devServer(app, port);
  const { report, output } = await app.loop([], app.agent(`edit('src/server.js', 'price(5) + 5', 'price(5)');`));
  expect(report.stop_reason, output).toBe('passed');
});

test('a path in .env leads into the copy; an agent that writes in the checkout is refused, and the user told', async () => {
  const files = calculator('add');
  const app = repo(
    {
      ...files,
      'playwright.config.js': `process.loadEnvFile();
    if (process.env.TEST_WORKER_INDEX) require('node:fs').appendFileSync(process.env.DATABASE.slice(5), 'row');
    module.exports = require('provewright').withProvewright({ testDir: 'e2e' });`,
    },
    null,
  );
  app.write({ '.env': `DATABASE=file:${fs.realpathSync(app.dir)}/dev.db\n` });
  const agent = app.agent(`if (call === 1) process.chdir(${JSON.stringify(app.dir)}); ${FIX_ADD}`);
  const { report, output } = await app.loop([], agent);
  expect(report.causes[0].attempts, output).toMatchObject([
    { outcome: 'refused', refusals: [{ rule: 'outside-the-copy', file: 'src/calc.js' }] },
    { outcome: 'committed' },
  ]);
  expect(report.notes).toEqual([expect.stringContaining('Your checkout changed while the agent worked: src/calc.js')]);
  expect(app.git('status', '--porcelain')).toBe(' M src/calc.js');
});

test('a build that fails at first is tried again, so a fix that mends it is what the tests run', async () => {
  const app = repo({
    'package.json': JSON.stringify({ scripts: { build: 'node --check src/sum.js && node build.js' } }),
    'build.js': `require('node:fs').cpSync('src', 'dist', { recursive: true });`,
    'src/sum.js': 'console.log(2 +* 3);\n',
    'dist/sum.js': 'console.log(2 - 3);\n',
    'e2e/sum.scenario.yaml': 'exec: {argv: [node, $PROJECT/dist/sum.js], expect: {stdout: "5\\n"}}\n',
  });
  const { report, output } = await app.loop([], app.agent(`edit('src/sum.js', '+*', '+');`));
  expect([report.stop_reason, report.agent_calls], output).toEqual(['passed', 1]);
});
