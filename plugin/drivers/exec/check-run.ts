// Compares what a program did with what its case expects.
import type { Redact } from '../../evidence/redact';
import type { ExpectedRun } from '../../format/exec';
import { includesText, toRegExp, type Match } from '../../format/pattern';
import { parseJson } from '../../json';
import { jsonDifference } from '../../steps/http-answer';
import type { FailureFacts } from '../../steps/step-error';
import { readFile } from './folder';
import type { Output } from './processes';
import { compare, quote } from './show';

export interface Mismatch extends FailureFacts {
  message: string;
}

interface TextChecks {
  exact?: Match;
  contains?: string[];
  not_contains?: string[];
  lines?: string[];
  matches?: string[];
  json?: unknown;
}

export function mismatches(
  expected: ExpectedRun,
  run: Output & { code: number; folder: string },
  redact: Redact,
): Mismatch[] {
  return [
    ...checkExit(expected, run.code),
    ...checkText('stdout', run.stdout, checksOf(expected, 'stdout'), redact),
    ...checkText('stderr', run.stderr, checksOf(expected, 'stderr'), redact),
    ...Object.entries(expected.files ?? {}).flatMap(([name, wanted]) => {
      const { exists, ...checks } = typeof wanted === 'string' ? { exists: undefined, exact: wanted } : wanted;
      const found = readFile(run.folder, name);
      if (found && 'text' in found && exists !== false) return checkText(name, found.text, checks, redact);
      const isFolder = found && 'other' in found && found.other === 'a folder';
      if (exists === false ? !found : isFolder && Object.keys(checks).length === 0) return [];
      const received = found ? ('other' in found ? found.other : 'a file') : 'no such file';
      const message = `${name} ${found ? `is ${received}` : 'was not written'}`;
      return { message, expected: exists === false ? 'no such file' : 'a file', received };
    }),
  ];
}

/** Whether the case names some text that the stream must hold. */
export function expectsTextOn(expected: ExpectedRun, stream: keyof Output): boolean {
  const { exact, contains, lines, matches, json } = checksOf(expected, stream);
  const patterns = [...(typeof exact === 'object' ? [exact.matches] : []), ...(matches ?? [])];
  // A pattern such as `^$` or `.*` is content with no text at all.
  const needsText = patterns.some((pattern) => !toRegExp(pattern).test(''));
  return Boolean((typeof exact === 'string' && exact) || contains || lines?.length) || needsText || json !== undefined;
}

function checksOf(expected: ExpectedRun, stream: keyof Output): TextChecks {
  return {
    exact: expected[stream],
    contains: expected[`${stream}_contains`],
    not_contains: expected[`${stream}_not_contains`],
    lines: expected[`${stream}_lines`],
    matches: expected[`${stream}_matches`],
    json: expected[`${stream}_json`],
  };
}

function checkExit(expected: ExpectedRun, code: number): Mismatch[] {
  const { exit_code: stated, exit_nonzero: nonzero } = expected;
  // A program that crashes prints no unwanted text either, so saying nothing of the code means 0.
  const succeeds = nonzero === false || (nonzero === undefined && !expectsTextOn(expected, 'stderr'));
  const wanted = stated ?? (succeeds ? 0 : 'any');
  const wrong = (what: string) => [{ message: `exited with ${code}`, expected: what, received: `exit code ${code}` }];
  if (wanted !== 'any' && code !== wanted) return wrong(`exit code ${wanted}`);
  return nonzero && code === 0 ? wrong('an exit code other than 0') : [];
}

function* textMismatches(name: string, text: string, checks: TextChecks, redact: Redact): Generator<Mismatch> {
  const { exact, contains = [], not_contains: unwanted = [], lines, matches = [], json } = checks;
  const show = (part: string) => quote(part, redact);
  const wrong = (what: string, expected: string, received = show(text)) => ({
    message: `${name} ${what}`,
    expected,
    received,
  });

  if (typeof exact === 'string' && exact !== text) {
    yield { message: `${name} differs`, ...compare(exact, text, redact) };
  }
  for (const part of contains) if (!includesText(text, part)) yield wrong('lacks a text', `text with ${show(part)}`);
  for (const part of unwanted.filter((one) => includesText(text, one))) {
    const around = quote(text, redact, Math.max(0, text.indexOf(part)));
    yield wrong('holds an unwanted text', `text without ${show(part)}`, around);
  }
  for (const pattern of typeof exact === 'object' ? [exact.matches, ...matches] : matches) {
    if (!toRegExp(pattern).test(text)) yield wrong('does not match the pattern', `/${pattern}/`);
  }
  if (lines) {
    const found = text.split(/\r?\n/).filter((line) => line.trim());
    const index = lines.findIndex((part, at) => !includesText(found[at] ?? '', part));
    if (found.length !== lines.length) {
      const count = (list: string[]) => `${list.length} ${list.length === 1 ? 'line' : 'lines'}`;
      yield wrong(`has ${count(found)}`, `${count(lines)}, with ${lines.map(show).join(', ') || 'nothing'}`);
    } else if (index >= 0) {
      yield wrong(`differs in line ${index + 1}`, `a line with ${show(lines[index]!)}`, show(found[index]!));
    }
  }
  if (json === undefined) return;
  const parsed = parseJson(text);
  const difference = parsed !== undefined && jsonDifference(json, parsed, '$');
  if (parsed === undefined) yield wrong('is not JSON', JSON.stringify(json));
  if (difference) yield wrong(`differs at ${difference.path}`, difference.expected, difference.received);
}

/** The first mismatch alone: a text that is wrong is often wrong in every way. */
function checkText(...given: Parameters<typeof textMismatches>): Mismatch[] {
  const [first] = textMismatches(...given);
  return first ? [first] : [];
}
