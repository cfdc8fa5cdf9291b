// A reason why a command cannot run, which the user can do something about.

export interface UserErrorDetails {
  /** Stable, in snake_case: scripts may rely on it. */
  code: string;
  message: string;
  fix?: string;
  file?: string;
  line?: number;
  column?: number;
}

export class UserError extends Error {
  constructor(readonly details: UserErrorDetails) {
    super(details.message);
  }
}

export function formatError(error: UserErrorDetails, label = 'error'): string {
  const fix = error.fix ? [error.fix.replace(/^(?=.)/gm, '  ')] : [];
  return [`${label} [${error.code}]: ${describeError(error)}`, ...fix].join('\n');
}

/** The place and the cause. */
export function describeError({ message, file, line, column }: UserErrorDetails): string {
  return file === undefined ? message : `${[file, line, column].filter(Boolean).join(':')}: ${message}`;
}
