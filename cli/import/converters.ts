// The formats that `import` reads, each by the `schema_version` that its files declare.
import path from 'node:path';
import type { Settings } from '../../plugin/config/settings';
import { relativePath } from '../../plugin/files';
import type { Problem } from '../../plugin/format/problem';
import { compileCases, findSpec, TEST_SCENARIOS } from './test-scenarios';
import { writeYaml } from './write-yaml';

export interface Converted {
  /** Undefined where nothing is left to write. */
  text?: string;
  scenarios: number;
  /** What did not carry over. */
  notes: string[];
  problems: Problem[];
}

/** `target` is where the result is going to be. */
type Converter = (file: string, target: string, settings: Settings) => Converted;

export const CONVERTERS = new Map<string, Converter>([[TEST_SCENARIOS, convertTestScenarios]]);

function convertTestScenarios(file: string, target: string, settings: Settings): Converted {
  const { spec, cases, problems } = compileCases(file, settings);
  const kept = cases.filter(({ gui }) => gui === undefined);
  const criteria = spec && findSpec(spec, settings.rootDir);
  const notes = [
    ...(spec && !criteria ? [`there is no specs/${spec}/acceptance.md, so \`spec\` is left out`] : []),
    ...cases.flatMap(({ gui, scenario }) =>
      gui === undefined ? [] : `the case ${String(scenario.id)} is left out: it only names the browser scenario ${gui}`,
    ),
  ];
  if (problems.length > 0 || kept.length === 0) return { scenarios: 0, notes, problems };
  const document = {
    ...(criteria && { spec: relativePath(path.dirname(target), criteria) }),
    ...(criteria && kept.every(({ scenario }) => scenario.ac) && { intent_source: 'acceptance' }),
    scenarios: kept.map(({ scenario }) => scenario),
  };
  const heading = [`Imported from ${relativePath(settings.rootDir, file)}`, ...notes.map((note) => `Note: ${note}`)];
  const stories = kept.map(({ story }) => story);
  return { text: writeYaml(document, heading, stories), scenarios: kept.length, notes, problems };
}
