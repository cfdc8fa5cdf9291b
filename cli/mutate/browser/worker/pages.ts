// The browser contexts of one play: puts the mutant into their pages, and knows when a page has nothing left to do.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Page, Request } from '@playwright/test';
import { hasNothingDue, trackPendingWork } from '../../../../plugin/drivers/web/quiet';
import type { Play, Played } from '../protocol';
import { makeSwitch, type SwitchNews } from '../switch';

const BINDING = '__provewrightMutants';
const READS = ['GET', 'HEAD', 'OPTIONS'];
/** A dev server's socket for reloading speaks only when a file changes. */
const RELOAD_SOCKET = /\/_next\/webpack-hmr|^wss?:\/\/[^/]+\/\?token=[\w-]{12}$/;
const BETWEEN_LOOKS = 25;

/** A context may outlive its play, and then speaks to the next. */
let current: Pages;
const switches = new WeakMap<BrowserContext, { dispose(): Promise<void> }>();

export class Pages {
  needsWholeWaits = false;
  private readonly reached = new Set<string>();
  private readonly open = new Set<Request>();
  private readonly adopted = new Set<BrowserContext>();
  private steps = 0;
  private requests = 0;
  private writes = false;
  private isHang = false;
  private hasSockets = false;

  private constructor(
    private readonly browser: Browser,
    readonly play: Play,
  ) {
    const newContext = browser.newContext.bind(browser);
    browser.newContext = async (options) => {
      const context = await newContext(options);
      await Promise.all([Pages.listenTo(context), this.adopt(context)]);
      return context;
    };
  }

  static begin(browser: Browser, play: Play): Pages {
    return (current = new Pages(browser, play));
  }

  /** Gives its next documents this play's mutant. */
  async adopt(context: BrowserContext): Promise<void> {
    if (this.adopted.has(context)) return;
    this.adopted.add(context);
    const { mutant, stepLimit } = this.play;
    const orders = JSON.stringify({ mutant, stepLimit });
    const script = `globalThis.__stryker__ = (${makeSwitch})(${orders}, (news) => ${BINDING}(news)).namespace`;
    await switches.get(context)?.dispose();
    switches.set(context, await context.addInitScript(script));
  }

  end(): Omit<Played, 'failure'> {
    Reflect.deleteProperty(this.browser, 'newContext');
    const { steps, writes, isHang, needsWholeWaits } = this;
    return { reached: [...this.reached], steps, writes, isHang, needsWholeWaits };
  }

  /**
   * Resolves with what `fails` gives, once it has given something on a page that had nothing to do before, during and
   * after. Such a page would be the same at the end of the step's wait.
   */
  async failureWhenQuiet<T>(page: Page, wait: number, signal: AbortSignal, fails: () => Promise<T | undefined>) {
    // How many requests had been made when it fell quiet.
    let since: number | undefined;
    const isStillQuiet = async () =>
      this.open.size === 0 &&
      !this.hasSockets &&
      (await hasNothingDue(page, wait).catch(() => false)) &&
      this.open.size === 0 &&
      (since ?? this.requests) === this.requests;
    for (;;) {
      await sleep(since === undefined ? BETWEEN_LOOKS : this.play.quietFor, undefined, { signal });
      if (!(await isStillQuiet())) since = undefined;
      else if (since === undefined) since = this.requests;
      else {
        const failure = await fails();
        if (failure !== undefined && (await isStillQuiet())) return failure;
        since = undefined;
      }
    }
  }

  private static listenTo(context: BrowserContext): Promise<unknown> {
    const settle = (request: Request) => current.open.delete(request);
    context
      .on('request', (request) => current.note(request))
      .on('requestfinished', settle)
      .on('requestfailed', settle);
    context.on('page', (page) =>
      page.on(
        'websocket',
        (socket) => RELOAD_SOCKET.test(socket.url()) || (current.writes = current.hasSockets = true),
      ),
    );
    const hear = (_: unknown, news: SwitchNews) => current.hear(news);
    return Promise.all([context.exposeBinding(BINDING, hear), trackPendingWork(context)]);
  }

  private note(request: Request): void {
    this.open.add(request);
    this.requests++;
    this.writes ||= !READS.includes(request.method());
  }

  private hear({ reached = [], steps = 0, isEndless = false }: SwitchNews): void {
    for (const id of reached) this.reached.add(id);
    this.steps = Math.max(this.steps, steps);
    this.isHang ||= isEndless;
  }
}
