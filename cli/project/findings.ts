// What `check` and `compile` found, as an outcome.
import { formatProblem } from '../../plugin/format/problem';
import type { Outcome } from '../command';
import { formatError, type UserErrorDetails } from '../user-error';
import type { Inspection } from './inspection';
import { shownPath } from './locate';

type Findings = Pick<Inspection, 'rootDir' | 'files' | 'problems' | 'warnings' | 'loadErrors'>;

export const NO_SCENARIOS = {
  code: 'no_scenarios',
  message: 'no scenario was found',
  fix: 'Put a *.scenario.yaml file under `testDir`; `npx provewright init` writes a first one.',
};

export function findingsOutcome(
  findings: Findings,
  { strict = false, expectsScenarios = true, lead = '' } = {},
): Outcome {
  const { rootDir, files, problems, warnings, loadErrors } = findings;
  const isEmpty = expectsScenarios && loadErrors.length === 0 && !files.some(({ kind }) => kind === 'scenario');
  const errors: UserErrorDetails[] = isEmpty ? [NO_SCENARIOS] : loadErrors;
  const exitCode = errors.length > 0 ? 2 : problems.length > 0 || (strict && warnings.length > 0) ? 1 : 0;
  const fromHere = <T extends { file?: string }>(item: T) => ({
    ...item,
    ...(item.file && { file: shownPath(rootDir, item.file) }),
  });
  const blocks = [
    lead,
    ...problems.map(fromHere).map(formatProblem),
    ...warnings.map((warning) => formatError(fromHere(warning), 'warning')),
    ...errors.map((error) => formatError(fromHere(error))),
    errors.length > 0 && problems.length === 0 ? '' : summary(findings),
  ];
  return {
    exitCode,
    text: blocks.filter(Boolean).join('\n\n'),
    json: {
      ok: exitCode === 0,
      root: rootDir,
      scenarios: scenariosIn(findings),
      files: files.map(({ file, kind, valid, scenarios, specs, stepMap }) => ({
        file,
        kind,
        valid,
        ...(kind === 'scenario' && { scenarios, specs, step_map: stepMap ?? null }),
      })),
      problems: problems.map(({ indent, ...problem }) => problem),
      warnings,
      ...(errors.length > 0 && { error: errors[0], errors }),
    },
  };
}

export function summary(findings: Findings): string {
  const { files, problems } = findings;
  if (problems.length > 0) {
    const broken = new Set(problems.map(({ file }) => file)).size;
    return `${counted(problems.length, 'mistake')} in ${broken} of ${counted(Math.max(broken, files.length), 'file')}.`;
  }
  return `No mistakes: ${counted(scenariosIn(findings), 'scenario')} in ${counted(files.length, 'file')}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function scenariosIn({ files }: Findings): number {
  return files.reduce((sum, { scenarios }) => sum + scenarios, 0);
}
