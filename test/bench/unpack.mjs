// A release of a real app, from npm.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

const CACHE = path.join(os.tmpdir(), 'provewright-drift');

/** Only the package's own files are needed, so it is fetched without its dependencies and no script of it runs. */
export async function unpack(release) {
  const folder = path.join(CACHE, release);
  if (!fs.existsSync(path.join(folder, 'package'))) {
    fs.mkdirSync(CACHE, { recursive: true });
    const cwd = fs.mkdtempSync(path.join(CACHE, 'part-'));
    const { stdout: archive } = await execa('npm', ['pack', '--ignore-scripts', '--silent', release], { cwd });
    await execa('tar', ['xzf', archive], { cwd });
    fs.renameSync(cwd, folder);
  }
  return path.join(folder, 'package');
}
