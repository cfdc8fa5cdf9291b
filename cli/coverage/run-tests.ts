// Runs every test with probes in its pages, servers and programs.
import fs from 'node:fs';
import path from 'node:path';
import type { PlannedTest } from '../../plugin/compile/plan';
import { minimalEnvironment } from '../../plugin/drivers/exec/environment';
import { readCache } from '../../plugin/files';
import { listedCase } from '../affected/listed-test';
import { findCases } from '../exec/find-cases';
import type { ProjectConfig } from '../exec/load-config';
import { runCases, type CaseResult } from '../exec/run-cases';
import { runAdapted } from '../project/adapted-run';
import { configFailed } from '../project/load-error';
import type { ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { probeEnvironment } from './probes/probe-settings';
import { FOLDERS } from './probes/takes';
import { progressLine, RESULTS, type Attempt, type Results } from './results';

export async function runTests(place: ProjectPlace, config: ProjectConfig, folder: string, signal: AbortSignal) {
  for (const name of FOLDERS) fs.mkdirSync(path.join(folder, name));
  const results = place.configFile ? await inBrowsers(place, folder, signal) : { attempts: [], left: [], errors: [] };
  if (!signal.aborted && results.attempts.length === 0 && results.errors.length > 0) {
    const fix = 'Mend it until `npx playwright test` runs.';
    throw new UserError({ code: 'run_failed', message: results.errors[0]!, fix });
  }
  const attempts = [...results.attempts, ...(await cases(place, config, folder, signal))];
  if (signal.aborted) throw new UserError({ code: 'interrupted', message: 'it was interrupted; nothing was stored' });
  return { ...results, attempts };
}

async function inBrowsers(place: ProjectPlace, folder: string, signal: AbortSignal): Promise<Results> {
  const { stderr, exitCode } = await runAdapted(
    place,
    { module: require.resolve('./recording'), given: folder },
    signal,
  );
  const results = readCache<Results>(path.join(folder, RESULTS));
  if (results || signal.aborted) return results ?? { attempts: [], left: [], errors: [] };
  throw configFailed(place.configFile!, stderr || `Playwright ended with code ${exitCode}`);
}

async function cases(place: ProjectPlace, config: ProjectConfig, folder: string, signal: AbortSignal) {
  const found = await findCases(place, {}, config);
  // A command such as a linter reads code without running it, so its coverage would mislead.
  const execCases = found.cases.filter((planned) => planned.case?.kind === 'exec');
  const env = (planned: PlannedTest) => {
    const allowed = minimalEnvironment([...(config.options.envAllowlist ?? []), ...(planned.case!.envAllowlist ?? [])]);
    return probeEnvironment({ folder, owner: listedCase(planned).key }, allowed.NODE_OPTIONS);
  };
  const attempts: Attempt[] = [];
  function onResult(result: CaseResult): void {
    const test = listedCase(result);
    attempts.push({ id: test.key, test, passed: result.status === 'passed', isRepeat: false });
    process.stderr.write(progressLine(attempts.at(-1)!));
  }
  await runCases({ ...found, cases: execCases }, { signal, env, onResult });
  return attempts.sort((a, b) => a.test.file.localeCompare(b.test.file) || a.test.line - b.test.line);
}
