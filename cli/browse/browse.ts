// Has a job done in a browser as the project's config would give it: launch options, `use`, servers, setup and roles.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { ERRAND, ERRAND_SCENARIO, type Errand } from '../../plugin/config/errand';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { redactor, secretsInEnvironment } from '../../plugin/evidence/redact';
import { readCache, relativePath, writeIfChanged } from '../../plugin/files';
import type { Platform } from '../../plugin/format/target';
import { untilInterrupted } from '../exec/interrupt';
import { loadConfig, playwrightCli } from '../exec/load-config';
import { notWrapped } from '../project/inspect';
import { readLoadError } from '../project/load-error';
import type { ProjectPlace } from '../project/locate';
import { chromiumOnPath } from '../project/system-chromium';
import { UserError } from '../user-error';
import { FILES, PROGRESS, type Answer, type NamedScenario, type Request } from './job';
import { isServed, readOrigin } from './origin';

export interface BrowseOptions {
  /** A URL, as typed, whose origin takes the place of the config's `baseURL`. With it, no config is needed. */
  origin?: string;
  /** A name from the config's `roles`. */
  as?: string;
  /** By default, the first that runs scenarios. */
  project?: string;
  /** Those that the project may be for; by default the web alone. On a phone a job has no page. */
  platforms?: Platform[];
  /** How many tests the job may use up with `next`. */
  tests?: number;
  /** Its role, actors and options are used. */
  scenario?: NamedScenario;
}

const DIST = path.join(__dirname, '../..');

/** `job` is the `require.resolve` of a module whose default export is a Job. The last run's reports are left alone. */
export async function browse<Input, Output>(
  place: ProjectPlace,
  job: string,
  input: Input,
  options: BrowseOptions = {},
): Promise<Output> {
  const origin = options.origin === undefined ? undefined : readOrigin(options.origin).origin;
  const folder = makeTempFolder('browse');
  try {
    const { wrapped } = await loadConfig(place);
    if (!wrapped && origin === undefined) throw needsConfig(place);
    const request: Request = {
      job: relativePath(DIST, job),
      input,
      tests: options.tests ?? 1,
      scenario: options.scenario,
    };
    fs.writeFileSync(path.join(folder, FILES.request), JSON.stringify(request));
    const errand: Errand = {
      folder,
      runtime: relativePath(DIST, require.resolve('./worker')),
      reporter: relativePath(DIST, require.resolve('./reporter')),
      project: options.project,
      origin,
      as: options.as,
      platforms: options.platforms ?? ['web'],
      isServed: origin !== undefined && (await isServed(origin)),
    };
    const printed = wrapped
      ? await runErrand(errand, playwrightCli(place.rootDir), place.configFile!, place.cwd)
      : await runErrand(errand, playwrightCli(__dirname), writePlainConfig(folder), place.cwd);
    const answer = readCache<Answer>(path.join(folder, FILES.answer));
    const kept = readCache<Output>(path.join(folder, FILES.kept));
    if (kept && !(answer && 'output' in answer)) return kept;
    if (!answer) throw didNotRun(readCache<string[]>(path.join(folder, FILES.errors))?.[0] ?? printed, place);
    if ('error' in answer) throw new UserError(answer.error);
    return answer.output as Output;
  } finally {
    removeFolder(folder);
  }
}

/** Gives what Playwright printed on stderr; nothing, if it was interrupted. */
function runErrand(errand: Errand, cli: string, configFile: string, cwd: string): Promise<string | undefined> {
  const args = ['test', ERRAND_SCENARIO, `--config=${configFile}`, `--output=${path.join(errand.folder, 'results')}`];
  return untilInterrupted(async (cancelSignal) => {
    const child = execa(process.execPath, [cli, ...args], {
      cwd,
      env: { [ERRAND]: JSON.stringify(errand) },
      stdin: 'ignore',
      reject: false,
      // On this signal Playwright stops its servers and browsers.
      killSignal: 'SIGINT',
      forceKillAfterDelay: 15_000,
      cancelSignal,
    });
    for await (const line of child) if (line.startsWith(PROGRESS)) console.error(line.slice(PROGRESS.length));
    const { stderr } = await child;
    return cancelSignal.aborted ? undefined : stderr;
  });
}

function writePlainConfig(folder: string): string {
  const { chromium } = require('@playwright/test') as typeof import('@playwright/test');
  const executablePath = fs.existsSync(chromium.executablePath()) ? undefined : chromiumOnPath();
  const config = JSON.stringify({ use: { launchOptions: { executablePath } } });
  const plugin = JSON.stringify(require.resolve('../../plugin/config/with-provewright'));
  const file = path.join(folder, 'plain', 'playwright.config.cjs');
  writeIfChanged(file, `module.exports = require(${plugin}).withProvewright(${config});\n`);
  return file;
}

function needsConfig(place: ProjectPlace): UserError {
  if (place.configFile) return notWrapped(place);
  const message = `there is no Playwright config in ${place.rootDir}`;
  return new UserError({ code: 'no_config', message, fix: 'Run `npx provewright init`, or give --origin.' });
}

function didNotRun(printed: string | undefined, { rootDir }: ProjectPlace): UserError {
  if (printed === undefined) return new UserError({ code: 'interrupted', message: 'it was interrupted' });
  const cause = readLoadError(redactor([], secretsInEnvironment())(stripVTControlCharacters(printed)), rootDir);
  // The rest is the browser's log, with its arguments, which may hold a proxy's password.
  const message = cause.message.split('\n')[0] || 'Playwright ended before the browser was used';
  return new UserError({ code: 'browser_failed', ...cause, message, fix: '`npx provewright doctor` may say more.' });
}
