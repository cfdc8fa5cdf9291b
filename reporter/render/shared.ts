// What every report says in the same way.
import type { Classification, Failure } from '../classification-schema';

const MOST_WARNINGS = 20;

export interface Cause {
  id: string;
  class: Failure['class'];
  /** The class, or for a flaky test with evidence against the product, a word that stands out. */
  label: string;
  reason: string;
  suspect: boolean;
  failures: Failure[];
}

export function causesOf({ causes, failures }: Classification): Cause[] {
  const byCause = new Map(causes.map(({ id }) => [id, [] as Failure[]]));
  for (const failure of failures) byCause.get(failure.cause_id)?.push(failure);
  return causes.map(({ id, class: failureClass, reason }) => {
    const own = byCause.get(id)!;
    const suspect = own.some((failure) => failure.suspect);
    return {
      id,
      class: failureClass,
      label: suspect ? 'flaky, SUSPECT product_defect' : failureClass,
      reason,
      suspect,
      failures: own,
    };
  });
}

export function headline({ status, aborted_because, ok }: Classification): string {
  if (status === 'aborted') return `aborted: ${aborted_because}`;
  const words = status.replaceAll('_', ' ');
  return ok === (status !== 'failed')
    ? words
    : `${words}, ${ok ? 'but failOn lets it pass' : 'which failOn does not allow'}`;
}

export function tally({ counts }: Classification): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
}

export function placeOf({ file, line }: Pick<Failure, 'file' | 'line'>): string {
  return file === null ? '' : `${file}:${line}`;
}

export function warningLines({ warnings = [] }: Classification): string[] {
  return warnings
    .slice(0, MOST_WARNINGS)
    .map(({ message, tests }) => `${message} (${tests.length > 1 ? plural(tests.length, 'test') : nameOf(tests[0]!)})`);
}

export function nameOf({ title, project }: Pick<Failure, 'title' | 'project'>): string {
  return project ? `[${project}] ${title}` : title;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** On one line, and with nothing that a terminal or a CI log would obey. */
export function plainLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ').replace(/##(?=\w*\[)/g, '# #');
}
