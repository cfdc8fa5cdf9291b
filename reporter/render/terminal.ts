// The summary that ends a run's output.
import colors from 'picocolors';
import { CLASSES } from '../../plugin/classes';
import type { Classification } from '../classification-schema';

export function renderTerminal({ status, counts, causes, failures }: Classification, reportPath: string): string {
  const tally = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}`);
  const lines = [colors.bold(`Provewright: ${status}`) + (tally.length > 0 ? ` (${tally.join(', ')})` : '')];
  for (const cause of CLASSES.flatMap((name) => causes.filter((one) => one.class === name))) {
    const first = failures.find(({ cause_id }) => cause_id === cause.id)!;
    lines.push(`  ${cause.class}  ${cause.reason}`, colors.dim(`    ${first.file}:${first.line}`));
  }
  return `\n${lines.join('\n')}\n${colors.dim(`  ${reportPath}`)}\n`;
}
