// Requests that a scenario sends, expects or answers itself.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { APIRequestContext, Response, Route } from '@playwright/test';
import type { ExpectedResponse, PlannedRequest } from '../../format/http';
import { showMatch, toRegExp } from '../../format/pattern';
import { checkAnswer, type Answer } from '../../steps/http-answer';
import { StepError } from '../../steps/step-error';
import type { Call, Mock, ResponseFilter } from '../driver';
import { poll } from '../poll';
import { mockedRequests } from './mocked';
import type { WebSession } from './session';
import { resolveUrl, urlMatches } from './url';

export async function sendRequest(
  session: { baseURL: string | undefined; context: { request: APIRequestContext } },
  request: PlannedRequest & { url?: string },
  call: Call,
): Promise<Answer> {
  const { method = 'GET', path, json, body } = request;
  const url = resolveUrl((path ?? request.url)!, session.baseURL);
  if (path !== undefined && url.origin !== resolveUrl('/', session.baseURL).origin) {
    throw new StepError('invalid', `the path leads to ${url.origin}; use \`url\` for another origin`);
  }
  const headers = Object.fromEntries(
    Object.entries(request.headers ?? {}).map(([key, value]) => [key.toLowerCase(), value]),
  );
  const text = json === undefined ? body : JSON.stringify(json);
  if (text !== undefined)
    headers['content-type'] ??= json === undefined ? 'text/plain; charset=utf-8' : 'application/json';
  const status = request.expect?.status ?? 0;
  const response = await call.at(session.context.request).fetch(url.href, {
    method,
    headers,
    // As bytes, or Playwright would quote a body that is not valid JSON.
    data: text === undefined ? undefined : Buffer.from(text),
    maxRedirects: status >= 300 && status < 400 ? 0 : undefined,
    timeout: call.wait,
    signal: call.signal,
  });
  return {
    method,
    url: response.url(),
    status: response.status(),
    headers: response.headers(),
    body: await response.text(),
  };
}

export async function expectResponse(
  session: WebSession,
  which: ResponseFilter,
  expected: ExpectedResponse,
  call: Call,
) {
  const where = (which.path ?? which.url)!;
  const needsBody = Object.keys(expected).some((key) => key !== 'status' && key !== 'headers');
  let looked = 0;
  let nearest: unknown;

  async function foundOne(): Promise<boolean> {
    while (looked < session.responses.length) {
      const response = session.responses[looked++]!;
      const method = response.request().method();
      if ((which.method ?? method) !== method || !urlMatches(where, response.url(), session.baseURL)) continue;
      const body = needsBody ? await response.text().catch(() => '') : '';
      try {
        checkAnswer(
          { method, url: response.url(), status: response.status(), headers: await response.allHeaders(), body },
          expected,
        );
        return true;
      } catch (error) {
        nearest = error;
      }
    }
    return false;
  }

  if (await poll(call, foundOne)) return;
  throw (
    nearest ??
    new StepError('no_effect', 'no such response came since the last action began', {
      expected: `${which.method ?? 'a response from'} ${showMatch(where)}`,
      received: session.responses.filter(carriesData).slice(-5).map(summarise).join(', ') || 'no response',
    })
  );
}

export async function addMock(session: WebSession, mock: Mock, call: Call): Promise<void> {
  const { url, method, abort, ...answer } = mock;
  // Bound, so that Playwright counts the answers as part of this step.
  const handle = AsyncLocalStorage.bind((route: Route) => {
    if (method && route.request().method() !== method) return route.fallback();
    mockedRequests.add(route.request());
    return abort ? call.at(route).abort() : call.at(route).fulfill(answer);
  });
  await call.at(session.context).route(typeof url === 'string' ? url : toRegExp(url.matches), (route) => handle(route));
}

function carriesData(response: Response): boolean {
  return ['fetch', 'xhr', 'document'].includes(response.request().resourceType());
}

function summarise(response: Response): string {
  return `${response.request().method()} ${new URL(response.url()).pathname} ${response.status()}`;
}
