import { beforeAll, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

const SCENARIOS = {
  drifts: '[{goto: /}, {click: Save}]',
  fails: '[{goto: /}, {expect: Store}]',
  flakes: '[{goto: /slow-once}, {expect: Ready}]',
  suspect: '[{goto: /broken-once}]',
  broken: '[{clik: Save}]',
  passes: '[{goto: /}]',
};

let baseURL;
let visits = 0;
beforeAll(async () => {
  baseURL = await site({
    '/': '<h1>Shop</h1><button>Save changes</button>',
    '/slow-once': (_, response) => response.end(visits++ === 0 ? 'Wait' : 'Ready'),
    '/broken-once': (_, response) => response.writeHead(visits++ === 0 ? 500 : 200).end('Page'),
  });
});

test.each([
  [undefined, ['flakes'], [], 0, 'passed_with_flaky', null],
  [undefined, ['suspect'], [], 0, 'passed_with_flaky', 'product_defect'],
  [undefined, ['flakes'], ['--retries=0'], 1, 'failed', null],
  [['suspect'], ['suspect'], [], 1, 'passed_with_flaky', 'product_defect'],
  [['suspect'], ['fails'], ['--retries=0'], 1, 'failed', null],
  [['flaky'], ['flakes'], [], 1, 'passed_with_flaky', null],
  [['product_defect'], ['drifts'], ['--retries=0'], 0, 'failed', null],
  [['product_defect'], ['drifts', 'passes'], ['--retries=0', '-x'], 1, 'failed', null],
  [['product_defect'], ['broken', 'passes'], [], 1, 'failed', null],
])('failOn %j, with a test that %j %j, exits %i', async (failOn, names, args, exitCode, status, suspect) => {
  visits = 0;
  const files = Object.fromEntries(names.map((name) => [`e2e/${name}.scenario.yaml`, `steps: ${SCENARIOS[name]}`]));
  const shop = project(files, {
    baseURL,
    use: 'actionTimeout: 700',
    config: 'expect: { timeout: 700 }',
    options: `failOn: ${JSON.stringify(failOn)}`,
  });
  const run = await shop.run(args);
  expect([run.exitCode, run.classification.status, run.classification.failures[0].suspect]).toEqual([
    exitCode,
    status,
    suspect,
  ]);
  expect(run.output.includes('SUSPECT')).toBe(suspect !== null);
  expect((await shop.cli(['report', '--check'])).exitCode).toBe(exitCode);
});

test("a misspelt class in the reporter's own failOn is refused", async () => {
  const config = "export default { reporter: [['provewright/reporter', { failOn: ['product-defect'] }]] };";
  const run = await project({ 'playwright.config.ts': config, 'a.spec.ts': '' }, null).run();
  expect([run.exitCode, run.output]).toEqual([1, expect.stringContaining('`failOn` must be a list of')]);
});
