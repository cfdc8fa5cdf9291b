// A run of mutation testing, stage by stage.
import { loadConfigAfresh } from '../exec/load-config';
import type { ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { buildCommand, buildTemplate, judgeWithoutBuild } from './build';
import { ProjectCopies, topOf } from './copies';
import { findAllMutants } from './find-mutants';
import { Ledger } from './ledger';
import { makeLocks } from './locks';
import { progress } from './progress';
import { buildReport, type Report, type Shard } from './report/report';
import type { Runner, RunnerContext } from './runner';
import { RUNNERS } from './runners';
import { Schedule } from './schedule';
import { selectFiles } from './select-files';

export interface MutateOptions {
  paths: string[];
  since?: string;
  shard?: Shard;
  jobs: number;
  /** What a run may take beyond a multiple of its usual time. */
  timeout: number;
  /** A command line; by default the project's build script. */
  build?: string | false;
  rehearse: boolean;
}

const TIMES_THE_USUAL = 3;

/** Once it is interrupted, the mutants without a verdict are reported as pending. */
export async function mutate(place: ProjectPlace, options: MutateOptions, signal: AbortSignal): Promise<Report> {
  const { rootDir } = place;
  const { paths, since, shard } = options;
  const config = await loadConfigAfresh(place);
  const top = topOf(rootDir);
  const targets = selectFiles(rootDir, top, { paths, since, productPaths: config.options.productPaths });
  const found = await findAllMutants(rootDir, targets, signal);
  if (found.mutants.length === 0 && since === undefined) {
    const fix = [...found.warnings, "Name the product's code, as in `provewright mutate src`."].join('\n');
    throw new UserError({ code: 'nothing_to_mutate', message: 'no code was found that can be mutated', fix });
  }
  const mine = found.mutants.filter((_, index) => !shard || index % shard.total === shard.current - 1);
  const ledger = new Ledger(mine);
  try {
    if (ledger.entries.some((entry) => ledger.isAlive(entry))) {
      process.stderr.write(`Mutants to test: ${mine.length}\n`);
      const copies = new ProjectCopies(rootDir, top);
      const build = buildCommand(rootDir, config, found, options.build);
      const failedBuild = await buildTemplate(copies, found, build, signal);
      const timeLimit = (usual: number) => usual * TIMES_THE_USUAL + options.timeout;
      const shared = { place, config, copies, signal, timeLimit, withLocks: makeLocks() };
      await runAll(
        { ...shared, mutants: mine, workers: options.jobs, rehearses: options.rehearse },
        ledger,
        found.warnings,
      );
      if (failedBuild) found.warnings.push(judgeWithoutBuild(failedBuild, ledger));
      requireSoundScenario(ledger);
    }
    ledger.isComplete = true;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return buildReport(ledger, found, shard);
}

async function runAll(context: RunnerContext, ledger: Ledger, warnings: string[]): Promise<void> {
  const runners: Runner[] = [];
  try {
    for (const open of RUNNERS) runners.push(...[await open(context)].filter((runner) => runner !== undefined));
    for (const runner of runners) await new Schedule(runner, ledger, context.workers, progress, context.signal).run();
  } finally {
    await Promise.all(runners.map((runner) => runner.close()));
  }
  if (context.mutants.some(({ edit }) => edit) && !runners.some((runner) => runner.usersOf)) {
    warnings.push('Python, Go and Rust mutants run only under exec and command cases, and there are none');
  }
  if (ledger.tests.length === 0) {
    const fix = 'Write one first; `provewright init` makes a start.';
    throw new UserError({ code: 'no_scenarios', message: 'there is no scenario to run against the mutants', fix });
  }
}

function requireSoundScenario(ledger: Ledger): void {
  if (ledger.setAside.size === ledger.tests.length) {
    const [first, why] = [...ledger.setAside][0]!;
    const fix = `Make them pass first. They run in a copy of the project, without .git.\n${first.title}: ${why}`;
    const { file, line } = first;
    throw new UserError({ code: 'scenarios_fail', file, line, message: 'every scenario fails without a mutant', fix });
  }
}
