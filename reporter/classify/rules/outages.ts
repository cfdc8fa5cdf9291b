// The product could not work, because something that it stands on was not there.
import type { Signal } from '../../../plugin/evidence/evidence';
import { brief, isLostScript, type Case } from '../case';
import { fromSignal, tell, type Rule } from '../rule';
import { ERROR_TEXT, STILL_LOADING } from '../words';

const GATEWAY = [429, 502, 503, 504];
const UNREACHABLE =
  /REFUSED|NAME_NOT_RESOLVED|NAME_RESOLUTION|ENOTFOUND|EAI_AGAIN|UNREACH|DISCONNECTED|NETWORK_CHANGED|PROXY|TUNNEL|CERT_|SSL_|UNSAFE_PORT|TIMED_?OUT|UNKNOWN_HOST|Could not connect/;

export const outages: Rule[] = [
  {
    name: 'server-died',
    judge(failed) {
      const broken = failed.news.find(
        ({ kind, party, detail }) => kind === 'requestfailed' && party === 'own' && !UNREACHABLE.test(detail),
      );
      // It was serving this test until that request.
      if (!broken || broken.step < 1 || failed.evidence.serverAnswers !== false) return undefined;
      const reason = `the server went down while it handled ${broken.call}`;
      return fromSignal(broken, { class: 'product_defect', confidence: 'medium', reason });
    },
  },
  {
    name: 'unreachable',
    judge(failed) {
      const { url } = failed.attempt.failure ?? {};
      const neverReached =
        failed.evidence.steps.length <= 1 &&
        /RESET|EMPTY_RESPONSE|CONNECTION_CLOSED/.test(failed.message) &&
        !failed.evidence.serverAnswers;
      if (failed.is('network') && (UNREACHABLE.test(failed.message) || neverReached)) {
        const where = url && URL.canParse(url) ? new URL(url).origin : 'the server';
        const why = /(net::|NS_)\w+|\bE[A-Z_]{5,}/.exec(failed.message)?.[0] ?? brief(failed.message);
        return {
          class: 'environment',
          confidence: 'high',
          reason: `${where} cannot be reached (${why}); is it running?`,
          cause: where,
        };
      }
      const refused = firstTrouble(failed);
      if (
        refused?.kind !== 'requestfailed' ||
        refused.party !== 'own' ||
        !UNREACHABLE.test(refused.detail) ||
        !explains(refused, failed)
      )
        return undefined;
      return fromSignal(refused, {
        class: 'environment',
        confidence: 'high',
        reason: `${tell(refused)}, so ${failed.consequence}`,
      });
    },
  },
  {
    name: 'gateway-or-rate-limit',
    judge(failed) {
      const what = (status?: number) => (status === 429 ? 'a rate limit' : 'a gateway or an unavailable service');
      const trouble = firstTrouble(failed);
      if (trouble?.party === 'own' && GATEWAY.includes(trouble.status ?? 0) && explains(trouble, failed)) {
        const outcome = failed.is('http_status') ? '' : `, so ${failed.consequence}`;
        return fromSignal(trouble, {
          class: 'environment',
          confidence: 'high',
          reason: `${tell(trouble)} (${what(trouble.status)})${outcome}`,
        });
      }
      const { status, received } = failed.attempt.failure ?? {};
      const asserted =
        !failed.scenario && /\.(status|ok)\(\)|toBeOK/.test(failed.attempt.source ?? '') ? Number(received) : undefined;
      const answered = status ?? asserted;
      if (!GATEWAY.includes(answered ?? 0)) return undefined;
      return {
        class: 'environment',
        confidence: 'high',
        reason: `${status ? failed.message : `the answer was ${answered}`} (${what(answered)})`,
        cause: failed.message,
      };
    },
  },
  {
    name: 'third-party-stalls',
    judge(failed) {
      const pending = failed.evidence.signals.filter(({ kind }) => kind === 'pending');
      const stalled = pending.find(({ party }) => party !== 'own');
      if (
        !failed.is('load_timeout', 'test_timeout') ||
        failed.kind !== 'goto' ||
        !stalled ||
        pending.some(({ party, resource }) => party === 'own' && resource !== 'fetch' && resource !== 'xhr')
      )
        return undefined;
      const reason = `the page never finished loading, because the third party's ${stalled.detail}`;
      return fromSignal(stalled, { class: 'environment', confidence: 'high', reason });
    },
  },
  {
    name: 'third-party-down',
    judge(failed) {
      const down = failed.news.find(
        (signal) => signal.party !== 'own' && isOutage(signal) && showsOnPage(signal, failed),
      );
      const trouble = firstTrouble(failed);
      const productFailedFirst =
        trouble?.party === 'own' && down && failed.news.indexOf(trouble) < failed.news.indexOf(down);
      if (
        !down ||
        failed.moved ||
        productFailedFirst ||
        failed.news.some(({ party, status }) => party === 'own' && status === 500)
      )
        return undefined;
      if (down.party === 'local' && down.status === 500) {
        const reason = `${tell(down)}, so ${failed.consequence}; it runs on this machine, and may be the product's own server or a stand-in`;
        return fromSignal(down, { class: 'unknown', confidence: 'low', reason });
      }
      const reason = `a third party is down: ${tell(down)}, so ${failed.consequence}`;
      return fromSignal(down, {
        class: 'environment',
        confidence: failed.evidence.remembered ? 'high' : 'medium',
        reason,
      });
    },
  },
];

/** What went wrong first on the product's own side; what follows may be only its consequence. */
function firstTrouble(failed: Case): Signal | undefined {
  const own = failed.news.filter((signal) => signal.party === 'own' && failed.bearsOnFailure(signal));
  return (
    own.find(({ status }) => status === 500) ??
    own.find(
      (signal) =>
        signal.kind === 'requestfailed' ||
        (signal.status ?? 0) >= 500 ||
        signal.status === 429 ||
        (signal.kind === 'pageerror' && failed.evidence.remembered),
    )
  );
}

function explains(signal: Signal, failed: Case): boolean {
  return (
    !failed.moved &&
    !failed.is('several', 'covered') &&
    (failed.isRecent(signal) || isLostScript(signal) || showsOnPage(signal, failed))
  );
}

function isOutage({ kind, status = 0 }: Signal): boolean {
  return kind === 'requestfailed' || kind === 'pending' || status >= 500 || status === 429;
}

/**
 * Whether a failed request can account for this failure. A widget may be down while the total is wrong for reasons of
 * the product's own, so a value that is merely different needs more than the two having happened together.
 */
function showsOnPage(signal: Signal, failed: Case): boolean {
  const { page, remembered, steps } = failed.evidence;
  if (!failed.is('absent', 'hidden', 'disabled', 'mismatch', 'no_effect', 'no_option', 'blank_page', 'test_timeout'))
    return false;
  if (signal.resource === 'document' && JSON.stringify(failed.target ?? '').includes('"frame":')) return true;
  const after = failed.news
    .slice(failed.news.indexOf(signal) + 1)
    .filter(({ kind }) => kind === 'pageerror' || kind === 'console');
  const libraryMissing = after.some(({ detail }) =>
    /is not defined|Can't find variable|dynamically imported module/.test(detail),
  );
  const fetchThrew = after.some(({ detail }) => /Failed to fetch|NetworkError|Load failed/.test(detail));
  if (signal.resource === 'script' && libraryMissing) return true;
  // Any other error is the product's, whoever else is down.
  if (
    failed.news.some(({ kind, party }) => kind === 'pageerror' && party === 'own') &&
    !fetchThrew &&
    !(signal.resource !== 'script' && signal.status)
  )
    return false;

  const received = failed.attempt.failure?.received ?? '';
  const complains = [received, ...(page?.messages ?? [])].some(
    (text) =>
      ERROR_TEXT.test(text) ||
      STILL_LOADING.test(text) ||
      /unavailable|n\/a|NaN|undefined|try again|offline/i.test(text),
  );
  const shownNothing = !failed.is('mismatch') || /^("[\s–—….-]*"|0|\[\]|not visible)$/.test(received);
  if (signal.resource === 'script') return remembered && failed.is('absent') && failed.isOnArrival && steps.length > 0;
  if (complains || fetchThrew) return true;
  return shownNothing && (remembered || failed.cameFromAction(signal)) && failed.isRecent(signal);
}
