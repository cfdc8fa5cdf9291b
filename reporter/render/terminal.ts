// The summary that ends a run's output: one entry for each cause.
import path from 'node:path';
import picocolors from 'picocolors';
import type { Classification } from '../classification-schema';
import { causesOf, headline, nameOf, placeOf, plainLine, plural, tally, warningLines, type Cause } from './shared';

const MOST_CAUSES = 15;
const MOST_TESTS = 3;
const MOST_GAPS = 5;
const colors = picocolors.createColors(
  picocolors.isColorSupported && (process.stdout.isTTY || !!process.env.FORCE_COLOR),
);

export function renderTerminal(classification: Classification, folder?: string): string {
  const causes = causesOf(classification);
  const paint = classification.ok ? colors.green : colors.red;
  const counted = tally(classification);
  const lines = [`${colors.bold(paint(`Provewright: ${headline(classification)}`))}${counted && ` (${counted})`}`];
  for (const cause of causes.slice(0, MOST_CAUSES)) lines.push('', ...describe(cause));
  if (causes.length > MOST_CAUSES) lines.push('', `  and ${plural(causes.length - MOST_CAUSES, 'more cause')}`);
  lines.push(...describeGaps(classification));
  for (const line of warningLines(classification)) lines.push('', `  ${colors.yellow('warning')}  ${plainLine(line)}`);
  if (folder !== undefined && causes.length > 0)
    lines.push(
      '',
      colors.dim(`  ${path.join(folder, 'classification.json')}; for the full report: npx provewright report`),
    );
  return lines.join('\n');
}

function describeGaps({ criteria }: Classification): string[] {
  const gaps = criteria.filter(({ status }) => status === 'stale' || status === 'uncovered');
  const lines = gaps
    .slice(0, MOST_GAPS)
    .map(({ status, id, spec }) => `  ${colors.yellow(status)}  ${plainLine(`${id} of ${spec}`)}`);
  if (gaps.length > MOST_GAPS) lines.push(`  and ${gaps.length - MOST_GAPS} more: npx provewright coverage`);
  return gaps.length > 0 ? ['', ...lines] : [];
}

function describe({ class: failureClass, label, suspect, reason, failures }: Cause): string[] {
  const paint = failureClass === 'product_defect' || suspect ? colors.red : colors.yellow;
  const [first] = failures;
  const details = [
    ...failures
      .slice(0, MOST_TESTS)
      .map(
        (failure) =>
          `at ${[placeOf(failure), nameOf(failure), failure.blamed && `(went wrong at ${failure.blamed.file === failure.file ? `line ${failure.blamed.line}` : placeOf(failure.blamed)})`].filter(Boolean).join('  ')}`,
      ),
    ...(failures.length > MOST_TESTS ? [`and ${plural(failures.length - MOST_TESTS, 'more test')}`] : []),
    ...(first!.heal ? [`new target: ${JSON.stringify(first!.heal.target)}`] : []),
  ];
  return [
    `  ${colors.bold(paint(label))}  ${plainLine(reason)}`,
    ...details.map((line) => colors.dim(`    ${plainLine(line)}`)),
  ];
}
