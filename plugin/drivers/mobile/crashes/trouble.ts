// What went wrong inside an app, and the signature that is the same each time that it does.
import { messagePattern } from '../../../evidence/signature';
import { StepError } from '../../../steps/step-error';

export interface Trouble {
  /** `crash` and `anr` end a scenario. `error` is one that Dart or JavaScript did not catch, or logged. */
  kind: 'crash' | 'anr' | 'error';
  /** The root cause and its place, in one line. */
  summary: string;
  signature: string;
  /** The lines of the log or report. */
  trace: string;
  /** When Appium got it. */
  at: number;
}

export interface LogEntry {
  message: string;
  timestamp: number;
}

export interface Cause {
  type: string;
  message: string;
  /** The nearest of the app's own frames. */
  frame?: { name: string; place?: string };
}

const LONGEST_TRACE = 200_000;
/** Compilers number a function's lambdas, as in `Cart$pay$1.invoke` and `lambda$pay$0$com-shop-Cart`. */
const NUMBERING = /\$lambda[$-]\d+|\$\d+(\$\w+-[\w-]+)?|#\d+/g;

/** The end of a sentence that starts with "the app". */
export function whatHappened({ kind, summary }: Trouble): string {
  return `${kind === 'anr' ? 'stopped responding' : 'crashed'}: ${summary}`;
}

export function crashError(crash: Trouble): StepError {
  return new StepError('app_crashed', `the app ${whatHappened(crash)}`);
}

/** Lines and messages change from build to build and from run to run; the kind of error and its function do not. */
export function troubleOf(
  kind: Trouble['kind'],
  { type, message, frame }: Cause,
  lines: string[],
  at: number,
): Trouble {
  const where = frame ? ` in ${frame.name}${frame.place ? ` (${frame.place})` : ''}` : '';
  const words = messagePattern(message.replace(/(["'“]).*?\1|\{.*\}|@[\da-f]+/g, '…'));
  const name = frame?.name.replace(NUMBERING, '');
  return {
    kind,
    summary: `${[type, message.slice(0, 200)].filter(Boolean).join(': ')}${where}`,
    signature: `${type} ${name ?? words}`,
    trace: lines.join('\n').slice(0, LONGEST_TRACE),
    at,
  };
}
