import { beforeAll, describe, expect, test } from 'vitest';
import { project, site } from '../support/index.mts';

const marks = [];
let run, shop;
const mark = (name) => `{request: {path: "/mark?${name}"}}`;
const marked = (prefix) => marks.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
const passed = (title) => expect(run.test(title)).toMatchObject({ error: '', status: 'passed' });

beforeAll(async () => {
  const baseURL = await site({
    '/': `<h1>Shop</h1><ul><li>A<li>B</ul><b data-testid=n>2</b><i>\${price} a.c</i><input aria-label=Code>
      <p id=p></p><script>p.append(innerWidth + ' ' + navigator.language)</script>`,
    '/mark': (request, response) => response.end(String(marks.push(decodeURIComponent(request.url.split('?')[1])))),
  });
  shop = project(
    {
      'fixtures.ts': `
        import { test as base, expect } from '@playwright/test';
        import { defineStep } from 'provewright';
        import { z } from 'zod';
        export const test = base.extend({
          // A failure that Playwright expects does not cost a new worker.
          foreseen: [({}, use, info) => (info.fail(info.tags.includes('@fails')), use()), { auto: true }],
          account: ({}, use) => use('ada'),
        });
        defineStep('seed_user', {
          kind: 'data',
          args: z.object({ zip: z.string(), seats: z.number(), plan: z.enum(['free', 'pro']).default('free') }),
          fixtures: ['account'],
          run: ({ args, account }) => ({ account, ...args }),
        });
        defineStep('expect_heading', {
          kind: 'expect',
          args: z.string(),
          run: ({ page, args }) => expect(page.locator('h1')).toHaveText(args, { timeout: 300 }),
        });
      `,
      'e2e/hooks.scenario.yaml': `
        before: [${mark('${case}:file-before')}]
        after: [${mark('${case}:file-after')}]
        scenarios:
          - title: order \${case}
            examples: [{case: green}]
            before: [${mark('green:before')}]
            after: [${mark('green:after')}]
            steps: [${mark('green:steps')}]
          - title: both fail \${case}
            tags: fails
            examples: [{case: red}]
            steps: [{goto: /}, {expect: First, timeout: 100}, ${mark('red:never')}]
            after: [${mark('red:after')}, {expect: Second, timeout: 100}]
          - title: after fails \${case}
            tags: fails
            examples: [{case: late}]
            steps: [{goto: /}]
            after: [{expect: Second, timeout: 100}]
          - title: before fails \${case}
            tags: fails
            examples: [{case: early}]
            before: [{request: {path: /nowhere}}]
            steps: [${mark('early:never')}]
          - title: out of time \${case}
            examples: [{case: slow}]
            timeout: 8s
            steps: [{goto: /}, {expect: Never, timeout: 1m}]
      `,
      'e2e/values.scenario.yaml': `
        scenarios:
          - title: counts \${what}
            examples: [{what: li, n: 2, wait: 9s}, {what: h1, n: 1, wait: 9000}]
            steps: [{goto: /}, {expect: {css: "\${what}"}, count: "\${n}", timeout: "\${wait}"}]
          - title: rows
            examples: [{code: 007}, {code: 1.50}]
            steps: [${mark('row:${code}')}]
          - title: holes
            steps:
              - goto: /
              - {capture: {test_id: n}, as: n}
              - {expect: {css: li}, count: "\${n}"}
              - {expect: {css: li, nth: 1}, text: B}
              - expect: $\${price}
              - {capture: {css: i}, as: odd}
              - {expect: {css: i}, text: "\${odd}", matches: "^\${odd}$"}
              - {fill: Code, value: "\${env.CODE}"}
              - {expect: Code, value: "\${env.CODE}"}
              - ${mark('hole:${vars.region} ${vars.limits.rows} ${worker}')}
              - ${mark('unique:${unique}')}
              - ${mark('unique:${ unique }')}
          - title: another attempt
            steps: [${mark('other:${unique}')}]
          - title: flows
            steps:
              - {run: flows/outer.flow.yaml, with: {what: li, count: 2}}
              - ${mark('flow:${heading}')}
          - title: a flow fails
            tags: fails
            steps: [{run: flows/outer.flow.yaml, with: {what: li, count: 3}, timeout: 2s}]
          - title: no variable
            tags: fails
            steps: [{goto: /}, {fill: Code, value_env: NOT_SET}]
          - title: use
            use: {viewport: {width: 500, height: 400}, locale: ko-KR}
            steps: [{goto: /}, {expect: 500 ko-KR}]
          - {title: skipped, skip: Not built yet, steps: [${mark('skip:ran')}]}
          - {title: locked, lock: inbox, steps: [{goto: /}, {expect: 1280 en-US}]}
          - title: a long wait
            steps: [{goto: /}, {expect: Shop, timeout: 5m}, time_left]
          - title: own steps
            steps:
              - open_shop
              - expect_heading: Shop
              - {seed_user: {zip: 10115, seats: 3}, as: user}
              - ${mark('own:${user}')}
          - title: an own step fails
            tags: fails
            steps: [open_shop, {expect_heading: Cart}]
          - title: a picture
            steps: [{goto: /}, {expect: {css: ul}, screenshot: list}]
      `,
      'e2e/picture.scenario.yaml': 'title: same picture\nsteps: [{goto: /}, {expect: {css: h1}, screenshot: head}]',
      'e2e/wrong-args.scenario.yaml': 'steps:\n  - seed_user: {zip: a, seats: 1, plan: gold}\n  - seed_usr: {}',
      'e2e/flows/outer.flow.yaml': `
        params: [what, count]
        steps:
          - goto: /
          - {run: inner.flow.yaml, with: {target: {css: "\${what}"}, n: "\${count}"}}
      `,
      'e2e/flows/inner.flow.yaml': `
        params: [target, n]
        steps:
          - {capture: {role: heading}, as: heading}
          - {expect: "\${target}", count: "\${n}"}
      `,
    },
    {
      baseURL,
      config: 'retries: 0',
      options: "testFrom: './fixtures', vars: { region: 'eu', limits: { rows: 5 } }",
      preamble: `import { test } from '@playwright/test';
        defineStep('open_shop', { kind: 'goto', run: ({ page }) => page.goto('/') });
        defineStep('time_left', { run: ({ request }) => request.get('/mark?limit:' + test.info().timeout) });`,
    },
  );
  run = await shop.run(['--update-snapshots', '--workers=1'], { env: { CODE: 'hunter2' } });
});

describe('before and after', () => {
  test("the file's steps go around the scenario's", () => {
    expect(marked('green:')).toEqual(['file-before', 'before', 'steps', 'after', 'file-after']);
  });

  test('`after` runs on a failure, and does not hide it', () => {
    expect(marked('red:').slice(0, 2)).toEqual(['file-before', 'after']);
    expect(run.test('both fail red').error).toMatch(/^Error: "First" was not found/);
    expect(marked('early:')).toEqual(['file-before', 'file-after']);
    expect(run.test('before fails early').error).toContain('/nowhere answered 404');
  });

  test('a failure in `after` fails a scenario that had passed', () => {
    expect(run.test('after fails late').error).toContain('"Second" was not found');
  });

  test("`after` runs when the scenario's `timeout` is over", () => {
    expect(run.test('out of time slow').status).toBe('timedOut');
    expect(marked('slow:')).toEqual(['file-before', 'file-after']);
    expect(run.failure('out of time slow')).toMatchObject({ line: 27 });
  });
});

describe('values', () => {
  test('each example is a test with its own title', () => {
    ['counts li', 'counts h1', 'rows (code: 007)', 'rows (code: 1.50)'].forEach(passed);
    expect(marked('row:')).toEqual(['007', '1.50']);
  });

  test('captures, vars, env and worker fill holes, and what they hold stays text', () => {
    passed('holes');
    expect(marked('hole:')).toEqual(['eu 5 0']);
  });

  test('`unique` is constant in one attempt only', () => {
    const [first, second, other] = [...marked('unique:'), ...marked('other:')];
    expect(first).toMatch(/^u\w{10}$/);
    expect(second).toBe(first);
    expect(other).toMatch(new RegExp(`^(?!${first})u`));
  });

  test('a variable that is not set is named', () => {
    expect(run.test('no variable').error).toContain('the environment variable NOT_SET is not set');
  });
});

test('flows nest, take maps as parameters, and share their captures', () => {
  passed('flows');
  expect(marked('flow:')).toEqual(['Shop']);
});

test('a failure in a flow shows its line, then each caller', () => {
  const { stack } = run.test('a flow fails').results[0].error;
  expect(stack).toMatch(
    /Expected: 3\nReceived: 2\n.*inner\.flow.*:4:5\)\n.*outer\.flow.*:4:5\)\n.*values\.scenario.*:30:/,
  );
});

test('`use` holds for its own scenario only; `skip` and `lock` are passed on', () => {
  ['use', 'locked'].forEach(passed);
  expect(run.test('skipped').annotations).toContainEqual(expect.objectContaining({ description: 'Not built yet' }));
  expect([run.test('skipped').status, marked('skip:')]).toEqual(['skipped', []]);
});

test("a step's `timeout` extends the test's", () => {
  expect(Number(marked('limit:')[0])).toBeGreaterThan(300_000);
});

describe('defineStep', () => {
  test('works from the config and from `testFrom`, with arguments, fixtures and a result', () => {
    passed('own steps');
    expect(JSON.parse(marked('own:')[0])).toEqual({ account: 'ada', zip: '10115', seats: 3, plan: 'free' });
  });

  test('a failure shows the values and the YAML line', () => {
    expect(run.test('an own step fails').error).toMatch(
      /Expected: "Cart"\nReceived: "Shop"[^]*> *\d+ \|.*expect_heading/,
    );
  });

  test('its schema checks the file before anything runs', () => {
    const { error } = run.test('the file has mistakes');
    expect(error).toMatch(/wrong-args.scenario.yaml:2:41: .*"free"/);
    expect(error).toContain('Did you mean `seed_user`?');
  });
});

test('`screenshot` compares with the baseline that --update-snapshots wrote', async () => {
  shop.write({
    'e2e/values.scenario.yaml': shop
      .read('e2e/values.scenario.yaml')
      .replace('{css: ul}, screenshot', '{css: h1}, timeout: 3s, screenshot'),
  });
  const again = await shop.run(['--grep', 'picture$|picture ']);
  expect(again.test('same picture').status).toBe('passed');
  expect(again.test('a picture').error).toMatch(/looks different\s+Expected: list.png/);
});
