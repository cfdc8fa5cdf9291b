// Learns about a project by listing its tests: only Playwright itself can load a Playwright config.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { readCache, relativePath } from '../../plugin/files';
import { manifest } from '../manifest';
import { UserError } from '../user-error';
import { REQUEST_VARIABLE, type Inspection, type InspectOptions } from './inspection';
import { configFailed } from './load-error';
import { installedPackage, requirePackage, shownPath, type ProjectPlace } from './locate';

const TIME_LIMIT_MINUTES = 5;
const SCENARIOS_ONLY = ['--no-deps', String.raw`\.scenario\.ya?ml$`];

/** Compiles every scenario afresh. Runs no test, server or global setup, and leaves the last run's reports alone. */
export async function inspectProject(place: ProjectPlace, options: InspectOptions = {}): Promise<Inspection> {
  const { rootDir, cwd } = place;
  const configFile = requireConfig(place);
  const playwright = path.join(requirePackage('@playwright/test', rootDir).folder, 'cli.js');
  // Relative, since Playwright would split the path at a comma in the name of a folder above the project.
  const reporter = `--reporter=./${relativePath(cwd, reporterFor(rootDir, require.resolve('./inspect-reporter')))}`;
  const args = ['test', '--list', '--pass-with-no-tests', '--config', configFile, reporter];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'provewright-'));
  const answerFile = path.join(folder, 'inspection.json');
  try {
    const result = await execa(process.execPath, [playwright, ...args, ...(options.specs ? [] : SCENARIOS_ONLY)], {
      cwd,
      env: { PROVEWRIGHT_RECOMPILE: '1', [REQUEST_VARIABLE]: JSON.stringify({ ...options, answerFile }) },
      stdin: 'ignore',
      stdout: 'ignore',
      timeout: TIME_LIMIT_MINUTES * 60_000,
      reject: false,
    });
    const inspection = readCache<Inspection>(answerFile);
    if (inspection) return inspection;
    if (result.timedOut) throw configFailed(configFile, `it took more than ${TIME_LIMIT_MINUTES} minutes`);
    throw configFailed(configFile, result.stderr || `Playwright ended with code ${result.exitCode}`);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function requireConfig({ rootDir, configFile }: ProjectPlace): string {
  if (configFile) return configFile;
  const message = `there is no Playwright config in ${rootDir}`;
  throw new UserError({ code: 'no_config', message, fix: 'Run `npx provewright init`, or name one with --config.' });
}

export function notWrapped({ configFile }: ProjectPlace): UserError {
  const message = 'the config does not use withProvewright, so no scenario runs';
  return new UserError({
    code: 'not_wrapped',
    file: shownPath(configFile!),
    message,
    fix: 'Run `npx provewright init`.',
  });
}

/** The reporter reads the plugin's state, so it has to come from the copy of Provewright that the config imports. */
export function reporterFor(rootDir: string, own: string): string {
  const theirs = installedPackage('provewright', rootDir);
  if (!theirs) return own;
  if (theirs.version !== manifest.version) {
    const message = `this is Provewright ${manifest.version}, and the project has ${theirs.version}`;
    throw new UserError({ code: 'other_version', message, fix: `Run \`npx provewright\` in ${rootDir}.` });
  }
  return path.join(theirs.folder, path.relative(path.dirname(require.resolve('provewright/package.json')), own));
}
