// The app that --origin names.
import net from 'node:net';
import { UserError } from '../user-error';

const CONNECT_WAIT = 3000;

/** It may go on with the path of the page to start at. */
export function readOrigin(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  const [message, fix] = url?.password
    ? ['--origin must not hold a password', 'Set `use.httpCredentials` in the Playwright config.']
    : ['--origin is not an http or https URL', 'Write it as in http://127.0.0.1:3000.'];
  throw new UserError({ code: 'usage', message, fix });
}

export function isServed(origin: string): Promise<boolean> {
  const { protocol, hostname, port } = new URL(origin);
  const address = { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
  const socket = net.connect({ ...address, timeout: CONNECT_WAIT });
  return new Promise<boolean>((resolve) => {
    socket.once('connect', () => resolve(true));
    for (const event of ['error', 'timeout']) socket.once(event, () => resolve(false));
  }).finally(() => socket.destroy());
}

/** The page to start at: the one that --origin names, or else the config's `baseURL`. */
export function startPage(origin: string | undefined, baseURL: string | undefined): URL {
  if (baseURL === undefined) {
    const fix = 'Give --origin, or set `use.baseURL` in the Playwright config.';
    throw new UserError({ code: 'missing_setting', message: 'there is no URL to start at', fix });
  }
  return new URL(origin ?? baseURL);
}
