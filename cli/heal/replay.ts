// Runs tests through Playwright for `heal` and `loop`, leaving the project's own reports and results as they are.
import fs from 'node:fs';
import path from 'node:path';
import { TRIAL_VARIABLE, type Trial } from '../../plugin/config/trial';
import { describeEnding } from '../../plugin/drivers/exec/judge-run';
import { Processes } from '../../plugin/drivers/exec/processes';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { readCache, readIfPresent, relativePath } from '../../plugin/files';
import type { Classification, Failure } from '../../reporter/classification-schema';
import { tally } from '../../reporter/render/shared';
import { playwrightCli } from '../exec/load-config';
import { reporterFor } from '../project/inspect';
import { configFailed } from '../project/load-error';
import type { ProjectPlace } from '../project/locate';
import { FOLDER_VARIABLE, testId, type ReplayRequest, type TestFacts } from './replay-request';

export interface ReplayOptions extends ReplayRequest {
  /** For the line that shows progress. */
  purpose: string;
  /** Texts that stand in for YAML files, by path from the config. */
  drafts?: Map<string, string>;
}

export interface Replayed {
  classification: Classification;
  tests: Map<string, TestFacts>;
  /** By test, without the flaky ones. */
  failures: Map<string, Failure>;
  /** Errors outside any test. */
  errors: Failure[];
  isHasty: boolean;
}

export type Replay = (options: ReplayOptions) => Promise<Replayed>;

const TIME_LIMIT = 6 * 60 * 60_000;
const BETWEEN_COUNTS = 300;
/** Whatever the config or the lane says: every test gets its turn, and no run writes an expected picture. */
const FIXED = ['--forbid-only', '--pass-with-no-tests', '--max-failures=0', '--update-snapshots=none'];

let replays = 0;

/** `args` are more arguments for `playwright test`. A replay throws a UserError where the config does not load. */
export function replayer({ rootDir, cwd, configFile }: ProjectPlace, signal: AbortSignal, args: string[] = []): Replay {
  return async ({ purpose, drafts, ...request }) => {
    const folder = makeTempFolder('replay');
    const processes = new Processes();
    const done = showProgress(purpose, path.join(folder, 'progress'));
    try {
      fs.writeFileSync(path.join(folder, 'request.json'), JSON.stringify(request));
      const trial: Trial = { drafts: drafts && writeDrafts(drafts, rootDir, folder) };
      const reporter = relativePath(cwd, reporterFor(rootDir, require.resolve('./replay-reporter')));
      const own = [`--config=${configFile}`, `--reporter=./${reporter}`, `--output=${path.join(folder, 'results')}`];
      const env = { ...process.env, [TRIAL_VARIABLE]: JSON.stringify(trial), [FOLDER_VARIABLE]: folder };
      const launch = {
        file: process.execPath,
        args: [playwrightCli(rootDir), 'test', ...args, ...own, ...FIXED],
        cwd,
        env,
      };
      const { ending, stderr } = await processes.run(launch, TIME_LIMIT, signal);
      const replayed = readReplay(folder, request);
      if (!replayed)
        throw configFailed(configFile!, stderr || `Playwright ${describeEnding({ ending, limit: TIME_LIMIT })}`);
      done(tally(replayed.classification) || 'no test ran');
      return replayed;
    } finally {
      done('stopped');
      await processes.killAll();
      removeFolder(folder);
    }
  };
}

/** On its first attempt or its second. */
export function passes({ tests, failures }: Replayed, id: string): boolean {
  return !failures.has(id) && ['passed', 'flaky'].includes(tests.get(id)?.state ?? '');
}

export function whyNotRun({ errors, failures }: Replayed): string {
  // A setup project that fails keeps the others from running.
  return (errors[0] ?? [...failures.values()][0])?.reason ?? 'the test is skipped, or is no longer there';
}

export function byTest(failures: Failure[]): Map<string, Failure> {
  const real = failures.filter((failure) => failure.project !== null && failure.class !== 'flaky');
  return new Map(real.map((failure) => [testId(failure), failure]));
}

function readReplay(folder: string, { only, hasty = false }: ReplayRequest): Replayed | undefined {
  const classification = readCache<Classification>(path.join(folder, 'classification.json'));
  const tests = readCache<TestFacts[]>(path.join(folder, 'tests.json'));
  if (!classification || !tests) return undefined;
  // Failures of several runs are held side by side, and each run counts its causes from 1.
  const run = ++replays;
  for (const failure of classification.failures) failure.cause_id = `${run}.${failure.cause_id}`;
  return {
    classification,
    isHasty: hasty,
    tests: new Map(tests.map((test) => [test.id, test])),
    failures: byTest(classification.failures),
    // A broken file that was left out on purpose is reported as if a filter had hidden it.
    errors: classification.failures.filter(
      ({ project, rule }) => project === null && !(only && rule === 'invalid-file'),
    ),
  };
}

function writeDrafts(drafts: Map<string, string>, rootDir: string, folder: string): Trial['drafts'] {
  const entries = [...drafts].map(([file, text], index) => {
    const draft = path.join(folder, `draft-${index}.yaml`);
    fs.writeFileSync(draft, text);
    return [path.resolve(rootDir, file), draft] as const;
  });
  return Object.fromEntries(entries);
}

/** A count of tests on a terminal, a plain line elsewhere. Gives the way to end it. */
function showProgress(purpose: string, countFile: string): (result: string) => void {
  const { stderr } = process;
  const redraw = () => stderr.write(`\r\u001b[K${purpose} ${readIfPresent(countFile) ?? ''}`);
  const timer = stderr.isTTY ? setInterval(redraw, BETWEEN_COUNTS) : void stderr.write(`${purpose}\n`);
  let isOver = false;
  return (result) => {
    clearInterval(timer);
    if (!isOver) stderr.write(stderr.isTTY ? `\r\u001b[K${purpose}: ${result}\n` : `  ${result}\n`);
    isOver = true;
  };
}
