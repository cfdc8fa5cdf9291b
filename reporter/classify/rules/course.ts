// An earlier step did not do what it should have, though it raised no error.
import type { StepSeen } from '../../../plugin/evidence/evidence';
import { BY_POSITION, pathPattern, withoutNumbers } from '../../../plugin/evidence/signature';
import { brief, type Case } from '../case';
import type { Finding, Rule } from '../rule';
import { BYSTANDER, ERROR_TEXT } from '../words';

export const course: Rule[] = [
  {
    name: 'baseline-changed',
    judge: (failed) =>
      (failed.scenario?.intent === 'baseline' ||
        /looks different|toHaveScreenshot|toMatchSnapshot/.test(failed.message)) && {
        class: 'unknown',
        confidence: 'high',
        reason: `the page no longer matches its baseline (${failed.consequence}); a person has to say whether that is meant`,
        cause: `${failed.evidence.page?.path} ${failed.control}`,
      },
  },
  {
    name: 'step-lost-its-request',
    judge: (failed) =>
      firstStep(failed, (step, index) => {
        // A request may be counted with the next step, if that began before it was sent.
        const made = failed.evidence.steps.slice(index).flatMap(({ calls }) => calls);
        const writes = (call: string) => !call.startsWith('GET ') && !BYSTANDER.test(call);
        const lost = step.ref.kind === 'action' && !made.some(writes) && step.green?.calls.find(writes);
        return lost && `${step.ref.title} no longer sends ${lost}`;
      }),
  },
  {
    name: 'step-leads-elsewhere',
    judge: (failed) =>
      firstStep(failed, ({ ref, path, green }, index) => {
        const [now, then] = [path, green?.path].map((one) => one && pathPattern(one));
        if (!now || !then || now === then || index !== failed.lastCause) return undefined;
        const stayed = failed.evidence.steps[index - 1]?.path === path;
        // A redesign may rename a page along with its controls.
        if (failed.moved && !stayed && failed.evidence.page?.likeness?.elements && failed.moved.score >= 0.8)
          return undefined;
        return stayed ? `${ref.title} no longer leads to ${then}` : `${ref.title} now leads to ${now}, not ${then}`;
      }),
  },
  {
    name: 'error-shown',
    judge(failed) {
      const { page } = failed.evidence;
      const shown =
        page &&
        [...page.messages, ...(page.controls.length === 0 ? [page.text] : [])].find((text) => ERROR_TEXT.test(text));
      // A page may quote such words as ordinary content, so they only explain an element that is not there.
      if (!shown || !failed.is('absent', 'hidden') || (failed.moved && (failed.isOnArrival || failed.usedToPass)))
        return undefined;
      const reason = `the page shows ${JSON.stringify(brief(shown, 80))}, and ${failed.consequence}`;
      return { class: failed.moved ? 'unknown' : 'product_defect', confidence: 'medium', reason, cause: shown };
    },
  },
  {
    name: 'step-did-nothing',
    judge: (failed) =>
      !failed.moved &&
      firstStep(failed, ({ ref, changedNothing, calls }) => {
        const shouldChange = /^(click|tap|dblclick|press)$/.test(ref.verb) && failed.is('absent', 'hidden');
        return changedNothing && shouldChange && calls.length === 0 && `${ref.title} changed nothing on the page`;
      }),
  },
  {
    name: 'step-used-another-element',
    judge(failed) {
      const index = failed.evidence.steps.slice(0, -1).findIndex(({ ref, used, green }) => {
        const name = (look: string) => withoutNumbers(look.replace(/ beside .*/, ''));
        return (
          ref.kind === 'action' && BY_POSITION.test(ref.title) && used && green?.used && name(used) !== name(green.used)
        );
      });
      const step = failed.evidence.steps[index];
      if (!step) return undefined;
      const reason = `${step.ref.title} now finds ${step.used}, not ${step.green!.used}, and then ${failed.consequence}`;
      return { class: 'unknown', confidence: 'medium', reason, cause: step.ref.title, blame: index };
    },
  },
];

function firstStep(
  failed: Case,
  wentWrong: (step: StepSeen, index: number) => string | false | undefined,
): Finding | undefined {
  if (!failed.is('absent', 'hidden', 'disabled', 'mismatch', 'no_effect', 'no_option', 'test_timeout'))
    return undefined;
  for (const [index, step] of failed.evidence.steps.slice(0, -1).entries()) {
    const what = wentWrong(step, index);
    if (!what) continue;
    const finding = {
      reason: `${what}, so ${failed.consequence}`,
      cause: what.replace(/ with "(?:[^"\\]|\\.)*"/g, ''),
      blame: index,
    };
    return failed.moved
      ? { ...finding, class: 'unknown', confidence: 'low' }
      : { ...finding, class: 'product_defect', confidence: 'high' };
  }
  return undefined;
}
