// WebDriver over HTTP. It never sends a command twice, as a client that retries would tap twice, and it logs nothing.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import { StepError } from '../../../steps/step-error';

const ANSWERS_WITHIN = 120_000;
const SESSION_IS_GONE =
  /invalid session id|session is either terminated|instrumentation process is not running|Could not proxy command|socket hang up|ECONNRE(FUSED|SET)|device (\S+ )?(not found|offline)|chrome not reachable|disconnected: /i;
/** The Date header counts in seconds. */
const SAME_CLOCK_WITHIN = 2000;

/** Appium understood the command, and would not or could not do it. */
export class Refusal extends StepError {
  constructor(
    readonly error: string,
    message: string,
  ) {
    super('thrown', message);
  }
}

export class Client {
  sessionId: string | undefined;
  /** Asks Appium to keep the bodies of requests out of its log. */
  sensitive = false;
  /** Why the session can no longer be used. */
  lost: string | undefined;
  /** How far the server's clock is ahead of ours. */
  skew = 0;

  constructor(readonly url: URL) {}

  get<T>(path: string): Promise<T> {
    return this.send('GET', `/session/${this.sessionId}${path}`);
  }

  post<T>(path: string, body: object = {}): Promise<T> {
    return this.send('POST', `/session/${this.sessionId}${path}`, body);
  }

  execute<T>(script: string, ...args: unknown[]): Promise<T> {
    return this.post('/execute/sync', { script, args });
  }

  async send<T>(method: string, path: string, body?: object, limit = ANSWERS_WITHIN): Promise<T> {
    const { status, text } = await this.exchange(method, path, body, limit).catch((error: Error) => {
      throw this.loss(error.name === 'AbortError' ? `no answer came in ${limit / 1000} s` : error.message);
    });
    const value = valueIn(text);
    if (status < 400 && value !== undefined) return value as T;
    const { error = `HTTP ${status}`, message = text.slice(0, 200) } = Object(value) as Record<string, string>;
    const said = message.replace(/^An unknown server-side error occurred.*?Original error: /, '').split('\n')[0]!;
    if (/is not running, possibly crashed/.test(said))
      throw new StepError('app_crashed', 'the app is no longer running');
    const isGone = status === 502 || status === 503 || SESSION_IS_GONE.test(`${error} ${said}`);
    throw this.sessionId && isGone ? this.loss(said || error) : new Refusal(error, said || error);
  }

  private async exchange(method: string, path: string, body: object | undefined, limit: number) {
    const url = new URL(this.url);
    url.pathname = url.pathname.replace(/\/$/, '') + path;
    const headers = { 'content-type': 'application/json', ...(this.sensitive && { 'x-appium-is-sensitive': 'true' }) };
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers,
      signal: AbortSignal.timeout(limit),
    });
    request.end(body && JSON.stringify(body));
    const [response] = (await once(request, 'response')) as [http.IncomingMessage];
    const skew = Date.parse(response.headers.date ?? '') + 500 - Date.now();
    this.skew = Math.abs(skew) > SAME_CLOCK_WITHIN ? skew : 0;
    return { status: response.statusCode!, text: await readText(response) };
  }

  private loss(why: string): StepError {
    this.lost = `the Appium session was lost (${why}); check the device's connection, and run again`;
    return this.sessionId
      ? new StepError('session_lost', this.lost)
      : new StepError(
          'no_device',
          `Appium at ${this.url.origin} cannot be reached (${why}); start it, or correct \`appium.url\``,
        );
  }
}

/** For a command whose refusal is an answer. */
export function unlessRefused(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

function valueIn(text: string): unknown {
  try {
    return (JSON.parse(text) as { value?: unknown }).value ?? null;
  } catch {
    return undefined;
  }
}
