// From facts about a machine and a project to what is missing, each with its remedy.
import path from 'node:path';
import satisfies from 'semver/functions/satisfies';
import { isInside } from '../../plugin/files';
import { counted, NO_SCENARIOS, summary } from '../project/findings';
import type { Inspection, ProjectFacts } from '../project/inspection';
import { shownPath } from '../project/locate';
import { describeError, type UserErrorDetails } from '../user-error';

export interface Check {
  code: string;
  status: 'ok' | 'warn' | 'fail' | 'skip';
  message: string;
  fix?: string;
}

const TOOLS = {
  node: { name: 'Node', fix: 'Install a newer Node.' },
  playwright: { name: 'Playwright', fix: 'Install a version of @playwright/test in that range.' },
};

export function versionCheck(code: keyof typeof TOOLS, version: string, range: string): Check {
  const { name, fix } = TOOLS[code];
  return satisfies(version, range, { includePrerelease: true })
    ? { code, status: 'ok', message: `${name} ${version}` }
    : { code, status: 'fail', message: `${name} is ${version}, and Provewright needs ${range}`, fix };
}

export function failed(error: UserErrorDetails): Check {
  return { code: error.code, status: 'fail', message: describeError(error), fix: error.fix };
}

export function projectChecks(inspection: Inspection): Check[] {
  const { rootDir, wrapped, projects, loadErrors, warnings } = inspection;
  const fromHere = (error: UserErrorDetails) =>
    failed({ ...error, file: error.file && shownPath(rootDir, error.file) });
  return [
    ...loadErrors.map((error) =>
      fromHere({ ...error, fix: 'Mend it: one file that does not load stops the whole run.' }),
    ),
    ...(wrapped ? [scenarioCheck(inspection)] : []),
    ...warnings.map((warning): Check => ({ ...fromHere(warning), status: 'warn' })),
    ...projects.flatMap(
      (project) =>
        project.phone?.map((check) => ({ ...check, message: prefix(project) + check.message })) ??
        browserCheck(project, inspection),
    ),
    ...projects
      .filter(({ runsScenarios, phone }) => runsScenarios && !phone)
      .map((project) => baseURLCheck(project, inspection)),
    ...inspection.needs.map((need) => settingCheck(need, inspection)),
  ];
}

function scenarioCheck(inspection: Inspection): Check {
  const code = 'scenarios';
  const files = inspection.files.filter(({ kind }) => kind === 'scenario');
  if (inspection.problems.length > 0)
    return { code, status: 'fail', message: summary(inspection), fix: '`npx provewright check` shows them.' };
  if (files.length === 0)
    return inspection.loadErrors.length > 0
      ? { code, status: 'skip', message: 'no scenario was loaded' }
      : failed(NO_SCENARIOS);
  const scenarios = counted(
    files.reduce((sum, file) => sum + file.scenarios, 0),
    'scenario',
  );
  return { code, status: 'ok', message: `${scenarios} in ${counted(files.length, 'file')}, with no mistakes` };
}

function browserCheck(project: ProjectFacts, { files }: Inspection): Check {
  const { launch, browser } = project;
  const code = 'browser';
  const subject = `${prefix(project)}${browser}`;
  if (launch?.status === 'started') return { code, status: 'ok', message: `${subject} ${launch.version} starts` };
  if (launch?.status !== 'failed') return { code, status: 'skip', message: `${subject} is remote, and was not tried` };
  const isUnused = files.length > 0 && files.every(({ valid, needsBrowser }) => valid && !needsBrowser);
  return {
    code,
    status: isUnused ? 'warn' : 'fail',
    message: `${subject} does not start: ${launch.message}`,
    fix: launch.fix,
  };
}

function baseURLCheck(project: ProjectFacts, { files, rootDir }: Inspection): Check {
  const code = 'base_url';
  const subject = `${prefix(project)}baseURL`;
  const fix = "Set `use: { baseURL: 'http://127.0.0.1:3000' }` in the config, with your app's address.";
  if (project.baseURL === 'set') return { code, status: 'ok', message: `${subject} is set` };
  if (project.baseURL === 'invalid') return { code, status: 'fail', message: `${subject} is not a whole URL`, fix };
  const needy = files.find(
    ({ needsBaseURL, file }) => needsBaseURL && isInside(project.testDir, path.resolve(rootDir, file)),
  );
  return needy
    ? { code, status: 'fail', message: `${subject} is not set, and ${shownPath(rootDir, needy.file)} needs it`, fix }
    : { code, status: 'warn', message: `${subject} is not set, so \`goto: /\` would fail`, fix };
}

function settingCheck(need: Inspection['needs'][number], inspection: Inspection): Check {
  const { name, role, isOptional, isSet, file } = need;
  const code = 'variable';
  if (isSet) return { code, status: 'ok', message: `${name} is set` };
  const subject = role ? `\`${name}\` of the role ${role} has no value` : `${name} is not set`;
  const message = `${subject}, and ${shownPath(inspection.rootDir, file)} ${isOptional ? 'passes it on' : 'needs it'}`;
  const fix = role ? "Give it one in the role's `with`." : "Export it, or add it to your CI's secrets.";
  if (isOptional) return { code, status: 'warn', message, fix };
  return inspection.hasGlobalSetup
    ? { code, status: 'warn', message, fix: `${fix} Ignore this if \`globalSetup\` sets it.` }
    : { code, status: 'fail', message, fix };
}

function prefix({ name }: ProjectFacts): string {
  return name ? `[${name}] ` : '';
}
