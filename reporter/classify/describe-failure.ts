// One failed or flaky test, as an entry of classification.json.
import type { StepRef, TargetState } from '../../plugin/evidence/evidence';
import { formatPlace } from '../../plugin/format/problem';
import { describeLook } from '../../plugin/match/survey';
import type { Failure } from '../classification-schema';
import { brief, Case } from './case';
import type { Attempt, Outcome } from './outcome';
import { judge, type Verdict } from './rules';

export interface Described {
  failure: Omit<Failure, 'cause_id'>;
  cause: string;
  /** The reason, without the step of this one test. */
  causeReason: string;
  /** The attempt that the verdict is about. */
  attempt: Attempt;
}

const MOST_SIGNALS = 12;

export function describeFailure(outcome: Outcome): Described {
  const { failed, verdict } = mostTelling(outcome);
  const { attempt, evidence } = failed;
  const failing = attempt.failure?.step ?? (attempt.call && failed.failing?.ref);
  const earlier = evidence.steps.slice(0, -1)[verdict.blame ?? -1]?.ref;
  const place = attempt.failure?.step ?? attempt.problems?.[0] ?? attempt.place ?? failing ?? outcome;
  const flaky = outcome.state === 'flaky';
  const suspect = flaky && verdict.class === 'product_defect' && verdict.proof !== undefined;
  const sentence = (reason: string) =>
    `${flaky ? 'passed on the re-run; in the failed attempt ' : ''}${reason.replace(/\p{Cc}+/gu, ' ')}`;
  return {
    attempt,
    cause: `${flaky ? 'flaky' : verdict.class} ${verdict.cause}`,
    causeReason: sentence(verdict.reason),
    failure: {
      title: outcome.title,
      project: outcome.project,
      scenario_id: outcome.scenario?.id || null,
      file: place.file,
      line: place.line,
      step: failing ? describeStep(failing) : attempt.call ? { index: null, ac: null, ...attempt.call } : null,
      ...(earlier && { blamed: { file: earlier.file, line: earlier.line, step: describeStep(earlier) } }),
      class: flaky ? 'flaky' : verdict.class,
      confidence: flaky ? 'high' : verdict.confidence,
      rule: flaky ? 'passed-on-rerun' : verdict.rule,
      reason: sentence(earlier ? naming(earlier, verdict.reason) : verdict.reason),
      expected: attempt.failure?.expected ?? null,
      received: attempt.failure?.received ?? null,
      evidence: listEvidence(failed, verdict),
      suspect: suspect ? 'product_defect' : null,
      heal: (!flaky && verdict.class === 'test_drift' && verdict.heal) || null,
      rerun: outcome.rerun,
    },
  };
}

/** The first attempt met the product fresh. A later one counts where it shows the product at fault and the first does not. */
function mostTelling({ attempts, scenario }: Outcome): { failed: Case; verdict: Verdict } {
  const judged = attempts.map((attempt) => judgeAttempt(attempt, scenario));
  const [first] = judged as [(typeof judged)[number]];
  // The first attempt may have left data behind, or have spent a rate limit, that trips the second.
  const isProven = ({ verdict }: typeof first) =>
    verdict.class === 'product_defect' && (verdict.proof !== undefined || first.verdict.class === 'environment');
  return first.verdict.class === 'product_defect' && first.verdict.proof ? first : (judged.find(isProven) ?? first);
}

/** A fault of the test's does not excuse what failed after it. */
function judgeAttempt(attempt: Attempt, scenario: Outcome['scenario']): { failed: Case; verdict: Verdict } {
  const [first, ...later] = [attempt, ...(attempt.later ?? [])]
    .map((one) => new Case(one, scenario))
    .map((failed) => ({ failed, verdict: judge(failed) }));
  if (!first!.verdict.class.startsWith('test_')) return first!;
  const of = (name: Verdict['class']) => later.find(({ verdict }) => verdict.class === name);
  return of('product_defect') ?? of('unknown') ?? first!;
}

function naming({ title, line }: StepRef, reason: string): string {
  if (reason.startsWith(title)) return `${title} (line ${line})${reason.slice(title.length)}`;
  const at = ` at ${title} (line ${line})`;
  return reason.includes(', so ') ? reason.replace(', so ', () => `${at}, so `) : reason + at;
}

function describeStep({ index, kind, ac, title, phase, callers }: StepRef): NonNullable<Failure['step']> {
  const isNested = callers.length > 0 || phase !== 'steps';
  return {
    index,
    kind,
    ac,
    title,
    ...(isNested && { phase, callers: callers.map(({ file, line }) => ({ file, line })) }),
  };
}

function listEvidence({ attempt, evidence }: Case, { proof }: Verdict): Failure['evidence'] {
  const { page, target, signals, steps } = evidence;
  const news = signals.filter((signal) => !signal.known && signal !== proof);
  const shown = [
    ...(typeof proof === 'object' ? [proof] : []),
    ...news.filter(({ party }) => party === 'own'),
    ...news.filter(({ party }) => party !== 'own'),
  ];
  const sharedWith = attempt.failure?.sharedWith;
  return [
    ...(attempt.problems ?? []).map((problem) => ({
      kind: 'problem',
      detail: [`${formatPlace(problem)}: ${problem.message}`, problem.fix].filter(Boolean).join('. '),
    })),
    ...shown.slice(0, MOST_SIGNALS).map(({ kind, detail, party, step }) => ({
      kind,
      detail: brief(detail, 300),
      ...(steps[step] && { step: steps[step].ref.index }),
      ...(party !== 'own' && { third_party: true }),
    })),
    ...(target ? [{ kind: 'target', detail: describeState(target) }] : []),
    ...(page?.path ? [{ kind: 'page', detail: `${page.path} ${JSON.stringify(page.title)}` }] : []),
    ...(page?.controls.length && target?.state === 'absent'
      ? [{ kind: 'controls', detail: brief(page.controls.join(', '), 600) }]
      : []),
    ...(attempt.afterFailure
      ? [{ kind: 'after', detail: `also failed: ${brief(attempt.afterFailure.message, 200)}` }]
      : []),
    ...(sharedWith
      ? [{ kind: 'shared', detail: `stopped early: ${JSON.stringify(sharedWith)} failed in the same state` }]
      : []),
  ];
}

function describeState({ state, cover, matches = [], before }: TargetState): string {
  if (cover) return `covered by ${cover.name}${cover.text && ` ${JSON.stringify(brief(cover.text))}`}`;
  if (state === 'several') return `several: ${matches.map(describeLook).join(', ')}`;
  return state === 'absent' && before ? `absent; in the last green run it was ${describeLook(before)}` : state;
}
