// A folder in which the built package is installed as users have it, with a PATH and HOME of its own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import which from 'which';

export const REPO = path.resolve(import.meta.dirname, '../..');

/** All that a test can start by name. The shell tools are for Debian's browser wrapper and for npm. */
const PROGRAMS = 'node npm npx git sh bash env cat grep sed uname id dirname basename readlink ps'.split(' ');

export function makeSandbox() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'provewright-')));
  const modules = path.join(root, 'node_modules');
  // A copy, since Playwright treats a package differently once its real path is outside node_modules.
  for (const part of ['package.json', 'SKILL.md', 'dist', 'schema']) {
    fs.cpSync(path.join(REPO, part), path.join(modules, 'provewright', part), { recursive: true });
  }
  for (const name of fs.readdirSync(path.join(REPO, 'node_modules')).filter((entry) => !entry.startsWith('.'))) {
    fs.symlinkSync(path.join(REPO, 'node_modules', name), path.join(modules, name), 'junction');
  }
  for (const folder of ['bin', 'home', 'tmp', 'node_modules/.bin']) fs.mkdirSync(path.join(root, folder));
  fs.symlinkSync('../@playwright/test/cli.js', path.join(modules, '.bin/playwright'));
  fs.symlinkSync('../provewright/dist/cli/main.js', path.join(modules, '.bin/provewright'));
  for (const name of PROGRAMS) {
    const program = name === 'node' ? process.execPath : which.sync(name, { nothrow: true });
    if (program) fs.symlinkSync(program, path.join(root, 'bin', name));
  }
  return root;
}

export function sandboxEnv(root) {
  return {
    PATH: path.join(root, 'bin'),
    HOME: path.join(root, 'home'),
    TMPDIR: path.join(root, 'tmp'),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    PROVEWRIGHT_CHROMIUM: process.env.PROVEWRIGHT_CHROMIUM ?? chromium.executablePath(),
  };
}
