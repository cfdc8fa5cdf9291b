// Listening to a browser context for as long as a test has it.
import type { BrowserContext } from '@playwright/test';

type Listeners = Record<string, (event: never) => void>;

const installed = new WeakMap<BrowserContext, Map<string, Listeners>>();

/**
 * Each change of subscription is a call to Playwright, so listeners are not removed when a test ends: most contexts
 * end with it. One that is used again, as in UI mode, loses the earlier listeners of the same `owner` here.
 */
export function listen(context: BrowserContext, owner: string, listeners: Listeners): void {
  const owners = installed.get(context) ?? new Map<string, Listeners>();
  installed.set(context, owners);
  for (const [event, listener] of Object.entries(listeners)) context.on(event as 'close', listener as () => void);
  for (const [event, listener] of Object.entries(owners.get(owner) ?? {}))
    context.off(event as 'close', listener as () => void);
  owners.set(owner, listeners);
}
