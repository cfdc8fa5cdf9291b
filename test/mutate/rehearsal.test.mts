// A rehearsal either ends just as the real program does, or gives up.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import which from 'which';
import { afterAll, expect, test } from 'vitest';
import { project } from '../support/index.mts';

const { RehearsalHost } = createRequire(import.meta.url)('../../dist/cli/mutate/rehearsal/host.js');
const host = new RehearsalHost();
afterAll(() => host.close());

const LIBRARY = {
  'lib/data.json': '{"n": 1}',
  'lib/count.cjs': 'let n = 0; exports.next = () => ++n;',
  'lib/a.mjs': `import { b } from './b.mjs'; export const a = () => 'a' + b;`,
  'lib/b.mjs': `import './a.mjs'; export const b = 'b';`,
  'lib/typed/package.json': '{"type": "module"}',
  'lib/typed/index.js': 'export default 7;',
};

const ALIKE = {
  'arguments.js': `console.log(require('util').parseArgs({ strict: false }).values, process.env.WORD, require.main === module);`,
  'shebang.js': `#!/usr/bin/env node\nconsole.log(require('./lib/count.cjs').next(), require('./lib/data.json'), __filename);`,
  'globals.js': `console.log(globalThis.left, [].left, process.env.LEFT); left = Array.prototype.left = process.env.LEFT = 1;`,
  'exit.js': `setInterval(() => {}, 9); try { process.exit(3); } catch { console.log('late'); } finally { require('fs').writeFileSync('late', ''); }`,
  'exit-code.js': `process.on('exit', (code) => { console.error(code); process.exitCode = 258; }); process.exitCode = 1;`,
  'order.js': `setTimeout(console.log, 5, 't'); Promise.resolve('p').then(console.log); process.nextTick(console.log, 'n');`,
  'stdin-stream.js': `process.stdin.pipe(process.stdout); process.stdin.on('end', () => console.log('end'));`,
  'stdin-sync.js': `const fs = require('fs'); fs.writeSync(1, fs.readFileSync(0)); console.log(fs.readFileSync(0, 'utf8'), process.stdin.isTTY);`,
  'write-sync.js': `const { writeSync } = require('fs'); console.error(writeSync(1, Buffer.from('abcdef'), 1, 3));`,
  'errors.js': `try { require('fs').readFileSync('none'); } catch (e) { console.log(e instanceof Error, e instanceof TypeError, e.code); }`,
  'uncaught.js': `process.on('uncaughtException', (e, origin) => console.log(e.message, origin)); setTimeout(() => Promise.reject(Error('b')), 1); throw Error('a');`,
  'rejected.js': `process.on('unhandledRejection', (reason) => { console.error(reason); process.exit(2); }); Promise.reject('no');`,
  'rejected.mjs': `for (const name of ['unhandledRejection', 'uncaughtException']) process.on(name, (e, from) => console.log(name, from)); await 0; throw Error();`,
  'settings.js': `console.log([[[[1]]]]); require('util').inspect.defaultOptions.depth = null;`,
  'open-stdin.js': `process.openStdin().on('data', (text) => console.log(\`\${text}\`, process.mainModule === module));`,
  'pure.js': `console.log(process.getBuiltinModule('net').isIP('::1'), require('vm').runInNewContext('a + 1', { a: 1 }));`,
  'copies.js': `const fs = require('fs'); fs.writeFileSync('a', 'text'); fs.cpSync('a', 'b');`,
  'unused.js': `const { exec } = require('child_process'); require('util').promisify(exec); class A extends require('http').Agent {}`,
  'write-stream.js': `require('fs').createWriteStream('out').end('text');`,
  'dynamic.js': `Promise.all([import('./lib/a.mjs'), import('./lib/b.mjs')]).then(([{ a }]) => console.log(a()));`,
  'typed.mjs': `import seven from './lib/typed/index.js'; console.log(seven);`,
  'module.mjs': `
    import { next } from './lib/count.cjs';
    import { createRequire } from 'node:module';
    import { argv } from 'node:process';
    import { a } from './lib/a.mjs';
    console.log(next(), a(), argv[2], import.meta.url, createRequire(import.meta.url)('./lib/count.cjs').next());`,
  'lines.mjs': `
    import { createInterface } from 'node:readline';
    import { writeFile } from 'node:fs/promises';
    for await (const line of createInterface({ input: process.stdin })) await writeFile(line, line);
    process.exit(4);`,
};

const GIVES_UP = {
  'spawn.js': [`try { require('child_process').execSync('node -v'); } catch {}`, 'it uses child_process.execSync'],
  'promised.js': [`require('util').promisify(require('child_process').exec)('node -v');`, 'it uses child_process.exec'],
  'listen.mjs': [`import http from 'node:http'; http.createServer();`, 'it uses http.createServer'],
  'outside.js': [`require('fs').writeFileSync(__dirname + '/outside', '');`, "it writes outside the case's folder"],
  'race.js': [`require('fs').writeFile('out', '', () => {}); process.exit();`, 'it ends while it is writing'],
  'warning.js': [`setTimeout(() => {}, 2 ** 32);`, 'Node would print a warning'],
  'handler.js': [`process.on('uncaughtException', () => null.x); null.y;`, 'a listener for uncaughtException throws'],
  'never.mjs': [`await new Promise(() => {});`, 'it awaits something that never comes'],
  'steps.js': [`for (;;) __stryker__.activeMutant;`, 'it runs too long'],
};

const app = project(
  {
    ...LIBRARY,
    ...ALIKE,
    ...Object.fromEntries(Object.entries(GIVES_UP).map(([name, [text]]) => [name, text])),
    'throws.mjs': `console.log('before'); await Promise.reject(new RangeError('too far'));`,
    'spins.js': 'for (;;);',
    stdin: 'one\ntwo\n',
  },
  null,
);
const launchOf = (name) => ({
  file: which.sync('node'),
  args: [app.path(name), '--loud'],
  cwd: fs.mkdtempSync(app.path('../case-')),
  env: { WORD: 'hello' },
  stdin: app.read('stdin'),
});
const filesIn = (cwd) => fs.readdirSync(cwd).map((name) => [name, fs.readFileSync(`${cwd}/${name}`, 'utf8')]);
const rehearse = (launch, limit = 60_000) =>
  host.rehearse(launch, { mutant: '1', mostSteps: 100_000 }, limit, new AbortController().signal);

test.each(Object.keys(ALIKE))('%s ends as it really does, each time', async (name) => {
  const { file, args, cwd, env } = launchOf(name);
  const stdin = fs.openSync(app.path('stdin'), 'r');
  const { status, stdout, stderr } = spawnSync(file, args, { cwd, env, encoding: 'utf8', stdio: [stdin] });
  fs.closeSync(stdin);
  for (const launch of [launchOf(name), launchOf(name)]) {
    expect(await rehearse(launch)).toEqual({ code: status, stdout, stderr, reached: [] });
    expect(filesIn(launch.cwd)).toEqual(filesIn(cwd));
  }
});

test.each(Object.entries(GIVES_UP))('%s is left to a real run', async (name, [, gaveUp]) => {
  expect(await rehearse(launchOf(name))).toEqual({ gaveUp });
  expect(app.has('outside')).toBe(false);
});

test('an uncaught error is told apart from what the program printed', async () => {
  const expected = { code: 1, stdout: 'before\n', stderr: '', crash: 'RangeError: too far' };
  expect(await rehearse(launchOf('throws.mjs'))).toMatchObject(expected);
});

test('only options of Node that change nothing are passed over', async () => {
  const withOption = (option, launch = launchOf('typed.mjs')) =>
    rehearse({ ...launch, args: [option, ...launch.args] });
  expect(await withOption('--enable-source-maps')).toMatchObject({ stdout: '7\n' });
  expect(await withOption('--check')).toEqual({ gaveUp: 'it is no plain Node script' });
});

test('a host that hangs is replaced', async () => {
  expect(await rehearse(launchOf('spins.js'), 200)).toEqual({ gaveUp: 'it does not end' });
  expect(await rehearse(launchOf('typed.mjs'))).toMatchObject({ stdout: '7\n' });
});
