// What a reader of recordings gives: steps in our format as plain JSON, each with the line that it came from.

export type Step = Record<string, unknown>;

export interface RecordedStep {
  line: number;
  step: Step;
}

export interface Unconverted {
  line: number;
  /** For a statement of several lines. */
  endLine?: number;
  message: string;
}

export interface Recording {
  tests: { title?: string; steps: RecordedStep[] }[];
  /** Playwright's options. */
  use?: Record<string, unknown>;
  unconverted: Unconverted[];
  notes: string[];
}

/** Says why one line has no step. The reader notes it, and goes on. */
export class NoStep extends Error {}

export function noStep(why: string): never {
  throw new NoStep(why);
}

/** The same data with each text changed. `key` is that of the nearest map entry. */
export function mapTexts<T>(value: T, change: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return change(value, key) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapTexts(item, change, name)])) as T;
}

/** What a page or another tool wrote is text, and none of our `${...}`. */
export function asLiteral<T>(value: T): T {
  return mapTexts(value, (text) => text.replaceAll('${', () => '$${'));
}
