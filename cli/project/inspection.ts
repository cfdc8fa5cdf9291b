// What a command asks about a project, and what it learns. Both cross a process boundary, and hold no secret.
import type { Problem } from '../../plugin/format/problem';
import type { Citing } from '../../reporter/classify/outcome';
import type { Check } from '../doctor/checks';
import type { UserErrorDetails } from '../user-error';

export const REQUEST_VARIABLE = 'PROVEWRIGHT_INSPECT';

export interface InspectOptions {
  /** Absolute paths of files to check even if no project runs them. */
  files?: string[];
  /** Load the hand-written specs too. */
  specs?: boolean;
  /** Start each project's browser. */
  launch?: boolean;
}

export interface Inspection extends Survey {
  rootDir: string;
  /** Whether the config calls withProvewright. */
  wrapped: boolean;
  /** The user's own, without their twins. */
  projects: ProjectFacts[];
  /** It may set environment variables, and a listing does not run it. */
  hasGlobalSetup: boolean;
  loadErrors: UserErrorDetails[];
}

/** Its paths are relative to the config's folder. */
export interface Survey {
  files: CheckedFile[];
  /** Each once, however many scenarios meet it. */
  problems: Problem[];
  warnings: UserErrorDetails[];
  /** What the scenarios read from the environment, or from a role's `with`. */
  needs: { name: string; role?: string; isOptional?: true; isSet: boolean; file: string }[];
}

export interface CheckedFile {
  file: string;
  kind: 'scenario' | 'flow';
  /** 0 where it has mistakes. */
  scenarios: number;
  /** It and the flows that it runs. */
  sources: string[];
  valid: boolean;
  /** Empty where no project runs it. */
  specs: string[];
  stepMap?: string;
  needsBrowser: boolean;
  needsBaseURL: boolean;
  /** Its scenarios that cite criteria. */
  citing?: (Citing & { column: number })[];
}

export interface ProjectFacts {
  name: string;
  /** Absolute. */
  testDir: string;
  runsScenarios: boolean;
  /** Another project waits for it, as for a setup. */
  isDependency: boolean;
  baseURL: 'set' | 'unset' | 'invalid';
  browser: string;
  /** Changes if the project loses settings. */
  outline: string;
  launch?: Launch;
  /** For a project with `use.appium`: what `launch` found in place of a browser. */
  phone?: Check[];
}

export type Launch =
  { status: 'started'; version: string } | { status: 'remote' } | { status: 'failed'; message: string; fix: string };
