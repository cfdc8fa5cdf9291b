// `provewright minimize FILE`: the fewest steps of a failing scenario that fail in the same way.
import fs from 'node:fs';
import path from 'node:path';
import { writeIfChanged } from '../../plugin/files';
import { isMap, valueAt, type Raw, type RawMap } from '../../plugin/format/raw';
import { Source } from '../../plugin/format/source';
import type { Platform } from '../../plugin/format/target';
import { plainLine } from '../../reporter/render/shared';
import { browse } from '../browse/browse';
import { wholeNumber } from '../browse/options';
import type { Command } from '../command';
import type { Minimized } from '../explore/minimize-job';
import { refuseToReplace } from '../import/destination';
import { asLiteral } from '../import/recording';
import { writeYaml } from '../import/write-yaml';
import { locateProject, realPlace, shownPath } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  id?: string;
  project?: string;
  maxTries: number;
  force?: true;
  disposable?: true;
}

/** The runs of the scenario as it is, and those that check an answer. */
const OTHER_TRIES = 10;
const ABSENCE =
  'It fails in the same way with no action at all, so the last action was kept. Check that the expectation still follows from these steps.';

export default {
  configure: (parser) =>
    parser
      .argument('<file>', 'a scenario file or a candidate; FILE:LINE picks one of several scenarios')
      .option('--id <id>', 'the id or the title of the scenario')
      .option('--project <name>', 'the project to run it in (default: the first)')
      .option('--max-tries <count>', 'stop after this many runs', wholeNumber(3, 3000), 200)
      .option('--disposable', "the app's data may be spoilt: needed for one that is not on this machine")
      .option('--force', 'replace the result of an earlier call'),

  async run([given], { id, project, maxTries, force, disposable, config }) {
    const [, name = given!, line] = /^(.+\.ya?ml):(\d+)(?::\d+)?$/.exec(given!) ?? [];
    if (!fs.statSync(name, { throwIfNoEntry: false })?.isFile()) {
      throw new UserError({
        code: 'missing_file',
        file: name,
        message: 'there is no such file',
        fix: 'Name a scenario file.',
      });
    }
    const file = realPlace(name);
    const place = locateProject(config);
    const source = new Source(file, place.rootDir);
    const scenario = { file, id, line: line === undefined ? undefined : Number(line) };
    const job = require.resolve('../explore/minimize-job');
    const result = await browse<object, Minimized>(
      place,
      job,
      { maxTries, disposable },
      { project, scenario, platforms: platformsIn(source), tests: maxTries + OTHER_TRIES },
    );

    const { kept, total, tries, failure, isAbsence, isComplete } = result;
    const notes = [
      ...(isAbsence ? [ABSENCE] : []),
      ...(isComplete ? [] : ['It was stopped early: fewer steps may do.']),
    ];
    const text = writeYaml(
      withOnly(source, result),
      [`The fewest steps of ${source.file}:${result.line} that fail in the same way`, ...notes],
      [],
    );
    // Beside the original, so that its flows, files and spec are found.
    const stem = result.id.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60);
    const to = path.join(path.dirname(file), `${stem}-minimal.candidate.yaml`);
    if (!force) refuseToReplace(to, text);
    writeIfChanged(to, text);
    const lines = [
      `${kept.length} of ${total} steps, after ${tries} runs -> ${shownPath(to)}`,
      `  ${failure}`,
      ...notes,
    ];
    return {
      exitCode: 0,
      json: {
        file: shownPath(to),
        steps: kept.length,
        original_steps: total,
        kept,
        tries,
        failure,
        complete: isComplete,
        notes,
      },
      text: lines.map(plainLine).join('\n'),
    };
  },
} satisfies Command<Options>;

/** The file with this one scenario, and of its steps those that were kept. */
function withOnly(source: Source, { line, id, title, kept }: Minimized): Raw {
  const whole = source.value as RawMap;
  const list = Array.isArray(whole.scenarios) ? whole.scenarios : undefined;
  const own = list?.find((_, index) => source.place(['scenarios', index]).line === line) ?? whole;
  const { id: _, title: written, steps, ...keys } = isMap(own) ? own : whole;
  const shrunk = {
    id: asLiteral(`${id}-minimal`),
    title: `${typeof written === 'string' ? written : asLiteral(title)} (minimal)`,
    ...keys,
    steps: (steps as Raw[]).filter((__, index) => kept.includes(index + 1)),
  };
  return list ? { ...whole, scenarios: [shrunk] } : shrunk;
}

/** Those that the file names anywhere; the web, where it names none. */
function platformsIn({ salvaged }: Source): Platform[] {
  const scenarios = [salvaged, valueAt(salvaged, ['scenarios']) ?? []].flat();
  const named = scenarios.flatMap((scenario) => valueAt(scenario, ['platforms']) ?? []);
  const platforms = (['web', 'android', 'ios'] as const).filter((platform) => named.includes(platform));
  return platforms.length > 0 ? platforms : ['web'];
}
