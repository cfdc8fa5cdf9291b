import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, REPO } from '../support/index.mts';

const read = (file) => fs.readFileSync(path.join(REPO, file), 'utf8');
const ajv = new Ajv({ strict: false, validateFormats: false });
const [scenario, flow, classification] = ['scenario', 'flow', 'classification'].map((name) =>
  ajv.compile(JSON.parse(read(`schema/${name}.json`))),
);
const errorsOf = (validate, value) => (validate(value) ? [] : validate.errors);

test('the examples are valid', () => {
  const files = globSync('scenarios/**/*.{scenario,flow}.yaml', { cwd: REPO });
  expect(files.length).toBeGreaterThan(3);
  for (const file of files) {
    expect(errorsOf(file.endsWith('.flow.yaml') ? flow : scenario, parse(read(file), { merge: true })), file).toEqual(
      [],
    );
  }
});

const steps = (...list) => `steps:\n${list.map((step) => `  - ${step}\n`).join('')}`;
const withRow = (row, ...list) => `examples: [${row}]\n${steps(...list)}`;
const VALID = [
  `spec: criteria.md\nintent_source: acceptance\nscenarios:\n  - {id: a, tags: [smoke], acceptance_refs: [AC-1], steps: [{expect: Paid, ac: AC-1}]}`,
  'manual: Look at the paper',
  `tags: smoke\ntimeout: 2m\nuse: {locale: de}\nactors: {ann: none}\n${steps('{reload: , actor: ann}', 'back')}`,
  steps('click: {role: button, name: {matches: ^Rem}, within: {role: row, has_text: Teapot}, nth: -1}'),
  steps('{fill: Code, value: 007}', '{fill: 1.50, value: no}', '{expect: true, text: 2027-01-02}'),
  steps('{expect: Row, count: "3", visible: "true", timeout: 500}', '{expect: Row, count: {min: 1}, text: [a, 2]}'),
  steps('{click: Go, dialog: {accept: }, opens_tab: two}', 'switch_tab: two', 'close_tab'),
  steps('{capture: Total, as: n}', '{expect: Row, count: "${n}", visible: "${n}", timeout: "${n}"}'),
  steps('mock: {url: "**/rates", status: 200, json: {eur: 2}}', 'clock: 2027-01-02T09:00:00Z', 'clock: {advance: 5m}'),
  steps('request: {method: post, path: /a, json: [1], capture: {id: $.id}, expect: {status: 201}}'),
  steps('{eventually: [reload, {expect: Done}], timeout: 2m}', '{if_visible: Cookies, then: [click: OK]}'),
  withRow('{n: 4, role: link}', '{goto: /, status: "40${n}", timeout: "${n}s"}', 'click: {role: "${role}"}'),
  withRow('{at: {x: 1, y: 2}, to: {label: A}}', '{click: "${to}", position: "${at}"}'),
  steps('seed_user: {plan: pro}', 'seed_user', '{checkout: , as: order}', 'lock: door'),
];
const INVALID = [
  ...['clik: Pay', 'cilck: Pay', 'Click: Pay', 'expectUrl: /', 'relaod', 'click', 'click Pay', 'note: no verb'].map(
    (step) => steps(step),
  ),
  steps('{click: Pay, buton: left}'),
  steps('click: {role: buton}'),
  steps('click: {role: button, nmae: Pay}'),
  steps('click: #pay'),
  steps('{click: Pay, hover: Pay}'),
  steps('{expect: Row, count: many}'),
  steps('{goto: /, timeout: soon}'),
  steps('eventually: [clik: Pay]'),
  steps('select: Size'),
  `titel: A\n${steps('reload')}`,
  `manual: Look\n${steps('reload')}`,
  'title: No steps',
  'steps: []',
  'steps: reload',
  'scenarios: [{title: A, step: [reload]}]',
  'scenarios: ["text"]',
];

describe('the schema and the compiler agree', () => {
  let compiled;
  beforeAll(async () => {
    const files = Object.fromEntries([...VALID, ...INVALID].map((text, index) => [`e2e/${index}.scenario.yaml`, text]));
    const preamble = `for (const verb of ['seed_user', 'checkout', 'lock']) defineStep(verb, { run() {} });`;
    const { stdout } = await project({ ...files, 'e2e/criteria.md': '- AC-1: It is paid\n' }, { preamble }).cli([
      'check',
      '--json',
    ]);
    compiled = JSON.parse(stdout);
  });
  const problemsOf = (text) =>
    compiled.problems.filter(({ file }) => file === `e2e/${[...VALID, ...INVALID].indexOf(text)}.scenario.yaml`);

  test.for(VALID)('on accepting %j', (text) => {
    expect(problemsOf(text)).toEqual([]);
    expect(errorsOf(scenario, parse(text))).toEqual([]);
  });

  test.for(INVALID)('on refusing %j', (text) => {
    expect(problemsOf(text)).not.toEqual([]);
    expect(scenario(parse(text))).toBe(false);
  });
});

test('a flow is checked as well', () => {
  expect(flow(parse(`params: [id]\n${steps('goto: /${id}')}`))).toBe(true);
  expect(flow(parse(`param: [id]\n${steps('reload')}`))).toBe(false);
  expect(flow(parse(steps('clik: Pay')))).toBe(false);
});

test("a real run's classification.json is valid", async () => {
  const run = await project(
    {
      'e2e/a.scenario.yaml': `
        scenarios:
          - {title: passes, steps: [goto: 'data:text/html,Hi', expect: Hi]}
          - {title: fails, steps: [run: a.flow.yaml]}
          - {title: by eye, manual: Look at it}
      `,
      'e2e/a.flow.yaml': `steps: [goto: 'data:text/html,Hi', {expect: Bye, timeout: 100ms}]`,
      'e2e/broken.scenario.yaml': 'steps: [clik: Pay]',
    },
    { config: 'retries: 0' },
  ).run();
  expect(run.classification.failures).toHaveLength(2);
  expect(errorsOf(classification, run.classification)).toEqual([]);
  expect(classification({ ...run.classification, status: 'fine' })).toBe(false);
});
