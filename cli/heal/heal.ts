// `provewright heal` in the user's own folder: from the last run's verdict to edited files.
import fs from 'node:fs';
import path from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { readIfPresent, REPORT_DIR, writeIfChanged } from '../../plugin/files';
import type { Target } from '../../plugin/format/target';
import type { Failure } from '../../reporter/classification-schema';
import { readClassification } from '../commands/report';
import { requireConfig } from '../project/inspect';
import { shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { Healer } from './healer';
import { isCurrent, isInYaml, type Reason } from './proposals';
import { byTest, replayer, type Replay } from './replay';

export interface HealOptions {
  dryRun?: boolean;
  /** True for all moved expectations, or the `file` or `file:line` of some. */
  accept?: boolean | string[];
}

export interface HealReport {
  schema: 'provewright.heal.v1';
  dry_run: boolean;
  healed: { file: string; line: number; verb: string; from: Target; to: Target; score: number; tests: string[] }[];
  /** Drifts that were left as they are. */
  left: ({ file: string | null; line: number | null; reason: string; target: unknown; tests: string[] } & Reason)[];
  /** Tests that got further, and then failed for another cause. */
  uncovered: Failure[];
  /** Failures of the last run that are no drift. */
  others: number;
  diff: string;
}

export async function heal(place: ProjectPlace, options: HealOptions, signal: AbortSignal): Promise<HealReport> {
  const { rootDir } = place;
  requireConfig(place);
  const verdictFile = path.join(rootDir, REPORT_DIR, 'classification.json');
  const { failures: all } = await readClassification(verdictFile);
  const replay = replayer(place, signal);
  const failures = await upToDate(byTest(all), fs.statSync(verdictFile).mtimeMs, rootDir, replay);
  const healer = new Healer({ rootDir, replay, accepts: accepter(options.accept, rootDir) });
  await healer.heal(failures);
  if (!options.dryRun) write(healer, rootDir);

  const served = new Set(healer.kept.flatMap((edit) => [...edit.failures.keys()]));
  const isOther = (failure: Failure) => failure.class !== 'test_drift' && failure.class !== 'flaky';
  return {
    schema: 'provewright.heal.v1',
    dry_run: options.dryRun ?? false,
    healed: healer.kept.map(({ file, line, verb, from, to, score, failures: own }) => {
      return { file, line, verb, from, to, score, tests: [...own.values()].map(({ title }) => title) };
    }),
    left: leftBy(healer),
    uncovered: [...healer.failures].flatMap(([id, failure]) => (served.has(id) && isOther(failure) ? failure : [])),
    others: all.filter(isOther).length,
    diff: [...healer.drafts].map(([file, text]) => diffOf(file, healer.originals.get(file)!, text)).join(''),
  };
}

/** A verdict says nothing sure of a file that has been edited since, as by an earlier `heal`: its drifts are run again. */
async function upToDate(failures: Map<string, Failure>, judgedAt: number, rootDir: string, replay: Replay) {
  const isEdited = (file: string) =>
    (fs.statSync(path.resolve(rootDir, file), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > judgedAt;
  const isStale = (failure: Failure) =>
    isInYaml(failure) &&
    ([failure, ...(failure.step?.callers ?? [])].some(({ file }) => isEdited(file!)) ||
      (failure.heal !== null && !isCurrent(failure, fs.readFileSync(path.resolve(rootDir, failure.file!), 'utf8'))));
  const stale = [...failures].filter(([, failure]) => isStale(failure));
  const current = [...failures].filter(([id]) => !stale.some(([other]) => other === id));
  const tests = stale.flatMap(([id, failure]) => (failure.class === 'test_drift' ? id : []));
  if (tests.length === 0) return new Map(current);
  const purpose = 'Running again what has been edited since the last run';
  const replayed = await replay({ purpose, only: { tests }, hasty: true });
  const [error] = replayed.errors;
  if (error)
    throw new UserError({ code: 'could_not_run', message: error.reason, fix: 'Run `npx provewright doctor`.' });
  return new Map([...current, ...replayed.failures]);
}

function accepter(accept: HealOptions['accept'], rootDir: string): (failure: Failure) => boolean {
  if (!Array.isArray(accept)) return () => accept === true;
  const places = accept.map((typed) => {
    const [, name, line] = /^(.*?)(?::(\d+))?$/s.exec(typed)!;
    const file = [path.resolve(name!), path.resolve(rootDir, name!)].find((one) => fs.existsSync(one));
    if (file) return { file: fs.realpathSync(file), line };
    throw new UserError({ code: 'usage', message: `there is no ${name}`, fix: '--accept takes FILE or FILE:LINE.' });
  });
  return (failure) => {
    const own = fs.realpathSync(path.resolve(rootDir, failure.file!));
    return places.some(({ file, line }) => file === own && (line === undefined || Number(line) === failure.line));
  };
}

function write({ drafts, originals }: Healer, rootDir: string): void {
  const edited = [...drafts.keys()].find((file) => readIfPresent(path.resolve(rootDir, file)) !== originals.get(file));
  if (edited) {
    const message = 'this was edited during the replay, so nothing was written';
    throw new UserError({ code: 'file_changed', file: shownPath(rootDir, edited), message, fix: 'Run `heal` again.' });
  }
  for (const [file, text] of drafts) writeIfChanged(path.resolve(rootDir, file), text);
}

function leftBy({ reasons, failures }: Healer): HealReport['left'] {
  const left = new Map<string, HealReport['left'][number]>();
  for (const [id, why] of reasons) {
    const { file, line, reason, heal: found, title } = failures.get(id)!;
    const key = `${file}:${line} ${why.code}`;
    if (!left.has(key)) left.set(key, { file, line, reason, target: found?.target ?? null, ...why, tests: [] });
    left.get(key)!.tests.push(title);
  }
  return [...left.values()];
}

export function diffOf(file: string, before: string, after: string): string {
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, options);
}
