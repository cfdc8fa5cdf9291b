// V8's counts for one page of Chromium. Playwright's own `page.coverage` loses them when the page navigates.
import type { Debugger, Profiler } from 'node:inspector';
import type { CDPSession, Page } from '@playwright/test';
import { within } from '../../../plugin/drivers/exec/limits';
import { mayBeOwn, saveScript, type Script, type Take } from './takes';

type Parsed = Pick<Debugger.ScriptParsedEventDataType, 'url' | 'sourceMapURL' | 'hash'> & { isEarly: boolean };
type Met = { script: Script; mapUrl?: string; id?: string };

const ANSWER_WITHIN = 20_000;

/** By V8's hash, for the life of the worker. */
const met = new Map<string, Met>();

export class PageCounts {
  isLost = false;
  private readonly parsed = new Map<string, Parsed>();
  private readonly taken: { met: Met; functions?: Profiler.FunctionCoverage[] }[] = [];
  private session: CDPSession | undefined;
  readonly started: Promise<void>;

  constructor(private readonly page: Page) {
    this.started = this.start().catch(() => void (this.isLost = !page.isClosed()));
  }

  async take(): Promise<void> {
    await this.started;
    if (!this.session || this.page.isClosed()) return;
    const isDone = await within(
      ANSWER_WITHIN,
      this.read(this.session).then(
        () => true,
        () => this.page.isClosed(),
      ),
    );
    this.isLost ||= !isDone;
  }

  /** Fetches source maps, so the context must still be open. */
  async save(folder: string): Promise<Take['scripts']> {
    for (const { met: one } of this.taken)
      one.id ??= saveScript(folder, { ...one.script, map: await this.fetchMap(one) });
    return this.taken.map(({ met: { id }, functions }) => ({ id: id!, functions }));
  }

  private async start(): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    let isEarly = true;
    session.on('Debugger.scriptParsed', ({ scriptId, url, sourceMapURL, hash }) =>
      this.parsed.set(scriptId, { url, sourceMapURL, hash, isEarly }),
    );
    session.on('Debugger.paused', () => void this.take().then(() => session.send('Debugger.resume').catch(() => {})));
    await session.send('Profiler.enable');
    await session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    await session.send('Debugger.enable');
    isEarly = false;
    this.session = session;
  }

  private async read(session: CDPSession): Promise<void> {
    const { result } = await session.send('Profiler.takePreciseCoverage');
    const counted = new Map(result.map(({ scriptId, functions }) => [scriptId, functions]));
    for (const [scriptId, { url, sourceMapURL, hash, isEarly }] of this.parsed) {
      // A popup runs its first scripts before anything can count them.
      if (isEarly) this.parsed.delete(scriptId);
      if (!(isEarly || counted.has(scriptId)) || !this.isOwn(url)) continue;
      const key = `${url} ${hash}`;
      if (!met.has(key)) {
        const { scriptSource: text } = await session.send('Debugger.getScriptSource', { scriptId });
        met.set(key, { script: { url, text }, mapUrl: sourceMapURL });
      }
      this.taken.push({ met: met.get(key)!, functions: isEarly ? undefined : counted.get(scriptId) });
    }
  }

  private isOwn(url: string): boolean {
    if (!/^https?:/.test(url) || !URL.canParse(url)) return mayBeOwn(url);
    const { hostname } = new URL(url);
    return mayBeOwn(url) && (isLoopback(hostname) || hostname === new URL(this.page.url()).hostname);
  }

  private async fetchMap({ script, mapUrl }: Met): Promise<Script['map']> {
    const url = mapUrl && URL.canParse(mapUrl, script.url) ? new URL(mapUrl, script.url) : undefined;
    if (!url?.protocol.startsWith('http') || url.origin !== new URL(script.url).origin) return undefined;
    const response = await this.page.request.get(url.href, { maxRedirects: 0 }).catch(() => undefined);
    return response?.ok() ? { text: await response.text(), url: url.href } : undefined;
  }
}

export function isLoopback(hostname: string): boolean {
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(hostname);
}

/** With a new frame for each document, Chromium drops the counts of the one before. */
export function keepingCounts(args: string[] = []): string[] {
  const FLAG = '--enable-features=';
  // Only the last such flag counts, and Playwright has given one.
  const given = args.findLast((arg) => arg.startsWith(FLAG)) ?? `${FLAG}CDPScreenshotNewSurface`;
  return [...args, `${given},RenderDocument:level/crashed-frame`];
}

/** Runs in the page: stops it for a take, since the next document may be in another process. */
export function pauseOnLeaving(): void {
  addEventListener('beforeunload', () => {
    // oxlint-disable-next-line no-debugger
    debugger;
  });
}
