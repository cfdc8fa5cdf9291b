// The evidence gate: runs the project's checks, and stores what they showed.
import fs from 'node:fs';
import path from 'node:path';
import { makeIgnoredFolder, REPORT_DIR, writeIfChanged } from '../../plugin/files';
import { loadConfigAfresh } from '../exec/load-config';
import { askGit } from '../git';
import type { ProjectPlace } from '../project/locate';
import { formatError, UserError } from '../user-error';
import { projectCommands, runCommand, VERIFYING } from './commands';
import { verifyReport, type Findings, type VerifyReport } from './report';
import { checkScenarios } from './scenarios';

const NOT_WORK = ['node_modules', 'test-results', 'playwright-report'];

/** Whatever goes wrong in the project, it ends in a report. `attempts` is for a caller that repairs and tries again. */
export async function verify(place: ProjectPlace, signal: AbortSignal, attempts = 1) {
  const { rootDir } = place;
  if (process.env[VERIFYING] === rootDir) {
    const message = '`provewright verify` was started by one of the commands that it runs';
    throw new UserError({ code: 'recursion', message, fix: 'Give it a script of its own, such as `verify`.' });
  }
  const file = path.join(rootDir, REPORT_DIR, 'verify.json');
  fs.rmSync(file, { force: true });
  const findings: Findings = { checks: {}, changes: changedFiles(rootDir) };
  try {
    await runChecks(place, signal, findings.checks);
  } catch (error) {
    findings.error = error instanceof UserError ? formatError(error.details) : (error as Error).message;
  }
  if (signal.aborted) findings.error = 'the run was interrupted';
  const report: VerifyReport = verifyReport(findings, attempts);
  makeIgnoredFolder(path.dirname(file));
  writeIfChanged(file, `${JSON.stringify(report, null, 2)}\n`);
  return { report, file };
}

async function runChecks(place: ProjectPlace, signal: AbortSignal, checks: Findings['checks']): Promise<void> {
  const config = await loadConfigAfresh(place);
  const given = config.options.verify;
  const around = { rootDir: place.rootDir, signal, timeout: given?.timeout };
  for (const { name, command } of projectCommands(place.rootDir, given)) {
    checks[name] = await runCommand(command, around);
    // What follows would test an older build.
    if (checks.build?.error) return;
  }
  checks.scenarios = await checkScenarios(place, config, around);
}

/** Relative to the project. Outside a git repository there are none. */
function changedFiles(rootDir: string): string[] {
  const git = (...args: string[]) => askGit(rootDir, ...args)?.split('\0') ?? [];
  const changed = [
    ...git('diff', '--cached', '--name-only', '--relative', '--no-renames', '-z'),
    ...git(
      'ls-files',
      '--modified',
      '--others',
      '--exclude-standard',
      ...NOT_WORK.map((name) => `--exclude=${name}`),
      '-z',
    ),
  ];
  return [...new Set(changed.filter(Boolean))].sort();
}
