// What a run of cases came to: its exit code, its JSON and its text.
import { formatProblem, type Problem } from '../../plugin/format/problem';
import type { CaseResult } from './run-cases';

export interface ExecReport {
  schema: 'provewright.exec.v1';
  /** `error`: nothing was found wrong with the product, but not all that was asked for could run. */
  status: 'passed' | 'failed' | 'error';
  exit_code: 0 | 1 | 2;
  counts: Record<CaseResult['status'], number>;
  cases: CaseResult[];
  problems: Problem[];
}

export function execReport(cases: CaseResult[], problems: Problem[]): ExecReport {
  const counts = { passed: 0, failed: 0, skipped: 0, manual: 0, not_run: 0 };
  for (const { status } of cases) counts[status]++;
  const isWhole = counts.passed > 0 && counts.failed + counts.not_run + problems.length === 0;
  const exitCode = cases.some((one) => one.class === 'product_defect') ? 1 : isWhole ? 0 : 2;
  const status = (['passed', 'failed', 'error'] as const)[exitCode];
  return { schema: 'provewright.exec.v1', status, exit_code: exitCode, counts, cases, problems };
}

export function showReport(report: ExecReport): string {
  const unrun = report.cases.filter(({ status }) => status === 'manual' || status === 'skipped');
  const notes = unrun.map(({ status, id, reason }) => `${status}: ${id}: ${reason}`).join('\n');
  return [...showFailures(report), notes, summary(report)].filter(Boolean).join('\n\n');
}

/** One block for each mistake and each failure. Cases that fail in the same way, as after one build, share theirs. */
export function showFailures({ cases, problems }: ExecReport): string[] {
  const headings = new Map<string, string[]>();
  for (const one of cases.filter(({ status }) => status === 'failed')) {
    const values = one.expected === undefined ? [] : [`Expected: ${one.expected}`, `Received: ${one.received}`];
    const body = [one.reason, ...values, one.detail]
      .filter(Boolean)
      .join('\n')
      .replace(/^(?=.)/gm, '  ');
    const heading = `${one.class}  ${nameOf(one)}${one.ac ? ` [${one.ac}]` : ''}  ${one.file}:${one.line}`;
    headings.set(body, [...(headings.get(body) ?? []), heading]);
  }
  return [
    ...problems.map((problem) => `test_defect  ${formatProblem(problem)}`),
    ...[...headings].map(([body, lines]) => [...lines, body].join('\n')),
  ];
}

export function summary({ counts, problems }: ExecReport): string {
  const broken = new Set(problems.map(({ file }) => file)).size;
  const parts = Object.entries({ ...counts, [broken === 1 ? 'file with mistakes' : 'files with mistakes']: broken })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name.replace('_', ' ')}`);
  return counts.passed + counts.failed > 0 ? parts.join(', ') : ['No case ran', ...parts].join(', ');
}

export function nameOf({ id, title }: CaseResult): string {
  return title.startsWith(id) ? title : `${id}: ${title}`;
}
