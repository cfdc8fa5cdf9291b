// What an errand's generated spec calls: declares the test that signs in as a scenario would, and then does the job.
import fs from 'node:fs';
import path from 'node:path';
import { test as playwrightTest, type PlaywrightTestArgs, type PlaywrightWorkerArgs } from '@playwright/test';
import { compileFile } from '../../plugin/compile/compile-file';
import { currentErrand } from '../../plugin/config/errand';
import { currentSettings } from '../../plugin/config/settings';
import { redactAll, redactor, secretsInEnvironment } from '../../plugin/evidence/redact';
import { exportedTest } from '../../plugin/run/declare';
import { ScenarioError } from '../../plugin/run/failure';
import type { ScenarioRun } from '../../plugin/run/scenario-run';
import { secretsOfRole } from '../../plugin/run/sign-in';
import { testTypeFor } from '../../plugin/run/test-types';
import { UserError } from '../user-error';
import { FILES, PROGRESS, type Answer, type Job, type Request } from './job';

type Fixtures = PlaywrightTestArgs & PlaywrightWorkerArgs & { provewright: ScenarioRun; baseURL?: string };

export function declareScenarios(file: string, _spec: unknown, exported?: Record<string, unknown>): void {
  const settings = currentSettings()!;
  const { folder } = currentErrand()!;
  const answer = (content: Answer) => fs.writeFileSync(path.join(folder, FILES.answer), JSON.stringify(content));
  const plan = compileFile(file, settings, '');
  const [problem] = plan.problems;
  if (problem) {
    const { code, message, fix, line, column } = problem;
    return answer({
      error: { code, message, fix, ...(problem.file !== plan.file && { file: problem.file, line, column }) },
    });
  }
  const planned = { ...plan.tests[0]!, steps: [] };

  async function body(fixtures: Fixtures): Promise<void> {
    const { provewright, page, context, browser, baseURL } = fixtures;
    const secrets = planned.role === undefined ? [] : secretsOfRole(planned.role, plan, settings);
    const redact = redactor(secrets, secretsInEnvironment());
    const progress = (line: string) => console.log(PROGRESS + redact(line).replace(/\p{Cc}+/gu, ' '));
    const { job, input } = JSON.parse(fs.readFileSync(path.join(folder, FILES.request), 'utf8')) as Request;
    try {
      await provewright.play(planned, plan, { ...fixtures });
      const run = (require(path.join(__dirname, '../..', job)) as { default: Job<unknown, unknown> }).default;
      const visit = { page, context, browser, baseURL, testInfo: playwrightTest.info(), redact, progress };
      answer({ output: await run(visit, input) });
    } catch (error) {
      if (error instanceof ScenarioError) {
        const { message, step } = error.record;
        const failed = `signing in as ${planned.role} failed: ${message}`;
        return answer({ error: { code: 'sign_in_failed', message: failed, file: step?.file, line: step?.line } });
      }
      const details = error instanceof UserError ? error.details : { code: 'browser_failed', message: String(error) };
      answer({ error: redactAll(details, redact) });
    }
  }

  // Playwright reads the fixtures that a test needs from the text of its function.
  const ofFlows = Object.values(plan.signIns).flatMap(({ fixtures }) => fixtures);
  const names = new Set(['provewright', 'page', 'context', 'browser', 'baseURL', ...ofFlows]);
  const test = testTypeFor(exported ? exportedTest(exported, settings) : playwrightTest, planned, settings);
  test('errand', Object.assign(body, { toString: () => `({ ${[...names].join(', ')} }) => {}` }) as never);
}
