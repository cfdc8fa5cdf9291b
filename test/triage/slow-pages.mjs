// Pages that say nothing for a while after a click, and then answer, each by another means.
import { createHash } from 'node:crypto';

/** Every page looks the same until it answers; `never` is the one that does not. */
export function slowPages(delay) {
  const means = {
    timeout: `setTimeout(done, ${delay})`,
    'chained timeouts': `let left = 10; (function next() { left-- ? setTimeout(next, ${delay / 10}) : done(); })()`,
    interval: `const start = Date.now(); setInterval(() => Date.now() - start > ${delay} && done(), 500)`,
    'animation frames': `const start = Date.now(); (function next() { Date.now() - start > ${delay} ? done() : requestAnimationFrame(next); })()`,
    'idle callbacks': `const start = Date.now(); (function next() { Date.now() - start > ${delay} ? done() : requestIdleCallback(next, { timeout: 100 }); })()`,
    'message loop': `const start = Date.now(); const { port1, port2 } = new MessageChannel(); port1.onmessage = () => Date.now() - start > ${delay} ? done() : port2.postMessage(0); port2.postMessage(0)`,
    'scheduled task': `scheduler.postTask(done, { delay: ${delay} })`,
    'abort signal': `AbortSignal.timeout(${delay}).onabort = done`,
    fetch: "fetch('/slow').then(done)",
    'streamed body': "fetch('/stream').then((answer) => answer.text()).then(done)",
    'server events': "new EventSource('/events').onmessage = done",
    socket: 'new WebSocket(`ws://${location.host}/socket`).onmessage = done',
    worker: `new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), ${delay})']))).onmessage = done`,
    'web animation': `document.body.animate([{}, {}], ${delay}).onfinish = done`,
    'CSS transition': `Object.assign(document.body, { ontransitionend: done }).style.cssText = 'transition: color 1ms ${delay}ms; color: red'`,
    frame: `onmessage = done; document.head.append(Object.assign(document.createElement('iframe'), { srcdoc: '<script>setTimeout(() => parent.postMessage(0, "*"), ${delay})<\\/script>' }))`,
    'late script':
      "document.head.append(Object.assign(document.createElement('script'), { src: '/slow', onload: done }))",
    'late image': "Object.assign(new Image(), { onload: done, onerror: done }).src = '/slow'",
    navigation: "location.href = '/slow'",
    'meta refresh': `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'refresh', content: '${delay / 1000};url=/ready' }))`,
    'busy thread': `setTimeout(() => { for (const start = Date.now(); Date.now() - start < ${delay}; ); done(); })`,
  };
  const later = (work) => setTimeout(work, delay);
  const routes = {
    // The means comes in a header, so that not even the URL tells the pages apart.
    '/': (request, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(
        `<!doctype html><button>Start</button><p role=status>Waiting</p><script>
          const done = () => (document.querySelector('p').textContent = 'Ready');
          document.querySelector('button').onclick = () => { ${means[request.headers['x-means']] ?? ''} };
        </script>`,
      ),
    '/ready': '<p role=status>Ready</p>',
    '/slow': (request, response) =>
      later(() =>
        request.headers['sec-fetch-dest'] === 'document'
          ? response.writeHead(200, { 'content-type': 'text/html' }).end('<p role=status>Ready</p>')
          : response.end(),
      ),
    '/stream': (_, response) => response.write(' ', () => later(() => response.end())),
    '/events': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .write(':\n\n', () => later(() => response.write('data: 0\n\n'))),
    '/socket': ({ headers, socket }) => {
      const accept = createHash('sha1')
        .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
        .digest('base64');
      socket.write(
        `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
      later(() => socket.write(Buffer.from([0x81, 1, 48])));
    },
  };
  return { routes, means: Object.keys(means) };
}

export function slowScenarios(means) {
  return `title: \${means}
examples: ${JSON.stringify(means.map((name) => ({ means: name })))}
use: {extraHTTPHeaders: {x-means: "\${means}"}}
steps: [{goto: /}, {click: Start}, {expect: {role: status}, text: Ready}]
`;
}
