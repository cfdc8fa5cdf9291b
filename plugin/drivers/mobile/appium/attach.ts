// The session as a WebdriverIO browser, for hand-written specs and a project's own steps.
import type { Phone } from '../phone';
import { SetupGap } from './gaps';

const attached = new WeakMap<Phone, Promise<WebdriverIO.Browser>>();

export function attach(phone: Phone): Promise<WebdriverIO.Browser> {
  if (!attached.has(phone)) attached.set(phone, connect(phone));
  return attached.get(phone)!;
}

async function connect({ client: { url, sessionId }, session }: Phone): Promise<WebdriverIO.Browser> {
  process.env.WDIO_LOG_LEVEL ??= 'silent';
  const webdriverio = await import('webdriverio').catch(() => {
    throw new SetupGap('appium', 'webdriverio is not installed', 'Run `npm install --save-dev webdriverio`.');
  });
  const signIn = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  const connection = {
    protocol: url.protocol.slice(0, -1),
    hostname: url.hostname,
    port: Number(url.port || (url.protocol === 'https:' ? 443 : 80)),
    path: url.pathname,
    logLevel: 'silent' as const,
    // Nothing says which of a spec's values are secrets.
    headers: { 'x-appium-is-sensitive': 'true', ...(url.username && { authorization: `Basic ${signIn}` }) },
  };
  return webdriverio.attach({
    sessionId: sessionId!,
    capabilities: session.capabilities,
    ...connection,
    options: connection,
  });
}
