// Work that a command has done in the project's browser. It runs in a Playwright worker, not in the command's process.
import type { Browser, BrowserContext, Page, TestInfo } from '@playwright/test';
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
}

export interface Request {
  /** Relative to the package's `dist`. */
  job: string;
  input: unknown;
}

export type Answer = { output: unknown } | { error: UserErrorDetails };

/** In the errand's folder. */
export const FILES = { request: 'request.json', answer: 'answer.json', errors: 'errors.json' };

/** Starts a line of the worker's output that is meant for the user. */
export const PROGRESS = '\u001eprovewright ';
