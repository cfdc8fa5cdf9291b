// How the tests of a recording went.
import type { ListedTest } from '../affected/listed-test';

export const RESULTS = 'results.json';

export interface Attempt {
  /** The `owner` of its takes. */
  id: string;
  test: ListedTest;
  passed: boolean;
  /** A second run, on the same server, to see what that does only once. */
  isRepeat: boolean;
}

export interface Results {
  attempts: Attempt[];
  /** Not run, since only Chromium counts. */
  left: ListedTest[];
  errors: string[];
}

export function progressLine({ test, passed }: Attempt): string {
  return `${passed ? 'ok  ' : 'FAIL'} ${nameOf(test)}\n`;
}

export function nameOf({
  project,
  file,
  line,
  title,
}: Pick<ListedTest, 'project' | 'file' | 'line' | 'title'>): string {
  return `${file}:${line} ${title}${project && ` [${project}]`}`.replace(/\p{Cc}+/gu, ' ');
}
