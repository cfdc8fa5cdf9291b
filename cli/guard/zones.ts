// What each file of a project is to the guard. Pure.
import path from 'node:path';
import { productMatcher } from '../../plugin/drivers/exec/product-code';

export type Zone =
  | 'product'
  | 'scenario'
  /** Test code: specs, unit tests and their helpers. */
  | 'test'
  /** Test data, snapshots and baselines. */
  | 'fixture'
  /** Criteria, requests and answers. */
  | 'intent'
  /** What decides how tests are run. */
  | 'runner'
  | 'dependency'
  /** None of these, and outside `productPaths`. */
  | 'other';

/** All paths are relative to the config. */
export interface Layout {
  productPaths?: string[];
  testDirs: string[];
  /** The config, and what it imports. */
  runnerFiles: ReadonlySet<string>;
  /** Test code and data that neither name nor folder gives away. */
  testFiles: ReadonlySet<string>;
  /** Product code that is only named like a test, as `ab-test.js` is. */
  productFiles: ReadonlySet<string>;
  /** The criteria files that scenarios cite. */
  intentFiles: ReadonlySet<string>;
}

export const DEPENDENCY = /(^|\/)(node_modules|site-packages|\.?venv|\.yarn)\//;
/** What running the product or its tests leaves behind. */
export const BY_PRODUCT =
  /(^|\/)(\.provewright|provewright-report|playwright-report|test-results|blob-report|coverage|__pycache__|\.[\w-]*cache|\.vite[\w-]*|\.turbo|\.tmp)\/|\.(log|pyc|tsbuildinfo)$|\.DS_Store$/;
export const SCENARIO = /\.(scenario|flow|candidate)\.ya?ml$/;
export const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java|kts?|swift|dart)$/;

const INTENT =
  /(^|\/)(\.kiro|openspec|\.autopus)\/|(^|\/)specs\/.*(\.md|questions\.json)$|(^|\/)acceptance\.md$|\.feature$/;
const RUNNER_NAMES = [
  /^(playwright|vitest|jest|wdio|cypress|karma|stryker|ava|eslint|babel)([.-][\w-]+)*\.(conf|config|setup|workspace)\./,
  /^\.(mocharc|babelrc|nycrc|c8rc|eslintrc|eslintignore|oxlintrc|prettierignore|golangci|flake8|rspec|npmrc|yarnrc|pnpmfile|pnp|gitattributes|gitmodules|gitlab-ci)\b/,
  /^([jt]sconfig[\w.-]*\.json|pytest\.ini|tox\.ini|noxfile\.py|(site|user)customize\.py|.*\.pth|bunfig\.toml|phpunit\.xml.*)$/,
  /^(GNUmakefile|[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml)$/,
];
const RUNNER_FOLDER = /(^|\/)\.(github|circleci|ci|husky|githooks|cargo|claude|codex|gemini|opencode)\//;
const TEST_NAME =
  /(Tests?|IT|Spec)\.(java|kt|swift|cs|php)$|\.(cy|e2e|e2e-spec)\.\w+$|\.(snap|golden)$|(^|\/)global[.-](setup|teardown)\.\w+$/;
const TEST_FOLDER =
  /(^|\/)(\w*Tests|androidTest|integration_test|cypress|__fixtures__|__snapshots__|__screenshots__|[^/]*-snapshots)\//;
/** A testDir of such a name holds the product too. */
const SHARED_FOLDER = /^(\.{0,2}|src|app|apps|lib|packages)$/;

/** An app kept beside its scenarios. */
const APP_FOLDER = /\/(app|src|public)\//;

export function zoning(layout: Layout): (file: string) => Zone {
  const isProduct = productMatcher(layout.productPaths);
  const isNamedLikeProduct = productMatcher();
  const testDirs = layout.testDirs.filter((folder) => !SHARED_FOLDER.test(folder));
  const isInTests = (file: string) =>
    !isNamedLikeProduct(file) ||
    TEST_FOLDER.test(file) ||
    testDirs.some((folder) => file.startsWith(`${folder}/`) && !APP_FOLDER.test(file.slice(folder.length)));
  // An entry that itself points into the tests' folders means it.
  const deliberate = (layout.productPaths ?? []).filter((entry) => isInTests(`${entry.replace(/^\.\/|\/$/g, '')}/_`));
  const isDeliberate = productMatcher(deliberate);

  return (file) => {
    if (DEPENDENCY.test(`${file}/`)) return 'dependency';
    if (SCENARIO.test(file)) return 'scenario';
    if (layout.intentFiles.has(file) || INTENT.test(file)) return 'intent';
    const isRunner = RUNNER_FOLDER.test(file) || RUNNER_NAMES.some((name) => name.test(path.posix.basename(file)));
    if (isRunner || layout.runnerFiles.has(file)) return 'runner';
    if (layout.productFiles.has(file)) return 'product';
    const isTest = layout.testFiles.has(file) || TEST_NAME.test(file) || (isInTests(file) && !isDeliberate(file));
    if (isTest) return SOURCE.test(file) ? 'test' : 'fixture';
    return isProduct(file) ? 'product' : 'other';
  };
}
