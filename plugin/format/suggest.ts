// "Did you mean" for a misspelt name.
import { distance } from 'fastest-levenshtein';

const MOST_LISTED = 24;

export function closest(word: string, known: Iterable<string>): string | undefined {
  const typed = simplify(word);
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.min(3, Math.floor(typed.length / 3))) + 1;
  for (const name of known) {
    const candidate = simplify(name);
    const apart = Math.min(distance(typed, candidate), sameLetters(typed, candidate) ? 1 : Infinity);
    if (apart < bestDistance && apart < Math.max(typed.length, candidate.length)) [best, bestDistance] = [name, apart];
  }
  return best;
}

/** The likely name, or else the choices where they are few. */
export function suggest(word: string, known: readonly string[]): string | undefined {
  const name = closest(word, known);
  if (name !== undefined) return `Did you mean \`${name}\`?`;
  if (known.length > 0 && known.length <= MOST_LISTED) return `Use one of: ${known.join(', ')}.`;
  return undefined;
}

function simplify(name: string): string {
  return name.slice(0, 100).toLowerCase().replace(/[-_ ]/g, '');
}

// Two swapped letters are one slip of the hand, though two edits.
function sameLetters(a: string, b: string): boolean {
  return a.length === b.length && [...a].sort().join('') === [...b].sort().join('');
}
