// Opens codegen on the app, and converts what was recorded once its window is closed.
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { readCache, readIfPresent } from '../../plugin/files';
import { browse } from '../browse/browse';
import type { CommonOptions, Outcome } from '../command';
import { loadConfig } from '../exec/load-config';
import { readCodegen } from '../import/codegen/read-codegen';
import { convertRecording } from '../import/convert-recording';
import { destination, refuseToReplace } from '../import/destination';
import { writeResults, writtenOutcome } from '../import/import-files';
import { readOptions, type ImportOptions } from '../import/options';
import type { Recording } from '../import/recording';
import { locateProject, shownPath } from '../project/locate';
import { confirm, hasTerminal } from '../terminal';
import { UserError } from '../user-error';
import type { CodegenRequest } from './run-codegen';

export async function record(options: ImportOptions & CommonOptions & { project?: string }): Promise<Outcome> {
  const place = locateProject(options.config);
  const { rootDir } = place;
  const wanted = readOptions(options, rootDir);
  const id = wanted.id!;
  const { folder, fileFor } = destination(options.out, rootDir, await loadConfig(place));
  const to = fileFor(id, true);
  // Before the person has done the work.
  if (!options.force) refuseToReplace(to);

  // Codegen's own file holds the passwords, so it is in a private folder and does not outlive this call.
  const temp = makeTempFolder('record');
  const request: CodegenRequest = { folder: temp, output: path.join(temp, 'codegen.js'), origin: options.origin };
  let failure: unknown;
  await browse(place, require.resolve('./run-codegen'), request, options).catch((error: unknown) => (failure = error));
  const text = readIfPresent(request.output) ?? '';
  const origin = readCache<string>(path.join(temp, 'origin.json'));
  removeFolder(temp);

  // Its options are the config's own.
  const recording = { ...readCodegen(text), use: undefined };
  const steps = recording.tests.flatMap((test) => test.steps);
  if (steps.length + recording.unconverted.length < 2) {
    const fix = 'Use the page in the window that opens, then close that window.';
    throw failure ?? new UserError({ code: 'empty_recording', message: 'nothing was recorded', fix });
  }
  const asked = !wanted.dialogs && !options.json && hasTerminal();
  if (asked) await askAboutDialogs(recording);
  const source = { file: 'codegen', text, folders: [rootDir] };
  const dialogs = asked ? 'dismiss' : wanted.dialogs;
  const converted = convertRecording(recording, source, folder, {
    ...wanted,
    id,
    origin,
    dialogs,
    partial: wanted.partial ?? 'skip',
  });
  const results = [{ ...converted, from: path.resolve('codegen'), to }];
  writeResults(results, true);
  const isIncomplete = converted.unconverted!.length > 0 && !wanted.partial;
  const advice = `It is skipped until you write those steps and remove \`skip\` from ${shownPath(to)}.`;
  return { ...writtenOutcome(results, process.cwd(), isIncomplete ? [advice] : []), exitCode: isIncomplete ? 1 : 0 };
}

/** Codegen writes that each was dismissed, whatever the person chose. */
async function askAboutDialogs({ tests }: Recording): Promise<void> {
  for (const { step } of tests.flatMap(({ steps }) => steps).filter((one) => one.step.dialog === 'dismiss')) {
    const [verb, target] = Object.entries(step)[0]!;
    const message = `Did you accept the dialog after ${verb} ${JSON.stringify(target)}?`;
    // Ctrl-C here must not lose the recording.
    const accepted = await confirm(message, true).catch(() => undefined);
    if (accepted === undefined) return;
    if (accepted) step.dialog = 'accept';
  }
}
