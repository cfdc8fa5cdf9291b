// The scenarios' part of the evidence: through Playwright where there is a config, else the cases alone.
import fs from 'node:fs';
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { readCache, readIfPresent, relativePath, REPORT_DIR } from '../../plugin/files';
import type { Classification } from '../../reporter/classification-schema';
import { execReport, showReport, summary } from '../exec/exec-report';
import { findCases, scenarioFiles } from '../exec/find-cases';
import { playwrightCli, type ProjectConfig } from '../exec/load-config';
import { runCases } from '../exec/run-cases';
import type { ProjectPlace } from '../project/locate';
import { runCommand, type Surroundings } from './commands';
import type { Check } from './report';
import { UNRUN_FILE } from './unrun-reporter';

const MOST_NAMED = 20;
const LONGEST_SNIPPET = 4000;

/** Undefined where the project has no scenario, and no config that would run any. */
export function checkScenarios(place: ProjectPlace, config: ProjectConfig, around: Surroundings) {
  return config.wrapped ? throughPlaywright(place, around) : casesAlone(place, config, around);
}

/** What a run's verdict says, beyond its exit code. `unrun` names the scenarios that are skipped or manual. */
export function readVerdict(verdict: Classification | undefined, unrun: string[]): Omit<Check, 'evidence'> {
  if (!verdict) return { error: `the run wrote no ${REPORT_DIR}/classification.json` };
  const { status, counts, failures, criteria } = verdict;
  const named = (failure: Classification['failures'][number]) =>
    `${failure.class}: ${failure.title}${failure.file ? ` (${failure.file}:${failure.line})` : ''}: ${failure.reason}`;
  const real = failures.filter((failure) => failure.class !== 'flaky');
  const concerns = [
    ...failures.filter((failure) => failure.class === 'flaky').map(named),
    ...(unrun.length === 0 && counts.skipped + counts.manual > 0 ? ['some tests are skipped or manual'] : unrun),
    ...criteria
      .filter((one) => one.status !== 'passed' && one.status !== 'failed')
      .map(({ status: state, id, spec }) => `${state}: criterion ${id} of ${spec}`),
  ];
  if (real.length > 0) return { concerns, error: real.slice(0, MOST_NAMED).map(named).join('\n') };
  if (counts.passed + counts.flaky + counts.not_run + counts.partial === 0) {
    return { concerns: [...concerns, 'no scenario ran'], isEmpty: true };
  }
  const isPass = status === 'passed' || status === 'passed_with_flaky';
  return {
    concerns,
    error: isPass ? undefined : `the run is ${status}: ${verdict.aborted_because ?? 'see its report'}`,
  };
}

async function throughPlaywright({ rootDir, configFile }: ProjectPlace, around: Surroundings): Promise<Check> {
  // The last run's verdict must not pass for this one's.
  const verdictFile = path.join(rootDir, REPORT_DIR, 'classification.json');
  fs.rmSync(verdictFile, { force: true });
  const folder = makeTempFolder('verify');
  const unrunFile = path.join(folder, 'unrun.json');
  try {
    const words = ['test', `--config=${relativePath(rootDir, configFile!)}`, '--forbid-only', '--pass-with-no-tests'];
    const reporter = `--add-reporter=./${relativePath(rootDir, require.resolve('./unrun-reporter'))}`;
    const argv = [process.execPath, playwrightCli(rootDir), ...words, reporter];
    const run = await runCommand(
      argv,
      { ...around, env: { [UNRUN_FILE]: unrunFile } },
      `npx playwright ${words.join(' ')}`,
    );
    const verdict = readCache<Classification>(verdictFile);
    const read = readVerdict(verdict, readCache<string[]>(unrunFile) ?? []);
    return { ...run, ...read, error: verdict ? (read.error ?? run.error) : (run.error ?? read.error) };
  } finally {
    removeFolder(folder);
  }
}

async function casesAlone(
  place: ProjectPlace,
  config: ProjectConfig,
  { signal }: Surroundings,
): Promise<Check | undefined> {
  const files = scenarioFiles(config);
  if (files.length === 0) return undefined;
  process.stderr.write('Running provewright exec --all\n');
  const found = await findCases(place, {}, config);
  const report = execReport(await runCases(found, { signal }), found.problems);
  const { counts, cases, problems } = report;
  const isEmpty = counts.passed + counts.failed + counts.not_run + problems.length === 0;
  const inBrowser = files.filter((file) => /^[\s-]*steps:/m.test(readIfPresent(file) ?? ''));
  const failures = cases.filter(({ status }) => status === 'failed').slice(0, MOST_NAMED);
  const errors = failures.map((one) => `${one.class}: ${one.title} (${one.file}:${one.line}): ${one.reason}`);
  const snippet = showReport(report).slice(-LONGEST_SNIPPET);
  return {
    evidence: { command: 'provewright exec --all', exit_code: report.exit_code, output_snippet: snippet },
    error: isEmpty || report.exit_code === 0 ? undefined : errors.join('\n') || summary(report),
    isEmpty,
    concerns: [
      ...cases
        .filter(({ status }) => status === 'manual' || status === 'skipped')
        .map((one) => `${one.status}: ${one.title}: ${one.reason}`),
      ...inBrowser.map(
        (file) =>
          `not run: the browser scenarios of ${relativePath(place.rootDir, file)} need a config with withProvewright`,
      ),
    ],
  };
}
