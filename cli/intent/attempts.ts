// Asks an agent to write files, and sends them back with their mistakes a bounded number of times.
import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../../plugin/files';
import { fence, renderPrompt, type Agent, type Task } from '../agents';
import type { Outcome } from '../command';
import { formatError, UserError } from '../user-error';

export const ATTEMPTS = 3;
const MOST_MISTAKES = 40;
const LARGEST_OUTPUT = 1024 * 1024;

export interface Assignment<T> extends Task {
  /** For the progress line: "Writing the criteria". */
  doing: string;
  /** The files that it is to write, in `cwd`. */
  outputs: string[];
  /** Runs before each attempt. */
  prepare?(): void;
  check(isLast: boolean): Checked<T> | Promise<Checked<T>>;
}

export type Checked<T> = { value: T; mistakes?: never } | { mistakes: string[] };

/** The agent's work was checked and found wanting, which is not the same as being unable to run. */
export class Rejected extends UserError {}

export async function withAttempts<T>(agent: Agent, assignment: Assignment<T>): Promise<T> {
  const { doing, outputs, prepare, check, prompt, ...task } = assignment;
  const files = outputs.map((name) => ({ name, file: path.join(task.cwd, name) }));
  let feedback = '';
  for (let attempt = 1; ; attempt++) {
    console.error(`${doing} with ${agent.name}${attempt > 1 ? ` (attempt ${attempt} of ${ATTEMPTS})` : ''}`);
    // An agent that cannot read files cannot overwrite one either.
    for (const { file } of files) fs.rmSync(file, { force: true, recursive: true });
    prepare?.();
    const { outcome, reason } = await agent.run({ ...task, prompt: prompt + feedback });
    if (outcome === 'cannot_fix')
      throw new Rejected({ code: 'agent_gave_up', message: `the agent gave up: ${reason}` });
    if (outcome === 'failed') {
      throw new UserError({ code: 'agent_failed', message: reason!, fix: 'Check that it runs and is signed in.' });
    }
    const unwritten = files.filter(({ file }) => !isReadable(file));
    const checked: Checked<T> =
      unwritten.length > 0
        ? { mistakes: unwritten.map(({ name }) => `${name} was not written, or is larger than 1 MB`) }
        : await check(attempt === ATTEMPTS);
    if (!checked.mistakes) return checked.value;

    const mistakes = checked.mistakes.slice(0, MOST_MISTAKES).join('\n');
    if (attempt === ATTEMPTS) {
      const message = `the agent's ${outputs.join(' and ')} had mistakes ${ATTEMPTS} times, and none of it was kept`;
      throw new Rejected({ code: 'invalid_agent_output', message, fix: mistakes.replace(/(?!\n)\p{Cc}/gu, ' ') });
    }
    const written = files
      .filter(({ file }) => isReadable(file))
      .map(({ name, file }) => `${name}:\n\n${fence(readIfPresent(file) ?? '', { limit: Infinity })}`);
    feedback = renderPrompt(path.join(__dirname, 'prompts/again.md'), {
      written: written.join('\n\n'),
      mistakes: fence(mistakes),
    });
  }
}

/** Exit 1 for work that was refused. */
export function asOutcome(work: Promise<Outcome>): Promise<Outcome> {
  return work.catch((error: unknown) => {
    if (!(error instanceof Rejected)) throw error;
    return { exitCode: 1, json: { ok: false, error: error.details }, text: formatError(error.details) };
  });
}

function isReadable(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && stats.isFile() && stats.size <= LARGEST_OUTPUT;
}
