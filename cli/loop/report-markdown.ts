// report.md: each cause, attempt, diff, refusal and cost, for whoever reviews the branch.
import { code, text } from '../../reporter/render/markdown';
import { placeOf, plural } from '../../reporter/render/shared';
import type { Attempt, CauseReport, LoopReport } from './report-schema';

const MOST_TESTS = 10;
const LONGEST_BLOCK = 40_000;

export function renderLoopMarkdown(report: LoopReport): string {
  const { stop_reason, summary, branch, resumed_from, lane, setup_gap, counts, quarantined, commits, notes } = report;
  const tally = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? `${count} ${code(name)}` : []));
  const parts = [
    `# Provewright loop: ${code(stop_reason)}`,
    `${text(summary)}.`,
    list([
      branch
        ? `Branch: ${code(branch)}, from ${code(report.base.slice(0, 12))}`
        : 'Branch: none, since nothing was committed',
      resumed_from && `Resumed from: ${code(resumed_from)}`,
      lane && `Lane: ${code(lane)}`,
      `Tests, on the last commit: ${tally.join(', ') || 'none ran'}`,
      `${plural(report.iterations, 'round')} in ${Math.round(report.duration_ms / 1000)} s`,
      `Cost: ${plural(report.agent_calls, 'agent call')}${report.agent_calls > 0 ? `, ${dollars(report.cost_usd)}` : ''}`,
      setup_gap && `Setup gap ${code(setup_gap.code)}: ${text(setup_gap.message)}. ${text(setup_gap.fix ?? '')}`,
    ]),
    ...report.causes.flatMap(describeCause),
    ...section(
      'Quarantined',
      quarantined.map(
        (one) => `${describeTest(one)}: ${one.suspect ? '**suspect product defect**; ' : ''}${text(one.reason)}`,
      ),
    ),
    ...section(
      'Commits',
      commits.map(({ sha, subject }) => `${code(sha.slice(0, 12))} ${text(subject)}`),
    ),
    ...section('Notes', notes.map(text)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function dollars(cost: number | null): string {
  return cost === null ? 'cost not reported' : `${cost.toFixed(2)} USD`;
}

function describeCause({ id, class: failureClass, reason, status, note, tests, attempts }: CauseReport): string[] {
  const more = tests.length > MOST_TESTS && `and ${plural(tests.length - MOST_TESTS, 'more test')}`;
  return [
    `## ${id}: ${code(failureClass)}, ${status.replace('_', ' ')}`,
    text(reason),
    list([...tests.slice(0, MOST_TESTS).map(describeTest), more]),
    note ? `**Left:** ${text(note)}` : '',
    ...attempts.flatMap(describeAttempt),
  ];
}

function describeAttempt({
  iteration,
  by,
  outcome,
  detail,
  said,
  refusals,
  diff,
  commit,
  cost_usd,
}: Attempt): string[] {
  const facts = [commit && code(commit.slice(0, 12)), by !== 'heal' && dollars(cost_usd)].filter(Boolean).join(', ');
  const refused = refusals.map(
    ({ rule, file, line, reason }) =>
      `Refused by ${code(rule)} at ${code(line ? `${file}:${line}` : file)}: ${text(reason)}`,
  );
  return [
    `### Round ${iteration}, by ${text(by)}: ${code(outcome)}${facts && ` (${facts})`}`,
    list([...(outcome === 'refused' ? [] : detail.split('\n').map(text)), ...refused]),
    said ? `The agent said:\n\n${block(said, 'text')}` : '',
    diff && block(diff, 'diff'),
  ];
}

function describeTest(test: CauseReport['tests'][number]): string {
  return (
    code(test.project ? `[${test.project}] ${test.title}` : test.title) +
    (test.file ? ` at ${code(placeOf(test))}` : '')
  );
}

function section(heading: string, items: string[]): string[] {
  return items.length > 0 ? [`## ${heading}`, list(items)] : [];
}

function list(items: (string | false | null | undefined)[]): string {
  return items.flatMap((item) => (item ? `- ${item}` : [])).join('\n');
}

/** Longer than any run of backticks in it, so that nothing in it is read as Markdown. */
function block(content: string, language: string): string {
  const shown = content
    .slice(0, LONGEST_BLOCK)
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .trimEnd();
  const bar = '`'.repeat((shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${bar}${language}\n${shown}\n${bar}${content.length > LONGEST_BLOCK ? '\n\nThe rest is in `report.json`.' : ''}`;
}
