// Work that a command has done in the project's browser. It runs in a Playwright worker, not in the command's process.
import type { Browser, BrowserContext, Page, TestInfo } from '@playwright/test';
import type { PlannedStep, PlannedTest } from '../../plugin/compile/plan';
import type { ScenarioRun } from '../../plugin/run/scenario-run';
import type { Redact } from '../../plugin/evidence/redact';
import type { UserErrorDetails } from '../user-error';

/** The default export of a job's module. Input and output are plain JSON. It may throw a UserError. */
export type Job<Input, Output> = (visit: Visit, input: Input) => Promise<Output>;

export interface Visit {
  /** With the config's `use` options, and signed in where a role was asked for. */
  page: Page;
  context: BrowserContext;
  browser: Browser;
  /** The config's; or the origin that was asked for, where that is another. */
  baseURL: string | undefined;
  testInfo: TestInfo;
  /** Takes the role's secrets, and the environment's, out of what a page has said. */
  redact: Redact;
  /** Prints a line on the command's stderr. */
  progress(line: string): void;
  /** The scenario that was named, or else one without steps. */
  scenario: PlannedTest;
  /** Takes steps as a scenario does, and throws a ScenarioError. */
  run(steps: PlannedStep[]): Promise<void>;
  attempt: Awaited<ReturnType<ScenarioRun['open']>>;
  /** Ends this test and gives the next, with all its fixtures anew. It needs the option `tests`. */
  next(): Promise<Visit>;
  /** What the command gets if the job is cut short. */
  keep(output: unknown): void;
}

export interface Request {
  /** Relative to the package's `dist`. */
  job: string;
  input: unknown;
  tests: number;
  scenario?: NamedScenario;
}

export interface NamedScenario {
  /** Absolute. */
  file: string;
  /** Either tells it from the others of its file. The id may also be a title. */
  id?: string;
  line?: number;
}

export type Answer = { output: unknown } | { error: UserErrorDetails };

/** In the errand's folder. */
export const FILES = { request: 'request.json', answer: 'answer.json', kept: 'kept.json', errors: 'errors.json' };

/** Starts a line of the worker's output that is meant for the user. */
export const PROGRESS = '\u001eprovewright ';
