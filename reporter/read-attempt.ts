// One failed attempt: from our own record where there is one, else from Playwright's error and steps.
import { stripVTControlCharacters } from 'node:util';
import type { TestError, TestResult, TestStep } from '@playwright/test/reporter';
import { readPlaywrightError } from '../plugin/evidence/playwright-error';
import { relativePath } from '../plugin/files';
import { RECORD, type AttemptRecord } from '../plugin/run/records';
import type { Attempt } from './classify/outcome';

/** Playwright's remarks on a run that has failed or stopped for a reason reported elsewhere. */
const ECHOES = /^(Error: )?(No tests found|Testing stopped early|Timed out waiting \S+ for the .* to run)/;

export function readAttempt(result: TestResult, rootDir: string): Attempt {
  const body = result.attachments.find(({ name }) => name === RECORD)?.body;
  const record = body ? (JSON.parse(body.toString()) as AttemptRecord) : {};
  if (record.failure || record.problems) return record;
  if (result.status === 'passed')
    return { thrown: { name: 'Error', message: 'the test passed, though it is marked to fail' } };

  // After "Test timeout exceeded" comes the error of the call that was waiting.
  const error =
    result.errors.find(({ message }) => !/^(\S+)?Test timeout of/.test(message ?? '')) ?? result.errors[0] ?? {};
  return { ...record, ...readError(error, rootDir), ...failedStep(result.steps) };
}

export function readRunError(error: TestError, rootDir: string): Attempt | undefined {
  return ECHOES.test(stripVTControlCharacters(error.message ?? ''))
    ? undefined
    : { ...readError(error, rootDir), outsideTests: true };
}

function readError(error: TestError, rootDir: string): Attempt {
  const text = stripVTControlCharacters(error.message ?? error.value ?? 'the test failed without an error');
  const { code, message, facts } = readPlaywrightError(text);
  const place = error.location && { file: relativePath(rootDir, error.location.file), line: error.location.line };
  return {
    failure: { code, message, ...facts },
    place,
    thrown: { name: /^(\w*Error)\b/.exec(text)?.[1] ?? 'Error', message: text.slice(0, 2000) },
  };
}

function failedStep(steps: TestStep[]): Pick<Attempt, 'call'> {
  const step = steps.findLast(({ error }) => error);
  if (!step) return {};
  const inner = failedStep(step.steps);
  if (inner.call || !['pw:api', 'expect'].includes(step.category)) return inner;
  const kind =
    step.category === 'expect' ? 'expect' : /^(Navigate|Reload|Go |Wait for)/.test(step.title) ? 'goto' : 'action';
  return { call: { kind, title: [step.title, step.subtitle].filter(Boolean).join(' ') } };
}
