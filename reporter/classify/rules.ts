// The ordered rules. The first that has something to say decides.
import { formatPlace } from '../../plugin/format/problem';
import type { FailureClass } from '../../plugin/classes';
import type { Failure } from '../classification-schema';
import type { Attempt } from './outcome';

export interface Verdict {
  rule: string;
  class: FailureClass;
  confidence: Failure['confidence'];
  reason: string;
}

type Rule = (attempt: Attempt) => Omit<Verdict, 'rule'> | undefined | false;

const say = (failureClass: FailureClass, confidence: Verdict['confidence'], reason: string) => ({
  class: failureClass,
  confidence,
  reason,
});
const kindOf = ({ failure, call }: Attempt) => failure?.step?.kind ?? call?.kind;
const has = ({ failure }: Attempt, ...codes: string[]) => codes.includes(failure?.code ?? '');
const sentence = ({ failure, thrown }: Attempt) => failure?.message ?? thrown?.message ?? '';

const RULES: Record<string, Rule> = {
  'invalid-file': ({ problems }) =>
    problems && say('test_defect', 'high', `${formatPlace(problems[0]!)}: ${problems[0]!.message}`),
  'environment-error': (attempt) =>
    (has(attempt, 'no_browser', 'missing_setting', 'network') ||
      [429, 502, 503, 504].includes(attempt.failure?.status ?? 0) ||
      /config\.webServer/.test(sentence(attempt))) &&
    say('environment', 'high', sentence(attempt)),
  'invalid-test': (attempt) =>
    (has(attempt, 'invalid', 'several', 'wrong_element') ||
      /^(Syntax|Type|Reference)Error$/.test(attempt.thrown?.name ?? '')) &&
    say('test_defect', 'high', sentence(attempt)),
  'expect-line': (attempt) =>
    (kindOf(attempt) === 'expect' || has(attempt, 'mismatch', 'http_status', 'no_effect')) &&
    say('product_defect', 'medium', sentence(attempt)),
  'action-line': (attempt) => kindOf(attempt) === 'action' && say('test_drift', 'low', sentence(attempt)),
};

export function judge(attempt: Attempt): Verdict {
  if (attempt.verdict) return { confidence: 'high', ...attempt.verdict };
  for (const [rule, decide] of Object.entries(RULES)) {
    const finding = decide(attempt);
    if (finding) return { rule, ...finding };
  }
  return { rule: 'undecided', ...say('unknown', 'low', sentence(attempt)) };
}
