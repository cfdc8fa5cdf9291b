// What a command is. Its file is loaded only when it is named, so it may import what it likes.
import type { Command as Parser } from 'commander';

export interface Command<Options = object> {
  /** Adds its own arguments and options. */
  configure?(parser: Parser): unknown;
  /** Throws a UserError where it cannot run. Progress goes to stderr: stdout is for the outcome alone. */
  run(args: string[], options: Options & CommonOptions): Outcome | Promise<Outcome>;
}

export interface CommonOptions {
  /** The Playwright config, or its folder, as typed. */
  config?: string;
  json: boolean;
}

export interface Outcome {
  /** 0: all well. 1: a check failed. 2: it could not run. */
  exitCode: 0 | 1 | 2;
  /** What `--json` prints. */
  json: object;
  /** What is printed otherwise. */
  text: string;
}
