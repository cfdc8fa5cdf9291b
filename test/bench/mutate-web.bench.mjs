// `provewright mutate` on TodoMVC's vanillajs, against Stryker's command runner calling `npx playwright test -x`.
// Stryker would need over an hour, so it gets one mutant's place in every SAMPLE_EVERY, and its time is scaled up.
import os from 'node:os';
import { Project } from '../support/project.mjs';
import { freePort } from '../support/serve.mjs';
import { STRYKER, timed } from './mutate.bench.mjs';
import { seconds } from './paired.mjs';
import { todoMvcFiles } from './todomvc-project.mjs';

const MUTATE = process.env.MUTATE_WEB ?? 'app/js';
const SAMPLE_EVERY = Number(process.env.SAMPLE_EVERY ?? 40);
const REPORT = 'reports/mutation/mutation.json';

export default async function ({ sandbox }) {
  const files = todoMvcFiles(await freePort());
  const project = new Project(sandbox, files);
  const ours = await timed(project, 'provewright', ['mutate', MUTATE], 'provewright-report/mutation.json');

  // Stryker mutates all that lies within a place, so only places with nothing else in them are taken.
  const places = [...new Set([...ours.detected.keys()].map((key) => placeOf(key)))];
  const innermost = places.filter((place) => !places.some((other) => other !== place && isWithin(other, place)));
  const mutate = innermost.filter((_, n) => n % SAMPLE_EVERY === Math.floor(SAMPLE_EVERY / 2)).map(asRange);
  const settings = {
    testRunner: 'command',
    commandRunner: { command: 'npx playwright test -x' },
    concurrency: os.availableParallelism(),
    reporters: ['json'],
    plugins: [],
    timeoutMS: 30_000,
    mutate,
  };
  const activation = `'globalThis.__stryker__ = ' + JSON.stringify({ activeMutant: process.env.__STRYKER_ACTIVE_MUTANT__ })`;
  // Stryker's runs need a page that knows the mutant, and a port each, or one fails at once and passes for a kill.
  // Its command runner tells them no worker number.
  project.write({
    'playwright.config.ts': todoMvcFiles('process.env.TODO_PORT ??= 20000 + (process.pid % 10000)')[
      'playwright.config.ts'
    ],
    'stryker.conf.json': JSON.stringify(settings),
    'server.js': files['server.js'].replace(
      '.end(body)',
      `.end(file === '/index.html' ? String(body).replace('<head>', '$&<script>' + ${activation} + '</script>') : body)`,
    ),
  });
  const theirs = await timed(project, 'node', [STRYKER, 'run'], REPORT);
  // Its start and its dry run are paid once, however many mutants there are.
  const [, dryRun] = /Ran \d+ tests in [^(]*\(net ([\d.]+) ms/.exec(theirs.output);
  const scaled = Number(dryRun) + ((theirs.time - dryRun) / theirs.detected.size) * ours.detected.size;

  const differing = [...theirs.detected].filter(([key, detected]) => ours.detected.get(key) !== detected);
  for (const [key, detected] of differing) console.log(`${key}: ours ${ours.detected.get(key)}, Stryker's ${detected}`);
  const detected = [...ours.detected.values()].filter(Boolean).length;
  const sample = `${theirs.detected.size} took ${seconds(theirs.time)}`;
  return [
    {
      name: `TodoMVC, 16 browser scenarios, ${ours.detected.size} mutants (${detected} detected)`,
      measured: `${(scaled / ours.time).toFixed(1)}x faster than Stryker (${seconds(ours.time)} to ${seconds(scaled)}; its sample of ${sample})`,
      target: 'at least 10x',
      met: scaled / ours.time >= 10,
    },
    {
      name: 'TodoMVC, mutants of the sample that only one of the two detects',
      measured: String(differing.length),
      target: 'none',
      met: differing.length === 0,
    },
  ];
}

function placeOf(key) {
  return key.split(' ')[0];
}

function partsOf(place) {
  const [file, ...numbers] = place.split(/:|(?<=\d)-/);
  const [line, column, endLine, endColumn] = numbers.map(Number);
  return { file, line, column, endLine, endColumn, start: line * 1000 + column, end: endLine * 1000 + endColumn };
}

function isWithin(inner, outer) {
  const [a, b] = [partsOf(inner), partsOf(outer)];
  return a.file === b.file && a.start >= b.start && a.end <= b.end;
}

/** Stryker's reports count columns from 1, and its ranges from 0. */
function asRange(place) {
  const { file, line, column, endLine, endColumn } = partsOf(place);
  return `${file}:${line}:${column - 1}-${endLine}:${endColumn - 1}`;
}
