// Takes the cause and the user's own place out of an error as Node or Playwright prints it.
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { redactor } from '../../plugin/evidence/redact';
import { relativePath } from '../../plugin/files';
import { UserError, type UserErrorDetails } from '../user-error';
import { shownPath } from './locate';

const FRAME = /^\s+at (?:.*? \()?((?:file:|\/|[a-z]:\\).*):(\d+):(\d+)\)?$/i;
/** Babel's form: `/path/file.ts: Unexpected token (3:4)`. */
const SYNTAX_ERROR = /^(?:\w*Error: )?((?:\/|[a-z]:\\).*?\.[cm]?[jt]sx?): (.*) \((\d+):(\d+)\)$/i;

/** `printed` is what Playwright said, or else a reason of ours. */
export function configFailed(configFile: string, printed: string): UserError {
  const cause = readLoadError(redactor(likelySecrets(process.env))(printed), process.cwd());
  return new UserError({
    code: 'config_failed',
    file: shownPath(configFile),
    ...cause,
    message: `the config does not load: ${cause.message}`,
    fix: 'Mend it until `npx playwright test --list` works.',
  });
}

export function readLoadError(printed: string, rootDir: string): Omit<UserErrorDetails, 'code'> {
  const all = stripVTControlCharacters(printed).trim().split(/\r?\n/);
  const lines = all.slice(
    Math.max(
      0,
      all.findIndex((line) => /^\w*Error\b/.test(line)),
    ),
  );
  const syntax = SYNTAX_ERROR.exec(lines[0]!);
  if (syntax) {
    const [, file, message, line, column] = syntax;
    return { message: message!, file: relativePath(rootDir, file!), line: Number(line), column: Number(column) + 1 };
  }
  const end = lines.findIndex((line) => /^\s+at |^Require stack:|^\s*$/.test(line));
  const message = (end > 0 ? lines.slice(0, end) : lines.slice(0, 5)).join('\n').replace(/^Error: /, '');
  const [, file, line, column] =
    lines.map((text) => FRAME.exec(text)).find((frame) => frame && !/node_modules|\.provewright/.test(frame[1]!)) ?? [];
  if (file === undefined) return { message };
  const absolute = file.startsWith('file:') ? fileURLToPath(file) : file;
  return { message, file: relativePath(rootDir, absolute), line: Number(line), column: Number(column) };
}
