// `npm run test:agents [-- NAME...]`: installs the real agents into a temporary folder, and tries each against a mock
// model, with an empty home and environment, in a network namespace that has only loopback. Linux only.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { makeSandbox, sandboxEnv } from '../../support/sandbox.mjs';
import { PROGRAMS } from './programs.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS);
const [unshare, ip] = ['unshare', 'ip'].map((name) =>
  which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin:/sbin` }),
);
if (!unshare || !ip || names.some((name) => !PROGRAMS[name])) {
  console.error(
    `This needs Linux with unshare (util-linux) and ip (iproute2), and names among: ${Object.keys(PROGRAMS).join(' ')}`,
  );
  process.exit(2);
}

// AGENTS_FOLDER keeps the download, which is about a gigabyte, for the next run.
const folder = process.env.AGENTS_FOLDER ?? fs.mkdtempSync(path.join(os.tmpdir(), 'agents-'));
const sandbox = makeSandbox();
const run = (file, args, options) => spawnSync(file, args, { stdio: 'inherit', ...options }).status ?? 1;
try {
  const packages = names
    .map((name) => PROGRAMS[name].package)
    .filter((name) => !fs.existsSync(path.join(folder, 'node_modules', name)));
  const inside = [process.execPath, path.join(import.meta.dirname, 'trials.mjs'), sandbox, folder, ...names];
  process.exitCode =
    (packages.length > 0 && run('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...packages])) ||
    run(unshare, ['--map-root-user', '--net', 'sh', '-c', '"$0" link set lo up && exec "$@"', ip, ...inside], {
      env: sandboxEnv(sandbox),
    });
} finally {
  for (const one of [sandbox, ...(process.env.AGENTS_FOLDER ? [] : [folder])])
    fs.rmSync(one, { recursive: true, force: true });
}
