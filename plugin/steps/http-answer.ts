// Checks an HTTP answer, and reads values from it.
import type { ExpectedResponse } from '../format/http';
import { includesText, isMatch, showMatch } from '../format/pattern';
import { StepError } from './step-error';

export interface Answer {
  method: string;
  url: string;
  status: number;
  /** With names in lower case. */
  headers: Record<string, string>;
  body: string;
}

export function checkAnswer(answer: Answer, expected: ExpectedResponse): void {
  const { status, headers, body } = answer;
  const fail = (what: string, wanted: string, received: string) =>
    new StepError('mismatch', `${nameOf(answer)} ${what}`, { expected: wanted, received });

  if (expected.status === undefined ? status >= 400 : status !== expected.status) {
    const values = { expected: String(expected.status ?? 'a status below 400'), received: String(status) };
    throw new StepError('http_status', `${nameOf(answer)} answered ${status}`, {
      ...values,
      status,
      url: answer.url,
      detail: body,
    });
  }
  for (const [name, value] of Object.entries(expected.headers ?? {})) {
    const actual = headers[name.toLowerCase()];
    if (actual === undefined || !headerForms(name, actual).some((form) => isMatch(value, form))) {
      throw fail(`has another ${name} header`, showMatch(value), JSON.stringify(actual) ?? 'no such header');
    }
  }
  const quoted = JSON.stringify(body);
  if (expected.body !== undefined && !isMatch(expected.body, body))
    throw fail('has another body', showMatch(expected.body), quoted);
  for (const part of expected.body_contains ?? []) {
    if (!includesText(body, part)) throw fail('lacks a text', `a body with ${showMatch(part)}`, quoted);
  }
  for (const part of expected.body_not_contains ?? []) {
    if (includesText(body, part)) throw fail('holds an unwanted text', `a body without ${showMatch(part)}`, quoted);
  }
  const difference = expected.json === undefined ? undefined : jsonDifference(expected.json, jsonOf(answer), '$');
  if (difference) throw fail(`differs at ${difference.path}`, difference.expected, difference.received);
}

export function captureFrom(answer: Answer, path: string): unknown {
  const { query } = require('jsonpath-rfc9535') as typeof import('jsonpath-rfc9535');
  const found = query(jsonOf(answer) as Parameters<typeof query>[0], path);
  if (found.length === 1) return found[0];
  throw new StepError('mismatch', `${nameOf(answer)} has ${found.length || 'no'} values at ${path}`, {
    expected: `one value at ${path}`,
    received: answer.body,
  });
}

/** The first place where `actual` is not as expected. Objects match by subset, arrays by length and order. */
export function jsonDifference(
  expected: unknown,
  actual: unknown,
  path: string,
): { path: string; expected: string; received: string } | undefined {
  if (isComposite(expected) && isComposite(actual) && sameShape(expected, actual)) {
    for (const [key, value] of Object.entries(expected)) {
      const inner = Object.hasOwn(actual, key) ? actual[key] : undefined;
      const difference = jsonDifference(value, inner, Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`);
      if (difference) return difference;
    }
    return undefined;
  }
  if (typeof expected === 'string' && typeof actual === 'string' ? isMatch(expected, actual) : expected === actual)
    return undefined;
  return { path, expected: JSON.stringify(expected), received: JSON.stringify(actual) ?? 'nothing' };
}

// Whoever expects `application/json` does not mean to rule out a charset.
function headerForms(name: string, value: string): string[] {
  return name.toLowerCase() === 'content-type' ? [value, value.split(';')[0]!.trim()] : [value];
}

function isComposite(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function sameShape(a: object, b: object): boolean {
  return Array.isArray(a) ? Array.isArray(b) && a.length === b.length : !Array.isArray(b);
}

function jsonOf(answer: Answer): unknown {
  try {
    return JSON.parse(answer.body);
  } catch {
    throw new StepError('mismatch', `${nameOf(answer)} did not answer with JSON`, {
      expected: 'JSON',
      received: JSON.stringify(answer.body),
    });
  }
}

function nameOf({ method, url }: Answer): string {
  return `${method} ${new URL(url).pathname}`;
}
