// Questions to the person at the terminal. They are drawn on stderr, since stdout is for the outcome.
import { oneLine } from '../plugin/format/criteria/criterion';
import { UserError } from './user-error';

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function confirm(message: string, byDefault: boolean): Promise<boolean> {
  const prompts = await import('@inquirer/prompts');
  return unlessInterrupted(prompts.confirm({ message, default: byDefault }, { output: process.stderr }));
}

/** The position of the choice. */
export async function choose(message: string, names: string[]): Promise<number> {
  const prompts = await import('@inquirer/prompts');
  const choices = names.map((name, value) => ({ name: oneLine(name), value }));
  return unlessInterrupted(prompts.select({ message: oneLine(message), choices }, { output: process.stderr }));
}

/** `validate` gives true, or what is wrong with the answer. */
export async function input(message: string, validate: (typed: string) => true | string): Promise<string> {
  const prompts = await import('@inquirer/prompts');
  return unlessInterrupted(prompts.input({ message, validate }, { output: process.stderr }));
}

function unlessInterrupted<T>(answer: Promise<T>): Promise<T> {
  return answer.catch((error: Error) => {
    throw error.name === 'ExitPromptError'
      ? new UserError({ code: 'interrupted', message: 'it was interrupted' })
      : error;
  });
}
