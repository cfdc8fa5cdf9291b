// Stands in front of a healthy app, and plants a fault in what passes through.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * A plant has any of:
 * - `edits`: `[path, from, to]`, made in the answer's text. One that never applies is an error.
 * - `answers`: by `'GET /path'`, a handler that answers in the app's place.
 * - `html`: added to the end of each page; `head`: to its start.
 * - `down`: nothing listens.
 * - `once`: gone after the first visitor.
 */
export async function startProxy(upstream, host = '127.0.0.1') {
  let plants = [];
  let visits = 0;
  const applied = new Set();

  async function relay(request, response) {
    const { pathname } = new URL(request.url, upstream);
    if (request.headers['sec-fetch-dest'] === 'document' && !request.headers.referer) visits++;
    const active = plants.filter((plant) => !plant.once || visits <= 1);
    const answer = active
      .map(({ answers = {} }) => answers[`${request.method} ${pathname}`] ?? answers['*'])
      .findLast(Boolean);
    if (answer) return answer(request, response);

    const { 'accept-encoding': _, ...headers } = request.headers;
    const onward = http
      .request(upstream + request.url, { method: request.method, headers })
      .on('error', () => response.destroy());
    const [real] = await once(request.pipe(onward), 'response');
    let body = await buffer(real);
    const type = real.headers['content-type'] ?? '';
    if ((/html|script|css|json/.test(type) || pathname.endsWith('.jsx')) && active.length > 0) {
      let text = body.toString();
      for (const edit of active.flatMap(({ edits = [] }) => edits)) {
        const [path, from, to] = edit;
        const isHere = path === 'page' ? type.includes('html') : pathname.endsWith(path);
        if (!isHere || !text.includes(from)) continue;
        applied.add(edit);
        text = text.replaceAll(from, () => to);
      }
      for (const { html = '', head = '' } of type.includes('html') ? active : [])
        text = text.replace(/<title>/, () => `${head}<title>`) + html;
      body = Buffer.from(text);
    }
    const { 'transfer-encoding': __, etag, ...kept } = real.headers;
    response
      .writeHead(real.statusCode, {
        ...kept,
        ...(etag && !type.includes('html') && { etag }),
        'content-length': body.length,
      })
      .end(body);
  }

  const server = http.createServer((request, response) => relay(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  function close() {
    server.close();
    server.closeAllConnections();
  }

  return {
    url: `http://${host}:${port}`,
    close,
    async plant(next) {
      plants = next.filter(Boolean);
      visits = 0;
      if (plants.some(({ down }) => down)) close();
      else if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
    },
    unapplied: () => plants.flatMap(({ edits = [] }) => edits).filter((edit) => !applied.has(edit)),
  };
}

export const status =
  (code, body = '{"error":"Failed"}', type = 'application/json') =>
  (_, response) =>
    response.writeHead(code, { 'content-type': type }).end(body);
export const page =
  (html, code = 200, headers = {}) =>
  (_, response) =>
    response.writeHead(code, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(`<!doctype html>${html}`);
export const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
export const hang = () => {};
