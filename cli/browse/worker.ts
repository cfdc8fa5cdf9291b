// What an errand's generated spec calls: declares the tests that sign in as a scenario would, and then serve the job.
import fs from 'node:fs';
import path from 'node:path';
import { test as playwrightTest, type PlaywrightTestArgs, type PlaywrightWorkerArgs } from '@playwright/test';
import { compileFile } from '../../plugin/compile/compile-file';
import type { Plan, PlannedTest } from '../../plugin/compile/plan';
import { currentErrand } from '../../plugin/config/errand';
import { currentSettings, type Settings } from '../../plugin/config/settings';
import { redactAll, redactor, secretsInEnvironment } from '../../plugin/evidence/redact';
import { exportedTest } from '../../plugin/run/declare';
import { toScenarioError } from '../../plugin/run/failure';
import type { ScenarioRun } from '../../plugin/run/scenario-run';
import { testTypeFor } from '../../plugin/run/test-types';
import { UserError } from '../user-error';
import { FILES, PROGRESS, type Answer, type Job, type Request, type Visit } from './job';
import { pickScenario } from './pick-scenario';

type Fixtures = PlaywrightTestArgs & PlaywrightWorkerArgs & { provewright: ScenarioRun; baseURL?: string };

const NOTHING_RECORDED = { trace: 'off', video: 'off', screenshot: 'off' };

export function declareScenarios(
  file: string,
  _spec: unknown,
  exported?: Record<string, unknown>,
  platform = 'web',
): void {
  const settings = currentSettings()!;
  const request = JSON.parse(fs.readFileSync(inFolder(FILES.request), 'utf8')) as Request;
  let plan: Plan;
  let planned: PlannedTest;
  try {
    plan = compileFile(request.scenario?.file ?? file, settings, '');
    const picked = pickScenario(plan, request.scenario, settings.rootDir);
    planned = { ...picked, use: { ...picked.use, ...NOTHING_RECORDED } };
  } catch (error) {
    return answerWith(error);
  }

  let hand: (visit: Promise<Visit>) => void = (visit) => void doJob(visit);
  let endTest = () => {};
  let used = 0;
  let isDone = false;

  async function doJob(first: Promise<Visit>): Promise<void> {
    try {
      const job = (require(path.join(__dirname, '../..', request.job)) as { default: Job<unknown, unknown> }).default;
      write(FILES.answer, { output: await job(await first, request.input) } satisfies Answer);
    } catch (error) {
      answerWith(error, await first.catch(() => undefined));
    }
    isDone = true;
    endTest();
  }

  function next(): Promise<Visit> {
    if (used >= request.tests) {
      throw new UserError({
        code: 'limit_exceeded',
        message: `it would start the app more than ${request.tests} times`,
      });
    }
    endTest();
    return new Promise((resolve) => (hand = resolve));
  }

  async function body(fixtures: Fixtures): Promise<void> {
    used++;
    await new Promise<void>((resolve) => {
      endTest = resolve;
      hand(openVisit(fixtures, planned, plan, settings, next));
    });
    // In a serial group, a failure is what skips the rest.
    if (isDone && used < request.tests) throw new Error('The errand is done.');
  }

  // Playwright reads the fixtures that a test needs from the text of its function.
  const ofSteps = [planned, ...Object.values(plan.signIns)].flatMap(({ fixtures }) => fixtures);
  const names = new Set([
    'provewright',
    'baseURL',
    ...(platform === 'web' ? ['page', 'context', 'browser'] : []),
    ...ofSteps,
  ]);
  Object.assign(body, { toString: () => `({ ${[...names].join(', ')} }) => {}` });
  const test = testTypeFor(
    exported ? exportedTest(exported, settings) : playwrightTest,
    planned,
    settings,
    platform !== 'web',
  );
  test.describe.configure({ mode: 'serial' });
  for (let count = 1; count <= request.tests; count++) test(`errand ${count}`, body as never);
}

async function openVisit(
  fixtures: Fixtures,
  scenario: PlannedTest,
  plan: Plan,
  { rootDir }: Settings,
  next: Visit['next'],
): Promise<Visit> {
  const { provewright, page, context, browser, baseURL } = fixtures;
  const ofEnvironment = redactor([], secretsInEnvironment());
  const attempt = await provewright.open(scenario, plan, { ...fixtures }).catch((error: unknown) => {
    const { message, step } = toScenarioError(error, {}, ofEnvironment, rootDir).record;
    const what = scenario.role === undefined ? 'starting' : `signing in as ${scenario.role}`;
    const code = scenario.role === undefined ? 'browser_failed' : 'sign_in_failed';
    throw new UserError({ code, message: `${what} failed: ${message}`, file: step?.file, line: step?.line });
  });
  const redact = (text: string) => ofEnvironment(attempt.redact(text));
  return {
    page,
    context,
    browser,
    baseURL,
    testInfo: playwrightTest.info(),
    scenario,
    attempt,
    redact,
    progress: (line) => console.log(PROGRESS + redact(line).replace(/\p{Cc}+/gu, ' ')),
    run: (steps) => attempt.runner.run(steps, { phase: 'steps', signal: attempt.signal }),
    next,
    keep: (output) => write(FILES.kept, output),
  };
}

function answerWith(error: unknown, visit?: Visit): void {
  const details = error instanceof UserError ? error.details : { code: 'browser_failed', message: String(error) };
  write(FILES.answer, { error: redactAll(details, visit?.redact ?? String) } satisfies Answer);
}

function write(name: string, content: unknown): void {
  fs.writeFileSync(inFolder(name), JSON.stringify(content));
}

function inFolder(name: string): string {
  return path.join(currentErrand()!.folder, name);
}
