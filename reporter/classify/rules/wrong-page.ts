// The first page is not the product's, or not for this visitor.
import { brief } from '../case';
import type { Rule } from '../rule';
import { ERROR_TEXT, SIGN_IN, STOCK_PAGE } from '../words';

export const wrongPage: Rule[] = [
  {
    name: 'session-expired',
    judge(failed) {
      const { storedSession, page, steps } = failed.evidence;
      if (!storedSession || !failed.isOnArrival || failed.moved) return undefined;
      const askedToSignIn = steps.some(({ ref, calls }) =>
        SIGN_IN.test(ref.kind === 'goto' ? (calls[0] ?? ref.title) : ''),
      );
      const sentToSignIn =
        page &&
        !askedToSignIn &&
        (SIGN_IN.test(page.path) || page.asksForPassword) &&
        !steps.some(({ green }) => green?.path === page.path && !page.asksForPassword);
      const refused = failed.news.some(({ status, party }) => status === 401 && party === 'own');
      const turnedAway =
        failed.news.some(({ kind }) => kind === 'redirect') ||
        steps.some(({ calls }) => calls.length > 1) ||
        page?.messages.some((text) => SIGN_IN.test(text));
      if (!refused && !(sentToSignIn && turnedAway)) return undefined;
      const reason = `the stored session is no longer accepted${sentToSignIn ? ` (the page asks to sign in at ${page.path})` : ''}; sign in again to renew it`;
      return { class: 'environment', confidence: 'medium', reason, cause: 'session' };
    },
  },
  {
    name: 'another-program-answers',
    judge(failed) {
      const { page, steps } = failed.evidence;
      if (
        !page ||
        page.blank ||
        !failed.isOnArrival ||
        failed.moved ||
        failed.news.some(({ kind, status = 0 }) => kind === 'pageerror' || status >= 500)
      )
        return undefined;
      const { likeness: like } = page;
      const isStock = [page.title, ...page.messages].some((text) => STOCK_PAGE.test(text)) && !like?.title;
      const sharesNothing = like && !like.title && !like.elements && !like.assets && page.title !== '';
      const speaksOfError = [page.title, ...page.messages].some((text) => ERROR_TEXT.test(text) || SIGN_IN.test(text));
      const elsewhere = steps.some(({ green }) => green?.path !== undefined && green.path !== page.path);
      const isOther =
        sharesNothing &&
        (!like.server || (!speaksOfError && !elsewhere && (like.assets === false || page.path === '/')));
      if (!isStock && !isOther) return undefined;
      const reason = `another program seems to hold the port: the page is ${JSON.stringify(brief(page.title || page.text, 60))}, which is nothing like the product`;
      return { class: 'environment', confidence: 'medium', reason, cause: 'port' };
    },
  },
];
