// `provewright explore`: walks an app to find what breaks, and saves a short scenario for each finding.
import { randomInt } from 'node:crypto';
import { InvalidArgumentError } from 'commander';
import { parseDuration } from '../../plugin/format/duration';
import { describeWalk } from '../../reporter/render/exploration';
import { plainLine } from '../../reporter/render/shared';
import { wholeNumber } from '../browse/options';
import type { Command } from '../command';
import { loadConfig } from '../exec/load-config';
import type { Explored, ExploreRequest } from '../explore/explore-job';
import { classificationOf } from '../explore/findings';
import {
  addHuntOptions,
  checkHuntOptions,
  findingJson,
  findingLines,
  hunt,
  saveFinding,
  writeHuntReports,
  type HuntOptions,
} from '../explore/hunt';
import { destination } from '../import/destination';
import { counted } from '../project/findings';
import { locateProject, shownPath } from '../project/locate';

interface Options extends HuntOptions {
  maxSteps?: number;
  duration?: number;
  seed?: number;
}

const DEFAULT_STEPS = 300;
const MOST_STEPS = 100_000;
const MOST_STARTS = 3000;

export default {
  configure: (parser) =>
    addHuntOptions(parser)
      .option(
        '--max-steps <count>',
        `stop after this many steps (default: ${DEFAULT_STEPS})`,
        wholeNumber(1, MOST_STEPS),
      )
      .option('--duration <time>', 'stop after this long, as in 90s or 5m', duration)
      .option('--seed <number>', 'repeat the walk that had this seed', wholeNumber(0, 2 ** 32)),

  async run(_, options) {
    checkHuntOptions(options);
    const { origin, duration: time, out } = options;
    const place = locateProject(options.config);
    const { folder } = destination(out, place.rootDir, await loadConfig(place));
    const maxSteps = options.maxSteps ?? (time === undefined ? DEFAULT_STEPS : MOST_STEPS);
    const explored = await hunt<ExploreRequest, Explored>(
      place,
      require.resolve('../explore/explore-job'),
      { maxSteps, duration: time, seed: options.seed ?? randomInt(100_000) },
      { ...options, tests: MOST_STARTS, platforms: origin ? ['web'] : ['web', 'android', 'ios'] },
    );

    const candidates = explored.findings.map((finding) => saveFinding(finding, explored.platform, folder, options.as));
    const classification = classificationOf(explored, candidates, place.rootDir);
    const exploration = classification.exploration!;
    const reports = writeHuntReports(classification, place.rootDir);

    const findings = explored.findings.map(({ atStep, times }, at) => ({
      ...findingJson(candidates[at]!),
      at_step: atStep,
      times,
    }));
    const lines = [
      ...candidates.flatMap(findingLines),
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
