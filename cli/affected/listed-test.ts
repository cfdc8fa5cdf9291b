// A test as coverage, `affected` and mutation know it: a scenario in one project, a case, or a test of a spec.
import type { FullConfig, FullProject, TestCase } from '@playwright/test/reporter';
import { EXEC_TAG, type PlannedTest } from '../../plugin/compile/plan';
import { relativePath } from '../../plugin/files';
import { RECORD, type ScenarioNote } from '../../plugin/run/records';

export interface ListedTest {
  /** Stays the same when lines move. */
  key: string;
  kind: 'scenario' | 'case' | 'spec';
  project: string;
  /** Relative to the config. */
  file: string;
  line: number;
  title: string;
  id?: string;
  /** Its own file, and the flows that this runs. */
  sources: string[];
  /** Of a project that others wait for, or that clears up after them. */
  prepares?: boolean;
  /** Tests with the same one pass or fail together. */
  series?: string;
  /** Its file has mistakes. */
  isBroken?: boolean;
}

export function listedCase({ file, line, title, id }: Pick<PlannedTest, 'file' | 'line' | 'title' | 'id'>): ListedTest {
  return { key: `${file} › ${title}`, kind: 'case', project: 'exec', file, line, title, id, sources: [file] };
}

export function listedTest(test: TestCase, config: FullConfig, rootDir: string): ListedTest {
  const note = test.annotations.find(({ type }) => type === RECORD)?.description;
  const scenario = note === undefined ? undefined : (JSON.parse(note) as ScenarioNote);
  if (scenario && test.tags.at(-1) === EXEC_TAG) return listedCase({ ...scenario, title: test.title });

  const own = test.parent.project()!;
  const project = (own.metadata.provewrightProject as string | undefined) ?? own.name;
  // A helper may declare a test for a spec, and the test is then the spec's.
  let suite = test.parent;
  while (suite.type !== 'file') suite = suite.parent!;
  const file = scenario?.file ?? relativePath(rootDir, suite.location!.file);
  const title = scenario ? test.title : test.titlePath().slice(3).join(' › ');
  return {
    key: `[${project}] ${file} › ${title}`,
    kind: scenario ? 'scenario' : 'spec',
    project,
    file,
    line: scenario?.line ?? test.location.line,
    title,
    id: scenario?.id,
    sources: [file],
    prepares: prepares(own, config),
  };
}

export function prepares({ name }: Pick<FullProject, 'name'>, { projects }: FullConfig): boolean {
  return projects.some(({ dependencies, teardown }) => dependencies.includes(name) || teardown === name);
}
