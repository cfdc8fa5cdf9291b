// The criteria that a test cites, and the names in them that a heal must leave alone.
import path from 'node:path';
import { UnreadableCriteria, type Criterion } from '../../plugin/format/criteria/criterion';
import { readCriteria } from '../../plugin/format/criteria/read';
import { droppedQuote } from './new-target';
import type { Edit, Reason } from './proposals';
import type { TestFacts } from './replay-request';

export function citedBy({ spec, criteria: ids }: TestFacts, rootDir: string): Criterion[] {
  try {
    return spec ? readCriteria(path.resolve(rootDir, spec)).criteria.filter(({ id }) => ids.includes(id)) : [];
  } catch (error) {
    // Its scenarios do not compile then, and say so themselves.
    if (error instanceof UnreadableCriteria) return [];
    throw error;
  }
}

/** `users` are all the tests that have the step: a flow may be shared with one whose criterion quotes the name. */
export function quoteAgainst({ from, to }: Edit, users: TestFacts[], rootDir: string): Reason | undefined {
  for (const test of users) {
    for (const { id, quoted } of citedBy(test, rootDir)) {
      const name = droppedQuote(from, to, quoted);
      if (name === undefined) continue;
      const message = `${id} of ${test.spec} quotes ${JSON.stringify(name)}, so the criterion has to change first`;
      return { code: 'quoted_name', message };
    }
  }
  return undefined;
}
