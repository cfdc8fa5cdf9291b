// Stage 2: where things are in the product. The agent works in a copy of the source, from which only the draft is read.
import fs from 'node:fs';
import path from 'node:path';
import { relativePath } from '../../../plugin/files';
import { formatProblem } from '../../../plugin/format/problem';
import type { RawMap } from '../../../plugin/format/raw';
import { fence, renderPrompt } from '../../agents';
import { browse } from '../../browse/browse';
import { UserError } from '../../user-error';
import { withAttempts, type Checked } from '../attempts';
import { inTempFolder } from '../blind';
import { bindingMistakes } from '../checks/binding';
import { partsOf, textOf } from '../checks/parts';
import { problemsOf, takeInventory } from '../inventory';
import type { Commission } from './commission';
import { copySource } from './copy-source';
import { DRAFT, draftText, readDraft, tiedTo } from './drafts';
import { formatText, showCriteria } from './expect';

const LONGEST_PAGES = 60_000;

export async function bindScenarios(drafts: RawMap[], commission: Commission): Promise<RawMap[]> {
  if (drafts.every(({ manual }) => manual)) return drafts;
  const { agent, place, intent, folder, secrets, signal } = commission;
  const pages = await pageStructure(drafts, commission);
  const draft = draftText(drafts);
  const prompt = renderPrompt(path.join(__dirname, '../prompts/bind.md'), {
    format: formatText(),
    folder: relativePath(place.rootDir, folder),
    criteria: showCriteria(intent.criteria),
    pages: pages ? fence(pages, { secrets, limit: LONGEST_PAGES }) : 'No page was read.',
    draft: fence(draft, { limit: Infinity }),
  });
  return inTempFolder((cwd) => {
    copySource(place.rootDir, cwd, secrets);
    return withAttempts(agent, {
      cwd,
      secrets,
      signal,
      prompt,
      kind: 'bind',
      doing: 'Stage 2: binding it to the product',
      outputs: [DRAFT],
      prepare: () => fs.writeFileSync(path.join(cwd, DRAFT), draft),
      check: () => checkBound(cwd, drafts, commission),
    });
  });
}

/** A product that does not run yet is bound from its source, or not at all. */
async function pageStructure(drafts: RawMap[], { place, browser }: Commission): Promise<string | undefined> {
  if (!drafts.some(({ steps }) => steps)) return undefined;
  const paths = drafts.flatMap(partsOf).flatMap(({ raw }) => textOf(raw.goto) ?? []);
  console.error('Reading the pages');
  try {
    return await browse<string[], string>(place, require.resolve('./read-pages'), paths, browser);
  } catch (error) {
    if (
      !(error instanceof UserError) ||
      !['browser_failed', 'no_config', 'not_wrapped', 'no_page'].includes(error.details.code)
    )
      throw error;
    console.error(`No page could be read, so only the source is used: ${error.message}`);
    return undefined;
  }
}

async function checkBound(cwd: string, drafts: RawMap[], commission: Commission): Promise<Checked<RawMap[]>> {
  const read = readDraft(cwd);
  if (read.mistakes) return read;
  const invalid = await projectMistakes(read.value, commission);
  const mistakes = invalid.length > 0 ? invalid : bindingMistakes(drafts, read.value, commission.intent);
  return mistakes.length > 0 ? { mistakes } : read;
}

/** Roles, flows and a project's own steps are known only in the project, so it is checked in its place there. */
async function projectMistakes(scenarios: RawMap[], { place, folder, spec }: Commission): Promise<string[]> {
  const made = fs.mkdirSync(folder, { recursive: true });
  const file = path.join(folder, `.draft-${process.pid}.candidate.yaml`);
  try {
    fs.writeFileSync(file, draftText(scenarios, tiedTo(spec.file, folder)));
    const inventory = await takeInventory(place, [file]);
    const checked = inventory.candidates.find((one) => path.basename(one.file) === path.basename(file))!;
    return problemsOf(checked, inventory).map((one) =>
      formatProblem(one.file === checked.file ? { ...one, file: DRAFT } : one),
    );
  } finally {
    fs.rmSync(file, { force: true });
    if (made && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}
