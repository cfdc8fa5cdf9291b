// The report of `implement`: that of `verify`, with what became of each attempt. Pure.
import type { Refusal } from '../guard';
import type { UserErrorDetails } from '../user-error';
import type { VerifyReport } from '../verify/report';

export interface Turn {
  outcome: 'verified' | 'not_verified' | 'refused' | 'no_change' | 'cannot_fix' | 'agent_failed';
  detail: string;
  refusals: Refusal[];
  cost_usd: number | null;
}

export interface ImplementReport extends VerifyReport {
  /** Only for a change that passed. */
  branch: string | null;
  /** The file that holds a change that did not. */
  patch?: string;
  history: Turn[];
  setup_gap?: UserErrorDetails;
}

export const NOTHING_YET: ImplementReport = {
  schema: 'provewright.verify.v1',
  status: 'NEEDS_CONTEXT',
  summary: '',
  evidence: {},
  changes: [],
  attempts: 0,
  branch: null,
  history: [],
};

/** `checked` is of the last change that the guard accepted, or of the untouched project: green there proves no work. */
export function concludedBy(history: Turn[], checked: VerifyReport): ImplementReport {
  const { outcome, detail } = history.at(-1)!;
  const report: ImplementReport = { ...checked, attempts: history.length, branch: null, history };
  if (outcome === 'verified' || outcome === 'not_verified') return report;
  const summary = `${outcome}: ${detail.split('\n')[0]}`;
  if (outcome === 'cannot_fix') {
    return {
      ...report,
      status: 'NEEDS_CONTEXT',
      summary,
      needs: ['a spec that can honestly be met'],
      questions: [detail],
    };
  }
  return {
    ...report,
    status: 'BLOCKED',
    summary,
    error: [detail, checked.error ?? []].flat().join('\n'),
    tried: [...history.map((turn, index) => `attempt ${index + 1}: ${turn.outcome}`), ...(checked.tried ?? [])],
    changes_so_far: checked.changes,
  };
}

/** Scenarios that passed on a server which does not run the change are no evidence for it. `reasons` say why it does not. */
export function withUnreached(report: ImplementReport, reasons: string[]): ImplementReport {
  if (!report.branch || !report.evidence.scenarios || reasons.length === 0) return report;
  const concerns = [...new Set(reasons)].map((reason) => `browser tests did not run the change: ${reason}`);
  return {
    ...report,
    status: 'DONE_WITH_CONCERNS',
    summary: `${report.summary}; ${concerns[0]}`,
    concerns: [...concerns, ...(report.concerns ?? [])],
  };
}
