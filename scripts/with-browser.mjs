// Runs a command with a Chromium at hand: Playwright's own, else one on PATH, else one installed now.
// The examples and tests read PROVEWRIGHT_CHROMIUM, which is left unset for Playwright's own.
import fs from 'node:fs';
import { chromium } from '@playwright/test';
import { execa } from 'execa';
import { chromiumOnPath as onPath } from '../dist/cli/project/system-chromium.js';
import { installDebianPackages } from './debian.mjs';

const hasOwn = () => fs.existsSync(chromium.executablePath());
const run = (command, args, options) =>
  execa(command, args, { preferLocal: true, stdio: 'inherit', reject: false, ...options });

async function install() {
  console.error('No Chromium was found; installing one.');
  // Debian's package brings its system libraries, and needs no download from outside the package mirrors.
  await installDebianPackages('chromium-headless-shell', 'fonts-liberation');
  if (!onPath()) await run('playwright', ['install', 'chromium']);
}

if (!process.env.PROVEWRIGHT_CHROMIUM && !hasOwn() && !onPath()) await install();
const path = process.env.PROVEWRIGHT_CHROMIUM ?? (hasOwn() ? undefined : onPath());
if (!path && !hasOwn()) {
  console.error('No Chromium could be installed. Install one, or set PROVEWRIGHT_CHROMIUM to its path.');
  process.exit(2);
}

const [command, ...args] = process.argv.slice(2);
const { exitCode } = await run(command, args, { env: { PROVEWRIGHT_CHROMIUM: path } });
process.exit(exitCode ?? 1);
