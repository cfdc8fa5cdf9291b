// summary.md, for a pull request or a job summary.
import type { Classification } from '../classification-schema';
import { brief } from '../classify/case';
import { describeWalk, GRAPH_FILE } from './exploration';
import { causesOf, headline, nameOf, placeOf, plainLine, plural, tally, warningLines, type Cause } from './shared';

// A comment on GitHub holds 65,536 characters.
const ROOM_FOR_CAUSES = 50_000;
const MOST_TESTS = 5;
const MOST_CRITERIA = 50;

export function renderMarkdown(classification: Classification): string {
  const parts = [`## Provewright: ${headline(classification)}`, tally(classification).replaceAll('_', ' ')];
  const causes = causesOf(classification);
  let room = ROOM_FOR_CAUSES;
  for (const [index, cause] of causes.entries()) {
    const part = describe(cause);
    room -= part.length;
    parts.push(room >= 0 ? part : `And ${plural(causes.length - index, 'more cause')}, in \`classification.json\`.`);
    if (room < 0) break;
  }
  const warnings = warningLines(classification).map((line) => `- ${text(line)}`);
  if (warnings.length > 0) parts.push('### Warnings', warnings.join('\n'));
  const open = classification.criteria.filter(({ status }) => status !== 'passed');
  if (open.length > 0) {
    const rows = open
      .slice(0, MOST_CRITERIA)
      .map(({ spec, id, status, text: words }) =>
        [`- ${code(id)} of ${code(spec)}: ${status.replace('_', ' ')}`, words && text(brief(words))]
          .filter(Boolean)
          .join('. '),
      );
    parts.push('### Criteria that did not pass', rows.join('\n'));
  }
  if (classification.exploration) {
    const { exploration } = classification;
    const next = exploration.next.map((line) => `- ${text(line)}`).join('\n');
    parts.push('### The walk', text(describeWalk(exploration)), `![The screens that were seen](${GRAPH_FILE})`, next);
  }
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function describe({ label, suspect, reason, failures }: Cause): string {
  const { expected, received, heal, rerun, blamed } = failures[0]!;
  const lines = [
    ...failures
      .slice(0, MOST_TESTS)
      .map((failure) => [code(nameOf(failure)), failure.file && code(placeOf(failure))].filter(Boolean).join(' at ')),
    failures.length > MOST_TESTS && `and ${plural(failures.length - MOST_TESTS, 'more test')}`,
    blamed && `Went wrong at ${code(placeOf(blamed))}: ${code(blamed.step!.title)}`,
    expected !== null && received !== null && `Expected ${code(expected)}, received ${code(received)}`,
    heal && `New target: ${code(JSON.stringify(heal.target))}`,
    `Run again: ${code(rerun)}`,
  ];
  const heading = `### ${suspect ? '⚠️ ' : ''}\`${label}\` (${plural(failures.length, 'test')})`;
  return [
    heading,
    text(reason),
    lines
      .filter(Boolean)
      .map((line) => `- ${line}`)
      .join('\n'),
  ].join('\n\n');
}

// Entities, since GitHub links addresses and mentions people even after a backslash.
export function text(words: string): string {
  return plainLine(words)
    .replace(/[&<>\\`*_[\]|~#$!]|^[-+=]|(?<=^\d+)[.)]/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/@|(?<=:)\/\/|(?<=\bwww)\./g, (mark) => `\u200b${mark}\u200b`);
}

/** A code span; the brackets of a tag are replaced too, for whatever reads the file as HTML. */
export function code(words: string): string {
  const line = plainLine(words)
    .slice(0, 300)
    .replace(/<(?=[a-z/!])/gi, '<\u200b');
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line || ' '}${fence}`;
}
