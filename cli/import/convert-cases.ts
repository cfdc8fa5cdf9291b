// Converts qamesh.test-scenarios.v1 to a file of exec, command and manual cases.
import type { Settings } from '../../plugin/config/settings';
import { relativePath } from '../../plugin/files';
import type { Converted, Surroundings } from './converted';
import { compileCases } from './test-scenarios';
import { writeYaml } from './write-yaml';

export function convertCases(file: string, settings: Settings, { folder, specOf }: Surroundings): Converted {
  const { spec, cases, problems } = compileCases(file, settings);
  const kept = cases.filter(({ gui }) => gui === undefined);
  const criteria = spec && specOf(spec);
  const notes = [
    ...(spec && !criteria ? [`there is no specs/${spec}/acceptance.md, so \`spec\` is left out`] : []),
    ...cases.flatMap(({ gui, scenario }) =>
      gui === undefined ? [] : `the case ${String(scenario.id)} is left out: it only names the browser scenario ${gui}`,
    ),
  ];
  if (problems.length > 0 || kept.length === 0) return { scenarios: 0, notes, problems };
  const document = {
    ...(criteria && { spec: relativePath(folder, criteria) }),
    ...(criteria && kept.every(({ scenario }) => scenario.ac) && { intent_source: 'acceptance' }),
    scenarios: kept.map(({ scenario }) => scenario),
  };
  const heading = [`Imported from ${relativePath(settings.rootDir, file)}`, ...notes.map((note) => `Note: ${note}`)];
  const stories = kept.map(({ story }) => story);
  return { text: writeYaml(document, heading, stories), scenarios: kept.length, notes, problems };
}
