// A file to import that is not YAML.
import fs from 'node:fs';
import { LIMITS } from '../../plugin/format/limits';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';

export function readText(file: string): string {
  return readAsItIs(file).normalize('NFC').replace(/\r\n?/g, '\n');
}

export function readAsItIs(file: string): string {
  const refuse = (message: string, fix: string) =>
    new UserError({ code: 'invalid_file', file: shownPath(file), message, fix });
  if (fs.statSync(file).size > LIMITS.fileBytes) {
    throw refuse(`the file is larger than ${LIMITS.fileBytes / 1024 / 1024} MB`, 'Split it into several files.');
  }
  const bytes = fs.readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw refuse('the file is not UTF-8 text', 'Save it as UTF-8.');
  }
}
