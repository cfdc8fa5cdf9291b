// A mistake in a user's file, and how it is shown.

export interface Place {
  /** Relative to the config's folder. */
  file: string;
  line: number;
  column: number;
}

export interface Problem extends Place {
  code: ProblemCode;
  message: string;
  fix?: string;
  /** The line itself; a long one is cut to the part around the column. */
  source: string;
  /** Text that takes the same room as `source` does before the column. */
  indent: string;
}

export type ProblemCode =
  | 'unreadable_file'
  | 'limit_exceeded'
  | 'yaml_syntax'
  | 'unknown_step'
  | 'unknown_key'
  | 'unknown_name'
  | 'unknown_criterion'
  | 'missing_key'
  | 'missing_file'
  | 'invalid_value'
  | 'duplicate'
  | 'flow_cycle'
  | 'not_convertible'
  | 'not_allowed';

const SHOWN_AROUND_COLUMN = 100;
const WIDE = /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\uff01-\uff60]/u;

export function excerpt(line: string, column: number): Pick<Problem, 'source' | 'indent'> {
  const start = Math.max(0, column - 1 - SHOWN_AROUND_COLUMN);
  const printable = line.slice(start, column + SHOWN_AROUND_COLUMN).replace(/\p{Cc}/gu, ' ');
  const indent = Array.from(printable.slice(0, column - 1 - start), (char) => (WIDE.test(char) ? '  ' : ' '));
  return { source: printable.trimEnd(), indent: indent.join('') };
}

export function formatPlace({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}

export function formatProblem(problem: Problem): string {
  const gutter = ' '.repeat(String(problem.line).length);
  const frame = problem.source ? [`  ${problem.line} | ${problem.source}`, `  ${gutter} | ${problem.indent}^`] : [];
  const fix = problem.fix ? [`  ${problem.fix}`] : [];
  return [`${formatPlace(problem)}: ${problem.message}`, ...frame, ...fix].join('\n');
}
