// Nothing else went wrong, so the state of the target decides.
import { closest } from '../../../plugin/format/suggest';
import { describeTarget, type Target } from '../../../plugin/format/target';
import { kindOf } from '../../../plugin/match/kinds';
import { describeLook, withoutIcons, type ElementLook } from '../../../plugin/match/survey';
import { brief, type Case } from '../case';
import type { Finding, Rule } from '../rule';
import { DISMISSES, ERROR_TEXT, INTERRUPTION } from '../words';

export const target: Rule[] = [
  {
    name: 'new-banner',
    judge(failed) {
      const cover = failed.is('covered') ? failed.evidence.target?.cover : undefined;
      const dismiss = cover?.controls.find((name) => DISMISSES.test(name));
      if (!cover || dismiss === undefined || ERROR_TEXT.test(cover.text)) return undefined;
      // A dialog that the test has used should have closed.
      const wasUsed = failed.evidence.steps
        .slice(0, -1)
        .some(({ used }) => cover.controls.some((name) => name && used?.includes(JSON.stringify(name))));
      if (wasUsed) return undefined;
      const isInterruption = INTERRUPTION.test(`${cover.name} ${cover.text}`);
      const reason = `${JSON.stringify(brief(cover.text, 60))} now covers ${failed.control}`;
      return isInterruption
        ? {
            class: 'test_drift',
            confidence: 'high',
            reason: `${reason}; add a step that clicks ${JSON.stringify(dismiss)}`,
            cause: cover.text,
          }
        : {
            class: 'unknown',
            confidence: 'low',
            reason: `${reason}; a person has to say whether it should be there`,
            cause: cover.text,
          };
    },
  },
  {
    name: 'target-covered',
    judge(failed) {
      if (!failed.is('covered')) return undefined;
      const cover = failed.evidence.target?.cover;
      const known = failed.attempt.evidence?.page !== undefined && !failed.attempt.fromSnapshot;
      if (!known && INTERRUPTION.test(failed.message)) {
        return {
          class: 'test_drift',
          confidence: 'low',
          reason: `${failed.message}, which looks like a banner to dismiss first`,
          cause: failed.message,
        };
      }
      const reason = `${cover ? `${failed.control} is covered by ${cover.name}` : failed.message}, so people cannot use it either`;
      return {
        class: 'product_defect',
        confidence: cover ? 'high' : 'low',
        reason,
        cause: cover?.name ?? failed.message,
      };
    },
  },
  {
    name: 'target-moved',
    judge(failed) {
      const { moved } = failed;
      if (!moved || failed.kind !== 'action') return undefined;
      const now = describeLook({ ...moved.element, row: undefined });
      const keptName = says(moved.element, wordsIn(failed.target ?? '') ?? '');
      return drift(
        failed,
        keptName
          ? `${describeTarget(failed.target!)} is now ${describeTarget(moved.target)}`
          : `${failed.control} is now ${now}`,
      );
    },
  },
  {
    name: 'expectation-target-moved',
    judge(failed) {
      const { moved, control } = failed;
      const checks = failed.evidence.target?.checks;
      if (!moved || !checks) return undefined;
      const now = moved.element.name === undefined ? describeTarget(moved.target) : describeLook(moved.element);
      if (!checks.hold) {
        const reason = `${control} was not found, and ${now}, which has taken its place, is not as expected either`;
        return {
          class: checks.types.length > 0 ? 'product_defect' : 'unknown',
          confidence: 'medium',
          reason,
          cause: control,
        };
      }
      // Where a step only asks that certain words show, those words are the expected value.
      const words = wordsIn(failed.target!);
      const onlyWords = checks.types.every((type) => type === 'visible' || type === 'count') && words !== undefined;
      if (!onlyWords || says(moved.element, words))
        return drift(failed, `${control} is now ${now}, where the expected value still holds`);
      const reason = `the page shows ${now} where ${control} was expected`;
      return {
        class: kindOf(moved.element) !== 'content' ? 'unknown' : 'product_defect',
        confidence: 'medium',
        reason,
        cause: control,
      };
    },
  },
  {
    name: 'target-unusable',
    judge(failed) {
      const hiddenTwin = failed.is('absent') && failed.evidence.target?.state === 'hidden';
      if (!failed.is('disabled', 'hidden') && !hiddenTwin) return undefined;
      const state = failed.is('disabled') ? failed.message : `${failed.control} is on the page, but hidden`;
      return {
        class: 'product_defect',
        confidence: failed.usedToPass ? 'high' : 'medium',
        reason: `${state}, so people cannot use it either`,
        cause: failed.control,
      };
    },
  },
  {
    name: 'option-missing',
    judge(failed) {
      if (!failed.is('no_option')) return undefined;
      const options = failed.evidence.target?.options ?? [];
      const wanted = /^select "(.*?)" in /.exec(failed.failing?.ref.title ?? '')?.[1];
      const near = wanted && (closest(wanted, options) ?? options.find((option) => option.includes(wanted)));
      const reason = `${failed.message}${options.length > 0 ? `; it offers ${brief(options.join(', '))}` : ''}`;
      return { class: near ? 'unknown' : 'product_defect', confidence: 'medium', reason, cause: failed.control };
    },
  },
  {
    name: 'wrong-kind-of-element',
    judge: (failed) =>
      failed.is('wrong_element') && {
        class: failed.usedToPass ? 'unknown' : 'test_defect',
        confidence: 'medium',
        reason: `${failed.control} cannot take this action: ${brief(failed.message, 120)}`,
        cause: failed.control,
      },
  },
  {
    name: 'target-unclear',
    judge(failed) {
      const counterpart = failed.evidence.target?.counterpart;
      if (
        !failed.is('absent') ||
        counterpart?.verdict !== 'unsure' ||
        failed.kind !== 'action' ||
        namesOwnInput(failed)
      )
        return undefined;
      const reason = `${failed.control} was not found; it may be gone, or be ${counterpart.candidates.slice(0, 2).map(describeLook).join(' or ')}`;
      return { class: 'unknown', confidence: 'low', reason, cause: failed.control };
    },
  },
  {
    name: 'target-gone',
    judge: (failed) =>
      failed.is('absent') &&
      failed.kind === 'action' &&
      (failed.evidence.target?.counterpart?.verdict === 'gone' || namesOwnInput(failed)) && {
        class: 'product_defect',
        confidence: failed.usedToPass ? 'high' : failed.attempt.fromSnapshot ? 'low' : 'medium',
        reason: `${failed.message}, and nothing on ${failed.evidence.page?.path || 'the page'} has taken its place`,
        cause: failed.control,
      },
  },
];

function drift(failed: Case, reason: string): Finding {
  const { target: healed, score, element } = failed.moved!;
  const confidence = failed.attempt.fromSnapshot ? 'low' : failed.usedToPass ? 'high' : 'medium';
  // Two steps may name one control in two ways.
  return {
    class: 'test_drift',
    confidence,
    reason,
    cause: `${element.role} ${element.row ? failed.control : describeLook(element)}`,
    heal: { target: healed, score },
  };
}

/** What the test itself typed is data: it cannot have been renamed. */
function namesOwnInput({ target: wanted, evidence }: Case): boolean {
  const words = typeof wanted === 'string' ? wanted : wanted?.text;
  return (
    typeof words === 'string' && evidence.steps.some(({ ref }) => ref.title.endsWith(` with ${JSON.stringify(words)}`))
  );
}

export function wordsIn(wanted: Target): string | undefined {
  const words =
    typeof wanted === 'string'
      ? wanted
      : (wanted.name ??
        wanted.text ??
        wanted.has_text ??
        wanted.label ??
        wanted.placeholder ??
        wanted.alt ??
        wanted.title);
  return typeof words === 'object' ? words.matches : words;
}

function says({ name, text }: ElementLook, words: string): boolean {
  const plain = (value: string) => withoutIcons(value).toLowerCase();
  return [name, text].some((shown) => shown !== undefined && plain(shown) === plain(words));
}
