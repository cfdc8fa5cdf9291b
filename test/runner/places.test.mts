import { beforeAll, expect, test } from 'vitest';
import { htmlReportFiles, unzip } from '../support/archives.mts';
import { project, site } from '../support/index.mts';

let shop, run;

beforeAll(async () => {
  const baseURL = await site({ '/': '<h1>Shop</h1><button>Pay</button><p role=status>Paid 10.00</p>' });
  shop = project(
    {
      'e2e/checkout.scenario.yaml': `
        scenarios:
          - title: opens
            steps:
              - goto: /
              - expect: Shop
          - title: pays
            steps:
              - goto: /
              - click: Pay
              - run: flows/paid.flow.yaml
      `,
      'e2e/flows/paid.flow.yaml': `
        steps:
          - expect: {role: status}
            text: Paid 12.50
            timeout: 200ms
      `,
    },
    {
      baseURL,
      use: "trace: 'retain-on-failure'",
      config: `retries: 0, reporter: [['list'], ['json', {outputFile: 'results.json'}], ['junit', {outputFile: 'junit.xml'}], ['html', {open: 'never'}]]`,
    },
  );
  run = await shop.run();
});

test('the terminal shows the YAML line of each test, and a YAML code frame', () => {
  expect(run.output).toContain('e2e/checkout.scenario.yaml:2:5 › opens');
  expect(run.output).toMatch(/> 2 \| {3}- expect: \{role: status\}/);
  expect(run.output).toMatch(/at .*checkout\.scenario\.yaml:10:9/);
  expect(run.output).not.toMatch(/\.provewright|node_modules/);
});

test('each step is a named test.step, inside the step that runs its flow', () => {
  const outline = ({ title, steps }) => (steps ? { [title]: steps.map(outline) } : title);
  expect(run.test('pays').results[0].steps.map(outline)).toEqual([
    'goto /',
    'click "Pay"',
    { 'run flows/paid.flow.yaml': ['expect status text "Paid 12.50"'] },
  ]);
});

test('the JSON and JUnit reports name the YAML file', () => {
  expect(run.report.suites.map(({ title, file }) => [title, file])).toEqual([
    ['checkout.scenario.yaml', 'checkout.scenario.yaml'],
  ]);
  expect(run.test('pays')).toMatchObject({ file: 'checkout.scenario.yaml', line: 6 });
  expect(shop.read('junit.xml')).toContain('<testsuite name="checkout.scenario.yaml"');
});

test('the HTML report has the YAML place of the test, its steps and their Playwright calls', () => {
  const files = htmlReportFiles(shop.path('playwright-report'));
  const [{ fileName, tests }] = JSON.parse(files['report.json']).files;
  expect([fileName, tests[0].location.file]).toEqual(['checkout.scenario.yaml', 'checkout.scenario.yaml']);
  const detail = Object.entries(files).find(([name]) => name !== 'report.json')[1];
  const steps = JSON.parse(detail).tests.find(({ title }) => title === 'pays').results[0].steps;
  const click = steps.find(({ title }) => title === 'click "Pay"');
  expect([click, ...click.steps].map(({ location }) => `${location.file}:${location.line}`)).toEqual([
    'checkout.scenario.yaml:9',
    'checkout.scenario.yaml:9',
  ]);
});

test('the trace shows the YAML as the source of steps and calls', () => {
  const trace = unzip(run.test('pays').results[0].attachments.find(({ name }) => name === 'trace').path);
  const events = trace['test.trace']
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const placeOf = (title) =>
    events.filter((event) => event.title === title).map(({ stack: [top] }) => `${top.file}:${top.line}`);
  const line = `${shop.path('e2e/checkout.scenario.yaml')}:9`;
  expect([...placeOf('click "Pay"'), ...placeOf('Click')]).toEqual([line, line]);
  expect(Object.values(trace)).toContain(shop.read('e2e/checkout.scenario.yaml'));
});

test('classification.json has the line in the flow, and who called it', () => {
  expect(run.failure('pays')).toMatchObject({
    scenario_id: 'pays',
    file: 'e2e/flows/paid.flow.yaml',
    line: 2,
    step: {
      index: 1,
      kind: 'expect',
      ac: null,
      phase: 'steps',
      callers: [{ file: 'e2e/checkout.scenario.yaml', line: 10 }],
    },
    class: 'product_defect',
    expected: '"Paid 12.50"',
    received: '"Paid 10.00"',
    rerun: 'npx playwright test e2e/checkout.scenario.yaml:6',
  });
});

test('--list shows YAML places, and leaves the last verdict alone', async () => {
  const listed = await shop.run(['--list']);
  expect(listed.output).toMatch(
    /checkout\.scenario\.yaml:2:5 › opens\n.*checkout\.scenario\.yaml:6:5 › pays\nTotal: 2 tests in 1 file/,
  );
  expect(listed.classification).toEqual(run.classification);
});

test('the step map has the line, index, kind and criterion of each step', () => {
  const { schema, tests } = shop.json('.provewright/maps/e2e/checkout.scenario.yaml.json');
  expect(schema).toBe('provewright.step-map.v1');
  expect(tests[0].steps).toMatchObject([
    { line: 4, index: 1, kind: 'goto', ac: null },
    { line: 5, index: 2, kind: 'expect', ac: null },
  ]);
});
