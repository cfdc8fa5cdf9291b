// Whether a page can still change by itself, and the state that it is in.
import type { BrowserContext, Locator, Page } from '@playwright/test';
import { pathPattern } from '../../evidence/signature';

const PENDING = 'provewright.pending';

export async function trackPendingWork(context: BrowserContext): Promise<void> {
  await context.addInitScript(countPending, PENDING);
}

/**
 * The page's outline and the target's state, without the data that the page lists. With `within`, undefined unless
 * nothing is due on the page in that time.
 */
export async function stateIfQuiet(
  page: Page,
  locator: Locator | undefined,
  within?: number,
): Promise<string | undefined> {
  try {
    if (within !== undefined && !(await hasNothingDue(page, within))) return undefined;
    const { pathname, search, hash } = new URL(page.url());
    const [outline, target] = await Promise.all([page.evaluate(outlineOf), locator?.evaluateAll(describeAll)]);
    return JSON.stringify([pathPattern(pathname), search, hash, outline, target]);
  } catch {
    // It is navigating, or gone.
    return undefined;
  }
}

/** Rejects where the page is navigating, or gone. It knows nothing of the network. */
export async function hasNothingDue(page: Page, within: number): Promise<boolean> {
  const context = page.context();
  if (context.pages().length > 1 || page.workers().length + context.serviceWorkers().length > 0) return false;
  const quiet = await Promise.all(page.frames().map((frame) => frame.evaluate(isQuiet, [PENDING, within] as const)));
  return quiet.every(Boolean);
}

// The rest runs in the page.

function countPending(key: string): void {
  const due = new Map<unknown, number>();
  const now = performance.now.bind(performance);
  type Schedule = (callback: unknown, ...rest: unknown[]) => unknown;
  const scope = window as unknown as Record<string, Schedule>;
  for (const [start, cancel, repeats] of [
    ['setTimeout', 'clearTimeout'],
    ['setInterval', 'clearInterval', true],
    ['requestAnimationFrame', 'cancelAnimationFrame'],
    ['requestIdleCallback', 'cancelIdleCallback'],
  ] as const) {
    const [schedule, unschedule] = [scope[start], scope[cancel]];
    if (!schedule || !unschedule) continue;
    // Timeouts and intervals share their ids, and either kind of clear ends both.
    const kind = start.startsWith('set') ? 'timer' : start;
    scope[start] = (callback, ...rest) => {
      const run = (...args: unknown[]) => {
        if (!repeats) due.delete(`${kind} ${id}`);
        return (callback as Schedule).apply(window, args as [unknown]);
      };
      const id = schedule(typeof callback === 'function' ? run : callback, ...rest) as number;
      due.set(`${kind} ${id}`, now() + (Number(rest[0]) || 0));
      return id;
    };
    scope[cancel] = (id) => {
      due.delete(`${kind} ${id as number}`);
      return unschedule(id);
    };
  }
  // These wait in ways that cannot be followed, so a page that uses one is never quiet.
  const global = (name: string) => Reflect.get(window, name) as (object & { prototype?: object }) | undefined;
  const opaque: [owner: object | undefined, names: string][] = [
    [window, 'SharedWorker BroadcastChannel RTCPeerConnection WebTransport AudioContext Audio'],
    [window, 'FileReader createImageBitmap CompressionStream DecompressionStream'],
    [AbortSignal, 'timeout'],
    [global('scheduler'), 'postTask yield'],
    [Atomics, 'waitAsync'],
    [global('IDBFactory')?.prototype, 'open'],
    [global('CacheStorage')?.prototype, 'open match'],
    [global('LockManager')?.prototype, 'request'],
    [global('StorageManager')?.prototype, 'getDirectory'],
    [global('SubtleCrypto')?.prototype, 'digest importKey generateKey'],
    [global('WebAssembly'), 'compile compileStreaming instantiate instantiateStreaming'],
    [global('Geolocation')?.prototype, 'getCurrentPosition watchPosition'],
    [global('Clipboard')?.prototype, 'read readText write writeText'],
    [Blob.prototype, 'text arrayBuffer bytes stream'],
  ];
  for (const [owner, name] of opaque.flatMap(([one, names]) => names.split(' ').map((own) => [one, own] as const))) {
    const original = owner && (Reflect.get(owner, name) as (() => unknown) | undefined);
    if (!original) continue;
    const noting = <T>(result: T) => (due.set(name, 0), result);
    const handler: ProxyHandler<() => unknown> = {
      apply: (...args) => noting(Reflect.apply(...args)),
      construct: (...args) => noting(Reflect.construct(...args) as object),
    };
    Reflect.set(owner, name, new Proxy(original, handler));
  }
  // Schedulers pass messages to themselves in place of timers.
  let lastMessage = -Infinity;
  for (const owner of [MessagePort.prototype, window]) {
    const apply: ProxyHandler<() => unknown>['apply'] = (...args) => ((lastMessage = now()), Reflect.apply(...args));
    Reflect.set(owner, 'postMessage', new Proxy(owner.postMessage as () => unknown, { apply }));
  }
  const ours = scope.setTimeout;
  // A fake clock replaces the timers, and then nothing is known.
  Reflect.set(
    window,
    Symbol.for(key),
    (within: number) =>
      scope.setTimeout === ours &&
      now() - lastMessage > 100 &&
      [...due.values()].every((time) => time > now() + within),
  );
}

function isQuiet([key, within]: readonly [string, number]): boolean {
  const nothingDue = Reflect.get(window, Symbol.for(key)) as ((within: number) => boolean) | undefined;
  return (
    nothingDue?.(within) === true &&
    document.readyState === 'complete' &&
    !document.querySelector('meta[http-equiv=refresh i], video, audio, animate, set, marquee') &&
    document.getAnimations().every(({ playState }) => playState !== 'running')
  );
}

function outlineOf(): string[] {
  const shown = [...document.querySelectorAll('body *')].filter((element) => element.checkVisibility());
  const shapes = shown.map(
    (element) => `${element.localName}#${element.id.replace(/\w*\d\w*/g, '')}[${element.getAttribute('role') ?? ''}]`,
  );
  return [document.title, ...new Set(shapes)].sort();
}

function describeAll(elements: Element[]): unknown[] {
  return elements.map((element) => {
    const { value, checked, disabled } = element as HTMLInputElement;
    const states = element
      .getAttributeNames()
      .filter((name) => name !== 'id' && !/^data-.*id$/.test(name))
      .map((name) => element.getAttribute(name));
    return [
      element.textContent,
      value,
      checked,
      disabled,
      states,
      element.checkVisibility({ visibilityProperty: true }),
    ];
  });
}
