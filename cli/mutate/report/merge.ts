// Joins the reports of a run's shards into the report that one machine would have written.
import fs from 'node:fs';
import { globSync } from 'tinyglobby';
import { shownPath } from '../../project/locate';
import { UserError } from '../../user-error';
import { REPORT_SCHEMA, type Report, type ReportedMutant } from './report';

const FIX = 'Give --merge the mutation.json of each shard, or a folder that holds them.';

export function readShards(paths: string[]): Report[] {
  const files = paths.flatMap((given) => {
    const stats = fs.statSync(given, { throwIfNoEntry: false });
    if (!stats) throw new UserError({ code: 'missing_file', file: given, message: 'there is no such file', fix: FIX });
    return stats.isDirectory() ? globSync('**/mutation*.json', { cwd: given, absolute: true }).sort() : given;
  });
  return [...new Set(files.map((file) => shownPath(file)))].map(readShard);
}

export function mergeShards(shards: Report[]): Report {
  const [first] = shards;
  if (!first) throw new UserError({ code: 'missing_shard', message: 'no report of a shard was found', fix: FIX });
  checkWhole(shards);
  const setAside = Object.assign({}, ...shards.map(({ provewright }) => provewright.setAside)) as Record<
    string,
    string
  >;
  const warnings = [...new Set(shards.flatMap(({ provewright }) => provewright.warnings))];
  const files: Report['files'] = {};
  for (const [name, file] of shards.flatMap((shard) => Object.entries(shard.files))) {
    const mutants = [...(files[name]?.mutants ?? []), ...file.mutants.map((one) => withoutKillsBy(setAside, one))];
    files[name] = { ...file, mutants: mutants.sort((a, b) => Number(a.id) - Number(b.id)) };
  }
  const sorted = Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));
  const testFiles = Object.assign({}, ...shards.map((shard) => shard.testFiles)) as Report['testFiles'];
  return { ...first, files: sorted, testFiles, provewright: { setAside, warnings } };
}

function readShard(file: string): Report {
  const invalid = (message: string) => new UserError({ code: 'invalid_file', file, message, fix: FIX });
  let report: Partial<Report> | null;
  try {
    report = JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as Partial<Report> | null;
  } catch (error) {
    throw invalid((error as Error).message);
  }
  if (report?.schema !== REPORT_SCHEMA || !report.provewright?.shard || !report.files) {
    throw invalid('this is no report of `provewright mutate --shard`');
  }
  return report as Report;
}

function checkWhole(reports: Report[]): void {
  const shards = reports.map(({ provewright }) => provewright.shard!);
  const { total, of } = shards[0]!;
  if (shards.some((shard) => shard.total !== total || shard.of !== of)) {
    const fix = 'Run every shard on the same commit, with the same paths and the same number of shards.';
    throw new UserError({ code: 'mixed_shards', message: 'these shards are not of one run', fix });
  }
  for (let current = 1; current <= total; current++) {
    const count = shards.filter((shard) => shard.current === current).length;
    const [code, what] = count === 0 ? ['missing_shard', 'is missing'] : ['mixed_shards', 'is there more than once'];
    if (count !== 1) throw new UserError({ code, message: `shard ${current}/${total} ${what}`, fix: FIX });
  }
}

/** A scenario that flaked in one shard has no kill in any. */
function withoutKillsBy(setAside: Record<string, string>, mutant: ReportedMutant): ReportedMutant {
  const sound = (ids: string[]) => ids.filter((id) => !(id in setAside));
  const kept = { ...mutant, coveredBy: sound(mutant.coveredBy), killedBy: sound(mutant.killedBy) };
  const hasLostKill = kept.killedBy.length === 0 && mutant.killedBy.length > 0;
  const status = hasLostKill ? 'Survived' : mutant.status;
  if (status === 'Survived' && kept.coveredBy.length === 0)
    return { ...kept, status: 'NoCoverage', statusReason: undefined };
  const description = 'Its killer failed without a mutant in another shard. Steady that scenario, and run again.';
  return hasLostKill ? { ...kept, status, statusReason: undefined, description } : kept;
}
