// Failures that no page can explain: the test could not be read, started or carried out.
import { formatPlace } from '../../../plugin/format/problem';
import { brief } from '../case';
import type { Rule } from '../rule';

const DOES_NOT_LOAD =
  /^(SyntaxError|TypeError|ReferenceError)|Cannot find (module|package)|duplicate test title|has unknown parameter|did not expect test|should not import test file|focused with '\.only'|must export a/;

export const beforeThePage: Rule[] = [
  {
    name: 'invalid-file',
    judge({ attempt: { problems: [first, ...more] = [] } }) {
      if (!first) return undefined;
      const reason = `${formatPlace(first)}: ${first.message}${more.length > 0 ? ` (and ${more.length} more)` : ''}`;
      return { class: 'test_defect', confidence: 'high', reason, cause: formatPlace(first) };
    },
  },
  {
    name: 'no-browser',
    judge: (failed) =>
      failed.is('no_browser') && {
        class: 'environment',
        confidence: 'high',
        reason: `the browser did not start (${brief(failed.message, 160)}); \`npx provewright doctor\` says how to get one`,
        cause: 'browser',
      },
  },
  {
    name: 'missing-setting',
    judge: (failed) =>
      failed.is('missing_setting') && {
        class: 'environment',
        confidence: 'high',
        reason: failed.message,
        cause: failed.message,
      },
  },
  {
    name: 'web-server-did-not-start',
    judge: ({ attempt, message }) =>
      attempt.outsideTests &&
      /\.webServer\b|is already used, make sure/.test(message) && {
        class: 'environment',
        confidence: 'high',
        reason: brief(message, 240),
        cause: message,
      },
  },
  {
    name: 'test-code-does-not-load',
    judge({ attempt: { outsideTests, thrown, place, inProduct }, message, code }) {
      if (
        !outsideTests ||
        code === 'network' ||
        !DOES_NOT_LOAD.test(thrown?.message.replace(/^Error: /, '').split('\n')[0] ?? '')
      )
        return undefined;
      const reason = `${place?.file ?? 'test code'} does not load: ${brief(message, 200)}`;
      // A spec may import the product.
      return {
        class: inProduct ? 'unknown' : 'test_defect',
        confidence: inProduct ? 'low' : 'high',
        reason,
        cause: reason,
      };
    },
  },
  {
    name: 'invalid-step',
    judge: (failed) =>
      failed.is('invalid') && {
        class: 'test_defect',
        confidence: 'high',
        reason: `the step cannot be carried out: ${brief(failed.message, 200)}`,
        cause: failed.message,
      },
  },
  {
    name: 'no-baseline',
    judge: (failed) =>
      failed.is('no_baseline') && {
        class: 'unknown',
        confidence: 'high',
        reason: 'there was no baseline picture yet; look at the one just written, and commit it',
        cause: 'no baseline',
      },
  },
  {
    name: 'browser-lost',
    judge(failed) {
      const crashed = failed.is('page_crashed') || failed.evidence.signals.some(({ kind }) => kind === 'crash');
      if (!crashed && !failed.evidence.browserGone) return undefined;
      const reason = `the ${crashed ? 'page crashed' : 'browser went away'}, as it does when it is killed or out of memory`;
      return { class: 'environment', confidence: 'medium', reason, cause: 'browser lost' };
    },
  },
  {
    name: 'missing-await',
    judge: (failed) =>
      failed.is('closed') &&
      !failed.scenario &&
      /Test ended|while running route callback/.test(failed.attempt.thrown?.message ?? '') && {
        class: 'test_defect',
        confidence: 'high',
        reason: 'a call was still running when the test ended: an `await` is missing',
        cause: JSON.stringify(failed.attempt.place),
      },
  },
];
