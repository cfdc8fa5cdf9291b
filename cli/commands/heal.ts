// `provewright heal`: gives drifted steps the targets that the last run found, where a replay bears them out.
import type { Command } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { heal, type HealOptions } from '../heal/heal';
import { showHeal } from '../heal/show-heal';
import { locateProject } from '../project/locate';

const HELP = `
Reads the last run's classification.json, and calls no model. Exits 0 when no drift is left and every
healed scenario passes, and 1 otherwise.`;

export default {
  configure: (parser) =>
    parser
      .option('--dry-run', 'replay and show the diff, but change no file')
      .option('--accept [places...]', "also move expectations' targets: all, or those at FILE or FILE:LINE")
      .addHelpText('after', HELP),

  async run(_, options) {
    const report = await failOnInterrupt((signal) => heal(locateProject(options.config), options, signal));
    const isBlocked = report.left.some(({ code }) => code === 'could_not_run');
    const isRed = report.left.length + report.uncovered.length > 0;
    return { exitCode: isBlocked ? 2 : isRed ? 1 : 0, json: report, text: showHeal(report) };
  },
} satisfies Command<HealOptions>;
