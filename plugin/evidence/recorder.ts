// Listens to browser contexts for what goes wrong, and for what each step asks of the network.
import type { BrowserContext, ConsoleMessage, Page, Request, Response, WebError } from '@playwright/test';
import { mockedRequests } from '../drivers/web/mocked';
import { listen } from '../drivers/web/listen';
import type { Signal } from './evidence';
import { messagePattern, partyOf, pathPattern, withoutQueries } from './signature';

const MOST_SIGNALS = 200;
const MOST_OF_A_KIND = 60;
const MOST_CALLS_OF_A_STEP = 30;
const MOST_FILES = 1000;
const MOST_CONSOLE_LINES = 5000;
const LONGEST_DETAIL = 1000;
const SLOW_AFTER = 2000;
const CARRIES_DATA = ['fetch', 'xhr', 'document'];

export class Recorder {
  /** The step that new requests and errors are put down to. */
  step = -1;
  /** The calls of each step, by its position. */
  readonly calls = new Map<number, Set<string>>();
  readonly assets = new Set<string>();
  readonly code = new Set<string>();
  server = '';
  /** A socket can change the page at any time. */
  hasSockets = false;
  private readonly seen = new Map<string, Signal & { at: number }>();
  private readonly open = new Map<Request, { step: number; at: number; answered?: true }>();
  private readonly contexts = new Set<BrowserContext>();
  private consoleLines = 0;
  private followsBodies = false;

  private readonly ownOrigins: Set<string>;

  /** Without a base URL, the first page says where the product is. */
  constructor(
    public origin: string | undefined,
    servers: string[] = [],
  ) {
    this.ownOrigins = new Set(origin ? [origin, ...servers] : servers);
  }

  get isBusy(): boolean {
    return this.open.size > 0 || this.hasSockets;
  }

  watch(context: BrowserContext): void {
    if (this.contexts.has(context)) return;
    this.contexts.add(context);
    for (const page of context.pages()) this.onPage(page);
    listen(context, 'recorder', {
      page: this.onPage,
      weberror: this.onError,
      console: this.onConsole,
      request: this.onRequest,
      response: this.onResponse,
      requestfailed: this.onFailed,
    });
  }

  /** From here on a request is open until its body has ended, which `isBusy` needs and nothing else does. */
  followBodies(context: BrowserContext): void {
    this.followsBodies = true;
    listen(context, 'bodies', { requestfinished: (request: Request) => this.open.delete(request) });
  }

  forget(): void {
    this.step = -1;
    for (const kept of [this.calls, this.seen, this.open, this.code, this.assets]) kept.clear();
  }

  /** In the order in which they came, with the requests that are still unanswered last. */
  signals(lateAfter = Infinity): Signal[] {
    const pending = [...this.open]
      .filter(([, { at, answered }]) => !answered && Date.now() - at > SLOW_AFTER / 4)
      .slice(0, MOST_OF_A_KIND)
      .map(([request, { step, at }]) => ({ ...this.about(request, 'pending', 'never answered'), step, at }));
    return [...this.seen.values(), ...pending].map(({ at, ...signal }) =>
      at > lateAfter ? { ...signal, late: true } : signal,
    );
  }

  /** After a flood we stopped listening; Playwright still has the latest lines. */
  async catchUp(page: Page): Promise<void> {
    if (this.consoleLines > MOST_CONSOLE_LINES)
      for (const message of await page.consoleMessages()) this.noteConsole(message);
  }

  private readonly onPage = (page: Page): void => {
    page.once('crash', () =>
      this.note({ kind: 'crash', detail: 'the page crashed', signature: 'crash', party: 'own' }),
    );
    page.once('websocket', () => (this.hasSockets = true));
  };

  private readonly onError = (webError: WebError): void => {
    const { name, message, stack = '' } = webError.error();
    const source = /^\s+at .*?(https?:\/\/[^\s)]+)/m.exec(stack)?.[1] ?? '';
    const text = `${name || 'Error'}: ${message}`;
    const place = source && ` (${withoutQueries(source).split('/').pop()})`;
    const detail = text.split('\n')[0] + place;
    this.note({ kind: 'pageerror', detail, signature: messagePattern(text), party: partyOf(source, this.ownOrigins) });
  };

  private readonly onConsole = (message: ConsoleMessage): void => {
    // With no listener left, Playwright stops sending the lines at all.
    if (++this.consoleLines > MOST_CONSOLE_LINES)
      for (const context of this.contexts) context.off('console', this.onConsole);
    else this.noteConsole(message);
  };

  private noteConsole(message: ConsoleMessage): void {
    if (message.type() !== 'error') return;
    const text = message
      .text()
      .slice(0, LONGEST_DETAIL)
      .replace(/^(%[osdc]\s*)+/, '');
    // The browser's echo of a request that is noted in its own right.
    if (text.startsWith('Failed to load resource')) return;
    const party = partyOf(message.location().url, this.ownOrigins);
    this.note({ kind: 'console', detail: text.split('\n')[0]!, signature: messagePattern(text), party });
  }

  private readonly onRequest = (request: Request): void => {
    if (this.origin === undefined && request.isNavigationRequest() && /^https?:/.test(request.url())) {
      this.origin = new URL(request.url()).origin;
      this.ownOrigins.add(this.origin);
    }
    this.open.set(request, { step: this.step, at: Date.now() });
    const type = request.resourceType();
    const calls = this.calls.get(this.step) ?? new Set();
    this.calls.set(this.step, calls);
    if (CARRIES_DATA.includes(type) && calls.size < MOST_CALLS_OF_A_STEP) calls.add(this.nameOf(request, pathPattern));
    if (type !== 'document' && type !== 'other' && this.assets.size < MOST_CALLS_OF_A_STEP)
      this.assets.add(this.nameOf(request, pathPattern));
  };

  private readonly onResponse = (response: Response): void => {
    const request = response.request();
    const began = this.open.get(request);
    if (began) began.answered = true;
    if (!this.followsBodies) this.open.delete(request);
    const status = response.status();
    const took = began ? Date.now() - began.at : 0;
    if (['document', 'script'].includes(request.resourceType()) && partyOf(request.url(), this.ownOrigins) === 'own')
      this.noteCode(response);
    const location = status >= 300 && status < 400 ? response.headers().location : undefined;
    if (status >= 400) this.note({ ...this.about(request, 'response', String(status)), status }, began);
    else if (location !== undefined)
      this.note({ ...this.about(request, 'redirect', `to ${location.split(/[?#]/)[0]}`), status }, began);
    else if (took > SLOW_AFTER) this.note(this.about(request, 'slow', `took ${(took / 1000).toFixed(1)}s`), began);
  };

  private noteCode(response: Response): void {
    const headers = response.headers();
    const version = headers.etag ?? `${headers['last-modified'] ?? ''} ${headers['content-length'] ?? ''}`;
    const isPage = response.request().isNavigationRequest();
    // A script's name may be its version; a page's path may hold an id.
    if (this.code.size < MOST_FILES)
      this.code.add(`${this.nameOf(response.request(), isPage ? pathPattern : String)} ${version}`);
    if (isPage)
      this.server = `${headers.server ?? ''} ${headers['x-powered-by'] ?? ''}`.trim().replace(/\/[\d.]+/g, '');
  }

  private readonly onFailed = (request: Request): void => {
    const began = this.open.get(request);
    this.open.delete(request);
    const why = request.failure()?.errorText ?? '';
    // A page cancels its own requests when it moves on.
    if (!/ABORTED|cancell?ed|BLOCKED_BY_CLIENT/i.test(why)) this.note(this.about(request, 'requestfailed', why), began);
  };

  private about(request: Request, kind: Signal['kind'], outcome: string): Omit<Signal, 'step'> {
    const call = this.nameOf(request, (path) => path.slice(0, 200));
    const signature = `${this.nameOf(request, pathPattern)} ${kind === 'response' ? outcome : kind}`;
    const party = partyOf(request.url(), this.ownOrigins);
    return {
      kind,
      detail: `${call} ${outcome}`,
      signature,
      party,
      call,
      resource: request.resourceType(),
      ...(mockedRequests.has(request) && { mocked: true }),
    };
  }

  private nameOf(request: Request, shape: (path: string) => string): string {
    const { origin, host, pathname } = new URL(request.url());
    return `${request.method()} ${origin === this.origin ? '' : host}${shape(pathname)}`;
  }

  /** Each distinct thing once a step, and only so many, so that a noisy page cannot swell the record. */
  note(signal: Omit<Signal, 'step'>, { step, at } = { step: this.step, at: Date.now() }): void {
    const key = `${step} ${signal.kind} ${signal.signature}`;
    if (this.seen.has(key) || this.seen.size >= MOST_SIGNALS) return;
    const alike = [...this.seen.values()].filter(
      ({ kind, party, resource }) => kind === signal.kind && party === signal.party && resource === signal.resource,
    );
    if (alike.length < MOST_OF_A_KIND)
      this.seen.set(key, { ...signal, detail: withoutQueries(signal.detail.slice(0, LONGEST_DETAIL)), step, at });
  }
}
