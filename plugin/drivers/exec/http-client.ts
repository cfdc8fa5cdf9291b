// Sends a case's requests to its own server, and to no other: the socket's address never comes from the case.
import { once } from 'node:events';
import http from 'node:http';
import type { CookieJar } from 'tough-cookie';
import type { PlannedRequest } from '../../format/http';
import type { Answer } from '../../steps/http-answer';
import { CaseError } from './case-error';
import { OUTPUT_CAP, OUTPUT_CAP_TEXT } from './limits';

interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
}

const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const OWN_HOSTS = ['127.0.0.1', 'localhost', '[::1]', '0.0.0.0'];
const UNPACK = { gzip: 'unzipSync', deflate: 'unzipSync', br: 'brotliDecompressSync' } as const;

export class HttpClient {
  /** Where the server turned out to listen. */
  host = '127.0.0.1';
  private jar: CookieJar | undefined;

  constructor(private readonly port: number) {}

  /** Follows redirects, unless the request expects one. */
  async send({ method = 'GET', path = '/', json, body, expect, ...request }: PlannedRequest, signal: AbortSignal) {
    const headers = Object.fromEntries(
      Object.entries(request.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const text = json === undefined ? body : JSON.stringify(json);
    const type = json === undefined ? 'text/plain; charset=utf-8' : 'application/json';
    if (text !== undefined) headers['content-type'] ??= type;
    const stays =
      REDIRECTS.includes(expect?.status ?? 0) ||
      Object.keys(expect?.headers ?? {}).some((name) => /^location$/i.test(name));

    let outgoing: Outgoing = { method, path: this.ownPath(path), headers, body: text };
    for (let hops = 0; ; hops++) {
      const answer = await this.exchange(outgoing, signal);
      const { location } = answer.headers;
      if (stays || location === undefined || !REDIRECTS.includes(answer.status)) return answer;
      const next = this.onServer(location, answer.url);
      if (next === undefined || hops === MOST_REDIRECTS) {
        const where = next === undefined ? "away from the case's server" : `more than ${MOST_REDIRECTS} times`;
        throw new CaseError('exec-mismatch', `${method} ${path} redirects ${where}`, {
          expected: 'an answer from this server',
          received: `${answer.status} to ${location}`,
          detail: `To check the redirect itself, expect \`status: ${answer.status}\`.`,
        });
      }
      const becomesGet = answer.status === 303 ? method !== 'HEAD' : answer.status < 303 && outgoing.method === 'POST';
      const { 'content-type': _, 'content-length': __, ...others } = outgoing.headers;
      outgoing = becomesGet ? { method: 'GET', path: next, headers: others } : { ...outgoing, path: next };
    }
  }

  /** One request and its answer. */
  async exchange({ method, path, headers, body }: Outgoing, signal: AbortSignal): Promise<Answer> {
    const url = `http://127.0.0.1:${this.port}${path}`;
    const cookie = [this.jar?.getCookieStringSync(url)].find(Boolean);
    const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
    const all = { ...(cookie && { cookie }), ...length, ...headers };
    const request = http.request({
      host: this.host,
      port: this.port,
      method,
      path,
      headers: all,
      signal,
      agent: false,
    });
    // A server may answer, and hang up, before it has read the whole body.
    request.on('error', () => {}).end(body);
    const [response] = (await once(request, 'response')) as [http.IncomingMessage];
    for (const line of response.headers['set-cookie'] ?? []) {
      this.jar ??= new (require('tough-cookie') as typeof import('tough-cookie')).CookieJar();
      this.jar.setCookieSync(line, url, { ignoreError: true });
    }
    return {
      method,
      url,
      status: response.statusCode!,
      headers: Object.fromEntries(
        Object.entries(response.headersDistinct).map(([name, values]) => [name, values!.join(', ')]),
      ),
      body: await readBody(response, `${method} ${path}`),
    };
  }

  /** As it was written, `..` and all, so that a case can ask what the server makes of it. */
  ownPath(given: string): string {
    const path = /^\/(?![/\\])/.test(given) ? given : /^http:/.test(given) ? this.onServer(given) : undefined;
    if (path !== undefined) return path.replace(/#.*/s, '').replace(/[^!-~]+/g, encodeURIComponent);
    throw new CaseError('exec-refused', `${JSON.stringify(given)} is not a path on the case's server`, {
      detail: 'A path starts with one `/`.',
    });
  }

  private onServer(link: string, base?: string): string | undefined {
    const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
    const isOwn = url?.protocol === 'http:' && OWN_HOSTS.includes(url.hostname) && url.port === String(this.port);
    return isOwn ? url.pathname + url.search : undefined;
  }
}

async function readBody(response: http.IncomingMessage, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > OUTPUT_CAP) {
      throw new CaseError('exec-output-cap', `${name} answered with more than ${OUTPUT_CAP_TEXT}, the cap on a body`);
    }
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  const unpack = UNPACK[response.headers['content-encoding'] as keyof typeof UNPACK];
  if (typeof unpack !== 'string' || bytes === 0) return body.toString();
  return (require('node:zlib') as typeof import('node:zlib'))[unpack](body, { maxOutputLength: OUTPUT_CAP }).toString();
}
