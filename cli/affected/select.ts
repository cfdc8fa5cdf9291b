// Decides which tests a change can touch. Wherever it cannot tell, it takes the test.
import path from 'node:path';
import { changedFunctions, CODE_FILE, type Outline } from '../coverage/outline';
import type { StoredCoverage, StoredReach } from '../coverage/store';
import type { ListedTest } from './listed-test';
import type { Listing } from './listing';
import { differences, type Tree } from './repository';

export interface Version {
  tree: Tree;
  outlineOf(file: string): Outline;
}

export interface Facts extends Pick<Listing, 'tests' | 'errors'> {
  before: Version;
  after: Version;
  coverage: StoredCoverage | undefined;
  /** Whether code that no test was seen to load imports this file, directly or not. */
  hasUnseenUsers(file: string): boolean;
  /** The file, and those that have it through `import ... from`, directly or not. */
  importersOf(file: string): string[];
  /** Whether any code or scenario names this file. */
  isMentioned(file: string): boolean;
}

export interface Reason {
  code:
    | 'no_coverage'
    | 'old_coverage'
    | 'load_error'
    | 'test_code'
    | 'new_file'
    | 'removed_file'
    | 'unseen_file'
    | 'not_code';
  file?: string;
  message: string;
}

export interface Selection {
  changed: string[];
  /** Why everything is selected; empty where it is not. */
  reasons: Reason[];
  /** For each selected test, why. */
  selected: Map<ListedTest, Set<string>>;
  /** Files with a changed function that no test runs. */
  unreached: string[];
}

const TOOL_CONFIG = /\.config\.[cm]?[jt]s$/;
const FOR_TESTS_ONLY = /\.(scenario|flow|candidate)\.ya?ml$/;
const FOR_PEOPLE_ONLY =
  /(^|\/)((README|CHANGELOG|CONTRIBUTING|LICEN[CS]E|AGENTS|CLAUDE)(\.md|\.txt)?$|\.(github|vscode|idea|claude)\/)/;

export function select(facts: Facts): Selection {
  const { tests, errors, before, after, coverage } = facts;
  const changed = differences(before.tree, after.tree);
  const selection: Selection = { changed, reasons: [], selected: new Map(), unreached: [] };
  const take = (some: ListedTest[], because: string) => {
    for (const test of some) selection.selected.set(test, (selection.selected.get(test) ?? new Set()).add(because));
  };
  const users = new Map<string, ListedTest[]>();
  for (const test of tests) for (const file of test.sources) if (!users.get(file)?.push(test)) users.set(file, [test]);
  const isOfProduct = (file: string) =>
    users.has(file)
      ? users.get(file)!.some(({ prepares }) => prepares)
      : !FOR_TESTS_ONLY.test(file) && (!FOR_PEOPLE_ONLY.test(file) || facts.isMentioned(file));
  const isFollowed = (file: string) =>
    !!coverage?.outlines[file] && !coverage.testCode.includes(file) && !!before.tree[file] && !!after.tree[file];
  const isOnlyLayout = (file: string) =>
    isFollowed(file) && changedFunctions(before.outlineOf(file), after.outlineOf(file)).length === 0;

  for (const file of changed) take(users.get(file) ?? [], file);
  if (changed.length > 0) {
    take(
      tests.filter(({ isBroken }) => isBroken),
      'its file has mistakes',
    );
    selection.reasons.push(...errors.map((message): Reason => ({ code: 'load_error', message })));
  }
  const code = changed.filter((file) => isOfProduct(file) && !isOnlyLayout(file));
  selection.reasons.push(...code.filter((file) => !isFollowed(file)).flatMap((file) => whyUnknown(file, facts) ?? []));

  if (code.length > 0 && !coverage) {
    const message = 'no coverage is stored yet; `provewright coverage --code` records it';
    selection.reasons.push({ code: 'no_coverage', message });
  } else if (code.length > 0 && coverage && selection.reasons.length === 0) {
    take(
      tests.filter(({ key }) => !coverage.tests[key]),
      'no coverage is stored for it',
    );
    // What has changed since the recording may have led a test to the code that changes now.
    for (const file of new Set([...code, ...differences(coverage.tree, before.tree)])) {
      const because = changed.includes(file) ? file : `${file}, changed since coverage was stored`;
      take(users.get(file) ?? [], because);
      if (!isOfProduct(file)) continue;
      if (!isFollowed(file)) {
        const message = `${file} has changed since coverage was stored; \`provewright coverage --code\` renews it`;
        selection.reasons.push({ code: 'old_coverage', file, message });
        continue;
      }
      const { touched, isUnreached } = touchedBy(file, facts, coverage);
      take(touched, because);
      if (isUnreached && code.includes(file)) selection.unreached.push(file);
    }
  }

  if (selection.reasons.length > 0)
    take(
      tests.filter((test) => !selection.selected.has(test)),
      'everything is selected',
    );
  const series = new Set([...selection.selected.keys()].flatMap((test) => test.series ?? []));
  take(
    tests.filter((test) => series.has(test.series!) && !selection.selected.has(test)),
    'it runs in series with others',
  );
  return selection;
}

/** A test that runs none of the code that differs from the recording does, in that version, what it did then. */
function touchedBy(file: string, facts: Facts, coverage: StoredCoverage) {
  const { tests, before, after, hasUnseenUsers } = facts;
  const versions = [before, after].filter(({ tree }) => tree[file] !== coverage.tree[file]);
  const functions = versions.flatMap(({ outlineOf }) => changedFunctions(coverage.outlines[file]!, outlineOf(file)));
  const runs = (reach: StoredReach, some = functions) => some.some((index) => reach[file]?.includes(index));
  const reaches = [coverage.shared, ...Object.values(coverage.tests).map(({ reach }) => reach)];
  const isUnreached = functions.some((index) => !reaches.some((reach) => runs(reach, [index])));
  const importers = functions.length > 0 ? facts.importersOf(file) : [];
  // A bundler puts a file's constants and small functions into its importers, and may leave no trace of the file.
  const hasBuiltIn = (reach: StoredReach) =>
    !reach[file] && !coverage.shared[file] && importers.some((importer) => reach[importer]);
  // A tool such as Vite runs its config, and what that imports, from a bundle that no probe follows.
  const isInTool = importers.some((importer) => TOOL_CONFIG.test(importer) && !coverage.outlines[importer]);
  const isShared = runs(coverage.shared) || hasBuiltIn(coverage.shared) || isInTool;
  const mayRunUnseen = () => functions.length > 0 && (isUnreached || hasUnseenUsers(file));
  const touched = tests.filter(({ key, kind }) => {
    const known = coverage.tests[key];
    if (!known) return false;
    return (
      runs(known.reach) ||
      hasBuiltIn(known.reach) ||
      (isShared && kind !== 'case') ||
      (known.isPartial && mayRunUnseen())
    );
  });
  return { touched, isUnreached };
}

function whyUnknown(file: string, { before, after, coverage }: Facts): Reason | undefined {
  const reason = (code: Reason['code'], words: string): Reason => ({ code, file, message: `${file} ${words}` });
  if (!before.tree[file]) return reason('new_file', 'is new');
  if (!after.tree[file]) return reason('removed_file', 'was removed');
  if (!CODE_FILE.test(file))
    return reason('not_code', `changed, and coverage does not follow ${path.extname(file) || 'such'} files`);
  if (coverage?.testCode.includes(file)) return reason('test_code', 'changed, and the config or the tests load it');
  return coverage && reason('unseen_file', 'changed, and no test was seen to load it');
}
