// The file that both stages write, and the candidate files made from it.
import fs from 'node:fs';
import path from 'node:path';
import { relativePath } from '../../../plugin/files';
import { formatProblem } from '../../../plugin/format/problem';
import { isMap, valueAt, type RawMap } from '../../../plugin/format/raw';
import { Source } from '../../../plugin/format/source';
import { writeYaml } from '../../import/write-yaml';
import type { Checked } from '../attempts';
import { mapsIn, omit } from '../checks/parts';

export const DRAFT = 'provewright-draft.yaml';

/** Reads the draft in `folder`, and lays it out as the lines in any message about it will have it. */
export function readDraft(folder: string): Checked<RawMap[]> {
  const file = path.join(folder, DRAFT);
  const { value = null, problems } = new Source(file, folder);
  if (problems.length > 0) return { mistakes: problems.map(formatProblem) };
  const listed = valueAt(value, ['scenarios']);
  const others = isMap(value) ? Object.keys(omit(value, ['scenarios', 'spec', 'intent_source'])) : [];
  if (!Array.isArray(listed) || !listed.every(isMap) || others.length > 0) {
    return { mistakes: [`${DRAFT} has one key, \`scenarios\`, which is a list of maps`] };
  }
  // What a scenario covers is told by its expectations, and not by its own claim.
  const scenarios = mapsIn(listed).map((one) => omit(one, ['acceptance_refs', ...(one.steps ? ['ac'] : [])]));
  fs.writeFileSync(file, draftText(scenarios));
  return { value: scenarios };
}

export function draftText(scenarios: RawMap[], shared: RawMap = {}): string {
  return writeYaml({ scenarios, ...shared }, [], []);
}

/** The keys that tie a file in `folder` to its spec. */
export function tiedTo(spec: string, folder: string): RawMap {
  return { spec: relativePath(folder, spec), intent_source: 'acceptance' };
}
