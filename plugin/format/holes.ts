// `${name}` in a scenario's text. `$${` is a literal.
import { escapePattern } from './pattern';

const HOLE = /\$\$\{|\$\{([^{}]*)\}|\$\{/g;

export const NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

/** A position that is not text, filled when the step runs. No key of a user's can be `${}`. */
export interface TypedHole {
  '${}': 'number' | 'boolean' | 'duration' | 'json';
  name: string;
}

export function isTypedHole(value: object): value is TypedHole {
  return '${}' in value;
}

/** The names in the text; undefined for a `${` that is never closed. */
export function holesIn(text: string): (string | undefined)[] {
  if (!text.includes('${')) return [];
  return [...text.matchAll(HOLE)].filter(([hole]) => hole !== '$${').map(([, name]) => name?.trim());
}

/** The name, where the text is one hole and nothing else. */
export function wholeHole(text: string): string | undefined {
  return /^\$\{([^{}]*)\}$/.exec(text)?.[1]?.trim();
}

/** Fills the holes that `lookup` knows, and leaves the others and the literals for a later pass. */
export function fillSome(text: string, key: string, lookup: (name: string) => string | undefined): string {
  return text.replace(HOLE, (hole, name: string | undefined) => {
    const value = name === undefined ? undefined : lookup(name.trim());
    if (value === undefined) return hole;
    return isPartOfPattern(text, key) ? escapeAroundHoles(value) : value;
  });
}

/** The last pass: fills every hole and spells out the literals. */
export function fillAll(text: string, key: string, lookup: (name: string) => string): string {
  return text.replace(HOLE, (_, name: string | undefined) => {
    if (name === undefined) return '${';
    const value = lookup(name.trim());
    return isPartOfPattern(text, key) ? escapePattern(value) : value;
  });
}

// A value put into a pattern stays text. A hole that is the whole pattern supplies the pattern.
function isPartOfPattern(text: string, key: string): boolean {
  return key.endsWith('matches') && wholeHole(text) === undefined;
}

function escapeAroundHoles(text: string): string {
  return text
    .split(/((?<!\$)\$\{[^{}]*\})/)
    .map((part, index) => (index % 2 ? part : escapePattern(part.replaceAll('$${', () => '${'))))
    .join('');
}
