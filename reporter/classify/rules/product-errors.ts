// The product showed that it was broken, whatever step then ran out of time.
import type { Signal } from '../../../plugin/evidence/evidence';
import { brief, type Case } from '../case';
import { fromSignal, tell, type Finding, type Rule } from '../rule';

export const productErrors: Rule[] = [
  {
    name: 'server-error',
    judge(failed) {
      const { status = 0, url = '' } = failed.attempt.failure ?? {};
      if (!failed.is('http_status') || status < 500) return undefined;
      const same = failed.news.findLast(
        (signal) => signal.status === status && URL.canParse(url) && signal.call?.endsWith(new URL(url).pathname),
      );
      const finding = { class: 'product_defect', confidence: 'high', reason: failed.message } as const;
      return same ? fromSignal(same, finding) : { ...finding, cause: failed.message, proof: true };
    },
  },
  blaming('server-error-before-step', ({ kind, status = 0 }) => kind === 'response' && status >= 500 && status < 502),
  {
    name: 'page-frozen',
    judge: (failed) =>
      failed.evidence.frozen &&
      !failed.news.some(({ kind, resource }) => kind === 'pending' && resource === 'document') && {
        class: 'product_defect',
        confidence: 'medium',
        reason: 'the page stopped responding, as it does in an endless loop',
        cause: `frozen ${failed.failing?.ref.title}`,
        blame: failed.kind === 'action' && !failed.is('absent') ? undefined : failed.lastCause,
        proof: true,
      },
  },
  {
    name: 'request-never-answered',
    judge(failed) {
      const hung = failed.news.find(
        (signal) => signal.kind === 'pending' && signal.party === 'own' && !signal.late && failed.isRecent(signal),
      );
      if (!hung || failed.moved || failed.is('several', 'thrown')) return undefined;
      const reason = `${hung.detail}${failed.is('load_timeout') ? '' : `, so ${failed.consequence}`}`;
      // A server that has not answered anything may be one that is not really up.
      const everAnswered = failed.evidence.serverAnswers || hung.step > 0 || hung.resource !== 'document';
      return fromSignal(hung, { class: everAnswered ? 'product_defect' : 'unknown', confidence: 'medium', reason });
    },
  },
  // Before uncaught errors, which a missing script or a refused request brings along.
  blaming('request-refused', (signal, failed) => {
    const { kind, status = 0, resource } = signal;
    const isTelling =
      failed.evidence.remembered ||
      resource === 'document' ||
      failed.cameFromAction(signal) ||
      failed.evidence.page?.blank === true;
    return (
      isTelling &&
      (kind === 'requestfailed' || (kind === 'response' && status >= 400 && status < 500)) &&
      failed.isRecent(signal)
    );
  }),
  blaming('uncaught-error', ({ kind }) => kind === 'pageerror'),
  blaming('logged-error', (signal, failed) => {
    const isException = /\b\w*(Error|Exception)\b|error boundary|The above error/.test(signal.detail);
    return (
      signal.kind === 'console' &&
      !failed.moved &&
      failed.isRecent(signal) &&
      (isException || (failed.evidence.remembered && failed.is('absent')))
    );
  }),
  {
    name: 'blank-page',
    judge(failed) {
      const { page } = failed.evidence;
      // A check of an API's answer, or of a plain value, needs no page.
      const looksAtPage =
        failed.target !== undefined || /^expect_(url|title)$/.test(failed.attempt.failure?.step?.verb ?? '');
      const missed = failed.is('absent', 'hidden') || (failed.is('mismatch') && looksAtPage);
      if (!failed.is('blank_page') && !(page?.blank && missed)) return undefined;
      if (page?.path === 'about:blank') {
        return {
          class: 'test_defect',
          confidence: 'medium',
          reason: 'no page has been opened: start with `goto`',
          cause: 'no goto',
        };
      }
      const reason = failed.is('blank_page')
        ? failed.message
        : `the page at ${page!.path} is blank, so ${failed.consequence}`;
      return {
        class: 'product_defect',
        confidence: 'high',
        reason,
        cause: `blank ${page?.path}`,
        blame: failed.lastCause,
        proof: true,
      };
    },
  },
  {
    name: 'page-does-not-load',
    judge: (failed) =>
      failed.is('network') &&
      /TOO_MANY_REDIRECTS|REDIRECT_LOOP|HTTP_RESPONSE_CODE|INVALID_RESPONSE|CONTENT_(LENGTH|DECODING)/.test(
        failed.message,
      ) && {
        class: 'product_defect',
        confidence: 'high',
        reason: `the page does not load: ${brief(failed.message, 160)}`,
        cause: failed.message,
        proof: true,
      },
  },
];

/** A rule that blames the first such signal of the product's own. */
function blaming(name: string, isIt: (signal: Signal, failed: Case) => boolean): Rule {
  return {
    name,
    judge(failed) {
      const signal = failed.news.find((one) => one.party === 'own' && isIt(one, failed) && failed.bearsOnFailure(one));
      return signal && weigh(signal, failed);
    },
  };
}

function weigh(signal: Signal, failed: Case): Finding | undefined {
  const { remembered } = failed.evidence;
  const isSure = remembered ? !signal.late : failed.cameFromAction(signal) && !signal.late;
  // What is in the way, or is there twice, is better told by the rules on targets.
  if (failed.is('several', 'covered', 'wrong_element') && !(isSure && failed.isRecent(signal))) return undefined;
  const reason = failed.is('http_status', 'network') ? tell(signal) : `${tell(signal)}, so ${failed.consequence}`;
  if (!failed.moved)
    return fromSignal(signal, { class: 'product_defect', confidence: isSure ? 'high' : 'medium', reason });

  // The page went on to draw a control that looks like the one wanted.
  if (!isSure || (!remembered && signal.kind === 'pageerror' && !failed.isRecent(signal))) return undefined;
  if (remembered && failed.isRecent(signal))
    return fromSignal(signal, { class: 'product_defect', confidence: 'medium', reason });
  return fromSignal(signal, {
    class: 'unknown',
    confidence: 'low',
    reason: `${failed.control} seems to have moved, but before that ${tell(signal)}`,
  });
}
