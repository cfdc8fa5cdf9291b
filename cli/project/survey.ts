// Checks a project's scenario and flow files, and notices those that no run would reach.
import fs from 'node:fs';
import path from 'node:path';
import { compileFile } from '../../plugin/compile/compile-file';
import { loadPlan, planPath } from '../../plugin/compile/load-plan';
import type { Plan } from '../../plugin/compile/plan';
import type { Settings } from '../../plugin/config/settings';
import { isInside, relativePath } from '../../plugin/files';
import { formatPlace, type Problem } from '../../plugin/format/problem';
import type { CheckedFile, Survey } from './inspection';
import { realPlace } from './locate';
import { checkLoneFlow } from './lone-flow';
import { needsOf, needsOfBrowser } from './needs';
import { refusedIn } from './refused';
import { findYaml, FLOW, isMisnamed, misnamed, SCENARIO } from './yaml-files';

/** What Playwright made of the config. */
interface Listing {
  folders: { testDir: string; specDir: string }[];
  loaded: Set<string>;
}

export function emptySurvey(): Survey {
  return { files: [], problems: [], warnings: [], needs: [] };
}

/** `asked` are checked whatever they are called. Without a `listing` there is no config, and nothing is written. */
export function survey(settings: Settings, asked: string[] = [], listing?: Listing): Survey {
  const { rootDir } = settings;
  const { folders = [], loaded = new Set<string>() } = listing ?? {};
  const testDirs = [...new Set(folders.map(({ testDir }) => testDir))];
  const onDisk = listing || asked.length === 0 ? findYaml(rootDir, testDirs) : [];
  // Links may give a file several paths: take the one that Playwright loaded, or else the shortest.
  const spelling = new Map(
    [...onDisk.sort((a, b) => b.length - a.length), ...loaded].map((file) => [realPlace(file), file]),
  );
  const named = asked.map((file) => spelling.get(file) ?? file);
  const all = [...new Set([...loaded, ...spelling.values(), ...named])].sort();
  const result = emptySurvey();
  const plans: Plan[] = [];
  const problems: Problem[] = [];

  for (const file of all.filter((one) => !FLOW.test(one))) {
    const name = relativePath(rootDir, file);
    const specs = specsOf(file, folders).map((spec) => relativePath(rootDir, spec));
    if (!SCENARIO.test(file)) {
      if (isMisnamed(file)) result.warnings.push(misnamed(name));
    } else if (listing && specs.length === 0) {
      result.warnings.push(notRun(file, testDirs, rootDir));
    }
    // A file that has a spec and was not loaded may use steps from the module that failed: a load error says so.
    const isWanted = specs.length === 0 && (named.includes(file) || (!listing && SCENARIO.test(file)));
    if (!loaded.has(file) && !isWanted) continue;
    // Playwright has just compiled and stored what it loaded.
    const plan = loaded.has(file) ? loadPlan(file, { ...settings, recompile: false }) : compileFile(file, settings, '');
    const mistakes = [...plan.problems, ...refusedIn(plan, settings)];
    const valid = mistakes.length === 0;
    problems.push(...mistakes);
    plans.push(plan);
    result.files.push({
      file: name,
      kind: 'scenario',
      scenarios: valid ? plan.tests.length : 0,
      sources: Object.keys(plan.sources),
      valid,
      specs,
      stepMap: valid && loaded.has(file) ? relativePath(rootDir, planPath(file, rootDir)) : undefined,
      ...needsOfBrowser(plan),
      citing: plan.tests.flatMap(({ id, line, column, spec, criteria, stale, manual, skip }) =>
        criteria.length > 0 ? { id, file: name, line, column, spec, criteria, stale, manual, skip } : [],
      ),
    });
  }

  const reached = new Set(result.files.flatMap(({ sources }) => sources).map((name) => path.resolve(rootDir, name)));
  const isOurs = (file: string) => !listing || named.includes(file) || testDirs.some((dir) => isInside(dir, file));
  const failedToLoad = all.some((file) => !loaded.has(file) && specsOf(file, folders).length > 0);
  for (const file of [...new Set([...all, ...reached])].filter((one) => FLOW.test(one)).sort()) {
    if (!reached.has(file) && (!isOurs(file) || failedToLoad)) continue;
    const name = relativePath(rootDir, file);
    const lone = reached.has(file) ? { sources: [name], problems: [] } : checkLoneFlow(file, settings);
    problems.push(...lone.problems);
    result.files.push(flowFile(name, lone.sources, !problems.some((problem) => problem.file === name)));
  }
  return { ...result, problems: distinct(problems), needs: needsOf(plans, settings) };
}

function specsOf(file: string, folders: Listing['folders']): string[] {
  const specs = folders
    .filter(({ testDir }) => isInside(testDir, file))
    .map(({ testDir, specDir }) => path.join(specDir, `${path.relative(testDir, file)}.js`));
  return [...new Set(specs)].filter((spec) => fs.existsSync(spec));
}

function notRun(file: string, testDirs: string[], rootDir: string): Survey['warnings'][number] {
  const warning = (why: string, fix: string) => ({
    code: 'not_run',
    file: relativePath(rootDir, file),
    message: `this file never runs: ${why}`,
    fix,
  });
  const home = testDirs.find((testDir) => isInside(testDir, file));
  if (testDirs.length === 0)
    return warning(
      'no project runs scenarios',
      'Check the `projects` option, and that withProvewright wraps the final config.',
    );
  if (home === undefined) {
    const names = testDirs.map((testDir) => `${relativePath(rootDir, testDir) || '.'}/`);
    return warning('it is outside `testDir`', `Move it into ${names.join(' or ')}.`);
  }
  return fs.realpathSync(file) === path.join(fs.realpathSync(home), path.relative(home, file))
    ? warning(
        '`testIgnore` or .gitignore leaves it out',
        'Take it out of those, or give its scenarios a `skip` reason.',
      )
    : warning('symbolic links under `testDir` are not followed', 'Put the file itself there.');
}

function flowFile(file: string, sources: string[], valid: boolean): CheckedFile {
  return { file, kind: 'flow', scenarios: 0, sources, valid, specs: [], needsBrowser: false, needsBaseURL: false };
}

function distinct(problems: Problem[]): Problem[] {
  const once = new Map(problems.map((problem) => [`${formatPlace(problem)} ${problem.message}`, problem]));
  return [...once.values()].sort(
    (a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line || a.column - b.column,
  );
}
