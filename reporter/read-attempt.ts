// One failed attempt: from our own record where there is one, else from Playwright's error, steps and attachments.
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { TestError, TestResult, TestStep } from '@playwright/test/reporter';
import { SCREENSHOT_ATTACHMENT } from '../plugin/evidence/attachments';
import { readPlaywrightError, type ReadError } from '../plugin/evidence/playwright-error';
import { redactAll, redactor, secretsInEnvironment } from '../plugin/evidence/redact';
import { isTestTimeout, locatorIn, textOf } from '../plugin/evidence/spec-error';
import { readIfPresent, relativePath } from '../plugin/files';
import { describeTarget } from '../plugin/format/target';
import { targetFromLocator } from '../plugin/match/locator-text';
import { RECORD, type AttemptRecord } from '../plugin/run/records';
import { isAboutTarget, networkCodeIn } from '../plugin/steps/failure-codes';
import type { Attempt } from './classify/outcome';
import { evidenceFromSnapshot } from './page-snapshot';

export interface Folders {
  /** The config's. */
  rootDir: string;
  testDirs: string[];
  /** The config's folder on each machine that ran a shard. Merging leaves these in the places of errors. */
  shardRoots: string[];
}

/** Playwright's remarks on a run that has failed or stopped for a reason reported elsewhere. */
const ECHOES = /^(Error: )?(No tests found|Testing stopped early|Timed out waiting \S+ for the .* to run)/;
const MOST_ERRORS = 20;
const LONGEST_VALUE = 2000;
const redact = redactor([], secretsInEnvironment());

export function readAttempt(result: TestResult, folders: Folders): Attempt {
  const attachment = (name: string) => result.attachments.find((one) => one.name === name);
  const body = attachment(RECORD)?.body;
  const record = body ? (JSON.parse(body.toString()) as AttemptRecord) : {};
  const screenshot = (attachment(SCREENSHOT_ATTACHMENT) ?? attachment('screenshot'))?.path;
  if (record.failure || record.problems) return { ...record, screenshot };
  if (result.status === 'passed')
    return { failure: { code: 'thrown', message: 'the test passed, though it is marked to fail' } };

  const [error = result.errors[0] ?? {}, ...later] = result.errors.filter((one) => !isTestTimeout(one));
  const read = (one: TestError): Attempt => ({ ...readError(one, folders), ...failedCall(result.steps, one) });
  // After a soft assertion the test goes on. What fails in a hook may only follow from the first error.
  const inHooks = result.steps.filter(({ category }) => category === 'hook');
  const attempt = {
    ...read(error),
    later: later
      .filter((one) => !inHooks.some((hook) => failedWith(hook, one)))
      .slice(0, MOST_ERRORS)
      .map(read),
  };
  const context = record.evidence?.page ? undefined : attachment('error-context')?.path;
  const isMissing = attempt.failure?.code === 'absent';
  const seen =
    context &&
    isMissing &&
    evidenceFromSnapshot(readIfPresent(context) ?? '', attempt.failure?.target, attempt.call?.kind === 'action');
  return {
    ...record,
    ...redactAll(
      { ...attempt, ...(seen && !record.evidence && { evidence: seen, fromSnapshot: true as const }) },
      redact,
    ),
    screenshot,
  };
}

export function readRunError(error: TestError, folders: Folders): Attempt | undefined {
  return ECHOES.test(textOf(error))
    ? undefined
    : { ...redactAll(readError(error, folders), redact), outsideTests: true };
}

function readError(error: TestError, { rootDir, testDirs, shardRoots }: Folders): Attempt {
  const text = textOf(error);
  const unreached = networkCodeIn(error.cause?.message ?? text);
  const { code, message, facts }: ReadError = unreached
    ? { code: 'network', message: `${text.split('\n')[0]} (${unreached})`, facts: {} }
    : readPlaywrightError(text);
  const locator = locatorIn(text);
  const target = locator === undefined ? undefined : targetFromLocator(locator);
  const element = target === undefined ? locator : describeTarget(target);
  const sentence = isAboutTarget(code)
    ? `${element ?? 'the element'} ${message}`
    : code === 'mismatch' && element
      ? `${element} is not as expected`
      : message;
  const [expected, received] = [facts.expected, facts.received].map((value) => value?.slice(0, LONGEST_VALUE));
  const from = shardRoots.find((root) => error.location?.file.startsWith(root));
  const location =
    error.location && from
      ? { ...error.location, file: path.join(rootDir, error.location.file.slice(from.length).replaceAll('\\', '/')) }
      : error.location;
  const isTestCode = (file: string) =>
    testDirs.some((folder) => !relativePath(folder, file).startsWith('..')) ||
    /setup|teardown|fixture|helper|support|config|e2e|\btests?\b/i.test(path.relative(rootDir, file));
  return {
    failure: {
      ...facts,
      code: isTestTimeout(error) ? 'test_timeout' : code,
      message: sentence.slice(0, LONGEST_VALUE),
      expected,
      received,
      detail: undefined,
      target,
    },
    place: location && { file: relativePath(rootDir, location.file), line: location.line },
    inProduct: location && !isTestCode(location.file),
    thrown: { message: text.slice(0, LONGEST_VALUE) },
    source: /^> .*/m.exec(stripVTControlCharacters(error.snippet ?? ''))?.[0].slice(0, 200),
  };
}

function failedWith(step: TestStep, error: TestError): boolean {
  return (
    (step.error !== undefined && step.error.message === error.message) ||
    step.steps.some((inner) => failedWith(inner, error))
  );
}

function failedCall(steps: TestStep[], error: TestError): Pick<Attempt, 'call'> {
  // A call that the test's timeout cut off has that error on its step.
  const step =
    steps.findLast((one) => failedWith(one, error)) ?? steps.findLast((one) => one.error && isTestTimeout(one.error));
  if (!step) return {};
  const inner = failedCall(step.steps, error);
  if (inner.call || !['pw:api', 'expect'].includes(step.category)) return inner;
  const kind =
    step.category === 'expect' || step.title.startsWith('Wait for')
      ? 'expect'
      : /^(Navigate|Reload|Go )/.test(step.title)
        ? 'goto'
        : 'action';
  // Only the verb: the rest of a title may be what was typed.
  return { call: { kind, title: step.title.replace(/ ".*/s, (rest) => (step.category === 'expect' ? rest : '')) } };
}
