// Stage 1: what is expected, from the criteria and the answers alone.
import fs from 'node:fs';
import path from 'node:path';
import { compileFile } from '../../../plugin/compile/compile-file';
import type { Settings } from '../../../plugin/config/settings';
import { readIfPresent } from '../../../plugin/files';
import type { Criterion } from '../../../plugin/format/criteria/criterion';
import { formatProblem } from '../../../plugin/format/problem';
import type { RawMap } from '../../../plugin/format/raw';
import { fence, renderPrompt } from '../../agents';
import { withAttempts, type Checked } from '../attempts';
import { blindTo, inTempFolder } from '../blind';
import { criteriaLeftOut, draftMistakes } from '../checks/draft';
import type { Intent } from '../checks/grounding';
import { citedBy, nameOf } from '../checks/parts';
import { answerOf, isOpen } from '../questions';
import type { Commission } from './commission';
import { DRAFT, draftText, readDraft, tiedTo } from './drafts';

export function draftScenarios(commission: Commission): Promise<RawMap[]> {
  const { agent, intent, place, hidden = [], secrets, signal } = commission;
  const { questions } = intent;
  const listed = (lines: string[]) => (lines.length > 0 ? fence(lines.join('\n'), { limit: Infinity }) : 'None.');
  const about = ({ id, criterion, question }: (typeof questions)[number]) =>
    `${id} (${criterion ?? 'all'}): ${question}`;
  const prompt = renderPrompt(path.join(__dirname, '../prompts/expectations.md'), {
    format: formatText(),
    criteria: showCriteria(intent.criteria),
    answers: listed(questions.filter((one) => !isOpen(one)).map((one) => `${about(one)}\n  Answer: ${answerOf(one)}`)),
    open: listed(questions.filter(isOpen).map(about)),
  });
  return blindTo([place.rootDir, ...hidden], (room) =>
    withAttempts(agent, {
      ...room,
      secrets,
      signal,
      prompt,
      kind: 'expectations',
      doing: 'Stage 1: writing what is expected',
      outputs: [DRAFT],
      check: (isLast) => checkDraft(room.cwd, commission, isLast),
    }),
  );
}

export function showCriteria(criteria: Criterion[]): string {
  const lines = criteria.map(({ id, text, group }) => `${id}: ${text}${group ? `\n  Under: ${group}` : ''}`);
  return fence(lines.join('\n'), { limit: Infinity });
}

export function formatText(): string {
  return readIfPresent(path.join(__dirname, '../prompts/format.md'))!.trim();
}

async function checkDraft(folder: string, { spec, intent }: Commission, isLast: boolean): Promise<Checked<RawMap[]>> {
  const read = readDraft(folder);
  if (read.mistakes) return read;
  const scenarios = read.value;
  const invalid = scenarios.length > 0 ? await compileMistakes(scenarios, spec.file) : [];
  if (invalid.length > 0) return { mistakes: invalid };
  const wrong = scenarios.flatMap((one) => [...draftMistakes(one, intent), ...unasked(one, intent)]);
  // In the end, scenarios for most criteria are worth more than none; coverage shows the rest.
  const leftOut = isLast && scenarios.length > 0 ? [] : criteriaLeftOut(scenarios, intent);
  const mistakes = [
    ...wrong,
    ...leftOut.map((id) => `${id} has no scenario; write one, or \`manual\` with the reason`),
  ];
  return mistakes.length > 0 ? { mistakes } : read;
}

/** Beside a copy of the spec, so that no message names a place in the project. */
function compileMistakes(scenarios: RawMap[], spec: string): Promise<string[]> {
  return inTempFolder(async (rootDir) => {
    const [file, copy] = [path.join(rootDir, 'draft.candidate.yaml'), path.join(rootDir, path.basename(spec))];
    fs.copyFileSync(spec, copy);
    fs.writeFileSync(file, draftText(scenarios, tiedTo(copy, rootDir)));
    const { problems } = compileFile(file, { rootDir, options: {}, varNames: [] as string[] } as Settings, '');
    return problems.map((problem) => formatProblem({ ...problem, file: DRAFT }));
  });
}

function unasked(scenario: RawMap, { criteria }: Intent): string[] {
  return citedBy(scenario)
    .filter((id) => !criteria.some((one) => one.id === id))
    .map((id) => `${nameOf(scenario)}: ${id} is not among the criteria that you were given`);
}
