// A real Appium server that no run owns, as a remote one would be.
import path from 'node:path';
import { execa } from 'execa';
import { REPO, sandboxEnv } from '../../support/sandbox.mjs';
import { freePort } from '../../support/serve.mjs';

export async function serveAppium(sandbox, env, drivers) {
  const port = await freePort();
  const args = ['--address', '127.0.0.1', '--port', port, '--use-drivers', drivers, '--log-no-colors'].map(String);
  const child = execa(process.execPath, [path.join(REPO, 'node_modules/appium/index.js'), ...args], {
    cwd: sandbox,
    extendEnv: false,
    env: { ...sandboxEnv(sandbox), APPIUM_HOME: sandbox, ...env },
    all: true,
    buffer: false,
    reject: false,
  });
  const server = { url: `http://127.0.0.1:${port}`, log: '', close: () => child.kill() };
  await new Promise((resolve, reject) => {
    child.all.on('data', (chunk) => (server.log += chunk).includes('listener started') && resolve());
    child.then(() => reject(new Error(server.log)));
  });
  return server;
}
