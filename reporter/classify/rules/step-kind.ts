// With no evidence either way, the kind of the step and of its error decide.
import { messagePattern } from '../../../plugin/evidence/signature';
import { brief } from '../case';
import type { Rule } from '../rule';

const MISTAKE_IN_CODE = /^(Syntax|Type|Reference|Range)Error\b|^Fixture |can be only used with|must be a string/;
const READS_DATA = /json\(\)|response|\b(res|body)\b|\.(match|exec|find|textContent|innerText|getAttribute)\(|\[\d+\]/i;
const MISSING_DATA = /Cannot (read|destructure) propert|is not iterable|JSON/;

export const stepKind: Rule[] = [
  {
    name: 'error-in-test-code',
    judge(failed) {
      if (!failed.is('thrown', 'mismatch') || !MISTAKE_IN_CODE.test(failed.message)) return undefined;
      // Code that has worked may be tripping over an answer that the product no longer gives.
      const mayBeData =
        MISSING_DATA.test(failed.message) &&
        (failed.evidence.sameTestCode || READS_DATA.test(failed.attempt.source ?? '') || /JSON/.test(failed.message));
      const isOurs = !mayBeData && !failed.attempt.inProduct;
      const reason = `${isOurs ? 'the test' : 'code that the test ran'} threw ${brief(failed.message, 160)}`;
      return {
        class: isOurs ? 'test_defect' : 'unknown',
        confidence: isOurs ? 'high' : 'low',
        reason,
        cause: failed.message,
      };
    },
  },
  {
    name: 'request-step-refused',
    judge: (failed) =>
      failed.is('http_status') &&
      failed.kind === 'data' &&
      (!failed.usedToPass || failed.attempt.failure?.status === 401) &&
      !/^\d+$/.test(failed.attempt.failure?.expected ?? '') && {
        class: 'unknown',
        confidence: 'low',
        reason: `${failed.message}: the request may be wrong, or the product`,
        cause: failed.message,
      },
  },
  {
    name: 'expectation-failed',
    judge(failed) {
      const isCheck =
        failed.is('mismatch', 'http_status', 'no_effect') || (failed.is('absent') && failed.kind !== 'action');
      if (!isCheck || failed.attempt.outsideTests) return undefined;
      // One wrong sum shows as other numbers in each test.
      const shown = messagePattern(failed.attempt.failure?.received ?? '');
      const where =
        failed.target === undefined && !failed.scenario
          ? JSON.stringify(failed.attempt.place)
          : messagePattern(failed.control);
      return {
        class: 'product_defect',
        confidence: failed.usedToPass ? 'high' : 'medium',
        reason: failed.consequence,
        cause: `${where} ${shown}`,
      };
    },
  },
  {
    name: 'target-not-found',
    judge: (failed) =>
      failed.is('absent') && {
        class: 'unknown',
        confidence: 'low',
        reason: `${failed.message}, and there is no record of the page to say whether it moved or is gone`,
        cause: failed.control,
      },
  },
];
