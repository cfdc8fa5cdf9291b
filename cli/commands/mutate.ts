// `provewright mutate`: plants small bugs in a copy of the product, and reports those that no scenario notices.
import os from 'node:os';
import { InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../../plugin/format/duration';
import type { Command } from '../command';
import { untilInterrupted } from '../exec/interrupt';
import type { MutateOptions } from '../mutate/mutate';
import { mergeShards, readShards } from '../mutate/report/merge';
import type { Shard } from '../mutate/report/report';
import { summarize } from '../mutate/report/summary';
import { showSummary } from '../mutate/report/text';
import { removeReport, writeReport } from '../mutate/report/write';
import { locateProject, shownPath } from '../project/locate';

interface Options extends Partial<Omit<MutateOptions, 'paths'>> {
  minScore?: number;
  merge?: true;
}

const DEFAULT_TIMEOUT = 5000;
const EXIT_CODES = { passed: 0, failed: 1, interrupted: 2 } as const;

export default {
  configure: (parser) =>
    parser
      .argument('[paths...]', 'files, folders, globs or file:10-20; !path leaves one out (default: all product code)')
      .option('--since <ref>', 'mutate only the lines that have changed since this git ref')
      .option('--min-score <percent>', 'exit 1 if the score is lower', toPercent)
      .option('--shard <n/total>', 'test only this share of the mutants', toShard)
      .addOption(
        new Option('--merge', "join the shards' mutation.json files, given as the paths").conflicts(['shard', 'since']),
      )
      .option('--build <command>', "build the instrumented copy with this (default: the project's build script)")
      .option('--no-build', 'run no build script')
      .option('--timeout <duration>', 'a run hangs after three times its usual time and this (default: 5s)', toDuration)
      .option('--no-rehearse', 'start a process for every run of a Node program')
      .option('-j, --jobs <count>', 'how many mutants are tested at once (default: one for each core)', toCount),

  async run(paths, { config, minScore, merge, ...given }) {
    const place = locateProject(config);
    const shards = merge && readShards(paths);
    // A shard's own report may be among those to merge, and must outlive a merge that is refused.
    if (!shards) removeReport(place.rootDir);
    const options = { jobs: os.availableParallelism(), timeout: DEFAULT_TIMEOUT, rehearse: true, ...given, paths };
    const { mutate } = require('../mutate/mutate') as typeof import('../mutate/mutate');
    const report = shards ? mergeShards(shards) : await untilInterrupted((signal) => mutate(place, options, signal));
    const { json, html } = writeReport(place.rootDir, report);
    const summary = summarize(report, minScore);
    return {
      exitCode: EXIT_CODES[summary.status],
      json: { ...summary, report: shownPath(json), page: shownPath(html) },
      text: showSummary(summary, shownPath(html)),
    };
  },
} satisfies Command<Options>;

function toPercent(text: string): number {
  if (/^\d+(\.\d+)?%?$/.test(text) && parseFloat(text) <= 100) return parseFloat(text);
  throw new InvalidArgumentError('It takes a number from 0 to 100.');
}

function toShard(text: string): Shard {
  const [current, total] = (/^([1-9]\d{0,3})\/([1-9]\d{0,3})$/.exec(text) ?? []).slice(1).map(Number);
  if (current && total && current <= total) return { current, total };
  throw new InvalidArgumentError('It takes a share such as 2/4.');
}

function toDuration(text: string): number {
  const duration = parseDuration(text);
  if (duration && duration <= 24 * 3_600_000) return duration;
  throw new InvalidArgumentError('It takes a time such as 500ms or 10s.');
}

function toCount(text: string): number {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It takes a whole number from 1 to 999.');
}
