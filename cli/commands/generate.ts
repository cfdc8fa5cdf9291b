// `provewright generate SPEC`
import { AGENT_FLAG, requireAgent } from '../agents';
import type { Command, CommonOptions, Outcome } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { asOutcome } from '../intent/attempts';
import { folderFor, generate, intentFor, showGenerated } from '../intent/generate/generate';
import { secretsOf, takeInventory } from '../intent/inventory';
import { isOpen } from '../intent/questions';
import { openSpec } from '../intent/spec';
import { locateProject, shownPath } from '../project/locate';

interface Options {
  all?: true;
  agent?: string;
  origin?: string;
  as?: string;
}

export default {
  configure: (parser) =>
    parser
      .argument('<spec>', 'an id under specs/, or a path')
      .option('--all', 'also for the criteria that have scenarios or candidates already')
      .option(...AGENT_FLAG)
      .option('--origin <url>', "where stage 2 reads the pages; by default the config's baseURL")
      .option('--as <role>', 'read the pages signed in with this role'),

  run: ([spec], options) => asOutcome(generateFor(spec!, options)),
} satisfies Command<Options>;

async function generateFor(given: string, options: Options & CommonOptions): Promise<Outcome> {
  const place = locateProject(options.config);
  const spec = openSpec(given, place.rootDir);
  const inventory = await takeInventory(place);
  const intent = intentFor(spec, inventory, options.all);
  if (intent.criteria.length === 0) {
    const text = 'Every criterion has a scenario or a candidate already. --all writes more.';
    return { exitCode: 0, json: { ok: true, candidates: [], uncovered: [], unanswered: [] }, text };
  }
  const agent = requireAgent({ flag: options.agent, option: inventory.config.options.agent });
  const browser = { origin: options.origin, as: options.as };
  const folder = folderFor(spec, inventory);
  const secrets = secretsOf(inventory);
  const candidates = await failOnInterrupt((signal) =>
    generate({ place, spec, intent, folder, agent, browser, secrets, signal }),
  );

  const uncovered = intent.criteria
    .map(({ id }) => id)
    .filter((id) => !candidates.some(({ criteria }) => criteria.includes(id)));
  const unanswered = intent.questions.filter(isOpen).map(({ id }) => id);
  const blocks = [
    showGenerated(candidates, (file) => shownPath(place.rootDir, file)),
    unanswered.length > 0 &&
      `Not asserted either way: ${unanswered.join(', ')}. Answer with \`provewright intent answer ${given}\`, then generate with --all.`,
    uncovered.length > 0 && `No scenario was written for ${uncovered.join(', ')}.`,
    candidates.length > 0 && 'Next: read them, then npx provewright promote --all',
  ];
  return {
    exitCode: 0,
    json: { ok: true, candidates, uncovered, unanswered },
    text: blocks.filter(Boolean).join('\n\n'),
  };
}
