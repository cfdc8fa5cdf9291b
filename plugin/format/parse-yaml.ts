// Parses YAML, and says what a syntax error most likely is.
import * as YAML from 'yaml';
import { LIMITS } from './limits';
import type { Mistake } from './source';

export type Report = (offset: number, mistake: Mistake) => void;

const EXPLAINED_PART = 300;
const USE_SPACES = 'Indent with spaces, here and below.';
const LINE_UP = "Check the indentation here and on the next line: a step's other keys line up with its verb.";

/** The document's root, as far as it could be made out. Fills `lines`. */
export function parseYaml(text: string, lines: YAML.LineCounter, report: Report): unknown {
  const parser = new YAML.Parser(lines.addNewLine);
  const tokens: YAML.CST.Token[] = [];
  lines.addNewLine(0);
  // Fed piece by piece, since the parser would take seconds to reach the end of a million brackets.
  for (const piece of new YAML.Lexer().lex(text)) {
    tokens.push(...parser.next(piece));
    if (parser.stack.length <= 2 * LIMITS.nesting) continue;
    report(parser.offset, { code: 'limit_exceeded', message: `values are nested more than ${LIMITS.nesting} deep` });
    return null;
  }
  tokens.push(...parser.end());

  const composer = new YAML.Composer({ schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
  const documents = [...composer.compose(tokens, true, text.length)];
  const [document = documents[0]!, second] = documents.filter(
    ({ contents }) => !YAML.isScalar(contents) || contents.value,
  );
  // One slip makes the parser stumble over the rest of its line, and often over the indentation of later ones.
  const explained = new Set<number | string>();
  for (const error of document.errors) {
    const offset = causeOf(error, text);
    const { line } = lines.linePos(offset);
    const start = Math.max(lines.lineStarts[line - 1]!, offset - EXPLAINED_PART);
    const fix = fixFor(error, text.slice(start, offset + EXPLAINED_PART).split('\n')[0]!);
    const follows = explained.has(line) || (fix ? fix === USE_SPACES && explained.has(fix) : explained.size > 0);
    if (!follows)
      report(offset, { code: 'yaml_syntax', message: `invalid YAML: ${error.message}`, fix: fix ?? LINE_UP });
    explained.add(line).add(fix ?? LINE_UP);
  }
  if (second) {
    const fix = 'Put several scenarios under `scenarios:`.';
    report(second.range[0], { code: 'yaml_syntax', message: 'a file holds one YAML document', fix });
  }
  return document.contents;
}

/** What was never closed is noticed only further down. */
function causeOf({ message, pos: [offset] }: YAML.YAMLError, text: string): number {
  const opener = /^Missing closing (["'])|end with a ([}\]])/.exec(message)?.slice(1).find(Boolean);
  if (!opener) return offset;
  return Math.max(0, text.lastIndexOf({ '}': '{', ']': '[' }[opener] ?? opener, offset - 1));
}

function fixFor({ code, message }: YAML.YAMLError, line: string): string | undefined {
  const fixes: [boolean, string][] = [
    [code === 'TAB_AS_INDENT' || /^ *\t/.test(line), USE_SPACES],
    [/(^ *|[:-])[\u00a0\u3000]/.test(line), 'This line has a no-break or wide space: type a plain one.'],
    [/^[^:]*：/.test(line), 'This line has a full-width colon: type a plain one, and a space.'],
    [line.startsWith('```'), 'Remove the Markdown fence.'],
    [/[{[].*(?<!["'])\$\{/.test(line), 'Inside { } or [ ], put quotes around a value that holds `${...}`.'],
    [code === 'BAD_DQ_ESCAPE', 'Use single quotes around text with backslashes.'],
    [/[{[].*\s#\S/.test(line), 'An unquoted `#` starts a comment: put quotes around the value.'],
    [/^Missing closing|end with a/.test(message), 'Close what is opened here.'],
    [/: [^{["']*: /.test(line), 'Put quotes around text that holds `: `.'],
    [/: (["'].*["'].|\[.*\] *\w)/.test(line) || code === 'BAD_SCALAR_START', 'Put quotes around the whole value.'],
  ];
  return fixes.find(([applies]) => applies)?.[1];
}
