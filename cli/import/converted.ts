// What `import` makes of one file.
import type { Problem } from '../../plugin/format/problem';

export interface Converted {
  /** Undefined where nothing is left to write. */
  text?: string;
  scenarios: number;
  /** What did not carry over, and what is left to do. */
  notes: string[];
  /** With any of these, nothing is written. */
  problems: Problem[];
  /** The lines that are not in `text`, where that was allowed. */
  unconverted?: Problem[];
  /** It is a proposal, which `promote` activates. */
  isCandidate?: boolean;
  /** How many steps have `confirm: required`. */
  unconfirmed?: number;
}

/** Its paths are absolute. */
export interface Result extends Converted {
  from: string;
  to: string;
}

/** What a converter of YAML is told. */
export interface Surroundings {
  /** Where the result is going to be. */
  folder: string;
  /** From --id. */
  id?: string;
  /** The criteria file of a spec's id, which this import may be about to write. */
  specOf(id: string): string | undefined;
}
