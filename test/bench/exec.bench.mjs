// `provewright exec` against a shell loop, and the start of the command line against a bare Node.
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { configText, Project } from '../support/project.mjs';
import { REPO } from '../support/sandbox.mjs';
import { paired, ratioRow, seconds } from './paired.mjs';

const CASES = 200;
const SOURCE_FILES = 1000;
const SEMVER = path.join(REPO, 'node_modules/semver/bin/semver.js');

export default async function ({ sandbox }) {
  /** A project whose cases, and whose shell loop, run the same commands. */
  function suite(argvOf, expectOf) {
    const numbers = Array.from({ length: CASES }, (_, n) => n);
    const cases = numbers.map((n) => ({ id: `case-${n}`, exec: { argv: argvOf(n), expect: expectOf(n) } }));
    const project = new Project(sandbox, {
      'playwright.config.ts': configText(),
      'e2e/all.scenario.yaml': `scenarios:\n${cases.map((one) => `  - ${JSON.stringify(one)}\n`).join('')}`,
      'loop.sh': `set -e\n${numbers.map((n) => `'${argvOf(n).join("' '")}' >/dev/null\n`).join('')}`,
    });
    const exec = (...args) => time(project, 'provewright', ['exec', '--all', ...args], `${CASES} passed`);
    return { project, exec, loop: () => time(project, 'sh', ['loop.sh']) };
  }

  const semver = suite(
    (n) => ['node', SEMVER, '-i', 'minor', `1.${n}.3`],
    (n) => ({ stdout: `1.${n + 1}.0\n` }),
  );
  const first = await semver.exec();
  const speed = await paired(5, semver.exec, semver.loop);
  // What two cores can give at all: the same commands from xargs, with nothing checked.
  const xargs = () =>
    time(semver.project, 'sh', ['-c', `sed 1d loop.sh | sed 's/ >.*//' | ${which.sync('xargs')} -L1 -P3 env`]);
  console.log(`xargs -P3 is ${(1 / (await paired(3, xargs, semver.loop)).ratio).toFixed(2)}x faster than the loop.`);
  console.log(`The first run, which loads the config and compiles the cases, took ${seconds(first)}.`);

  // A program that does nothing, one at a time: all that is left over the loop is ours, our start included.
  const idle = suite(
    () => ['./idle'],
    () => ({ stdout: '' }),
  );
  fs.copyFileSync(which.sync('true'), idle.project.path('idle'));
  await idle.exec();
  const cost = await paired(7, () => idle.exec('--jobs', '1'), idle.loop);
  const perCase = (cost.ours - cost.plain) / CASES;

  const { project } = idle;
  project.write(Object.fromEntries(Array.from({ length: SOURCE_FILES }, (_, n) => [`src/${n % 30}/${n}.js`, `${n}`])));
  const author = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.test'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Start']]) await time(project, 'git', args);
  const stop = () => time(project, 'provewright', ['verify', 'stop']);
  await stop();
  const bare = () => time(project, 'node', ['-e', '0']);
  const help = () => time(project, 'provewright', ['--help'], 'Usage');

  return [
    {
      name: `${CASES} semver cases against a serial shell loop`,
      measured: `${(1 / speed.ratio).toFixed(2)}x faster (${seconds(speed.ours)} to ${seconds(speed.plain)})`,
      target: 'at least 1.7x',
      met: 1 / speed.ratio >= 1.7,
    },
    { name: 'own cost of an exec case', measured: `${perCase.toFixed(1)} ms`, target: 'under 5 ms', met: perCase < 5 },
    ratioRow('provewright --help against node -e 0', await paired(21, help, bare), 3),
    ratioRow(`verify stop, ${SOURCE_FILES} files unchanged, against node -e 0`, await paired(21, stop, bare), 3),
  ];
}

/** Milliseconds that a program takes. It must succeed, and print `expected`. */
async function time(project, program, args, expected = '') {
  const start = performance.now();
  const { exitCode, output } = await project.exec(program, args, { input: '{}' });
  if (exitCode !== 0 || !output.includes(expected)) throw new Error(`${program} failed:\n${output.slice(-3000)}`);
  return performance.now() - start;
}
