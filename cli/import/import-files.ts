// One import: converts every file, and writes all of them or none.
import fs from 'node:fs';
import type { Settings } from '../../plugin/config/settings';
import { writeIfChanged } from '../../plugin/files';
import { formatProblem, type Problem } from '../../plugin/format/problem';
import type { CommonOptions, Outcome } from '../command';
import { loadConfig } from '../exec/load-config';
import { counted } from '../project/findings';
import { locateProject, shownPath } from '../project/locate';
import { UserError } from '../user-error';
import { addOptions } from './add-options';
import { convertInputs } from './convert-inputs';
import type { Result } from './converted';
import { destination, refuseToReplace } from './destination';
import { findInputs } from './inputs';
import { readOptions, type ImportOptions } from './options';

export async function importFiles(paths: string[], options: ImportOptions & CommonOptions): Promise<Outcome> {
  const place = locateProject(options.config);
  const { rootDir, configFile } = place;
  const wanted = readOptions(options, rootDir);
  const { inputs, skipped } = findInputs(paths, rootDir);
  if (wanted.id !== undefined && inputs.length > 1) {
    throw new UserError({ code: 'usage', message: '--id names one file, and there are several', fix: 'Leave it out.' });
  }
  const config = await loadConfig(place);
  const settings = { rootDir, options: {}, varNames: config.varNames } as Settings;
  const { results, configOptions } = convertInputs(inputs, settings, destination(options.out, rootDir, config), wanted);

  const problems = results.flatMap((result) => result.problems);
  if (problems.length > 0) return refusal(problems, rootDir);
  const isEmpty = (file: string) => results.some(({ from, text }) => from === file && text === undefined);
  const empty = inputs.find((input) => !('source' in input) && isEmpty(input.file));
  if (empty) throw new UserError({ code: 'empty_recording', file: shownPath(empty.file), message: 'it holds no step' });
  writeResults(results, options.force);

  const before = config.wrapped ? fs.readFileSync(configFile!, 'utf8') : '';
  const { text, byHand } = addOptions(before, configOptions);
  if (text !== before) writeIfChanged(configFile!, text);
  const lines = [
    ...skipped.map((file) => `${shownPath(file)}: skipped, as its format is not one of those read`),
    ...(text === before ? [] : [`${shownPath(configFile!)}: added the options of the Journey Packs`]),
    ...(byHand.length > 0 ? ['Add to the options of withProvewright:', ...byHand.map((code) => `  ${code},`)] : []),
  ];
  const outcome = writtenOutcome(results, rootDir, lines);
  const json = {
    ...outcome.json,
    skipped: skipped.map((file) => shownPath(file)),
    options: configOptions,
    add_by_hand: byHand,
  };
  return { ...outcome, json };
}

export function writeResults(results: Result[], force = false): void {
  const written = results.filter(({ text }) => text !== undefined);
  const taken = new Map<string, string>();
  for (const { from, to, text, unconfirmed } of written) {
    const refuse = (code: string, message: string, fix: string) =>
      new UserError({ code, file: shownPath(to), message, fix });
    const other = taken.get(to.toLowerCase());
    if (other !== undefined || to === from) {
      const both = other && `both ${shownPath(other)} and ${shownPath(from)} would go here`;
      throw refuse(
        'file_exists',
        both ?? 'it would replace its own source',
        'Import one at a time, with --id or --out.',
      );
    }
    taken.set(to.toLowerCase(), from);
    if (unconfirmed && !/\.candidate\.ya?ml$/.test(to)) {
      throw refuse(
        'usage',
        'only a candidate may hold unconfirmed assertions',
        'Name it *.candidate.yaml, and promote it.',
      );
    }
    if (!force) refuseToReplace(to, text);
  }
  for (const { to, text } of written) writeIfChanged(to, text!);
}

export function writtenOutcome(results: Result[], rootDir: string, more: string[] = []): Outcome {
  const files = results.map(({ from, to, text, scenarios, notes, unconverted = [], unconfirmed = 0 }) => ({
    from: shownPath(from),
    to: text === undefined ? null : shownPath(to),
    scenarios,
    unconfirmed,
    notes,
    unconverted: unconverted.map((problem) => fromHere(problem, rootDir)),
  }));
  const lines = files.flatMap(({ from, to, scenarios, notes, unconverted }) => [
    to === null
      ? `${from}: nothing to write`
      : `${from} -> ${to}${scenarios ? ` (${counted(scenarios, 'scenario')})` : ''}`,
    ...notes.map((note) => `  ${note}`),
    ...unconverted.map(formatProblem),
  ]);
  const candidates = files.flatMap(({ to }) => (to && /\.candidate\.ya?ml$/.test(to) ? to : []));
  const promote = `npx provewright promote ${candidates.length > 1 ? '--all' : candidates[0]}`;
  const next = candidates.length > 0 ? [`A candidate does not run until you activate it: ${promote}`] : [];
  return { exitCode: 0, json: { files }, text: [...lines, ...more, ...next].join('\n') };
}

function refusal(found: Problem[], rootDir: string): Outcome {
  const problems = found.map((problem) => fromHere(problem, rootDir));
  const isPartial = problems.every(({ code }) => code === 'not_convertible');
  const error = {
    code: 'invalid_file',
    message: `${counted(problems.length, isPartial ? 'line' : 'mistake')}${isPartial ? ' cannot be converted' : ''}; nothing was written`,
    ...(isPartial && { fix: 'Mend or remove them, or import the rest with --allow-partial.' }),
  };
  const text = [...problems.map(formatProblem), [error.message, error.fix].filter(Boolean).join('. ')].join('\n\n');
  return { exitCode: 2, json: { error, problems }, text };
}

function fromHere(problem: Problem, rootDir: string): Problem {
  return { ...problem, file: shownPath(rootDir, problem.file) };
}
