// Command-line programs under `provewright exec`, in a project without a config.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { project, REPO } from '../support/index.mts';
import { casesFile, exec, node } from './support.mts';

const SEMVER = ['node', path.join(REPO, 'node_modules/semver/bin/semver.js')];
const TSC = ['node', path.join(REPO, 'node_modules/typescript/bin/tsc'), '--noEmit'];
const SECRET = 'hunter2-"tea"-0451';
const print = (out, err = '', code = 0) =>
  node(
    'const [, o, e, c] = process.argv; process.stdout.write(o); process.stderr.write(e); process.exitCode = +c',
    out,
    err,
    `${code}`,
  );
const prints = (out, expected, ...rest) => ({ argv: print(out, ...rest), expect: expected });
const write = (name, text) => node('fs.writeFileSync(process.argv[1], process.argv[2])', name, text);

const PASSING = {
  semver: { argv: [...SEMVER, '-r', '^1.2.0', '2.0.0', '1.10.0', '1.2.3'], expect: { stdout: '1.2.3\n1.10.0\n' } },
  'semver-refuses': { argv: [...SEMVER, 'one.two'], expect: { exit_code: 1, stdout: '' } },
  'every-check': prints(
    '\n{"a": [1, 2],\n "b": "x"}\n',
    {
      stdout_contains: ['"a"', 'x'],
      stdout_not_contains: 'y',
      stdout_lines: ['"a"', '"b"'],
      stdout_matches: '\\[1, \\d]',
      stdout_json: { a: [1, 2] },
      stderr: 'oh',
      stderr_lines: ['o'],
      exit_code: 4,
    },
    'oh',
    4,
  ),
  'error-text-needs-no-code': prints('', { stderr_contains: 'usage' }, 'usage: x', 2),
  'any-code': prints('a', { stdout: 'a', exit_code: 'any' }, '', 1),
  stdin: {
    argv: node('console.log(fs.readFileSync("/dev/stdin", "utf8"))'),
    stdin: 'é\n',
    expect: { stdout: 'é\n\n' },
  },
  'stdout-by-name': { argv: write('/dev/stdout', 'a'), expect: { stdout: 'a' } },
  'exit-loses-no-output': {
    argv: node('console.log("a".repeat(5e6) + "z"); process.exit()'),
    expect: { stdout_contains: 'az' },
  },
  'no-stdin-is-empty': { argv: node('console.log(fs.readFileSync(0).length)'), expect: { stdout: '0\n' } },
  'only-its-files': {
    argv: node('console.log(fs.readdirSync(".", {recursive: true}).sort().join())'),
    files: { 'a/b.txt': '', 'c/': '' },
    expect: { stdout: 'a,a/b.txt,c\n' },
  },
  'one-folder': {
    runs: [
      {
        argv: write('o.json', '{"n": 1}'),
        expect: { files: { 'o.json': { json: { n: 1 } }, tmp: { exists: false } } },
      },
      { argv: write('p.txt', 'p'), expect: { files: { 'o.json': '{"n": 1}', 'p.txt': 'p' } } },
    ],
  },
  'no-shell': prints('$(id) `id` *; $HOME $PORTAL $$PORT', { stdout: '$(id) `id` *; $HOME $PORTAL $PORT' }),
  'minimal-environment': {
    argv: node('const e = process.env; console.log(e.UNLISTED, e.OWN, e.PORT === process.argv[1])', '$PORT'),
    env: { OWN: 'mine' },
    expect: { stdout: 'undefined mine true\n' },
  },
  'project-path': { argv: ['./bin/tool'], expect: { stdout: 'tool\n' } },
  'compiler-under-test': {
    argv: ['node', '$PROJECT/run.js', 'bad.js'],
    files: { 'bad.js': 'let = = 1' },
    expect: { exit_nonzero: true },
  },
  'product-misses-its-input': { argv: ['node', '$PROJECT/run.js', 'gone.js'], expect: { exit_nonzero: true } },
};

/** The case, its rule, and a part of what is shown. */
const FAILING = {
  'silent-failure': [prints('', { stderr_matches: '^$' }, '', 1), 'mismatch', 'exited with 1'],
  'any-error-text': [prints('', { stderr: { matches: '.*' } }, 'boom', 1), 'mismatch', 'exited with 1'],
  'bad-option': [
    { argv: ['node', '--no-such', '$PROJECT/run.js'], expect: { exit_nonzero: true } },
    'missing-path',
    'node has no option --no-such',
  ],
  contains: [prints('abc', { stdout_contains: ['a', 'd'] }), 'mismatch', 'text with "d"'],
  'not-contains': [prints('abc', { stdout_not_contains: 'b' }), 'mismatch', 'text without "b"'],
  'line-order': [prints('b\na\n', { stdout_lines: ['a', 'b'] }), 'mismatch', 'differs in line 1'],
  'line-count': [prints('a\nb\nb\n', { stdout_lines: ['a', 'b'] }), 'mismatch', 'has 3 lines'],
  'no-lines': [prints('a', { stdout_lines: [] }), 'mismatch', 'has 1 line'],
  matches: [prints('abc', { stdout_matches: '^b' }), 'mismatch', '/^b/'],
  json: [prints('{"a":[1,2]}', { stdout_json: { a: [1] } }), 'mismatch', 'differs at $.a'],
  'not-json': [prints('x', { stdout_json: null }), 'mismatch', 'is not JSON'],
  'line-end': [prints('a\r\n', { stdout: 'a\n' }), 'mismatch', '+a\\r'],
  stderr: [prints('', { stderr: '' }, 'warning'), 'mismatch', 'stderr differs'],
  zero: [prints('', { exit_nonzero: true }), 'mismatch', 'other than 0'],
  'crash-prints-nothing-unwanted': [prints('', { stdout_not_contains: 'x' }, 'boom', 1), 'mismatch', 'boom'],
  signal: [
    { argv: node('process.kill(process.pid, "SIGKILL")'), expect: { exit_nonzero: true } },
    'mismatch',
    'SIGKILL',
  ],
  'long-output': [
    { argv: node('console.log("a\\n".repeat(40000) + "b")'), expect: { stdout: `${'a\n'.repeat(40_000)}c\n` } },
    'mismatch',
    '@@ line 39999\n a\n a\n-c\n+b',
  ],
  flood: [
    { argv: node('const b = Buffer.alloc(1 << 20); (function w() { process.stdout.write(b, w) })()') },
    'output-cap',
    '64 MB',
  ],
  'no-file': [{ argv: print(''), expect: { files: { 'o.txt': '' } } }, 'mismatch', 'o.txt was not written'],
  'unwanted-file': [{ argv: write('o', ''), expect: { files: { o: { exists: false } } } }, 'mismatch', 'o is a file'],
  'link-out': [
    {
      argv: node('fs.symlinkSync(process.argv[1], "out")', '$PROJECT'),
      expect: { files: { 'out/package.json': '{}' } },
    },
    'mismatch',
    "leaves the case's folder",
  ],
  'file-above': [{ argv: print(''), files: { 'a/../../escaped.txt': '' } }, 'refused', 'not inside'],
  'file-absolute': [{ argv: print(''), files: { '${PROJECT}/escaped.txt': '' } }, 'refused', 'not inside'],
  'expected-file-above': [{ argv: print(''), expect: { files: { '..\\x': '' } } }, 'refused', 'not inside'],
  'file-and-folder': [{ argv: print(''), files: { a: '', 'a/b': '' } }, 'invalid-case', 'cannot be made'],
  'path-above': [{ argv: ['$PROJECT/../tool'] }, 'refused', 'not a program that a case may run'],
  'bin-without-build': [{ argv: ['$BIN/tool'] }, 'missing-path', 'has no `build`'],
  'not-built': [{ build: node(''), argv: ['$BIN/tool'] }, 'missing-path', 'did not make $BIN/tool'],
  'not-executable': [{ argv: ['./run.js'] }, 'missing-path', 'executable'],
  'relative-script': [{ argv: ['node', 'run.js'], expect: { exit_code: 1 } }, 'missing-path', '$PROJECT/run.js'],
  'missing-npm-script': [
    { argv: ['npm', 'run', 'gone'], files: { 'package.json': '{}' }, expect: { exit_nonzero: true } },
    'missing-path',
    'Missing script',
  ],
  'syntax-error-is-no-refusal': [
    { argv: ['node', '$PROJECT/broken.mjs'], expect: { exit_nonzero: true, stderr_contains: 'Error' } },
    'product-compile-error',
    'broken.mjs:1',
  ],
  'missing-package': [
    { argv: ['node', '$PROJECT/needs.js'], expect: { exit_nonzero: true } },
    'missing-tool',
    'not-installed',
  ],
  'tsc-product': [{ build: [...TSC, 'a.ts'], argv: node('') }, 'product-compile-error', 'a.ts:1: TS2322'],
  'tsc-test': [{ build: [...TSC, 'a.test.ts'], argv: node('') }, 'test-compile-error', 'a.test.ts:1: TS2322'],
  'tsc-path': [{ build: [...TSC, '-p', 'gone'], argv: node('') }, 'missing-path', 'TS5058'],
  'unexplained-build': [{ build: node('process.exit(9)'), argv: ['$BIN/x'] }, 'build-failed', 'exited with 9'],
  unset: [prints('${env.UNSET}', {}), 'missing-setting', 'UNSET is not set'],
  secret: [prints('is ${env.TOKEN}', { stdout: 'not ${env.TOKEN}' }, '${env.TOKEN}'), 'mismatch', '"is [secret]"'],
};

let app, run;

beforeAll(async () => {
  const all = [...Object.entries(PASSING), ...Object.entries(FAILING).map(([id, [keys]]) => [id, keys])];
  app = project(
    {
      'cases/all.scenario.yaml': casesFile(Object.fromEntries(all.map(([id, keys]) => [id, { exec: keys }]))),
      'bin/tool': '#!/bin/sh\necho tool\n',
      'run.js': 'require(require("path").resolve(process.argv[2]))',
      'a.ts': 'const a: number = "";',
      'a.test.ts': 'const a: number = "";',
      'broken.mjs': 'export default = 1',
      'needs.js': 'require("not-installed")',
    },
    null,
  );
  fs.chmodSync(app.path('bin/tool'), 0o755);
  fs.mkdirSync(app.path('tmp'));
  run = await exec(app, ['--all'], { env: { TOKEN: SECRET, UNLISTED: 'x', TMPDIR: app.path('tmp') } });
});

test.each(Object.keys(PASSING))('%s passes', (id) => {
  expect(run.cases[id]).toMatchObject({ status: 'passed' });
});

test.each(Object.entries(FAILING))('%s fails', (id, [, rule, shown]) => {
  const { reason, expected, received, detail } = run.cases[id];
  expect([reason, expected, received, detail].join('\n')).toContain(shown);
  expect(run.cases[id].rule).toBe(`exec-${rule}`);
});

test('nothing is left behind, and no secret is shown or stored', () => {
  expect(fs.readdirSync(app.path('tmp'))).toEqual([]);
  expect(app.has('escaped.txt')).toBe(false);
  const stored = fs.readdirSync(app.path('.provewright/exec')).map((name) => app.read(`.provewright/exec/${name}`));
  expect([run.output, ...stored].join()).not.toContain('hunter2');
});

test('cases run side by side, except those that share a lock', async () => {
  const meet = (own, other) => ({
    exec: {
      argv: node(
        'const [, a, b] = process.argv; fs.writeFileSync(a, ""); setInterval(() => fs.existsSync(b) && process.exit(), 9)',
        `$PROJECT/${own}`,
        `$PROJECT/${other}`,
      ),
    },
  });
  const alone = { lock: 'db', command: node('fs.mkdirSync("held"); setTimeout(() => fs.rmdirSync("held"), 200)') };
  const cases = { a: meet('a', 'b'), b: meet('b', 'a'), c: alone, d: alone, e: alone };
  const { report } = await exec(project({ 'a.scenario.yaml': casesFile(cases) }, null), ['--all', '-j', '5']);
  expect(report.counts).toMatchObject({ passed: 5, failed: 0 });
});

test('a command case that starts Provewright again is not started again', async () => {
  const again = { command: ['node', path.join(app.sandbox, 'node_modules/.bin/provewright'), 'exec', '--all'] };
  const nested = project({ 'a.scenario.yaml': casesFile({ again, other: { exec: { argv: node('') } } }) }, null);
  expect((await exec(nested)).report.counts).toMatchObject({ passed: 2, failed: 0 });
});

test.each([
  [{ a: { manual: 'look' }, b: { skip: 'later', command: node('') } }, ['--all'], 'No case ran, 1 skipped, 1 manual'],
  [{ a: { steps: [{ goto: '/' }] } }, ['--all'], 'no_cases'],
  [{ abc: { command: node('') } }, ['--case', 'abd'], 'Did you mean `abc`?'],
  [{ a: { command: node('') } }, [], 'give --all'],
  [{ a: { command: node('') } }, ['--file', 'b.yaml'], 'missing_file'],
])('what did not run is not passed: %j %j', async (cases, args, shown) => {
  const result = await project({ 'a.scenario.yaml': casesFile(cases) }, null).cli(['exec', ...args]);
  expect(result.output).toContain(shown);
  expect(result.exitCode).toBe(2);
});

test('every mistake in a file is named, at its line', async () => {
  const argv = ['node'];
  const MISTAKES = [
    [{ exec: { argv, expect: { stdout_contain: 'x' } } }, 'unknown key `stdout_contain`'],
    [{ exec: { argv: 'node x.js' } }, 'expected a list'],
    [{ exec: { argv, runs: [{ argv }] } }, 'exactly one of `argv` and `runs`'],
    [{ exec: { runs: [{ argv }], expect: {} } }, 'each has its own'],
    [{ exec: { argv, expect: { exit_code: 'nonzero' } } }, 'expected a whole number'],
    [{ exec: { argv, expect: { stdout_contains: '' } } }, 'empty text is in every output'],
    [{ exec: { argv, requests: [{ path: '/' }], expect: {} } }, 'each request has an `expect`'],
    [{ exec: { argv, requests: [{ path: 'http://127.0.0.1/' }] } }, 'a path starts with one `/`'],
    [{ exec: { argv, requests: [{ restart: true, path: '/' }] } }, 'an entry of its own'],
    [{ exec: { argv, requests: [{ path: '/${id}', capture: { id: '$.id' } }] } }, 'nothing is named `id`'],
    [{ exec: { argv }, before: [{ goto: '/' }] }, 'has no browser'],
    [{ exec: { argv }, command: argv }, 'exactly one of'],
    [{ exec: { argv, expect: { stdout: 'x' } }, intent_source: 'inferred' }, 'holds no expected values'],
    [{ command: argv, intent_source: 'acceptance', spec: 'package.json' }, 'names its criterion with `ac`'],
  ];
  const file = casesFile(Object.fromEntries(MISTAKES.map(([keys], index) => [`case-${index}`, keys])));
  const { exitCode, report } = await exec(project({ 'a.scenario.yaml': file }, null));
  expect(report.problems.map(({ line, message }) => [line, message])).toEqual(
    MISTAKES.map(([, message], index) => [index + 2, expect.stringContaining(message)]),
  );
  expect(exitCode).toBe(2);
});
