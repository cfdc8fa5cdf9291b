// What `provewright heal` prints.
import picocolors from 'picocolors';
import type { Target } from '../../plugin/format/target';
import { placeOf, plainLine, plural } from '../../reporter/render/shared';
import { showTarget } from './edit-target';
import type { HealReport } from './heal';

const colors = picocolors.createColors(picocolors.isColorSupported && process.stdout.isTTY);

export function showHeal({ healed, left, uncovered, others, diff, dry_run }: HealReport): string {
  const count = plural(healed.length, 'target');
  const blocks = [
    diff.trimEnd().split(/\r?\n/).map(paint).join('\n'),
    ...left.map((one) =>
      lines(
        `Left ${placeOf(one)}: ${one.reason}`,
        `  ${one.message}`,
        one.target !== null && `  new target: ${showTarget(one.target as Target)}`,
        one.code === 'needs_accept' && `  If that is right: npx provewright heal --accept ${placeOf(one)}`,
      ),
    ),
    ...uncovered.map((one) => lines(`${one.title} now fails at ${placeOf(one)}`, `  ${one.class}: ${one.reason}`)),
    lines(
      healed.length === 0
        ? 'Nothing was healed.'
        : dry_run
          ? `Would heal ${count}; no file was changed.`
          : `Healed ${count}.`,
      others > 0 && `The last run also had ${plural(others, 'failure')} that no new target can cure.`,
    ),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function lines(...parts: (string | false)[]): string {
  return parts.flatMap((part) => (part ? plainLine(part) : [])).join('\n');
}

function paint(line: string): string {
  const color = /^(---|\+\+\+) /.test(line)
    ? colors.bold
    : { '+': colors.green, '-': colors.red, '@': colors.dim }[line[0]!];
  return (color ?? String)(plainLine(line));
}
