// `provewright compile`
import type { Command } from '../command';
import { findingsOutcome } from '../project/findings';
import { inspectProject, notWrapped } from '../project/inspect';
import { locateProject, shownPath } from '../project/locate';

export default {
  async run(_, { config }) {
    const place = locateProject(config);
    const inspection = await inspectProject(place);
    if (!inspection.wrapped) throw notWrapped(place);
    const shown = (file: string) => shownPath(inspection.rootDir, file);
    const written = inspection.files.flatMap(({ file, specs, stepMap }) =>
      stepMap
        ? [shown(file), ...specs.map((spec) => `  spec      ${shown(spec)}`), `  step map  ${shown(stepMap)}`]
        : [],
    );
    return findingsOutcome(inspection, { lead: written.join('\n') });
  },
} satisfies Command;
