// A line that shows whether a person has edited a file that we wrote, and so whether we may replace it.
import { digest } from '../../plugin/files';

const STAMP = /^# Written by `provewright \w+`, which replaces it until you edit it \((\w+)\)\.\n/;

export function stamped(command: string, text: string): string {
  return `# Written by \`provewright ${command}\`, which replaces it until you edit it (${checksum(text)}).\n${text}`;
}

/** Line ends do not count, as git may change them. */
export function isAsWritten(text: string): boolean {
  const plain = text.replaceAll('\r\n', '\n');
  return STAMP.exec(plain)?.[1] === checksum(plain.replace(STAMP, ''));
}

function checksum(text: string): string {
  return digest(text).slice(0, 8);
}
