// One small change to the product's code.

/** Lines and columns count from 1, as in Stryker's report. */
export interface Position {
  line: number;
  column: number;
}

export interface Mutant {
  /** For instrumented code, what `globalThis.__stryker__.activeMutant` is set to. */
  id: string;
  /** Relative to the config, with forward slashes. */
  file: string;
  /** The end is exclusive. */
  location: { start: Position; end: Position };
  mutatorName: string;
  replacement: string;
  /** The reason that a disable comment gives. */
  ignored?: string;
  /** For a language without instrumenter: the offsets in the file's text between which the replacement is written. */
  edit?: { start: number; end: number };
}
