// Small web servers on 127.0.0.1.
import { once } from 'node:events';
import http from 'node:http';

/** `routes` maps a path to HTML or to a handler; `'*'` takes the rest. It may be changed while the server runs. */
export async function serve(routes) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const route = routes[pathname] ?? routes['*'];
    if (typeof route === 'function') return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html>${route ?? 'Not found'}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A port that nothing listens on. */
export async function freePort() {
  const { url, close } = await serve({});
  close();
  return Number(new URL(url).port);
}
