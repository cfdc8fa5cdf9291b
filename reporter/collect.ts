// Playwright's results, as the plain data that the classifier reads.
import path from 'node:path';
import type { FullConfig, FullResult, Suite, TestCase, TestError } from '@playwright/test/reporter';
import type { FailOn } from '../plugin/classes';
import { readRunMetadata } from '../plugin/config/run-metadata';
import { relativePath } from '../plugin/files';
import { loadedPlans, RECORD, WARNING, type ScenarioNote } from '../plugin/run/records';
import type { Outcome, RunOutcomes } from './classify/outcome';
import { readAttempt, readRunError, type Folders } from './read-attempt';
import { readSpecs } from './read-specs';
import { rerunCommand } from './rerun';

export interface Run {
  config: FullConfig;
  suite: Suite;
  errors: TestError[];
  status: FullResult['status'];
  /** The config's folder. */
  rootDir: string;
  isMerge: boolean;
  /** From the reporter's own options. */
  failOn?: FailOn[];
}

export function collect(run: Run): RunOutcomes {
  const { config } = run;
  const { toConfig, failOn, missingShards, shardRoots } = readRunMetadata(config.metadata);
  // Merged results name the folders of the machines that ran them.
  const rootDir = toConfig === undefined ? run.rootDir : path.resolve(config.rootDir, toConfig);
  const folders = { rootDir, shardRoots, testDirs: config.projects.map(({ testDir }) => testDir) };
  const tests = (shardRoots.length > 1 ? oncePerTest(run.suite.allTests()) : run.suite.allTests()).map((test) =>
    readTest(test, run, folders),
  );
  // Each shard reports the same spec that does not load.
  const errors = new Map(run.errors.map((error) => [error.message ?? error.value, error]));
  const outside = [...errors.values()].flatMap((error) => {
    const attempt = readRunError(error, folders);
    return attempt ? [outsideTests('Error outside any test', attempt, rerunCommand(run))] : [];
  });
  return {
    tests,
    outside: [...outside, ...filteredBrokenFiles(tests, run)],
    stoppedEarly: STOPS[run.status],
    isShard: !run.isMerge && config.shard !== null,
    missingShards: run.isMerge ? missingShards : [],
    failOn: run.failOn ?? failOn,
    specs: readSpecs(tests, rootDir, config.projects),
  };
}

/** Every shard runs the setup projects. Such a test counts once, by its worst run. */
function oncePerTest(tests: TestCase[]): TestCase[] {
  const worstFirst = ['unexpected', 'flaky', 'skipped', 'expected'];
  const kept = new Map<string, TestCase>();
  for (const test of tests) {
    const key = JSON.stringify([test.parent.project()?.testDir, test.titlePath(), test.repeatEachIndex]);
    const other = kept.get(key);
    if (!other || worstFirst.indexOf(test.outcome()) < worstFirst.indexOf(other.outcome())) kept.set(key, test);
  }
  return [...kept.values()];
}

const STOPS: Partial<Record<FullResult['status'], string>> = {
  interrupted: 'the run was interrupted',
  timedout: 'the run reached its time limit',
};

export function readTest(test: TestCase, run: Run, folders: Folders): Outcome {
  const note = test.annotations.find(({ type }) => type === RECORD)?.description;
  const scenario = note === undefined ? undefined : (JSON.parse(note) as ScenarioNote);
  const project = test.parent.project();
  const projectName = (project?.metadata.provewrightProject as string | undefined) ?? project?.name ?? '';
  const place = scenario ?? { file: relativePath(folders.rootDir, test.location.file), line: test.location.line };
  const state = stateOf(test, scenario);
  const failed = test.results.filter(({ status }) => ![test.expectedStatus, 'skipped', 'interrupted'].includes(status));
  return {
    title: test.titlePath().slice(3).join(' › '),
    project: projectName,
    file: place.file,
    line: place.line,
    scenario,
    state,
    attempts: state === 'failed' || state === 'flaky' ? failed.map((result) => readAttempt(result, folders)) : [],
    warnings: test.annotations.flatMap(({ type, description }) => (type === WARNING && description) || []),
    rerun: state === 'passed' ? '' : rerunCommand(run, place, projectName),
  };
}

function stateOf(test: TestCase, scenario: ScenarioNote | undefined): Outcome['state'] {
  const outcome = test.outcome();
  if (outcome === 'expected') return 'passed';
  if (outcome === 'unexpected') return 'failed';
  // A failure that was then skipped, as by test.skip in a retry, never passed.
  if (outcome === 'flaky')
    return test.results.some(({ status }) => status === test.expectedStatus && status !== 'skipped')
      ? 'flaky'
      : 'failed';
  if (scenario?.manual) return 'manual';
  if (test.results.some(({ status }) => status === 'interrupted')) return 'partial';
  return test.expectedStatus === 'skipped' ? 'skipped' : 'not_run';
}

/** A broken file's titles cannot be trusted, so a filter may have dropped it for no good reason. */
function filteredBrokenFiles(tests: Outcome[], run: Run): Outcome[] {
  if (run.config.shard) return [];
  const present = new Set(tests.map(({ file }) => file));
  return [...loadedPlans.values()]
    .filter(({ file, problems }) => problems.length > 0 && !present.has(file))
    .map(({ file, problems }) => outsideTests(`${file} has mistakes`, { problems }, rerunCommand(run, { file })));
}

function outsideTests(title: string, attempt: Outcome['attempts'][number], rerun: string): Outcome {
  return { title, project: null, file: null, line: null, state: 'failed', attempts: [attempt], rerun };
}
