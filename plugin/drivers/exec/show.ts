// A program's output, made fit to read in a failure.
import { stripVTControlCharacters } from 'node:util';
import type { Redact } from '../../evidence/redact';
import type { FailureFacts } from '../../steps/step-error';
import type { Output } from './processes';

/** Redaction is too slow for 64 MB. It gets this much around what is shown, so that no cut goes through a secret. */
export const REACH = 50_000;
const LONGEST_VALUE = 400;
const BEFORE_DIFFERENCE = 80;
const LONGEST_LINE = 200;
const LINES = { excerpt: 16, compared: 200, diff: 24, context: 2 };

/** The start of the text, or the part around `at`. In quotes, so that spaces and line ends show. */
export function quote(text: string, redact: Redact, at = 0): string {
  const from = Math.max(0, at - REACH);
  const before = redact(text.slice(from, at)).length;
  return quoted(redact(text.slice(from, at + REACH)), before - BEFORE_DIFFERENCE);
}

/** Two texts around their first difference, with a diff. */
export function compare(expected: string, received: string, redact: Redact): FailureFacts {
  const from = Math.max(0, samePart(expected, received) - REACH);
  const [left = '', right = ''] = [expected, received].map((text) => redact(text.slice(from, from + 2 * REACH)));
  const same = samePart(left, right);
  const linesIn = (text: string) => text.split('\n').length - 1;
  return {
    expected: quoted(left, same - BEFORE_DIFFERENCE),
    received: quoted(right, same - BEFORE_DIFFERENCE),
    detail:
      left.normalize() === right.normalize()
        ? 'They differ only in colour codes, in a secret, or in how accents are composed.'
        : diff(left, right, linesIn(left.slice(0, same)), linesIn(expected.slice(0, from))),
  };
}

/** The first and last lines of the text, without what would steer a terminal. */
export function excerpt(text: string, redact: Redact, most = LINES.excerpt): string {
  const ends = text.length > 2 * REACH ? `${text.slice(0, REACH)}\n${text.slice(-REACH).replace(/.*/, '…')}` : text;
  const lines = stripVTControlCharacters(redact(ends)).trimEnd().split(/\r?\n/);
  const head = Math.floor(most / 2);
  const kept = lines.length > most ? [...lines.slice(0, head), '…', ...lines.slice(head - most)] : lines;
  return kept.map((line) => cut(line.replace(/[^\P{Cc}\t]/gu, ' '))).join('\n');
}

/** Each text that is not blank, under its name. */
export function showTexts(texts: Record<string, string>, redact: Redact): string {
  return Object.entries(texts)
    .filter(([, text]) => text.trim())
    .map(([name, text]) => `${name}:\n${excerpt(text, redact).replace(/^/gm, '  ')}`)
    .join('\n');
}

export function showOutput({ stderr = '', stdout = '' }: Partial<Output>, redact: Redact): string {
  return showTexts({ stderr, stdout }, redact);
}

export function paragraphs(...parts: (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join('\n\n') || undefined;
}

function quoted(text: string, start: number): string {
  const from = text.length > LONGEST_VALUE ? Math.max(0, start) : 0;
  const part = JSON.stringify(text.slice(from, from + LONGEST_VALUE));
  return `${from > 0 ? '…' : ''}${part}${from + LONGEST_VALUE < text.length ? '…' : ''}`;
}

function samePart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function diff(expected: string, received: string, sameLines: number, linesBefore: number): string {
  const { structuredPatch } = require('diff') as typeof import('diff');
  const skipped = Math.max(0, sameLines - LINES.context);
  const [left, right] = [expected, received].map((text) =>
    text
      .split('\n', skipped + LINES.compared)
      .slice(skipped)
      .join('\n'),
  );
  const { hunks } = structuredPatch('', '', left!, right!, '', '', { context: LINES.context });
  const lines = hunks.flatMap((hunk) => [`@@ line ${hunk.oldStart + skipped + linesBefore}`, ...hunk.lines]);
  const shown = lines.slice(0, LINES.diff).map((line) => cut(line).replace(/\p{Cc}/gu, escaped));
  return ['--- expected', '+++ received', ...shown, ...(lines.length > shown.length ? ['…'] : [])].join('\n');
}

function cut(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
}

function escaped(control: string): string {
  return control < ' ' ? JSON.stringify(control).slice(1, -1) : `\\x${control.charCodeAt(0).toString(16)}`;
}
