// From a spec to candidates: one file for each scenario, for the criteria that have none.
import fs from 'node:fs';
import path from 'node:path';
import { relativePath } from '../../../plugin/files';
import { slug } from '../../../plugin/format/criteria/ids';
import type { RawMap } from '../../../plugin/format/raw';
import { writeYaml } from '../../import/write-yaml';
import { SCENARIO_FOLDER } from '../../init/templates';
import { stampsOf } from '../candidate';
import { doubtsAfterBinding } from '../checks/binding-steps';
import { doubtsIn } from '../checks/grounding';
import { citedBy, expectationsOf, pick, textOf } from '../checks/parts';
import { coverageOf } from '../coverage';
import type { Inventory } from '../inventory';
import { readQuestions } from '../questions';
import type { Spec } from '../spec';
import { bindScenarios } from './bind';
import type { Commission } from './commission';
import { tiedTo } from './drafts';
import { draftScenarios } from './expect';

export interface Generated {
  /** Relative to the config. */
  file: string;
  id: string;
  kind: 'steps' | 'exec' | 'manual';
  criteria: string[];
  /** Why each `confirm: required` is there. */
  unconfirmed: string[];
}

/** The criteria for which there is neither a scenario nor a candidate that is up to date. */
export function intentFor(spec: Spec, inventory: Inventory, isAll = false): Commission['intent'] {
  const served = coverageOf(spec, inventory)
    .filter(({ scenarios, candidates }) => candidates.length > 0 || scenarios.some(({ status }) => status !== 'stale'))
    .map(({ id }) => id);
  const criteria = spec.criteria.filter(({ id }) => isAll || !served.includes(id));
  const isKnown = (id: string | null) => spec.criteria.some((one) => one.id === id);
  const questions = readQuestions(spec.questionsFile)
    .map((one) => (isKnown(one.criterion) ? one : { ...one, criterion: null }))
    .filter(({ criterion }) => criterion === null || criteria.some(({ id }) => id === criterion));
  return { criteria, questions };
}

export function folderFor(spec: Spec, { rootDir, config }: Inventory): string {
  const testDir = config.folders[0]?.testDir ?? rootDir;
  return path.join(testDir, testDir === rootDir ? SCENARIO_FOLDER : '', slug(spec.id, 80));
}

export async function generate(commission: Commission): Promise<Generated[]> {
  const drafts = await draftScenarios(commission);
  const bound = await bindScenarios(drafts, commission);
  return drafts.map((draft) =>
    writeCandidate(
      draft,
      bound.find(({ id }) => textOf(id) === textOf(draft.id))!,
      commission,
    ),
  );
}

export function showGenerated(generated: Generated[], shown: (file: string) => string): string {
  return generated
    .flatMap(({ file, criteria, kind, unconfirmed }) => [
      `wrote     ${shown(file)}  (${criteria.join(', ')}${kind === 'manual' ? '; manual' : ''})`,
      ...unconfirmed.map((reason) => `            to be confirmed: ${reason}`),
    ])
    .join('\n');
}

function writeCandidate(draft: RawMap, bound: RawMap, { intent, spec, folder, place }: Commission): Generated {
  // Judged on the draft: an input that stage 2 adds cannot vouch for an expected text.
  const doubts = [...doubtsIn(draft, intent), ...doubtsAfterBinding(draft, bound)];
  const expectations = expectationsOf(bound);
  for (const { index } of doubts) (bound.exec ? bound : expectations[index]!.raw).confirm = 'required';

  const [id, criteria] = [textOf(bound.id)!, citedBy(bound)];
  const scenario = {
    ...pick(bound, ['id', 'title']),
    ...tiedTo(spec.file, folder),
    acceptance_refs: criteria,
    ...bound,
    ac_hash: stampsOf(intent.criteria.filter((one) => criteria.includes(one.id))),
  };
  const file = freeName(folder, id);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(file, writeYaml(scenario, [], []), { flag: 'wx' });
  const kind = bound.exec ? 'exec' : bound.steps ? 'steps' : 'manual';
  return {
    file: relativePath(place.rootDir, file),
    id,
    kind,
    criteria,
    unconfirmed: doubts.map(({ reason }) => reason),
  };
}

function freeName(folder: string, id: string): string {
  for (let number = 1; ; number++) {
    const stem = path.join(folder, number === 1 ? id : `${id}-${number}`);
    const endings = ['candidate.yaml', 'scenario.yaml', 'scenario.yml'];
    if (!endings.some((ending) => fs.existsSync(`${stem}.${ending}`))) return `${stem}.candidate.yaml`;
  }
}
