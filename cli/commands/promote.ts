// `provewright promote [files...]`
import fs from 'node:fs';
import path from 'node:path';
import { CANDIDATE, isInside } from '../../plugin/files';
import { suggest } from '../../plugin/format/suggest';
import type { Command } from '../command';
import { takeInventory, type Inventory } from '../intent/inventory';
import { askToConfirm, promote, showPromotions, type Promotion } from '../intent/promote';
import { hasTerminal } from '../terminal';
import type { CheckedFile } from '../project/inspection';
import { locateProject, realPlace, shownPath } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  all?: true;
  acceptAgentAssertions?: true;
}

export default {
  configure: (parser) =>
    parser
      .argument('[candidates...]', 'files, folders or names; an active scenario file is marked as up to date')
      .option('--all', 'every candidate of the project, as when none is named')
      .option('--accept-agent-assertions', 'confirm every assertion that has `confirm: required`'),

  async run(names, { config, all, acceptAgentAssertions }) {
    const place = locateProject(config);
    const files = names.filter((name) => CANDIDATE.test(name) && fs.existsSync(name));
    const inventory = await takeInventory(place, files);
    const named = names.flatMap((name) => select(name, inventory));
    const confirm = acceptAgentAssertions ? () => true : hasTerminal() ? askToConfirm : () => false;
    const results: Promotion[] = [];
    for (const file of new Set([...named, ...(all || names.length === 0 ? inventory.candidates : [])])) {
      results.push(await promote(file, inventory, confirm));
    }

    const held = results.filter(({ status }) => status === 'held');
    const blocks = [
      showPromotions(results, (file) => shownPath(place.rootDir, file)) || 'There is no candidate.',
      held.some(({ code }) => code === 'unconfirmed') &&
        'Confirm assertions on a terminal, by removing `confirm` from the file, or all with --accept-agent-assertions.',
    ];
    const ok = held.length === 0;
    const promoted = results.filter(({ status }) => status !== 'held');
    return { exitCode: ok ? 0 : 1, json: { ok, promoted, held }, text: blocks.filter(Boolean).join('\n\n') };
  },
} satisfies Command<Options>;

function select(name: string, { rootDir, active, candidates }: Inventory): CheckedFile[] {
  const [wanted, placeOf] = [realPlace(name), ({ file }: CheckedFile) => realPlace(path.resolve(rootDir, file))];
  const stem = ({ file }: CheckedFile) => path.basename(file).replace(CANDIDATE, '');
  const found = [
    ...active.filter((one) => placeOf(one) === wanted),
    ...candidates.filter(
      (one) => isInside(wanted, placeOf(one)) || [stem(one), path.basename(path.dirname(one.file))].includes(name),
    ),
  ];
  if (found.length > 0) return found;
  const fix = suggest(path.basename(name).replace(CANDIDATE, ''), candidates.map(stem));
  throw new UserError({ code: 'unknown_candidate', message: `there is no candidate \`${name}\``, fix });
}
