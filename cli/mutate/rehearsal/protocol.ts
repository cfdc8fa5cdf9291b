// What passes between a worker and the process in which it rehearses a Node program.

export interface Request {
  script: string;
  args: string[];
  /** The case's folder: the only place where the program may write. */
  cwd: string;
  env: Record<string, string | undefined>;
  stdin: string;
  /** A path that the host may use for the program's stdin. */
  stdinFile: string;
  /** Without one, the answer says which mutants were reached. */
  mutant?: string;
  mostSteps: number;
}

export interface Performance {
  code: number;
  stdout: string;
  stderr: string;
  /** The uncaught error, which Node would print in a form of its own. */
  crash?: string;
  reached: string[];
}

/** Why a rehearsal is given up once it has taken `mostSteps`. */
export const RUNS_AWAY = 'it runs too long';

export type Outcome = Performance | { gaveUp: string };

export interface Answer {
  outcome: Outcome;
  /** The host has grown so large that it should be replaced. */
  isSpent: boolean;
}
