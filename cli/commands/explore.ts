// `provewright explore`: walks an app to find what breaks, and saves a short scenario for each finding.
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError } from 'commander';
import { REPORT_DIR, writeIfChanged } from '../../plugin/files';
import { parseDuration } from '../../plugin/format/duration';
import { writeReports } from '../../reporter/conclude';
import { describeWalk, drawScreens, GRAPH_FILE } from '../../reporter/render/exploration';
import { plainLine } from '../../reporter/render/shared';
import { browse, type BrowseOptions } from '../browse/browse';
import { addBrowseOptions, wholeNumber } from '../browse/options';
import type { Command } from '../command';
import { loadConfig } from '../exec/load-config';
import type { Explored, ExploreRequest } from '../explore/explore-job';
import { candidateOf, caveat, classificationOf } from '../explore/findings';
import { destination } from '../import/destination';
import { counted } from '../project/findings';
import { locateProject, shownPath } from '../project/locate';
import { UserError } from '../user-error';

interface Options extends BrowseOptions {
  maxSteps?: number;
  duration?: number;
  seed?: number;
  disposable?: true;
  allow?: string[];
  out?: string;
}

const DEFAULT_STEPS = 300;
const MOST_STEPS = 100_000;
const MOST_STARTS = 3000;

export default {
  configure: (parser) =>
    addBrowseOptions(parser)
      .option(
        '--max-steps <count>',
        `stop after this many steps (default: ${DEFAULT_STEPS})`,
        wholeNumber(1, MOST_STEPS),
      )
      .option('--duration <time>', 'stop after this long, as in 90s or 5m', duration)
      .option('--seed <number>', 'repeat the walk that had this seed', wholeNumber(0, 2 ** 32))
      .option('--disposable', "the app's data may be spoilt: needed for one that is not on this machine")
      .option('--allow <names...>', 'with --disposable, blocked controls that may be used, each by its whole name')
      .option('--out <folder>', "where the candidates go (default: the config's testDir)"),

  async run(_, options) {
    const { origin, duration: time, disposable = false, allow: allowed = [], out } = options;
    if (allowed.length > 0 && !disposable)
      throw new UserError({ code: 'usage', message: '--allow needs --disposable' });
    if (/\.ya?ml$/.test(out ?? '')) throw new UserError({ code: 'usage', message: '--out takes a folder' });
    const place = locateProject(options.config);
    const { folder } = destination(out, place.rootDir, await loadConfig(place));
    const maxSteps = options.maxSteps ?? (time === undefined ? DEFAULT_STEPS : MOST_STEPS);
    const request = { origin, maxSteps, duration: time, seed: options.seed ?? randomInt(100_000), allowed, disposable };
    const job = require.resolve('../explore/explore-job');
    const walk = (asked: ExploreRequest) =>
      browse<ExploreRequest, Explored>(place, job, asked, {
        ...options,
        tests: MOST_STARTS,
        platforms: origin ? ['web'] : ['web', 'android', 'ios'],
      });
    const explored = await walk(request).catch(async (error: unknown) => {
      if (options.json || !(await isConfirmed(error))) throw error;
      return walk({ ...request, disposable: true });
    });

    const candidates = explored.findings.map((finding) => candidateOf(finding, explored.platform, folder, options.as));
    // One that is there may have been edited, and is about the same fault.
    for (const { file, text } of candidates) if (!fs.existsSync(file)) writeIfChanged(file, text);
    const classification = classificationOf(explored, candidates, place.rootDir);
    const exploration = classification.exploration!;
    const reports = path.join(place.rootDir, REPORT_DIR);
    writeReports(classification, new Map(), reports);
    writeIfChanged(path.join(reports, GRAPH_FILE), drawScreens(exploration));

    const findings = candidates.map(({ finding, file }) => ({
      kind: finding.kind,
      summary: finding.summary,
      signature: finding.signature,
      at_step: finding.atStep,
      times: finding.times,
      reproduced: finding.isReproduced ?? null,
      steps: finding.steps.length,
      file: shownPath(file),
    }));
    const lines = [
      ...candidates.flatMap(({ finding, file }) => [
        `${finding.kind.replace('_', ' ')}: ${finding.summary}`,
        `  ${shownPath(file)} (${[counted(finding.steps.length, 'step'), caveat(finding) ?? []].flat().join('; ')})`,
      ]),
      `${counted(findings.length, 'finding')} in ${describeWalk(exploration)}`,
      ...(classification.aborted_because ? [`Aborted: ${classification.aborted_because}.`] : []),
      ...exploration.next,
      `Report: ${shownPath(reports, 'index.html')}`,
    ];
    const { status } = classification;
    const blocked = explored.blocked.map(([name, danger]) => ({ name, danger }));
    return {
      exitCode: ({ passed: 0, passed_with_flaky: 0, failed: 1, aborted: 2 } as const)[status],
      json: { status, stopped: explored.ending, findings, blocked, ...exploration, report: shownPath(reports) },
      text: lines.map(plainLine).join('\n'),
    };
  },
} satisfies Command<Options>;

function duration(typed: string): number {
  const time = /[a-z]$/.test(typed) ? parseDuration(typed) : undefined;
  if (time) return time;
  throw new InvalidArgumentError('Give it with a unit, as in 90s or 5m.');
}

async function isConfirmed(error: unknown): Promise<boolean> {
  const mayAsk = process.stdin.isTTY && process.stderr.isTTY;
  if (!mayAsk || !(error instanceof UserError) || error.details.code !== 'not_disposable') return false;
  const { confirm } = await import('@inquirer/prompts');
  return confirm({ message: `${error.message}. Go on?`, default: false }, { output: process.stderr }).catch(
    () => false,
  );
}
