// What the two simulated on-device servers share: WebDriver over HTTP, and page sources to search by XPath.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { DOMParser } from '@xmldom/xmldom';
import escapeHtml from 'escape-html';
import xpath from 'xpath';

export class Refused extends Error {}

/** `routes` maps `POST /element/:id/click` to a function of the body and the id. Each request is one of `trips`. */
export async function serveWebDriver(routes, trips, port = 0) {
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    const path = request.url.replace(/\?.*/, '').replace(/^\/session\/[^/]+\/?/, '/');
    const id = /^\/element\/(?!active)([^/]+)/.exec(path)?.[1];
    const route = `${request.method} ${id ? path.replace(id, ':id') : path}`;
    trips.push(route);
    try {
      if (!routes[route]) throw new Refused('unknown command');
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ sessionId: 'device', value: (await routes[route](body, id)) ?? null }));
    } catch (error) {
      const [status, name] = error instanceof Refused ? [404, error.message] : [500, 'unknown error'];
      response.writeHead(status).end(JSON.stringify({ value: { error: name, message: `${route}: ${error.message}` } }));
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}

/** A node is { tag, attributes, children, item }. */
export function toXml({ tag, attributes, children = [] }) {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeHtml(value).replaceAll('\n', '&#10;')}"`);
  return `<${tag}${written.join('')}${children.length > 0 ? `>\n${children.map(toXml).join('\n')}\n</${tag}>` : '/>'}`;
}

/** Hands out ids for nodes of the tree that `draw` gives. */
export class Elements {
  #found = [];

  constructor(draw) {
    this.draw = draw;
  }

  find(expression) {
    const root = this.draw();
    const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
    const document = new DOMParser().parseFromString(toXml(root), 'text/xml');
    const node = flat(root)[xpath.select('//*', document).indexOf(xpath.select(expression, document)[0])];
    if (!node) throw new Refused('no such element');
    const id = String(this.#found.push(node));
    return { ELEMENT: id, 'element-6066-11e4-a52e-4f735466cecf': id };
  }

  get(id) {
    return this.#found[id - 1];
  }
}
