// The options of the commands that walk through an app.
import { InvalidArgumentError, type Command as Parser } from 'commander';

export function addBrowseOptions(parser: Parser): Parser {
  return parser
    .option('--origin <url>', "the page to start at (default: the config's baseURL)")
    .option('--as <role>', "sign in as one of the config's roles")
    .option('--project <name>', 'the project whose browser and options to use (default: the first)');
}

/** Reads an option's value. */
export function wholeNumber(least: number, most: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
