// `provewright mutate` on Node programs and servers, as a user runs it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { beforeAll, describe, expect, test } from 'vitest';
import { mutate, nodeCase, productWith, scenarios, snapshot } from './support.mts';

const require = createRequire(import.meta.url);

const SHIPPING = {
  'src/price.js': `
    exports.shipping = (total) => {
      if (total >= 50) return 0;
      return 5;
    };
    exports.refund = (total) => total * 2;
    // Stryker disable next-line StringLiteral: shown nowhere
    exports.tag = '</script>';`,
  'src/cli.js': `console.log('shipping ' + require('./price').shipping(Number(process.argv[2])));`,
};
const ships = (total, stdout) => nodeCase(`ships-${total}`, 'src/cli.js', [`${total}`], { stdout });
const IDLE = nodeCase('expects-nothing', 'src/cli.js', ['1'], { exit_code: 'any' });
const BROKEN = nodeCase('always-fails', 'src/cli.js', ['1'], { stdout: 'free' });
const CASES = [ships(80, 'shipping 0\n'), ships(10, 'shipping 5\n')];

describe('a run', () => {
  let app, before, run;
  beforeAll(async () => {
    app = productWith(SHIPPING, [...CASES, IDLE, BROKEN]);
    before = snapshot(app);
    run = await mutate(app, ['--min-score', '50']);
  });

  test('gives each mutant its status, and leaves the project as it was', () => {
    expect(run.exitCode).toBe(0);
    expect(run.statusOf(2, 'total < 50')).toBe('Killed');
    expect(run.statusOf(2, 'total > 50')).toBe('Survived');
    expect(run.statusOf(5, 'total / 2')).toBe('NoCoverage');
    expect(run.statusOf(7, '""')).toBe('Ignored');
    expect(run.summary).toMatchObject({ score: 62.5, counts: { killed: 5, survived: 2, no_coverage: 1, ignored: 1 } });
    expect(snapshot(app)).toEqual(before);
  });

  test('names the scenarios that killed nothing, and sets aside the one that fails', () => {
    expect(run.summary.killed_nothing).toMatchObject([{ title: 'expects-nothing', reached: 7 }]);
    expect(run.summary.set_aside).toMatchObject([{ title: 'always-fails', line: 5 }]);
    expect(JSON.stringify(run.report.files)).not.toContain('always-fails');
  });

  test("writes Stryker's schema, and a page in which source stays text", () => {
    const schema = require('mutation-testing-report-schema/mutation-testing-report-schema.json');
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    expect(validate(run.report), JSON.stringify(validate.errors)).toBe(true);
    const [, data] = /id="report">(.*?)<\/script>/s.exec(app.read('provewright-report/mutation.html'));
    expect(JSON.parse(data)).toEqual(run.report);
  });

  test('scores lower with weaker expectations, and then fails --min-score', async () => {
    const weak = CASES.map((one) => ({ ...one, exec: { ...one.exec, expect: { stdout_contains: 'shipping' } } }));
    const { exitCode, stdout } = await productWith(SHIPPING, weak).cli(['mutate', '--min-score', '50']);
    expect(exitCode).toBe(1);
    expect(stdout).toContain('Mutation score: 12.5%, below the least of 50%');
    expect(stdout).toContain(
      [
        'src/price.js:2:7  survived (EqualityOperator)',
        '  - total >= 50',
        '  + total > 50',
        '  Ran it: ships-10, ships-80',
        '  Hint: Add a case at the boundary, where `total` equals `50`.',
      ].join('\n'),
    );
  });

  test('loses a survivor to the case that its hint asks for', async () => {
    const { hint } = run.summary.survivors.find(({ replacement }) => replacement === 'total > 50');
    const [, total] = /`total` equals `(\d+)`/.exec(hint);
    const better = productWith(SHIPPING, [...CASES, ships(total, 'shipping 0\n')]);
    const { mutants, summary } = await mutate(better, ['src/price.js:2']);
    expect(mutants.find(({ replacement }) => replacement === 'total > 50').killedBy).toEqual([
      'e2e/all.scenario.yaml#ships-50',
    ]);
    expect(summary.score).toBe(100);
  });

  test('in shards, and without rehearsals, merges to the same verdicts', async () => {
    const sharded = productWith(SHIPPING, CASES);
    for (const n of [1, 2]) {
      await mutate(sharded, ['--shard', `${n}/2`, '--no-rehearse']);
      sharded.write({ [`shards/${n}/mutation.json`]: `\ufeff${sharded.read('provewright-report/mutation.json')}` });
    }
    const lost = await mutate(sharded, ['--merge', 'shards/1']);
    expect([lost.exitCode, lost.summary.error.message]).toEqual([2, 'shard 2/2 is missing']);
    const merged = await mutate(sharded, ['--merge', 'shards', '--min-score', '63']);
    expect(merged.verdicts).toEqual(run.verdicts);
    expect(merged.exitCode).toBe(1);
  });
});

test('--since mutates the changed lines alone, and passes where there are none', async () => {
  const app = productWith(SHIPPING, CASES);
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Start']]) await app.exec('git', args);
  const unchanged = await mutate(app, ['--since', 'HEAD', '--min-score', '100']);
  expect([unchanged.exitCode, unchanged.summary.score]).toEqual([0, null]);
  app.write({ 'src/price.js': `\ufeff${app.read('src/price.js').replace('>= 50', '>= 60').replaceAll('\n', '\r\n')}` });
  const { mutants, summary } = await mutate(app, ['--since', 'HEAD']);
  expect(mutants.map(({ line }) => line)).toEqual([2, 2, 2, 2]);
  expect(summary.survivors.map(({ original }) => original)).toEqual(['total >= 60']);
});

test('an endless loop and a wait without end are timeouts', async () => {
  const main = `
    let n = 0;
    while (n < 3) n++;
    const timer = setInterval(() => {
      clearInterval(timer);
    }, 1);`;
  const app = productWith({ 'main.mjs': main }, [nodeCase('ends', 'main.mjs', [], {})]);
  const { statusOf, mutants } = await mutate(app, ['--timeout', '3s']);
  expect([statusOf(2, 'n--'), statusOf(3, '{}')]).toEqual(['Timeout', 'Timeout']);
  expect(mutants.filter(({ status }) => status === 'Timeout')).toHaveLength(2);
});

test('a case that cannot be rehearsed is named, with why', async () => {
  const main = `require('child_process').execFileSync(process.execPath, ['-v']);`;
  const { stderr } = await mutate(productWith({ 'main.js': main }, [nodeCase('spawns', 'main.js', [], {})]));
  expect(stderr).toMatch(/spawns and cases like it need a process .*: it uses child_process.execFileSync/);
});

test('Ctrl-C leaves no score, no process and no copy', async () => {
  const app = productWith({}, [nodeCase('waits', 'main.js', [], {})]);
  const [mark, tmp] = [app.path('../started'), fs.mkdtempSync(app.path('../tmp-'))];
  app.write({
    'main.js': `
      require('fs').writeFileSync(${JSON.stringify(mark)}, String(process.pid));
      setInterval(() => {}, 9);`,
  });
  const running = app.spawn('provewright', ['mutate', '--json'], { env: { TMPDIR: tmp } });
  await expect.poll(() => app.has('../started') && app.read('../started'), { timeout: 60_000 }).toBeTruthy();
  running.kill('SIGINT');
  const { exitCode, stdout } = await running;
  expect([exitCode, JSON.parse(stdout).status, JSON.parse(stdout).score]).toEqual([2, 'interrupted', null]);
  expect(() => process.kill(Number(app.read('../started')), 0)).toThrow();
  expect(fs.readdirSync(tmp)).toEqual([]);
});

test('a case is rehearsed, and only what fails there gets a process', async () => {
  const app = productWith(SHIPPING, CASES);
  const log = app.path('../starts');
  const bin = fs.mkdtempSync(app.path('../bin-'));
  fs.writeFileSync(`${bin}/node`, `#!/bin/sh\necho "$1" >>'${log}'\nexec '${process.execPath}' "$@"\n`, {
    mode: 0o755,
  });
  const { summary } = await mutate(app, ['src/price.js:5'], { env: { PATH: `${bin}:${app.sandbox}/bin` } });
  expect(summary.counts).toMatchObject({ survived: 1, killed: 0 });
  // The two dry runs of each case, and none for the survivor.
  expect(app.read('../starts').match(/cli\.js/g)).toHaveLength(4);
});

test('a scenario that starts to fail after its dry runs loses its kills', async () => {
  const app = productWith({ 'src/a.js': `exports.unused = 'text';` }, []);
  const counter = app.path('../runs');
  const flaky = `
    require('../src/a.js');
    const fs = require('fs');
    fs.appendFileSync(${JSON.stringify(counter)}, 'x');
    process.exitCode = fs.statSync(${JSON.stringify(counter)}).size > 2 ? 1 : 0;`;
  const cases = [nodeCase('flaky', 'e2e/flaky.js', [], {}), nodeCase('steady', 'src/a.js', [], {})];
  app.write({ 'e2e/flaky.js': flaky, 'e2e/all.scenario.yaml': scenarios(cases) });
  const { verdicts, summary } = await mutate(app);
  expect(verdicts).toEqual(['src/a.js:1 "" Survived']);
  expect(summary.set_aside).toMatchObject([{ title: 'flaky' }]);
});

test('a server in TypeScript is built once, and what it writes in the project is undone', async () => {
  const ask = { path: '/', expect: { body: 'first' } };
  const app = productWith(
    {
      'package.json': JSON.stringify({ scripts: { build: 'node tools/build.js' } }),
      'tools/build.js': `
        const path = require('path');
        require('fs').appendFileSync(require('./counter.json'), 'x');
        const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin/tsc');
        require('child_process').execFileSync(process.execPath, [tsc], { stdio: 'inherit' });`,
      'tsconfig.json': JSON.stringify({
        compilerOptions: { rootDir: 'src', outDir: 'dist', module: 'node20', types: [] },
      }),
      'src/word.ts': `export const word = (visits: number): 'first' | 'again' => (visits > 1 ? 'again' : 'first');`,
      'server.js': `
        const fs = require('fs');
        require('http').createServer((_, response) => {
          fs.appendFileSync(__dirname + '/visits', 'x');
          response.end(require('./dist/word.js').word(fs.statSync(__dirname + '/visits').size));
        }).listen(process.env.PORT, '127.0.0.1');`,
    },
    [{ id: 'greets', exec: { argv: ['node', '$PROJECT/server.js'], requests: [ask] } }],
  );
  app.write({ 'tools/counter.json': JSON.stringify(app.path('../builds')) });
  const { statusOf, summary } = await mutate(app, ['src']);
  expect(summary).toMatchObject({ set_aside: [], warnings: [] });
  expect([statusOf(1, 'visits >= 1'), statusOf(1, 'false')]).toEqual(['Killed', 'Survived']);
  expect([app.read('../builds'), app.has('dist'), app.has('visits')]).toEqual(['x', false, false]);
});

test('a build has packages of its own, and takes tests along', async () => {
  const compilerOptions = { rootDir: 'src', outDir: 'dist', module: 'node20', types: [], declaration: true };
  const app = productWith(
    {
      'package.json': JSON.stringify({ scripts: { build: 'node tools/build.js' } }),
      'tools/build.js': `
        const path = require('path');
        require('fs').writeFileSync('node_modules/maker/index.js', 'exports.make = () => "generated";');
        const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin/tsc');
        require('child_process').execFileSync(process.execPath, [tsc], { stdio: 'inherit' });`,
      'node_modules/maker/index.js': '',
      'node_modules/maker/index.d.ts': `export declare function make(): import('inner').Inner;`,
      'node_modules/inner/index.d.ts': 'export interface Inner { n: number }',
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'src/made.ts': `import { make } from 'maker';\nexport const made = make();\nexport const word = 'a';`,
      'src/made.test.ts': `import { word } from './made';\nexport const same: 'a' = word;`,
      'main.js': `console.log(...Object.values(require('./dist/made.js')).sort());`,
    },
    [nodeCase('prints', 'main.js', [], { stdout: 'a generated\n' })],
  );
  const before = snapshot(app);
  const { verdicts, summary } = await mutate(app, ['src']);
  expect([verdicts, summary.warnings]).toEqual([['src/made.ts:3 "" Killed'], []]);
  expect(snapshot(app)).toEqual(before);
});

test('a build that fails gives no score, unless the scenarios plainly do without it', async () => {
  const app = productWith(
    {
      'package.json': JSON.stringify({ scripts: { build: 'echo no bundler && exit 1' } }),
      'bin/main.js': `console.log('a', require('../dist/word.js'));`,
      'src/word.js': `module.exports = 'b';`,
      'dist/word.js': `module.exports = 'b';`,
    },
    [nodeCase('prints', 'bin/main.js', [], { stdout: 'a b\n' })],
  );
  const stale = await app.cli(['mutate']);
  expect(stale.exitCode).toBe(2);
  expect(stale.stderr).toMatch(/no scenario reaches src[^]*no bundler[^]*--no-build/);
  const { summary } = await mutate(app, ['bin']);
  expect(summary).toMatchObject({ score: 100, warnings: [expect.stringContaining('ran without a build')] });
});

test("a workspace's link leads to the copy's package", async () => {
  const app = productWith(
    {
      'packages/word/index.js': `module.exports = 'hi';`,
      'main.js': `console.log(require('word'));`,
      'node_modules/.keep': '',
    },
    [nodeCase('greets', 'main.js', [], { stdout: 'hi\n' })],
  );
  fs.symlinkSync(app.path('packages/word'), app.path('node_modules/word'), 'junction');
  expect((await mutate(app)).verdicts).toEqual(['packages/word/index.js:1 "" Killed']);
});

test('JSX, Vue and Svelte are instrumented, and a file that does not parse is named', async () => {
  const app = productWith(
    {
      'a.jsx': 'export const A = ({ n }) => <b>{n + 1}</b>;',
      'b.vue': '<script setup lang="ts">\ndefineProps({ n: Number });\nconst on: boolean = true;\n</script>',
      'c.svelte': '<script>\nlet on = $state(true);\n</script>\n<p>{on}</p>',
      'e2e/build.mjs': `
        import fs from 'node:fs';
        import { compile } from 'svelte/compiler';
        fs.writeFileSync('c.mjs', compile(fs.readFileSync('c.svelte', 'utf8'), { generate: 'server' }).js.code);`,
      'e2e/render.mjs': `
        import { render } from 'svelte/server';
        import C from '../c.mjs';
        console.log(render(C).body);`,
      'broken.js': 'let = = 1;',
      'sloppy.js': 'if (010) return;',
      'babel.config.json': '{ "presets": ["not-installed"] }',
    },
    [
      nodeCase('runs', 'sloppy.js', [], {}),
      nodeCase('renders', 'e2e/render.mjs', [], { stdout_contains: 'true' }, { build: ['node', 'e2e/build.mjs'] }),
    ],
  );
  const { verdicts, summary } = await mutate(app);
  expect(verdicts).toEqual(
    expect.arrayContaining([
      'a.jsx:1 n - 1 NoCoverage',
      'b.vue:2 {} Ignored',
      'b.vue:3 false NoCoverage',
      'c.svelte:2 false Killed',
      'sloppy.js:1 false Survived',
    ]),
  );
  expect(summary.warnings).toEqual([expect.stringMatching(/^broken\.js was not mutated: Unexpected token \(1:6\)/)]);
});

test.each([
  [['nowhere'], 'missing_file'],
  [['node_modules/dep/index.js'], 'outside_project'],
  [['package.json'], 'nothing_to_mutate'],
  [['--shard', '3/2'], 'usage'],
  [['--min-score', 'high'], 'usage'],
  [['--since', 'main'], 'no_repository'],
  [['--merge', 'package.json'], 'invalid_file'],
  [['--build', 'exit 3'], 'build_failed'],
  [[], 'scenarios_fail'],
])('mutate %j is refused with %s', async (args, code) => {
  const app = productWith({ ...SHIPPING, 'node_modules/dep/index.js': '1 + 1;' }, [BROKEN]);
  const { exitCode, summary, report } = await mutate(app, args);
  expect([exitCode, summary.error.code, report]).toEqual([2, code, undefined]);
});
