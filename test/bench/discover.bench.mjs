// `discover` on a real site: its baseline must pass five times running, and fail once a page is removed.
import fs from 'node:fs';
import path from 'node:path';
import { configText, Project } from '../support/project.mjs';
import { serve } from '../support/serve.mjs';
import { unpack } from './unpack.mjs';

const RELEASE = 'startbootstrap-sb-admin-2@4.1.4';
const REMOVED = '/tables.html';
const RUNS = 5;
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
// Its pages ask other hosts for fonts and pictures.
const OFFLINE = `launchOptions: {
  executablePath: process.env.PROVEWRIGHT_CHROMIUM,
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
}`;

export default async function ({ sandbox }) {
  const root = await unpack(RELEASE);
  const routes = {
    '*'(request, response) {
      const file = path.join(root, new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html'));
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end('Not found');
      response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
      response.end(fs.readFileSync(file));
    },
  };
  const server = await serve(routes);
  try {
    const config = configText({ baseURL: server.url, use: OFFLINE, config: 'retries: 0' });
    const app = new Project(sandbox, { 'playwright.config.ts': config });
    const started = performance.now();
    const { stdout } = await app.cli(['discover', '--json', '--out', 'e2e/baseline.scenario.yaml']);
    const seconds = (performance.now() - started) / 1000;
    const { pages } = JSON.parse(stdout);
    const missed = fs
      .readdirSync(root)
      .filter((name) => name.endsWith('.html') && !pages.some((page) => page.path === `/${name}`));

    let green = 0;
    for (let run = 0; run < RUNS; run++) {
      const { tests } = await app.run();
      if (tests.filter(({ status }) => status === 'passed').length === pages.length) green++;
    }
    routes[REMOVED] = (_, response) => response.writeHead(404).end('Not found');
    const failed = (await app.run()).tests.filter(({ status }) => status !== 'passed').map(({ title }) => title);
    const checks = pages.reduce((sum, page) => sum + page.checks.length, 0);
    return [
      {
        name: `Discover, ${RELEASE}`,
        measured:
          `${pages.length} pages with ${checks} headings and landmarks in ${seconds.toFixed(1)} s, ${missed.length} missed; ` +
          `${green} of ${RUNS} runs green; without ${REMOVED}, failed: ${failed.join(', ') || 'none'}`,
        target: 'no page missed, every run green, and the removed page alone fails',
        met: missed.length === 0 && green === RUNS && failed.join() === REMOVED,
      },
    ];
  } finally {
    server.close();
  }
}
