// A small app with pages and a server, in a git repository, for coverage and `affected`.
import { expect } from 'vitest';
import { freePort, project } from '../support/index.mts';

export async function commit(app) {
  const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test'];
  if (!app.has('.git')) await app.exec('git', ['init', '-q']);
  await app.exec('git', ['add', '-A']);
  const { exitCode, output } = await app.exec('git', [...who, 'commit', '-qm', 'A change']);
  expect(exitCode, output).toBe(0);
}

export function edit(app, file, from, to) {
  expect(app.read(file)).toContain(from);
  app.write({ [file]: app.read(file).replace(from, to) });
}

/** `server.js` is its web server. `config` is JavaScript, as it would stand between braces. */
export async function served(files, { config = '', options = '', command = 'node server.js' } = {}) {
  const port = await freePort();
  const baseURL = `http://127.0.0.1:${port}`;
  const webServer = `webServer: { command: '${command}', url: '${baseURL}', env: { PORT: '${port}' } }`;
  const filled = Object.entries(files).map(([name, text]) => [name, text.replaceAll('$OWN_PORT', port)]);
  const ignored = { '.gitignore': 'results.json\ndist\n' };
  const app = project(
    { ...ignored, ...Object.fromEntries(filled) },
    { baseURL, options, config: `${webServer}, ${config}` },
  );
  return Object.assign(app, { port });
}
