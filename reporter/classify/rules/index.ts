// Every rule, in order. The first that has something to say decides.
import { brief, type Case } from '../case';
import type { Finding, Rule } from '../rule';
import { beforeThePage } from './before-the-page';
import { course } from './course';
import { criterionChanged, quotedNameChanged } from './criteria';
import { outages } from './outages';
import { phone } from './phone';
import { productErrors } from './product-errors';
import { several } from './several';
import { stepKind } from './step-kind';
import { target } from './target';
import { wrongPage } from './wrong-page';

export const RULES: Rule[] = [
  ...phone,
  ...beforeThePage,
  ...outages,
  ...wrongPage,
  ...productErrors,
  ...course,
  ...several,
  quotedNameChanged,
  ...target,
  ...stepKind,
];

export interface Verdict extends Finding {
  rule: string;
}

export function judge(failed: Case): Verdict {
  const verdict = byEvidence(failed);
  // An error of the product's own is one whatever the criterion says.
  const doubt = verdict.class === 'product_defect' && !verdict.proof && criterionChanged.judge(failed);
  return doubt ? { ...doubt, rule: criterionChanged.name } : verdict;
}

function byEvidence(failed: Case): Verdict {
  const { verdict } = failed.attempt;
  if (verdict) return { ...verdict, confidence: 'high', cause: verdict.reason };
  for (const { name, judge: decide } of RULES) {
    const finding = decide(failed);
    if (finding) return { ...finding, rule: name };
  }
  return {
    rule: 'undecided',
    class: 'unknown',
    confidence: 'low',
    reason: brief(failed.message, 200),
    cause: failed.message,
  };
}
