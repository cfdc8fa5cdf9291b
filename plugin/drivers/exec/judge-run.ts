// From how a program ended, to its case's verdict.
import type { Redact } from '../../evidence/redact';
import { formatDuration } from '../../format/duration';
import type { ExpectedRun } from '../../format/exec';
import { blame, type Scene } from './blame';
import { CaseError } from './case-error';
import { expectsTextOn, mismatches } from './check-run';
import { OUTPUT_CAP_TEXT } from './limits';
import type { Ending, Output } from './processes';
import { paragraphs, showOutput } from './show';

export interface Finished extends Output, Scene {
  ending: Ending;
  /** The command as the case spells it. */
  title: string;
  limit: number;
  redact: Redact;
}

const WRONG_PATH = /no such file or directory|ENOENT|does not exist|cannot find the (path|file)|directory not found/i;
const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENOSPC|no space left|could not resolve host|dial tcp|failed to download/i;

export function judgeRun(run: Finished, expected: ExpectedRun): CaseError | undefined {
  const { ending, title, redact } = run;
  if (ending.how !== 'exit') return abnormalEnd(run);
  const [first, ...others] = mismatches(expected, { ...run, code: ending.code, folder: run.launch.cwd }, redact);
  const fault = ending.code === 0 ? undefined : faultBeforeWork(run);
  // A program that never ran has not "failed as expected". Only a case that names the error's text can mean it.
  const mayMeanIt = !first && (expectsTextOn(expected, 'stdout') || expectsTextOn(expected, 'stderr'));
  if (fault && !(mayMeanIt && fault.rule !== 'exec-product-compile-error' && fault.rule !== 'exec-missing-path')) {
    return fault;
  }
  if (!first) return undefined;

  const { message, detail, ...values } = first;
  const also = others.map((one) => `Also, ${one.message}\n  Expected: ${one.expected}\n  Received: ${one.received}`);
  const unseen = message.startsWith('stdout') ? { stderr: run.stderr } : message.startsWith('stderr') ? {} : run;
  return new CaseError('exec-mismatch', `\`${title}\`: ${message}`, {
    ...values,
    detail: paragraphs(detail, ...also, showOutput(unseen, redact)),
  });
}

export function judgeBuild(run: Finished): CaseError | undefined {
  const { ending, title, stdout, stderr } = run;
  if (ending.how === 'exit' && ending.code === 0) return undefined;
  const fault = ending.how === 'exit' ? faultBeforeWork(run) : abnormalEnd(run);
  if (fault && (ending.how === 'exit' || ending.how === 'no_start')) return fault;
  const shows = (pattern: RegExp) => ending.how === 'exit' && pattern.test(stderr + stdout);
  const rule = shows(NO_NETWORK) ? 'exec-machine' : shows(WRONG_PATH) ? 'exec-missing-path' : 'exec-build-failed';
  return new CaseError(rule, `\`${title}\`: ${describeEnding(run)}`, { detail: showOutput(run, run.redact) });
}

/** For a server that has ended by itself; `when` is "before it was ready" or the like. */
export function judgeDeath(run: Finished, when: string): CaseError {
  const { ending, stdout, stderr } = run;
  if (ending.how === 'no_start' || ending.how === 'overflow') return abnormalEnd(run);
  const detail = showOutput(run, run.redact);
  if (/EADDRINUSE|address already in use/i.test(stderr + stdout)) {
    return new CaseError('exec-machine', "the server's port is taken", {
      detail: paragraphs('Have it listen on $PORT, which is free for each case.', detail),
    });
  }
  return (
    faultBeforeWork(run) ?? new CaseError('exec-server-died', `the server ${describeEnding(run)} ${when}`, { detail })
  );
}

export function describeEnding({ ending, limit }: Pick<Finished, 'ending' | 'limit'>): string {
  switch (ending.how) {
    case 'exit':
      return `exited with ${ending.code}`;
    case 'signal':
      return `was killed by ${ending.signal}`;
    case 'timeout':
      return `did not end within ${formatDuration(limit)}`;
    case 'overflow':
      return `printed more than ${OUTPUT_CAP_TEXT}, the cap on a program's output`;
    case 'no_start':
      return `could not be started (${ending.code})`;
  }
}

function faultBeforeWork(run: Finished): CaseError | undefined {
  const fault = blame(run, run.ending.how === 'exit' ? run.ending.code : undefined, run);
  if (fault) fault.facts.detail = paragraphs(fault.facts.detail, showOutput(run, run.redact));
  return fault;
}

function abnormalEnd(run: Finished): CaseError {
  const { ending, title } = run;
  const message = `\`${title}\`: ${describeEnding(run)}`;
  if (ending.how === 'overflow') return new CaseError('exec-output-cap', message);
  if (ending.how !== 'no_start') {
    return new CaseError(ending.how === 'timeout' ? 'exec-hang' : 'exec-mismatch', message, {
      expected: 'the program ends by itself',
      received: ending.how === 'signal' ? ending.signal : 'it was still running',
      detail: showOutput(run, run.redact),
    });
  }
  if (ending.code === 'EACCES') {
    const detail = 'Make the file executable, or name its runner first, as in [node, $PROJECT/cli.js].';
    return new CaseError('exec-missing-path', message, { detail });
  }
  const detail = ending.code === 'ENOENT' ? 'The interpreter on its first line may be missing.' : undefined;
  return new CaseError('exec-machine', message, { detail });
}
