// One person's browser during a scenario: their tabs, and the traffic since their last action.
import type { BrowserContext, Page, Request, Response } from '@playwright/test';
import { suggest } from '../../format/suggest';
import { StepError } from '../../steps/step-error';
import { listen } from './listen';

const RESPONSES_KEPT = 5000;

export class WebSession {
  readonly context: BrowserContext;
  /** Since the last action began. */
  responses: Response[] = [];
  /** Data that the page has asked for since then, and not yet got. */
  readonly awaited = new Set<Request>();
  clockInstalled = false;
  /** The page on which text was first entered. */
  firstFormPath: string | undefined;
  /** The URL and the status that the last `goto` asked for. */
  askedFor: URL | undefined;
  expectedStatus: number | undefined;
  private readonly tabs = new Map<string, Page>();
  /** The tab in use is the last one that is still open. */
  private readonly visited: Page[];
  private readonly documents = new WeakMap<Page, Response>();

  constructor(
    page: Page,
    readonly baseURL: string | undefined,
  ) {
    this.context = page.context();
    this.tabs.set('main', page);
    this.visited = [page];
    listen(this.context, 'session', {
      request: this.onRequest,
      response: this.onResponse,
      requestfailed: this.onSettled,
    });
  }

  get page(): Page {
    return this.visited.findLast((page) => !page.isClosed()) ?? this.visited[0]!;
  }

  /** The answer that the current page was made from. */
  get document(): Response | undefined {
    return this.documents.get(this.page);
  }

  beginAction(): void {
    this.responses = [];
    this.awaited.clear();
  }

  useTab(page: Page, name?: string): void {
    if (name !== undefined) this.tabs.set(name, page);
    this.visited.push(page);
  }

  /** Undefined for a position whose tab has not opened yet. */
  tab(name: string): Page | undefined {
    if (/^\d+$/.test(name)) return this.context.pages()[Number(name)];
    const page = this.tabs.get(name);
    if (!page)
      throw new StepError('invalid', `no tab is named ${name}`, { detail: suggest(name, [...this.tabs.keys()]) });
    return page;
  }

  private readonly onRequest = (request: Request): void => {
    if (['fetch', 'xhr', 'script', 'document'].includes(request.resourceType())) this.awaited.add(request);
  };

  private readonly onSettled = (request: Request): void => void this.awaited.delete(request);

  private readonly onResponse = (response: Response): void => {
    const request = response.request();
    this.onSettled(request);
    if (this.responses.length < RESPONSES_KEPT) this.responses.push(response);
    const page = request.isNavigationRequest() ? pageNavigatedBy(request) : undefined;
    if (page) this.documents.set(page, response);
  };
}

function pageNavigatedBy(request: Request): Page | undefined {
  try {
    const frame = request.frame();
    return frame.parentFrame() ? undefined : frame.page();
  } catch {
    // A new tab's first request comes before its frame exists.
    return undefined;
  }
}
