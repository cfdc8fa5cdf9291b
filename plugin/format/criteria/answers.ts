// The answers that go with a spec. They are part of what its criteria mean.
import path from 'node:path';
import { digest } from '../../files';
import type { Criterion } from './criterion';

/** Ours, then Spec Kit's and OpenSpec's, then Kiro's. Such a file has its folder to itself. */
export const SPEC_FILE_NAMES = ['acceptance.md', 'spec.md', 'requirements.md'];

/** The place of a spec's `questions.json` or `request.md`. */
export function besideSpec(file: string, ending: string): string {
  const { dir, base, name } = path.parse(file);
  return path.join(dir, SPEC_FILE_NAMES.includes(base) ? ending : `${name}.${ending}`);
}

/** `stored` is the text of questions.json. An answer about no criterion of the file concerns them all. */
export function markAnswers(criteria: Criterion[], stored: string): Criterion[] {
  const ids = new Set<unknown>(criteria.map(({ id }) => id));
  const given = answersIn(stored);
  return criteria.map((one) => {
    const own = given.filter(({ criterion }) => criterion === one.id || !ids.has(criterion));
    return own.length > 0 ? { ...one, answers: own.map(({ mark }) => mark) } : one;
  });
}

interface Stored {
  id: string;
  criterion?: string | null;
  options: string[];
  answer?: number | null;
}

/** A file with mistakes gives none; `intent answer` and `generate` say what they are. */
function answersIn(stored: string): { criterion: unknown; mark: string }[] {
  try {
    const read = JSON.parse(stored) as Stored[] | { questions: Stored[] };
    // The bare list of `auto qa` counts from 0.
    const [questions, first] = Array.isArray(read) ? [read, 0] : [read.questions, 1];
    return questions.flatMap(({ id, criterion, options, answer }) => {
      const chosen = options[(answer ?? NaN) - first];
      return chosen === undefined ? [] : { criterion, mark: digest(`${id} ${chosen.trim()}`).slice(0, 6) };
    });
  } catch {
    return [];
  }
}
