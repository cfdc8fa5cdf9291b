// `provewright coverage --code`: runs the tests, reports the code that they reach, and stores it for `affected`.
import type { CoverageMap, CoverageSummary } from 'istanbul-lib-coverage';
import { productMatcher } from '../../plugin/drivers/exec/product-code';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { relativePath } from '../../plugin/files';
import { differences, Repository } from '../affected/repository';
import type { Outcome } from '../command';
import { untilInterrupted } from '../exec/interrupt';
import { loadConfig } from '../exec/load-config';
import { notWrapped } from '../project/inspect';
import { shownPath, type ProjectPlace } from '../project/locate';
import { formatError, UserError, type UserErrorDetails } from '../user-error';
import { readTakes } from './read-takes';
import { COVERAGE_DIR } from './reports';
import { nameOf, type Results } from './results';
import { runTests } from './run-tests';
import { SourceFiles } from './source-files';
import { storeCoverage } from './store';

type Read = Awaited<ReturnType<typeof readTakes>>;

const MEASURES = ['lines', 'branches', 'functions'] as const;
const MOST_NAMED = 5;

export async function codeCoverage(place: ProjectPlace): Promise<Outcome> {
  const { rootDir } = place;
  const config = await loadConfig(place);
  if (place.configFile && !config.wrapped) throw notWrapped(place);
  const repository = Repository.around(rootDir);
  const tree = repository?.treeOnDisk();
  const folder = makeTempFolder('coverage');
  try {
    const results = await untilInterrupted((signal) => runTests(place, config, folder, signal));
    if (results.attempts.length === 0) {
      const fix = 'Coverage needs browser tests in a Chromium project, or exec cases.';
      throw new UserError({ code: 'no_tests', message: 'no test ran', fix });
    }
    const files = new SourceFiles(rootDir, tree && Object.keys(tree));
    const read = await readTakes(folder, results.attempts, files, productMatcher(config.options.productPaths));
    if (tree) {
      const { outlines, testCode, shared, tests } = read;
      // Of a file that was edited meanwhile, it is not known which version ran.
      for (const file of differences(tree, repository!.treeOnDisk())) delete outlines[file];
      storeCoverage(rootDir, { tree, outlines, testCode: testCode.filter((file) => tree[file]), shared, tests });
    }
    return outcomeOf(results, read, rootDir);
  } finally {
    removeFolder(folder);
  }
}

function outcomeOf(results: Results, read: Read, rootDir: string): Outcome {
  const ran = results.attempts.filter(({ isRepeat }) => !isRepeat);
  const failed = ran.filter(({ passed }) => !passed).map(({ test }) => test);
  const files = summariesOf(read.total, rootDir);
  const total = measuresOf(read.total.getCoverageSummary());
  const warnings = warningsOf(results, read);
  const [lcov, html] = ['lcov.info', 'index.html'].map((name) => shownPath(rootDir, COVERAGE_DIR, name));
  const row = (name: string, measures: typeof total) =>
    `${MEASURES.map((measure) => `${measures[measure].percent}%`.padStart(10)).join('')}  ${name}`;
  const table = [
    MEASURES.map((measure) => measure.padStart(10)).join(''),
    ...files.map(({ file, ...measures }) => row(file, measures)),
    row('all files', total),
  ];
  const text = [
    ...(files.length > 0 ? [...table, ''] : []),
    ...warnings.map((warning) => formatError(warning, 'warning')),
    ...failed.map((test) => `FAIL ${nameOf(test)}`),
    `${ran.length - failed.length} of ${ran.length} tests passed. Reports: ${html}, ${lcov}`,
  ];
  const json = {
    schema: 'provewright.code-coverage.v1',
    tests: ran.length,
    failed: failed.map(({ project, file, line, title }) => ({ project, file, line, title })),
    total,
    files,
    warnings,
    reports: { lcov, html, scenarios: shownPath(rootDir, COVERAGE_DIR, 'scenarios.json') },
  };
  return { exitCode: failed.length + results.errors.length > 0 ? 1 : 0, json, text: text.join('\n') };
}

function warningsOf({ attempts, left, errors }: Results, { total, untraced, sawServer }: Read): UserErrorDetails[] {
  const warnings = errors.map((message): UserErrorDetails => ({ code: 'run_error', message }));
  if (total.files().length === 0) {
    const fix = 'Only JavaScript and TypeScript are followed, in Chromium and in Node.';
    warnings.push({ code: 'nothing_covered', message: "none of the product's code was seen to run", fix });
  } else if (!sawServer && attempts.some(({ test }) => test.kind !== 'case')) {
    const message = "none of the project's code was seen to run in a server";
    const fix = 'If it has such code, let `webServer` start it with Node, and stop a server that would be reused.';
    warnings.push({ code: 'server_unseen', message, fix });
  }
  if (untraced.length > 0) {
    const names = untraced.slice(0, MOST_NAMED).join(', ') + (untraced.length > MOST_NAMED ? ' and more' : '');
    const fix = 'If they hold code of yours, build them anew, with source maps.';
    warnings.push({ code: 'untraced_scripts', message: `these scripts lead to no file of the project: ${names}`, fix });
  }
  if (left.length > 0)
    warnings.push({ code: 'not_chromium', message: `${left.length} tests were not run, since only Chromium counts` });
  return warnings;
}

function summariesOf(map: CoverageMap, rootDir: string) {
  return map
    .files()
    .sort()
    .map((file) => ({ file: relativePath(rootDir, file), ...measuresOf(map.fileCoverageFor(file).toSummary()) }));
}

function measuresOf(summary: CoverageSummary) {
  const measure = (name: (typeof MEASURES)[number]) => {
    const { covered, total } = summary[name];
    return { covered, total, percent: total === 0 ? 100 : Math.floor((covered / total) * 1000) / 10 };
  };
  return { lines: measure('lines'), branches: measure('branches'), functions: measure('functions') };
}
