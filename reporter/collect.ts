// Playwright's results, as the plain data that the classifier reads.
import type { FullConfig, FullResult, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { relativePath } from '../plugin/files';
import { loadedPlans, RECORD, type ScenarioNote } from '../plugin/run/records';
import type { Outcome, RunOutcomes } from './classify/outcome';
import { readAttempt, readRunError } from './read-attempt';
import { rerunCommand } from './rerun';

export interface Run {
  config: FullConfig;
  suite: Suite;
  errors: TestError[];
  status: FullResult['status'];
  /** The config's folder. */
  rootDir: string;
}

export function collect(run: Run): RunOutcomes {
  const tests = run.suite.allTests().map((test) => readTest(test, run));
  const outside = run.errors.flatMap((error) => {
    const attempt = readRunError(error, run.rootDir);
    return attempt ? [outsideTests('Error outside any test', attempt, rerunCommand(run))] : [];
  });
  return {
    tests,
    outside: [...outside, ...filteredBrokenFiles(tests, run)],
    stoppedEarly: STOPS[run.status],
    isShard: run.config.shard !== null,
  };
}

const STOPS: Partial<Record<FullResult['status'], string>> = {
  interrupted: 'the run was interrupted',
  timedout: 'the run reached its time limit',
};

function readTest(test: TestCase, run: Run): Outcome {
  const note = test.annotations.find(({ type }) => type === RECORD)?.description;
  const scenario = note === undefined ? undefined : (JSON.parse(note) as ScenarioNote);
  const project = test.parent.project();
  const projectName = (project?.metadata.provewrightProject as string | undefined) ?? project?.name ?? '';
  const place = scenario ?? { file: relativePath(run.rootDir, test.location.file), line: test.location.line };
  const state = stateOf(test, scenario);
  const failed = test.results.filter(({ status }) => ![test.expectedStatus, 'skipped', 'interrupted'].includes(status));
  return {
    title: test.titlePath().slice(3).join(' › '),
    project: projectName,
    file: place.file,
    line: place.line,
    scenario,
    state,
    attempts: state === 'failed' || state === 'flaky' ? failed.map((result) => readAttempt(result, run.rootDir)) : [],
    rerun: rerunCommand(run, place, projectName),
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
