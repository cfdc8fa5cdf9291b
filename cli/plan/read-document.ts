// The requirements document that a plan starts from.
import path from 'node:path';
import { UnreadableCriteria, type Criterion } from '../../plugin/format/criteria/criterion';
import { readCriteria, readDocument } from '../../plugin/format/criteria/read';
import type { Redact } from '../../plugin/evidence/redact';
import { shownPath } from '../project/locate';
import { sectionsOf, type Passage } from './from-words';

export interface Requirements {
  /** Absolute. */
  file: string;
  criteria: Criterion[];
  /** Redacted. */
  passages: Passage[];
}

/** Or why it cannot be read. */
export function readRequirements(file: string, redact: Redact): Requirements | string {
  if (/^\.(pdf|docx?)$/i.test(path.extname(file))) return 'only Markdown, text and Gherkin are read';
  const shown = shownPath(file);
  try {
    const { criteria } = readCriteria(file);
    const passages = criteria.map(({ id, text, line, quoted }) => ({
      id,
      line,
      file: shown,
      text: redact(text),
      quoted,
    }));
    return {
      file,
      criteria,
      passages: passages.length > 0 ? passages : sectionsOf(redact(readDocument(file).text), shown),
    };
  } catch (error) {
    if (error instanceof UnreadableCriteria) return error.message;
    throw error;
  }
}
