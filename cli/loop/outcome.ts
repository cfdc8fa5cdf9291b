// A loop report, as a command's outcome.
import picocolors from 'picocolors';
import { placeOf, plainLine, plural } from '../../reporter/render/shared';
import type { Outcome } from '../command';
import { shownPath } from '../project/locate';
import { formatError } from '../user-error';
import { dollars } from './report-markdown';
import { EXIT_CODES, type CauseReport, type LoopReport } from './report-schema';

const colors = picocolors.createColors(picocolors.isColorSupported && process.stdout.isTTY);

export function loopOutcome(report: LoopReport): Outcome {
  const { stop_reason, summary, causes, quarantined, branch, commits, setup_gap, agent_calls, notes } = report;
  const exitCode = EXIT_CODES[stop_reason];
  const flaky = quarantined.map((one) =>
    entry(one.suspect ? 'flaky, SUSPECT product_defect' : 'flaky', one.reason, [
      `at ${placeOf(one)}  ${one.title}`,
      'quarantined',
    ]),
  );
  const ending = [
    ...notes.map((note) => plainLine(note.split('\n')[0]!)),
    branch && `${plural(commits.length, 'commit')} on ${branch}; to take them: git merge ${branch}`,
    agent_calls > 0 && `${plural(agent_calls, 'agent call')}, ${dollars(report.cost_usd)}`,
    `Report: ${shownPath(report.report)}`,
  ];
  const blocks = [
    `${colors.bold((exitCode === 0 ? colors.green : colors.red)(`Provewright loop: ${stop_reason}`))} (${summary})`,
    ...causes.map(showCause),
    ...flaky,
    setup_gap && formatError(setup_gap, 'setup gap'),
    ending.filter(Boolean).join('\n'),
  ];
  return { exitCode, json: report, text: blocks.filter(Boolean).join('\n\n') };
}

function showCause({ class: failureClass, reason, status, note, tests, attempts }: CauseReport): string {
  const [first] = tests;
  const last = attempts.at(-1);
  const fate =
    status === 'fixed'
      ? last?.commit
        ? `fixed by ${last.by} in ${last.commit.slice(0, 7)}`
        : 'gone with the fix of another cause'
      : `left: ${note ?? (last ? `${last.outcome}, ${last.detail.split('\n')[0]}` : 'no round was left for it')}`;
  const more = tests.length > 1 ? `, and ${plural(tests.length - 1, 'more test')}` : '';
  return entry(failureClass, reason, [`at ${[placeOf(first!), first!.title].filter(Boolean).join('  ')}${more}`, fate]);
}

function entry(label: string, reason: string, details: string[]): string {
  return [`  ${colors.bold(label)}  ${plainLine(reason)}`, ...details.map((line) => `    ${plainLine(line)}`)].join(
    '\n',
  );
}
