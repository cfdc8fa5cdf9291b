// What a run tells the reporter. It travels as annotations and attachments, which survive merge-reports.
import type { TestInfo } from '@playwright/test';
import type { FailureClass } from '../classes';
import type { PlannedTest } from '../compile/plan';
import type { Evidence, StepRef } from '../evidence/evidence';
import type { Problem } from '../format/problem';
import type { Target } from '../format/target';
import type { FailureCode, FailureFacts } from '../steps/step-error';

/** Playwright's reports hide a name that starts with an underscore. */
export const RECORD = '_provewright';

/** The type of an annotation that the reports repeat, whether or not the test passed. */
export const WARNING = 'provewright warning';

/** Starts the error of a worker whose app crashed between two tests. */
export const LATE_CRASH = 'the app crashed after';

export interface ScenarioNote extends Pick<
  PlannedTest,
  'id' | 'file' | 'line' | 'intent' | 'spec' | 'stale' | 'quoted'
> {
  criteria?: string[];
  manual?: true;
}

export interface StepFailure extends FailureFacts {
  code: FailureCode;
  message: string;
  /** Left out where the scenario failed before its first step. */
  step?: StepRef;
  target?: Target;
  /** Thrown by a project's own step. */
  custom?: true;
  /** The test that met this cause first, where this one did not wait it out. */
  sharedWith?: string;
}

export interface AttemptRecord {
  failure?: StepFailure;
  /** An `after` step that failed as well, perhaps only because the steps before it did not finish. */
  afterFailure?: StepFailure;
  evidence?: Evidence;
  problems?: Problem[];
  /** From an engine that knows who is at fault. The classifier takes it as it is. */
  verdict?: { class: FailureClass; rule: string; reason: string };
}

/** The scenario files that this process has loaded, whether or not a filter then dropped their tests. */
export const loadedPlans = new Map<string, { file: string; tests: number; problems: Problem[] }>();

export function scenarioAnnotation({ id, file, line, intent, spec, criteria, stale, quoted, manual }: PlannedTest) {
  const note: ScenarioNote = {
    id,
    file,
    line,
    intent,
    spec,
    ...(spec && { criteria, stale, quoted }),
    ...(manual !== undefined && { manual: true }),
  };
  return { type: RECORD, description: JSON.stringify(note) };
}

export function warn({ annotations }: TestInfo, description: string): void {
  if (!annotations.some((one) => one.description === description)) annotations.push({ type: WARNING, description });
}

export function attachRecord(testInfo: TestInfo, record: AttemptRecord): void {
  testInfo.attachments.push({
    name: RECORD,
    contentType: 'application/json',
    body: Buffer.from(JSON.stringify(record)),
  });
}
