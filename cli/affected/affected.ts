// The tests that the changes since a git ref can touch.
import path from 'node:path';
import { productMatcher } from '../../plugin/drivers/exec/product-code';
import { readIfPresent } from '../../plugin/files';
import { outlineOf, type Outline } from '../coverage/outline';
import { readCoverage } from '../coverage/store';
import type { ProjectPlace } from '../project/locate';
import { listTests } from './list-tests';
import type { ListedTest } from './listed-test';
import { Repository, type Tree } from './repository';
import { select, type Reason, type Version } from './select';
import { Users } from './users';

export interface AffectedOptions {
  since?: string;
  /** The project that holds the coverage, where `place` is a copy of it. */
  coverageFrom?: string;
}

export interface Affected {
  /** The commit that the disk was compared with. */
  base: string;
  changed: string[];
  everything: boolean;
  /** Why everything is selected. */
  reasons: Reason[];
  /** Files with a changed function that no test was seen to run. */
  unreached: string[];
  total: number;
  scenarios: (Pick<ListedTest, 'key' | 'project' | 'file' | 'line' | 'title' | 'id'> & { because: string[] })[];
}

export async function findAffected(place: ProjectPlace, options: AffectedOptions = {}): Promise<Affected> {
  const { rootDir } = place;
  const { since = 'HEAD', coverageFrom = rootDir } = options;
  const repository = Repository.of(rootDir);
  const base = repository.baseOf(since);
  const { tests, errors, productPaths } = await listTests(place);
  const [then, now] = [repository.treeAt(base), repository.treeOnDisk()];
  const onDisk = (file: string) => readIfPresent(path.join(rootDir, file)) ?? '';
  const coverage = readCoverage(coverageFrom);
  const users = new Users(Object.keys(now), onDisk);
  // A server or a tool may lie outside `productPaths`.
  const matchers = [productMatcher(productPaths), productMatcher()];
  const isUnseen = (file: string) => !coverage?.outlines[file] && matchers.some((isProduct) => isProduct(file));
  const { selected, changed, reasons, unreached } = select({
    tests,
    errors,
    coverage,
    before: versionOf(then, (file) => repository.textOf(then[file]!) ?? ''),
    after: versionOf(now, onDisk),
    hasUnseenUsers: (file) => [...users.of(file)].some(isUnseen),
    importersOf: (file) => [...users.importersOf(file)],
    isMentioned: (file) => users.mention(file),
  });
  const scenarios = tests.flatMap((test) => {
    const { key, project, file, line, title, id } = test;
    return selected.has(test) ? { key, project, file, line, title, id, because: [...selected.get(test)!] } : [];
  });
  return { base, changed, everything: reasons.length > 0, reasons, unreached, total: tests.length, scenarios };
}

function versionOf(tree: Tree, textOf: (file: string) => string): Version {
  const outlines = new Map<string, Outline>();
  const read = (file: string) => outlineOf(file, textOf(file).replace(/^\uFEFF/, '')).outline;
  return { tree, outlineOf: (file) => outlines.get(file) ?? outlines.set(file, read(file)).get(file)! };
}
