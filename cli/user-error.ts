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

export function formatError({ code, message, fix, file, line, column }: UserErrorDetails): string {
  const place = file === undefined ? '' : `${[file, line, column].filter(Boolean).join(':')}: `;
  return [`error [${code}]: ${place}${message}`, ...(fix ? [fix.replace(/^/gm, '  ')] : [])].join('\n');
}
