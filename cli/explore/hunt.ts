// What `explore` and `plan --run` share as commands: their options, the question before a real app, and what they leave.
import fs from 'node:fs';
import path from 'node:path';
import type { Command as Parser } from 'commander';
import { REPORT_DIR, writeIfChanged } from '../../plugin/files';
import type { Platform } from '../../plugin/format/target';
import type { Classification } from '../../reporter/classification-schema';
import { writeReports } from '../../reporter/conclude';
import { drawScreens, GRAPH_FILE } from '../../reporter/render/exploration';
import { browse, type BrowseOptions } from '../browse/browse';
import { addBrowseOptions } from '../browse/options';
import { confirm, hasTerminal } from '../terminal';
import { counted } from '../project/findings';
import { shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { candidateOf, caveat, type Candidate, type Found } from './findings';
import type { AppRequest } from './open-app';

export interface HuntOptions extends BrowseOptions {
  disposable?: true;
  allow?: string[];
  out?: string;
  json?: boolean;
}

export function addHuntOptions(parser: Parser): Parser {
  return addBrowseOptions(parser)
    .option('--disposable', "the app's data may be spoilt: needed for one that is not on this machine")
    .option(
      '--allow <names...>',
      'with --disposable, controls with outside effects that may be used, each by its whole name',
    )
    .option('--out <folder>', "where the candidates go (default: the config's testDir)");
}

export function checkHuntOptions({ allow, disposable, out }: HuntOptions): void {
  if (allow && !disposable) throw new UserError({ code: 'usage', message: '--allow needs --disposable' });
  if (/\.ya?ml$/.test(out ?? '')) throw new UserError({ code: 'usage', message: '--out takes a folder' });
}

/** Does a job that calls `openApp`. Where that refuses the app, a person at a terminal may say that it is disposable. */
export async function hunt<Request extends AppRequest, Output>(
  place: ProjectPlace,
  job: string,
  own: Omit<Request, keyof AppRequest>,
  options: HuntOptions,
): Promise<Output> {
  const start = (disposable: boolean) =>
    browse<AppRequest, Output>(
      place,
      job,
      { ...own, origin: options.origin, allowed: options.allow ?? [], disposable },
      options,
    );
  return start(options.disposable ?? false).catch(async (error: unknown) => {
    const mayAsk =
      error instanceof UserError && error.details.code === 'not_disposable' && !options.json && hasTerminal();
    if (!mayAsk || !(await confirm(`${error.message}. Go on?`, false))) throw error;
    return start(true);
  });
}

export function saveFinding(finding: Found, platform: Platform, folder: string, role: string | undefined): Candidate {
  const candidate = candidateOf(finding, platform, folder, role);
  // One that is there may have been edited, and is about the same fault.
  if (!fs.existsSync(candidate.file)) writeIfChanged(candidate.file, candidate.text);
  return candidate;
}

/** Gives their folder. */
export function writeHuntReports(classification: Classification, rootDir: string): string {
  const reports = path.join(rootDir, REPORT_DIR);
  writeReports(classification, new Map(), reports);
  writeIfChanged(path.join(reports, GRAPH_FILE), drawScreens(classification.exploration!));
  return reports;
}

export function findingLines({ finding, file }: Candidate): string[] {
  return [
    `${finding.kind.replace('_', ' ')}: ${finding.summary}`,
    `  ${shownPath(file)} (${[counted(finding.steps.length, 'step'), caveat(finding) ?? []].flat().join('; ')})`,
  ];
}

export function findingJson({ finding: { kind, summary, signature, isReproduced, steps }, file }: Candidate) {
  return { kind, summary, signature, reproduced: isReproduced ?? null, steps: steps.length, file: shownPath(file) };
}
