// A summary as the terminal shows it.
import { plainLine, plural } from '../../../reporter/render/shared';
import { brief } from './hints';
import type { Scenario, Summary, Survivor } from './summary';

const MOST = { titles: 3, lines: 12, code: 100 };
const LABELS: Record<keyof Summary['counts'], string> = {
  killed: 'killed',
  timeout: 'timed out',
  survived: 'survived',
  no_coverage: 'not reached',
  compile_error: 'did not build',
  ignored: 'ignored',
  pending: 'not run',
};

export function showSummary(summary: Summary, page: string): string {
  const { survivors, not_reached, killed_nothing, set_aside, warnings } = summary;
  const list = (heading: string, items: string[]) =>
    items.length > 0 ? [heading, ...items.map((one) => `  ${one}`)] : [];
  const unreached = Object.entries(not_reached).map(([file, lines]) => `${file}:${some(lines, MOST.lines)}`);
  // With paths or --since, most scenarios are about other code, which is no fault of theirs.
  const elsewhere = killed_nothing.filter(({ reached }) => reached === 0).map(({ title }) => title);
  const idle = killed_nothing
    .filter(({ reached }) => reached > 0)
    .map((one) => `${nameOf(one)} (reaches ${one.reached})`);
  if (elsewhere.length > 0) idle.push(`Reaching no mutant: ${some(elsewhere, MOST.titles)}`);
  const aside = set_aside.flatMap((one) => [nameOf(one), ...one.reason.split('\n').map((line) => `  ${line}`)]);
  return [
    ...survivors.map(showSurvivor),
    list('No scenario reaches the mutants at:', unreached),
    list('Scenarios that killed nothing:', idle),
    list('Scenarios set aside, as they failed without a mutant:', aside),
    warnings.map((warning) => `warning: ${warning}`),
    [...verdict(summary), `Report: ${page}`],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => /^ */.exec(line)![0] + plainLine(line.trimStart())).join('\n'))
    .join('\n\n');
}

function showSurvivor({ file, line, column, mutator, original, replacement, scenarios, hint }: Survivor): string[] {
  return [
    `${file}:${line}:${column}  survived (${mutator})`,
    `  - ${brief(original, MOST.code)}`,
    `  + ${brief(replacement, MOST.code)}`,
    `  Ran it: ${some(scenarios, MOST.titles)}`,
    `  Hint: ${hint}`,
  ];
}

function verdict({ status, score, min_score, counts, shard }: Summary): string[] {
  const entries = (Object.entries(counts) as [keyof typeof counts, number][]).filter(([, count]) => count > 0);
  const total = entries.reduce((sum, [, count]) => sum + count, 0);
  if (total === 0) return ['There are no mutants to test.'];
  const tally = `${plural(total, 'mutant')}: ${entries.map(([name, count]) => `${count} ${LABELS[name]}`).join(', ')}`;
  if (status === 'interrupted') return [tally, 'The run was interrupted, so there is no score.'];
  const isUnreached = counts.no_coverage > 0 && counts.killed + counts.timeout + counts.survived === 0;
  const doubt = isUnreached
    ? ['No mutant was reached. If the scenarios run built code, name the build with --build.']
    : [];
  const below = status === 'failed' ? `, below the least of ${min_score}%` : '';
  return [
    tally,
    ...doubt,
    `Mutation score${shard ? ` of shard ${shard}` : ''}: ${score === null ? 'none' : `${score}%`}${below}`,
  ];
}

function nameOf({ file, line, title }: Scenario): string {
  return `${file}:${line}  ${title}`;
}

function some(items: unknown[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}
