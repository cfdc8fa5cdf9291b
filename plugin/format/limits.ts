// Past these a file is refused, so that no input can hang a run.

export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  nesting: 64,
  valuesFromAliases: 200_000,
  mistakesInFile: 200,
  flowDepth: 16,
  stepsInScenario: 10_000,
  stepsInFile: 300_000,
  /** Characters that examples and flow parameters may put into one file's steps. */
  substitutedCharacters: 50_000_000,
} as const;

export class LimitExceeded extends Error {}
