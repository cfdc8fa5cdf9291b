// What a generated spec calls: declares a Playwright test for each scenario of a file.
import Module from 'node:module';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { test as playwrightTest, type Location } from '@playwright/test';
import { loadPlan } from '../compile/load-plan';
import { EXEC_TAG, type Plan, type PlannedTest } from '../compile/plan';
import { currentSettings, type Settings } from '../config/settings';
import { nestingReason } from '../drivers/exec/nesting';
import { formatProblem } from '../format/problem';
import type { Platform } from '../format/target';
import { caseBody, caseTest } from './case-test';
import { attachRecord, loadedPlans, scenarioAnnotation } from './records';
import { absolute, callerAt, placeError } from './place';
import { scenarioBody, testTypeFor, type AnyTest } from './test-types';

type Spec = NodeJS.Module | { url: string; resolve(specifier: string): string };

export function declareScenarios(
  file: string,
  spec: Spec,
  fixtures?: Record<string, unknown>,
  platform: Platform = 'web',
): void {
  const settings = currentSettings();
  if (!settings) throw new Error('Scenarios need a Playwright config that is wrapped in withProvewright.');
  const plan = loadPlan(file, settings);
  const { rootDir } = settings;
  loadedPlans.set(file, { file: plan.file, tests: plan.tests.length, problems: plan.problems });
  dependOn(
    spec,
    [...Object.keys(plan.sources), ...plan.needs].map((name) => path.resolve(rootDir, name)),
  );

  const base = fixtures ? exportedTest(fixtures, settings) : playwrightTest;
  if (settings.declareInstead) return settings.declareInstead(plan, base);
  // Where Playwright looks for changed files among the places of tests, a test has to stand in the spec itself.
  const inSpec = { file: 'url' in spec ? fileURLToPath(spec.url) : spec.filename, line: 1, column: 1 };
  const declareAll = () => {
    for (const planned of plan.tests.filter(
      (one) => plan.problems.length > 0 || !runsOnlyElsewhere(one, platform, settings),
    ))
      declareTest(planned, plan, base, { settings, platform }, settings.tracksFiles ? inSpec : undefined);
  };
  if (plan.title === undefined) declareAll();
  else
    callerAt({ file, line: 0, column: 0 })<[string, () => void], void>(
      playwrightTest.describe,
      undefined,
      plan.title,
      declareAll,
    );
}

function declareTest(
  planned: PlannedTest,
  plan: Plan,
  base: AnyTest,
  { settings, platform }: { settings: Settings; platform: Platform },
  standsAt?: Location,
): void {
  const location = absolute(planned, settings.rootDir);
  const atScenario = callerAt(location);
  const broken = plan.problems.length > 0;
  const skip = skipReason(planned, platform, broken) ?? nestingReason(planned, settings.rootDir);
  const annotation = [
    scenarioAnnotation(planned),
    ...(skip === undefined ? [] : [{ type: 'skip', description: skip }]),
  ];
  // The twins report a broken file, and the exec project should not do so once more.
  const tag = broken ? planned.tags.filter((one) => one !== EXEC_TAG) : planned.tags;
  const details = { tag, annotation, ...(planned.lock && { lock: planned.lock }) };
  // Neither a broken file nor a skipped scenario needs a browser or the user's fixtures.
  const [test, body] =
    broken || skip !== undefined
      ? [playwrightTest, () => refuse(plan, settings.rootDir)]
      : planned.case
        ? [caseTest, caseBody(planned, settings)]
        : [testTypeFor(base, planned, settings, platform !== 'web'), scenarioBody(planned, plan)];
  const declare = () =>
    (standsAt ? callerAt(standsAt) : atScenario)(
      test as (...args: unknown[]) => void,
      undefined,
      planned.title,
      details,
      body,
    );

  if (!standsAt && !broken && planned.timeout === undefined) return declare();
  // A group without a title changes no test's name. It also keeps the scenario's line for `file:LINE`.
  atScenario<[() => void], void>(playwrightTest.describe, undefined, () => {
    playwrightTest.describe.configure({ timeout: planned.timeout, retries: broken ? 0 : undefined });
    declare();
  });
}

/** A scenario that no project of the config can run is skipped instead, so that it is not forgotten. */
function runsOnlyElsewhere({ platforms, tags }: PlannedTest, here: Platform, settings: Settings): boolean {
  return (
    !tags.includes(EXEC_TAG) && !platforms.includes(here) && platforms.some((one) => settings.platforms?.includes(one))
  );
}

function skipReason(
  { skip, manual, platforms, tags }: PlannedTest,
  here: Platform,
  broken: boolean,
): string | undefined {
  if (manual !== undefined) return `manual: ${manual}`;
  return (
    skip ??
    (broken || tags.includes(EXEC_TAG) || platforms.includes(here)
      ? undefined
      : `runs on ${platforms.join(' and ')} only`)
  );
}

function refuse({ problems }: Plan, rootDir: string): never {
  attachRecord(playwrightTest.info(), { problems });
  const heading = problems.length === 1 ? '1 mistake' : `${problems.length} mistakes`;
  throw placeError(new Error([heading, ...problems.map(formatProblem)].join('\n\n')), [
    absolute(problems[0]!, rootDir),
  ]);
}

/** Tells Playwright that the spec changes when one of these files does. */
function dependOn(spec: Spec, files: string[]): void {
  for (const file of files) {
    if ('url' in spec) spec.resolve(pathToFileURL(file).href);
    else spec.children.push(Object.assign(new Module(file), { filename: file }));
  }
}

export function exportedTest(exports: Record<string, unknown>, { options }: Settings): AnyTest {
  const fallback = exports.default as Record<string, unknown> | undefined;
  const test = [exports.test, fallback?.test, fallback, fallback?.default, exports].find(
    (value) => typeof value === 'function' && 'extend' in value,
  );
  if (!test)
    throw new Error(`${options.testFrom}, which \`testFrom\` names, must export a \`test\` made with test.extend().`);
  return test as AnyTest;
}
