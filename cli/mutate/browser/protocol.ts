// What the command and a Playwright worker say to each other: a play is asked for, and its result comes back.

export interface Play {
  /** Relative to the config. */
  file: string;
  title: string;
  mutant?: string;
  /** How many mutant sites one document may pass. */
  stepLimit?: number;
  /** A step fails once its page has had nothing to do for this long. Left out, it takes its whole wait. */
  quietFor?: number;
  /** It may be played in a page that an earlier play has used. */
  mayReusePage?: boolean;
  /** Only find out whether `quietFor` would have failed a step that passes. */
  rehearsesQuiet?: boolean;
}

export interface Played {
  /** Redacted. */
  failure?: string;
  isHang?: boolean;
  /** By the pages. Under a mutant, only that one is noted. */
  reached: string[];
  /** The most mutant sites that one document passed, give or take a half. */
  steps: number;
  /** It may have changed something in a server. */
  writes: boolean;
  /** A step passed after its page had seemed to be done. */
  needsWholeWaits?: boolean;
}

export interface PlayerSettings {
  /** Where the command listens, and what a worker must say first. */
  port: number;
  token: string;
  project: string;
  /** A scenario like all that this process is to play. */
  like: Pick<Play, 'file' | 'title'>;
  /** The port that a server of the config has here. */
  moves: Record<string, number>;
  /** Where Playwright may write, and where errors outside a play go. */
  folder: string;
}

export const ERRORS = 'errors.txt';

/** In a URL, or as all of a value. */
export function withMovedPorts(text: string, moves: PlayerSettings['moves']): string {
  return text.replace(/^\d+$|(?<=:)\d+\b/g, (port) => String(moves[port] ?? port));
}
