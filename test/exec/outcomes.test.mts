// Every row of the outcome table, through `provewright exec` and through Playwright.
import { beforeAll, describe, expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { casesFile, exec, node } from './support.mts';

const LISTEN = 'require("http").createServer((q, s) => s.end("hi")).listen(process.env.PORT, "127.0.0.1")';
const BUILD = ['node', 'build.js', '$BIN'];
const GET = [{ path: '/', expect: { body: 'hi' } }];

/** The case, the exit code, the class, and a part of the reason. */
const ROWS = {
  holds: [{ exec: { argv: node('console.log("a")'), expect: { exit_code: 0, stdout: 'a\n' } } }, 0],
  'server-holds': [{ exec: { argv: node(LISTEN), requests: GET } }, 0],
  'command-holds': [{ command: ['node', 'src/cli.js'] }, 0],
  built: [{ exec: { build: BUILD, argv: ['$BIN/tool'], expect: { stdout: 'built\n' } } }, 0],
  mismatch: [
    { exec: { argv: node('console.log("a\\nb\\nc")'), expect: { stdout: 'a\nB\nc\n' } } },
    1,
    'product_defect',
    'stdout differs',
  ],
  'command-fails': [{ command: node('process.exit(3)') }, 1, 'product_defect', 'exited with 3'],
  hang: [
    { exec: { argv: node('setInterval(() => {}, 99)'), timeout: '300ms', expect: { exit_nonzero: true } } },
    1,
    'product_defect',
    'did not end within 300ms',
  ],
  'product-does-not-compile': [
    { exec: { build: ['node', '--check', 'src/broken.js'], argv: ['node', '$PROJECT/src/cli.js'] } },
    1,
    'product_defect',
    'src/broken.js:2: SyntaxError',
  ],
  'server-dies': [
    { exec: { argv: node('throw new Error("no table")'), requests: GET } },
    1,
    'product_defect',
    'exited with 1 before it was ready',
  ],
  'test-does-not-compile': [{ command: ['node', 'test/a.test.js'] }, 2, 'test_defect', 'test/a.test.js:1: SyntaxError'],
  'wrong-build-path': [
    { exec: { build: ['node', 'biuld.js'], argv: ['$BIN/tool'] } },
    2,
    'test_defect',
    "Cannot find module 'biuld.js'",
  ],
  refused: [{ exec: { argv: ['cat', 'a.txt'] } }, 2, 'test_defect', '`cat` is not a program that a case may run'],
  'missing-script': [
    { exec: { argv: ['node', '$PROJECT/src/gone.js'], expect: { exit_nonzero: true } } },
    2,
    'test_defect',
    'there is nothing to run',
  ],
  'missing-runner': [{ exec: { argv: ['deno', '--version'] } }, 2, 'environment', '`deno` is not installed'],
  'never-listens': [
    { exec: { argv: node('setInterval(() => {}, 99)'), timeout: '500ms', requests: GET } },
    2,
    'test_defect',
    'did not listen on $PORT',
  ],
  'built-too': [{ exec: { build: BUILD, argv: ['$BIN/tool'] } }, 0],
};
const rows = Object.entries(ROWS).map(([id, [, exitCode, failureClass, reason]]) => ({
  id,
  exitCode,
  failureClass,
  reason,
}));

const makeProject = () =>
  project(
    {
      'e2e/all.scenario.yaml': casesFile(Object.fromEntries(Object.entries(ROWS).map(([id, [keys]]) => [id, keys]))),
      'src/cli.js': '',
      'src/broken.js': 'const a = 1;\nconst b = ;\n',
      'test/a.test.js': 'assert(;\n',
      'build.js': `
        const fs = require('fs');
        fs.appendFileSync('builds.log', 'x');
        fs.writeFileSync(process.argv[2] + '/tool', '#!/usr/bin/env node\\nconsole.log("built")', { mode: 0o755 });
      `,
    },
    { config: 'retries: 0, workers: 2' },
  );

describe('provewright exec', () => {
  let app;
  beforeAll(() => void (app = makeProject()));

  test.each(rows)('$id exits $exitCode', async ({ id, exitCode, failureClass, reason = '' }) => {
    const run = await exec(app, ['--file', 'e2e/all.scenario.yaml', '--case', id]);
    expect([run.exitCode, run.cases[id].class]).toEqual([exitCode, failureClass]);
    expect(run.cases[id].reason ?? '').toContain(reason);
  });

  test('a mismatch shows both values and a diff, at its line', async () => {
    const { stdout } = await app.cli(['exec', '--case', 'mismatch']);
    expect(stdout).toContain('product_defect  mismatch  e2e/all.scenario.yaml:6');
    expect(stdout).toContain('Expected: "a\\nB\\nc\\n"\n  Received: "a\\nb\\nc\\n"');
    expect(stdout).toMatch(/-B\n +\+b\n/);
  });

  test.each([
    [['holds', 'refused', 'mismatch'], 1],
    [['holds', 'refused'], 2],
  ])('%j together exit %i', async (ids, exitCode) => {
    const run = await exec(
      app,
      ids.flatMap((id) => ['--case', id]),
    );
    expect([run.exitCode, run.report.counts.passed]).toEqual([exitCode, 1]);
  });

  test('a build runs once a run, and again in the next', async () => {
    app.write({ 'builds.log': '' });
    for (const builds of ['x', 'xx']) {
      expect((await exec(app, ['--case', 'built', '--case', 'built-too'])).exitCode).toBe(0);
      expect(app.read('builds.log')).toBe(builds);
    }
  });
});

describe('playwright test', () => {
  let app, run;
  beforeAll(async () => {
    app = makeProject();
    run = await app.run([], { env: { PROVEWRIGHT_CHROMIUM: app.path('no-browser-is-needed') } });
  });

  test.each(rows)('$id is $failureClass', ({ id, failureClass, reason }) => {
    expect(run.test(id)).toMatchObject({ project: 'exec', status: failureClass ? 'failed' : 'passed' });
    if (!failureClass) return;
    expect(run.failure(id)).toMatchObject({ class: failureClass, scenario_id: id, step: { kind: 'exec' } });
    expect(run.failure(id).reason).toContain(reason);
  });

  test('a mismatch shows both values, at its line of the YAML', () => {
    expect(run.failure('mismatch')).toMatchObject({
      file: 'e2e/all.scenario.yaml',
      line: 6,
      received: '"a\\nb\\nc\\n"',
    });
    expect(run.test('mismatch').error).toContain('Expected: "a\\nB\\nc\\n"');
    expect(run.exitCode).toBe(1);
  });

  test('a build runs once, though workers come and go between its cases', () => {
    expect(app.read('builds.log')).toBe('x');
  });
});
