// The files that `init` creates.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { readIfPresent, relativePath } from '../../plugin/files';
import { CHROMIUM_NAMES, chromiumOnPath } from '../project/system-chromium';

export const SCENARIO_FOLDER = 'e2e';

const FIND_CHROMIUM = `
// Playwright's own browser where it is installed, and otherwise a Chromium on PATH.
const folders = (process.env.PATH ?? '').split(path.delimiter);
const executablePath = fs.existsSync(chromium.executablePath())
  ? undefined
  : [${CHROMIUM_NAMES.map((name) => `'${name}'`).join(', ')}]
      .flatMap((name) => folders.map((folder) => path.join(folder, name)))
      .find((file) => fs.existsSync(file));`;

export function newConfig(rootDir: string): string {
  const { chromium } = requireIn(rootDir)('@playwright/test') as typeof import('@playwright/test');
  const usesSystem = !fs.existsSync(chromium.executablePath()) && chromiumOnPath() !== undefined;
  const lines = [
    usesSystem && "import fs from 'node:fs';\nimport path from 'node:path';",
    `import { ${usesSystem ? 'chromium, ' : ''}defineConfig } from '@playwright/test';`,
    "import { withProvewright } from 'provewright';",
    usesSystem && FIND_CHROMIUM,
    '',
    'export default withProvewright(',
    '  defineConfig({',
    !hasSpecs(rootDir) && `    testDir: '${SCENARIO_FOLDER}',`,
    '    use: {',
    "      baseURL: process.env.BASE_URL ?? 'http://127.0.0.1:3000',",
    usesSystem && '      launchOptions: { executablePath },',
    '    },',
    "    // webServer: { command: 'npm start', url: 'http://127.0.0.1:3000', reuseExistingServer: !process.env.CI },",
    '  }),',
    ');',
    '',
  ];
  return lines.filter((line) => line !== false).join('\n');
}

export function firstScenario(file: string, rootDir: string): string {
  // Through the link in node_modules: the real path may hold a version number.
  const schemas = (requireIn(rootDir).resolve.paths('provewright') ?? []).map((folder) =>
    path.join(folder, 'provewright/schema/scenario.json'),
  );
  const schema = relativePath(path.dirname(file), schemas.find((one) => fs.existsSync(one)) ?? schemas[0]!);
  return `# yaml-language-server: $schema=${schema}
title: A first scenario
steps:
  # This page needs no server. To open your app at the config's baseURL, write \`goto: /\`.
  - goto: 'data:text/html,<h1>Welcome</h1><label>Name <input></label>'
  - fill: Name
    value: Ada
  - expect: { label: Name }
    value: Ada
  - expect: { role: heading }
    text: Welcome
`;
}

/** With no config Playwright runs the specs of every folder, and a `testDir` would quietly drop them. */
function hasSpecs(rootDir: string): boolean {
  const specs = globSync('**/*.{spec,test}.{,c,m}{j,t}s{,x}', { cwd: rootDir, ignore: ['**/node_modules'] });
  return specs.some((spec) => /playwright|\(\s*\{\s*page\b/.test(readIfPresent(path.join(rootDir, spec)) ?? ''));
}

function requireIn(rootDir: string): NodeJS.Require {
  return createRequire(path.join(rootDir, 'package.json'));
}
