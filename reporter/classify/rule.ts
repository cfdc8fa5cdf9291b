// What a rule is: a name, and a pure function that either decides a case or passes.
import type { FailureClass } from '../../plugin/classes';
import type { Signal } from '../../plugin/evidence/evidence';
import type { Failure } from '../classification-schema';
import type { Case } from './case';

export interface Finding {
  class: FailureClass;
  confidence: Failure['confidence'];
  /** One sentence that a developer can act on. */
  reason: string;
  /** Failures with the same class and cause are grouped. */
  cause: string;
  /** The position, among the evidence's steps, of the step that went wrong, where it is not the one that failed. */
  blame?: number;
  /** What the verdict rests on. A flaky test is suspect only with such proof against the product. */
  proof?: Signal | true;
  heal?: Failure['heal'];
}

export interface Rule {
  name: string;
  judge(failed: Case): Finding | undefined | false;
}

/** A finding whose cause is a signal: it blames the step that brought the signal about. */
export function fromSignal(signal: Signal, finding: Pick<Finding, 'class' | 'confidence' | 'reason'>): Finding {
  return { ...finding, cause: signal.signature, blame: signal.step, proof: signal };
}

/** `POST /api/pay answered 500`, and so on. */
export function tell({ kind, call = '', status, detail }: Signal): string {
  if (kind === 'response') return `${call} answered ${status}`;
  if (kind === 'requestfailed') return `${call} failed with ${detail.slice(call.length + 1)}`;
  if (kind === 'pageerror') return `the page threw ${detail}`;
  return kind === 'console' ? `the page logged the error "${detail}"` : detail;
}
