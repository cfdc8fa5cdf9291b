// What `ac_hash` keeps of a criterion, and which criterion a scenario meant when it was promoted.
import { distance } from 'fastest-levenshtein';
import { digest } from '../../files';
import { withoutSpaces, type Criterion } from './criterion';

const HASHED = 'sha1-';
const LONGEST_KEPT = 300;
/** The share of a text that may change while it is still the same criterion, reworded. */
const MOST_CHANGED = 0.5;

/** A derived id changes with the criterion's words, so some of those are kept, to find what became of it. */
export function stampOf(criterion: Criterion): string {
  const hashes = [hashOf(criterion), ...(criterion.answers ?? [])].join('+');
  return criterion.derived ? `${hashes} ${keptWords(criterion)}` : hashes;
}

/** An answer that came later changes nothing, as the scenario took no side on it. */
export function isStampOf(stamp: string, criterion: Criterion): boolean {
  const [text, ...answers] = stamp.split(' ')[0]!.split('+');
  return text === hashOf(criterion) && answers.every((one) => criterion.answers?.includes(one));
}

export function restsOnAnswers(stamp: string): boolean {
  return /^\S+\+/.test(stamp);
}

/** The criterion that one which has lost its id most likely became. A scenario that follows it there is stale. */
export function successorOf(stamp: string, criteria: Criterion[]): Criterion | undefined {
  const before = stamp.split(' ').slice(1).join(' ');
  if (!before) return undefined;
  const changed = criteria.map(keptWords).map((now) => distance(before, now) / Math.max(before.length, now.length));
  const least = Math.min(MOST_CHANGED, ...changed);
  return changed.indexOf(least) === changed.lastIndexOf(least) ? criteria[changed.indexOf(least)] : undefined;
}

function hashOf({ text }: Criterion): string {
  return HASHED + digest(withoutSpaces(text)).slice(0, 12);
}

// Without `$`, which a scenario file would read as the start of a name.
function keptWords({ text }: Criterion): string {
  return [...text.replaceAll('$', '')].slice(0, LONGEST_KEPT).join('').trim();
}
