// A file of criteria. The parsers load only when one is read.
import fs from 'node:fs';
import { digest } from '../../files';
import { besideSpec, markAnswers } from './answers';
import { UnreadableCriteria, type Criterion } from './criterion';

export const CRITERIA_LIMITS = { fileBytes: 1024 * 1024, criteria: 2000 };

export interface CriteriaFile {
  /** Of the file's bytes. */
  hash: string;
  criteria: Criterion[];
  /** The spec's questions.json, where it has one. */
  questions?: { file: string; hash: string };
}

/** Many scenario files cite one spec. */
const parsed = new Map<string, Criterion[]>();

/** Throws UnreadableCriteria. A file with no criteria gives an empty list. */
export function readCriteria(file: string): CriteriaFile {
  const { hash, text } = readDocument(file);
  const criteria = parsed.get(file + hash) ?? parseCriteria(text, file);
  parsed.set(file + hash, criteria);
  const questions = besideSpec(file, 'questions.json');
  if (!fs.existsSync(questions)) return { hash, criteria };
  const stored = readBytes(questions);
  return {
    hash,
    criteria: markAnswers(criteria, new TextDecoder().decode(stored).normalize('NFC')),
    questions: { file: questions, hash: digest(stored) },
  };
}

/** `name` tells Gherkin from Markdown. */
export function parseCriteria(written: string, name = 'acceptance.md'): Criterion[] {
  // Text pasted from a page or a word processor has no-break and wide spaces, which neither parser takes for spaces.
  const text = written.replace(/\p{Zs}/gu, ' ');
  const found = /\.feature$/i.test(name)
    ? (require('./gherkin') as typeof import('./gherkin')).gherkinCriteria(text)
    : (require('./markdown') as typeof import('./markdown')).markdownCriteria(text);
  if (found.length > CRITERIA_LIMITS.criteria) {
    const message = `the file has more than ${CRITERIA_LIMITS.criteria} criteria`;
    throw new UnreadableCriteria('limit_exceeded', message, 'Split it into several files.');
  }
  const { isUnfilled } = require('./words') as typeof import('./words');
  const { withIds } = require('./ids') as typeof import('./ids');
  return withIds(found.filter((one) => !isUnfilled(one.text)));
}

/** The text of a request or a spec. Throws UnreadableCriteria. */
export function readDocument(file: string): { hash: string; text: string; bytes: Buffer } {
  const bytes = readBytes(file);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return { bytes, hash: digest(bytes), text: text.normalize('NFC').replace(/\r\n?/g, '\n') };
  } catch {
    throw new UnreadableCriteria('unreadable_file', 'the file is not UTF-8 text', 'Save it as UTF-8.');
  }
}

function readBytes(file: string): Buffer {
  try {
    if (fs.statSync(file).size <= CRITERIA_LIMITS.fileBytes) return fs.readFileSync(file);
  } catch (error) {
    throw new UnreadableCriteria(
      'unreadable_file',
      `the file cannot be read (${(error as NodeJS.ErrnoException).code})`,
    );
  }
  throw new UnreadableCriteria('limit_exceeded', 'the file is larger than 1 MB', 'Split it into several files.');
}
