// `provewright mutate` against Stryker's command runner, on the same mutants of semver and json5.
// Stryker is too slow for all of them, so both get a sample: one block of lines in so many. MUTATE_EVERY=1 takes all.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { Project } from '../support/project.mjs';
import { REPO } from '../support/sandbox.mjs';
import { PROGRAMS } from './mutate-cases.mjs';
import { seconds } from './paired.mjs';

const BLOCK_LINES = 20;
const EVERY = { semver: 6, json5: 2 };
export const STRYKER = path.join(REPO, 'node_modules/@stryker-mutator/core/bin/stryker.js');
const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

export default async function ({ sandbox }) {
  const rows = [];
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const project = await projectFor(sandbox, name, program);
    const every = Number(process.env.MUTATE_EVERY ?? EVERY[name]);
    const mutate =
      every === 1 ? filesOf(project, name, program) : sample(project, filesOf(project, name, program), every);
    const settings = {
      testRunner: 'command',
      commandRunner: { command: 'sh cases.sh' },
      reporters: ['json'],
      plugins: [],
    };
    project.write({
      'stryker.conf.json': JSON.stringify({ ...settings, mutate, concurrency: os.availableParallelism() }),
    });

    const ours = await timed(project, 'provewright', ['mutate', ...mutate], 'provewright-report/mutation.json');
    const theirs = await timed(project, 'node', [STRYKER, 'run'], 'reports/mutation/mutation.json');
    const mutants = new Set([...ours.detected.keys(), ...theirs.detected.keys()]);
    const differing = [...mutants].filter((key) => ours.detected.get(key) !== theirs.detected.get(key));
    for (const key of differing)
      console.log(`${key}: ours ${ours.detected.get(key)}, Stryker's ${theirs.detected.get(key)}`);
    const ratio = theirs.time / ours.time;
    const detected = [...ours.detected.values()].filter(Boolean).length;
    rows.push(
      {
        name: `${name}, ${program.cases.length} cases, ${mutants.size} mutants (1 block of lines in ${every})`,
        measured: `${ratio.toFixed(1)}x faster than Stryker (${seconds(ours.time)} to ${seconds(theirs.time)})`,
        target: 'at least 5x',
        met: ratio >= 5,
      },
      {
        name: `${name}, mutants that only one of the two detects`,
        measured: `${differing.length} (${detected} detected)`,
        target: 'none',
        met: differing.length === 0,
      },
    );
  }
  return rows;
}

/** The same checks twice: as exec cases, and as a script that stops at the first to fail. The released program says what is expected. */
export async function projectFor(sandbox, name, { script, cases }) {
  const project = new Project(sandbox, {});
  fs.cpSync(path.join(REPO, 'node_modules', name), project.path(name), { recursive: true });
  const entry = `${name}/${script}`;
  const [scenarios, lines] = [[], []];
  for (const [n, { args, stdin }] of cases.entries()) {
    const ran = await project.exec('node', [entry, ...args], { input: stdin, stripFinalNewline: false });
    const expect = { exit_code: ran.exitCode, stdout: ran.stdout, stderr: ran.stderr };
    scenarios.push({ id: `case-${n}`, exec: { argv: ['node', `$PROJECT/${entry}`, ...args], stdin, expect } });
    project.write({ [`stdin/${n}`]: Buffer.from(stdin) });
    const command = `node ${[entry, ...args].map(quote).join(' ')} <stdin/${n} 2>&1; echo ":$?"`;
    lines.push(`[ "$(${command})" = ${quote(`${ran.stderr}${ran.stdout}:${ran.exitCode}`)} ] || exit 1\n`);
  }
  const yaml = `scenarios:\n${scenarios.map((one) => `  - ${JSON.stringify(one)}\n`).join('')}`;
  project.write({ 'e2e/all.scenario.yaml': yaml, 'cases.sh': lines.join('') });
  return project;
}

function filesOf(project, name, { mutated }) {
  return globSync(
    mutated.map((glob) => `${name}/${glob}`),
    { cwd: project.dir },
  ).sort();
}

function sample(project, files, every) {
  const blocks = files.flatMap((file) => {
    const length = Math.ceil(project.read(file).split('\n').length / BLOCK_LINES);
    return Array.from({ length }, (_, n) => `${file}:${n * BLOCK_LINES + 1}-${(n + 1) * BLOCK_LINES}`);
  });
  return blocks.filter((_, n) => n % every === Math.floor(every / 2));
}

export async function timed(project, program, args, reportFile) {
  const start = performance.now();
  const { exitCode, output } = await project.exec(program, args);
  const time = performance.now() - start;
  if (exitCode !== 0 || output.includes('set aside')) throw new Error(`${program} failed:\n${output.slice(-3000)}`);
  const verdicts = Object.entries(project.json(reportFile).files).flatMap(([file, { mutants }]) =>
    mutants.map(({ location: { start, end }, replacement, status }) => [
      `${file}:${start.line}:${start.column}-${end.line}:${end.column} ${replacement}`,
      status === 'Killed' || status === 'Timeout',
    ]),
  );
  return { time, output, detected: new Map(verdicts) };
}
