// One failed attempt, with the questions that several rules ask of it.
import type { Evidence, Signal, StepSeen } from '../../plugin/evidence/evidence';
import { escapePattern } from '../../plugin/format/pattern';
import { describeTarget, type Target } from '../../plugin/format/target';
import type { ScenarioNote } from '../../plugin/run/records';
import type { StepKind } from '../../plugin/steps/definition';
import type { FailureCode } from '../../plugin/steps/step-error';
import type { Attempt } from './outcome';
import { BYSTANDER } from './words';

const NO_EVIDENCE: Evidence = { steps: [], signals: [], remembered: false };

export class Case {
  readonly evidence: Evidence;
  readonly code: FailureCode;
  readonly kind: StepKind | undefined;
  /** What went wrong, in the step's own words. */
  readonly message: string;
  /** What happened that the last green run did not have, less analytics and pictures. */
  readonly news: Signal[];

  constructor(
    readonly attempt: Attempt,
    readonly scenario?: ScenarioNote,
  ) {
    const { evidence = NO_EVIDENCE, failure, call } = attempt;
    this.evidence = evidence;
    this.code = failure?.code ?? 'thrown';
    this.kind = failure?.step?.kind ?? call?.kind;
    this.message = (failure?.message ?? '').replace(/ \(waited [\w.]+\)$/, '');
    this.news = evidence.signals.filter(({ known, mocked, status, call: request = '', resource = 'script' }) => {
      const carriesTheApp = ['document', 'script', 'xhr', 'fetch'].includes(resource);
      // A mocked 500 still explains what followed, but a mocked outage is no outage.
      return (
        !known && !(mocked && status !== 500) && carriesTheApp && !(resource !== 'document' && BYSTANDER.test(request))
      );
    });
  }

  is(...codes: FailureCode[]): boolean {
    return codes.includes(this.code);
  }

  get target(): Target | undefined {
    return this.attempt.failure?.target ?? this.evidence.target?.target;
  }

  get failing(): StepSeen | undefined {
    return this.evidence.steps.at(-1);
  }

  /** This very step has passed before. */
  get usedToPass(): boolean {
    return this.failing?.green !== undefined;
  }

  /** The position of the last step before the failing one that could cause anything. */
  get lastCause(): number {
    return this.evidence.steps.slice(0, -1).findLastIndex(({ ref }) => ref.kind !== 'expect');
  }

  /** Only page loads came before the failing step. */
  get isOnArrival(): boolean {
    return !this.evidence.steps.slice(0, -1).some(({ ref }) => ref.kind === 'action' || ref.kind === 'custom');
  }

  /** The element that the target now stands for, where the matcher is sure of one. */
  get moved() {
    const counterpart = this.evidence.target?.counterpart;
    return this.is('absent', 'hidden', 'several') && counterpart?.verdict === 'moved' ? counterpart : undefined;
  }

  /** No step that went well stands between the signal and the failure. */
  isRecent({ step }: Signal): boolean {
    return step >= this.lastCause;
  }

  cameFromAction({ step }: Signal): boolean {
    const kind = this.evidence.steps[step]?.ref.kind;
    return kind !== undefined && kind !== 'goto';
  }

  /** Without memory, what a page does as it loads may be what it always does. */
  bearsOnFailure(signal: Signal): boolean {
    if (isLostScript(signal)) return true;
    return (
      this.evidence.remembered ||
      this.isRecent(signal) ||
      this.cameFromAction(signal) ||
      this.evidence.page?.blank === true
    );
  }

  /** The failure as the end of a sentence: "..., so button "Pay" never appeared". */
  get consequence(): string {
    const { expected, received } = this.attempt.failure ?? {};
    if (this.code === 'absent' && this.target !== undefined) {
      const near = this.kind === 'expect' ? withOtherNumbers(this.target, this.evidence.page?.text ?? '') : undefined;
      const wanted = describeTarget(this.target);
      return near ? `the page shows ${JSON.stringify(near)}, not ${wanted}` : `${wanted} never appeared`;
    }
    if (expected === undefined || received === undefined || !this.is('mismatch') || this.message.endsWith(received))
      return this.message;
    const [wanted, got] = [brief(expected), brief(received)];
    const [, subject, what = 'text'] =
      /^(.*) (?:has another (text|value|count)|is not as expected)$/.exec(this.message) ?? [];
    if (subject === undefined) return `${this.message}: expected ${wanted}, got ${got}`;
    return what === 'count'
      ? `there are ${got} of ${subject}, not ${wanted}`
      : `${subject} shows ${got}, not ${wanted}`;
  }

  /** The target without the data that picks its row, so that one control is one cause in every row. */
  get control(): string {
    const { target } = this;
    if (target === undefined || typeof target === 'string')
      return target === undefined ? this.message : describeTarget(target);
    return describeTarget({ ...target, within: undefined, has_text: undefined, has: undefined, nth: undefined });
  }
}

/** Healthy pages ask for scripts that are not there, but their server does not fail on one. */
export function isLostScript({ resource, party, status = 0 }: Signal): boolean {
  return resource === 'script' && party === 'own' && (status === 429 || status >= 500);
}

/** Finds "Total 25.00" where "Total 12.50" was expected. */
function withOtherNumbers(target: Target, pageText: string): string | undefined {
  const phrase = typeof target === 'string' ? target : target.text;
  if (typeof phrase !== 'string' || !/\p{L}/u.test(phrase)) return undefined;
  const shape = phrase
    .split(/-?\d[\d.,]*/)
    .map(escapePattern)
    .join('(?:-?\\d+(?:[.,]\\d+)*|NaN|undefined)');
  const found = new RegExp(shape).exec(pageText)?.[0];
  return found === phrase ? undefined : found;
}

export function brief(text: string, length = 100): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length)}…` : line;
}
