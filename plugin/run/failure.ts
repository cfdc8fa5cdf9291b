// A failed step: as a record for the reporter, and as the error that Playwright shows.
import { SHARED_CAUSE } from '../config/retries';
import type { StepRef } from '../evidence/evidence';
import { readPlaywrightError } from '../evidence/playwright-error';
import { redactAll, type Redact } from '../evidence/redact';
import { formatDuration } from '../format/duration';
import { describeTarget, type Target } from '../format/target';
import { isAboutTarget, networkCodeIn } from '../steps/failure-codes';
import { StepError } from '../steps/step-error';
import { absolute, placeError } from './place';
import type { StepFailure } from './records';
import { SharedCauseError } from './shared-causes';

const LONGEST_VALUE = 2000;

/** Extends StepError, so that `eventually` can tell by its code whether to try again. */
export class ScenarioError extends StepError {
  constructor(
    readonly record: StepFailure,
    rootDir: string,
    userFrames: string[] = [],
  ) {
    super(record.code, describeFailure(record));
    const places = record.step ? [record.step, ...record.step.callers] : [];
    placeError(
      this,
      places.map((place) => absolute(place, rootDir)),
      userFrames,
    );
  }
}

export interface FailedStep {
  step?: StepRef;
  target?: Target;
  wait?: number;
  custom?: boolean;
}

export function toScenarioError(
  error: unknown,
  { step, target, wait, custom }: FailedStep,
  redact: Redact,
  rootDir: string,
): ScenarioError {
  if (error instanceof ScenarioError) return error;
  const { code, message, facts } = asStepError(error);
  const sharedWith = error instanceof SharedCauseError ? error.known.title : undefined;
  const waited = wait && code !== 'several' && !custom && !sharedWith ? ` (waited ${formatDuration(wait)})` : '';
  const sentence = isAboutTarget(code)
    ? `${target === undefined ? 'the element' : describeTarget(target)} ${message}${waited}`
    : message;
  // Redacted before it is cut short, or the cut could leave the start of a secret.
  const record = redactAll({ ...facts, message: sentence, target, sharedWith }, redact);
  for (const key of ['message', 'expected', 'received', 'detail'] as const) {
    if (record[key] && record[key].length > LONGEST_VALUE) record[key] = `${record[key].slice(0, LONGEST_VALUE)}…`;
  }
  if (code === 'absent' && typeof target === 'string' && /^(#|\.|\[|\/\/)[\w-]/.test(target)) {
    record.detail = "A string is a control's name. For a selector, write {css: '...'}.";
  }
  return new ScenarioError(
    { ...record, code, step, ...(custom && { custom }) },
    rootDir,
    custom ? framesInProject(error) : [],
  );
}

export function asStepError(error: unknown): StepError {
  if (error instanceof StepError) return error;
  const thrown = error instanceof Error ? error : new Error(String(error));
  const cause = networkCodeIn((thrown.cause as NodeJS.ErrnoException | undefined)?.code ?? thrown.message);
  if (cause) {
    return new StepError('network', `${thrown.message} (${cause})`);
  }
  const { code, message, facts } = readPlaywrightError(`${thrown.name}: ${thrown.message}`);
  return new StepError(code, message, facts);
}

function describeFailure({ message, expected, received, detail, sharedWith }: StepFailure): string {
  const values = [expected !== undefined && `Expected: ${expected}`, received !== undefined && `Received: ${received}`];
  // Playwright takes the first line that starts with "    at " for the error's place.
  return [
    message,
    values.filter(Boolean).join('\n'),
    detail,
    sharedWith && `${SHARED_CAUSE} ${JSON.stringify(sharedWith)}`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .replace(/^ {4}at /gm, '   at ');
}

function framesInProject(error: unknown): string[] {
  const frames =
    error instanceof Error ? (error.stack ?? '').split('\n').filter((line) => line.startsWith('    at ')) : [];
  const ours = frames.findIndex((frame) => /[\\/]define-step\.js/.test(frame));
  return frames.slice(0, Math.max(0, ours)).filter((frame) => !/node_modules|\(node:/.test(frame));
}
