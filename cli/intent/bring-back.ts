// For a project that has no scenarios of its own: those of the last loop branch, with their specs and none of its fixes.
import fs from 'node:fs';
import path from 'node:path';
import { CANDIDATE, findFile, relativePath } from '../../plugin/files';
import { valueAt } from '../../plugin/format/raw';
import { Source } from '../../plugin/format/source';
import { scenarioFiles } from '../exec/find-cases';
import { loadConfig } from '../exec/load-config';
import { lastLoopBranch } from '../loop/checkout';
import { git, gitList } from '../git';
import type { WorkingCopy } from '../loop/working-copy';
import { FLOW, SCENARIO } from '../project/yaml-files';
import { mapsIn, textOf } from './checks/parts';
import { filesOf, specAt } from './spec';

/** Gives the branch that they came from, if any did. */
export async function bringBackScenarios(copy: WorkingCopy): Promise<string | undefined> {
  const branch = lastLoopBranch(copy.checkout.top);
  if (branch === undefined || scenarioFiles(await loadConfig(copy.place)).length > 0) return undefined;
  const commit = git(copy.checkout.top, 'rev-parse', `refs/heads/${branch}`);
  const { rootDir } = copy.place;
  const onlyThere = gitList(copy.top, 'ls-tree', '-r', '--name-only', commit)
    .map((name) => path.join(copy.top, name))
    .filter((file) => !fs.existsSync(file));
  const bring = (files: string[]) => {
    const names = files.map((file) => relativePath(copy.top, file));
    for (const name of names) copy.git('checkout', '--quiet', commit, '--', name);
    return names;
  };

  const yaml = onlyThere.filter((file) => [SCENARIO, FLOW, CANDIDATE].some((kind) => kind.test(file)));
  if (!yaml.some((file) => SCENARIO.test(file))) return undefined;
  const scenarios = bring(yaml);
  const wanted = yaml.flatMap((file) => specsNamedBy(file, rootDir)).flatMap((file) => filesOf(specAt(file)));
  copy.commit(`Bring back the scenarios of ${branch}`, [
    ...scenarios,
    ...bring(onlyThere.filter((file) => wanted.includes(file))),
  ]);
  return branch;
}

function specsNamedBy(file: string, rootDir: string): string[] {
  const { salvaged } = new Source(file, rootDir);
  return [salvaged, ...mapsIn(valueAt(salvaged, ['scenarios']))]
    .flatMap((holder) => textOf(valueAt(holder, ['spec'])) ?? [])
    .map((name) => findFile(path.dirname(file), name));
}
