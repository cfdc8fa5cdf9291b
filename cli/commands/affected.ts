// `provewright affected`: lists or runs the tests that a diff can touch.
import { findAffected, type Affected } from '../affected/affected';
import { runAffected } from '../affected/run-affected';
import type { Command } from '../command';
import { nameOf } from '../coverage/results';
import { untilInterrupted } from '../exec/interrupt';
import { locateProject } from '../project/locate';

interface Options {
  since: string;
  run?: true;
}

const MOST_REASONS = 10;

export default {
  configure: (parser) =>
    parser
      .option('--since <ref>', 'the branch, tag or commit to compare the files on the disk with', 'HEAD')
      .option('--run', 'run them, and exit by their verdict')
      .addHelpText('after', '\nIt goes by the coverage that `provewright coverage --code` has stored.'),

  async run(_, { since, run, config }) {
    const place = locateProject(config);
    const affected = await findAffected(place, { since });
    const scenarios = affected.scenarios.map(({ key, ...scenario }) => scenario);
    const json = { schema: 'provewright.affected.v1', since, ...affected, scenarios };
    const summary = summaryOf(affected, since);
    if (!run || (scenarios.length === 0 && !affected.everything)) {
      const listed = scenarios.map((one) => nameOf(one) + (affected.everything ? '' : `  (${one.because.join('; ')})`));
      return {
        exitCode: 0,
        json: { ...json, ...(run && { run: 'nothing_to_run' }) },
        text: [...listed, summary].join('\n'),
      };
    }
    process.stderr.write(`${summary}\n`);
    const exitCode = await untilInterrupted((signal) => runAffected(place, affected, signal));
    const status = (['passed', 'failed', 'aborted'] as const)[exitCode];
    return { exitCode, json: { ...json, run: status }, text: `The run of the affected tests: ${status}.` };
  },
} satisfies Command<Options>;

function summaryOf({ changed, reasons, unreached, scenarios, total }: Affected, since: string): string {
  if (changed.length === 0) return `Nothing has changed since ${since}.`;
  if (reasons.length === 0) {
    const notes = unreached.map((file) => `No test was seen to run a changed function of ${file}.`);
    return [...notes, `${scenarios.length} of ${total} tests can be touched by the changes since ${since}.`].join('\n');
  }
  const more = reasons.length > MOST_REASONS ? [`  and ${reasons.length - MOST_REASONS} more`] : [];
  const named = reasons.slice(0, MOST_REASONS).map(({ message }) => `  ${message}`);
  return [`All ${total} tests are selected, because:`, ...named, ...more].join('\n');
}
