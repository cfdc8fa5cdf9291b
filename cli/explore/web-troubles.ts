// What goes wrong in a browser, each with a signature that tells one fault from another.
import type { BrowserContext } from '@playwright/test';
import { mockedRequests } from '../../plugin/drivers/web/mocked';
import { messagePattern, partyOf, pathPattern, withoutQueries } from '../../plugin/evidence/signature';
import type { Trouble } from './app';
import { withoutTyped } from './inputs';

const MOST_KEPT = 100;
const LONGEST_SUMMARY = 300;
const FRAME = /^\s*(?:at (?:(.*?) \()?|(.*?)@)(https?:\/\/.*?):(\d+:\d+)\)?$/gm;

/** The list grows as they come. What other people's scripts and servers do is left out. */
export function watchTroubles(context: BrowserContext, origins: string[]): Trouble[] {
  const troubles: Trouble[] = [];
  const own = new Set(origins);
  const note = (trouble: Trouble, url = '') => {
    if (troubles.length < MOST_KEPT && partyOf(url, own) !== 'third') troubles.push(trouble);
  };
  context.on('weberror', (webError) => {
    const error = webError.error();
    note(uncaught(error), [...(error.stack ?? '').matchAll(FRAME)][0]?.[3]);
  });
  context.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    const isBrokenLink = status === 404 && request.isNavigationRequest();
    if ((status < 500 && !isBrokenLink) || mockedRequests.has(request)) return;
    const { pathname } = new URL(request.url());
    const kind = isBrokenLink ? 'broken_link' : 'server_error';
    const signature = `${request.method()} ${pathPattern(pathname)} ${status}`;
    note({ kind, summary: `${request.method()} ${pathname} answered ${status}`, signature }, request.url());
  });
  for (const page of context.pages())
    page.once('crash', () => note({ kind: 'crash', summary: 'the page crashed', signature: 'crash' }));
  return troubles;
}

/** One message from two places is two faults. Where numbers in it are all that differs, the caller decides. */
export function uncaught({ name, message, stack = '' }: Error): Trouble {
  const text = `${name || 'Error'}: ${message}`.split('\n')[0]!;
  const plain = withoutTyped(text);
  const hasNumbers = /\d/.test(plain);
  const frames = [...stack.matchAll(FRAME)].slice(0, hasNumbers ? 2 : 1).map(([, v8Name, otherName, url, position]) => {
    const { pathname } = new URL(url!);
    // A script inside a page moves with the page's content.
    const isFile = /\.[cm]?[jt]sx?$|\.(vue|svelte)$/.test(pathname);
    return [v8Name ?? otherName, isFile && pathPattern(pathname), (isFile || hasNumbers) && position];
  });
  const signature = [messagePattern(plain), ...frames.flat()].filter(Boolean).join(' ');
  return { kind: 'uncaught_error', summary: withoutQueries(text).slice(0, LONGEST_SUMMARY), signature };
}
