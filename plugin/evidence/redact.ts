// Takes secrets out of text, in each of the forms that a page, a URL or Playwright may give them.
import { stripVTControlCharacters } from 'node:util';
import { escapePattern } from '../format/pattern';

const MASK = '[secret]';
const TELLING_PART = 8;
const SHORTEST_START = 4;
const SECRET_WORD = /passw|passphrase|passcode|secret|token|credential|apikey|\b(pass|pwd?|key|pin|t?otp)\b/i;
/** Our own words, which must survive a password such as "hidden". */
const VOCABULARY = new Set([
  'code',
  'kind',
  'party',
  'state',
  'verdict',
  'phase',
  'verb',
  'role',
  'rule',
  'class',
  'resource',
  'file',
]);
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

export type Redact = (text: string) => string;

/** `likely` are values that only look like secrets; their parts may be ordinary words, and are left. */
export function redactor(values: readonly string[], likely: readonly string[] = []): Redact {
  // The longest first, for a secret that holds another.
  const secrets = [...new Set([...values, ...likely].map((value) => value.trim()).filter(Boolean))].sort(
    (a, b) => b.length - a.length,
  );
  if (secrets.length === 0) return (text) => text;
  const forms = secrets.flatMap((secret) => [spelledAnyWay(secret), ...inBase64(secret)]);
  const pattern = new RegExp(forms.join('|'), 'giu');
  const sure = values.map((value) => [value, partsOf(value)] as const);
  return (text) => {
    const withoutWholes = stripVTControlCharacters(text).normalize('NFC').replace(pattern, MASK);
    return sure.reduce((rest, [secret, parts]) => withoutParts(rest, secret, parts), withoutWholes);
  };
}

export function isNamedLikeSecret(name: string): boolean {
  return SECRET_WORD.test(name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' '));
}

/** The values of variables that are named like secrets, which a hand-written spec may use without telling us. */
export function secretsInEnvironment(): string[] {
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    isNamedLikeSecret(name.replace(/^PW_/, '')) && value.length >= TELLING_PART && !/^(\/|[a-z]:\\)/i.test(value)
      ? [value]
      : [],
  );
}

/** The same plain data, with every string redacted. */
export function redactAll<T>(value: T, redact: Redact): T {
  return JSON.parse(
    JSON.stringify(value, (key, part: unknown) =>
      typeof part === 'string' && !VOCABULARY.has(key) ? redact(part) : part,
    ),
  ) as T;
}

function spelledAnyWay(secret: string): string {
  return Array.from(secret.normalize('NFC').replace(/\s+/g, ' '), (char) => {
    if (char === ' ') return '(?:\\s|\\\\+[nrts]|%(?:25)?(?:20|0[ad9])|%2b|[+↵])+';
    if (/[a-z\d]/i.test(char)) return char;
    const code = char.codePointAt(0)!;
    const hex = code.toString(16);
    const percent = [...Buffer.from(char)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, '0')}`).join('');
    const units = char
      .split('')
      .map((unit) => `\\\\+u0*${unit.charCodeAt(0).toString(16)}`)
      .join('');
    const escapes = [percent, `&#0*${code};`, `&#x0*${hex};`, units, `\\\\+u\\{0*${hex}\\}`, ENTITIES[char]];
    return `(?:${escapes.filter(Boolean).join('|')}|\\\\{0,4}${escapePattern(char)})`;
  }).join('');
}

// As in a Basic header, where the bytes before it shift the encoding.
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2]
    .map((skip) => bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3)).toString('base64'))
    .filter((encoded) => encoded.length >= 8)
    .map((encoded) => `[a-z\\d+/]{0,3}${encoded.replace(/[+/]/g, '[-+/_]')}[a-z\\d+/]{0,3}=*`);
}

// Playwright cuts previews and suggested locators short, and a page may show a part, so parts count too.
function withoutParts(text: string, secret: string, parts: Set<string>): string {
  let kept = '';
  for (let index = 0; index < text.length;) {
    let end = index;
    for (let at = index; at <= end && parts.has(text.slice(at, at + TELLING_PART)); at++) end = at + TELLING_PART;
    if (end === index) end = endOfCutStart(text, index, secret);
    kept += end > index ? MASK : text[index];
    index = Math.max(end, index + 1);
  }
  return kept;
}

/** Where a short start of the secret ends, if one stands here just before a cut. */
function endOfCutStart(text: string, index: number, secret: string): number {
  let length = 0;
  while (length < secret.length && text[index + length] === secret[length]) length++;
  return length >= SHORTEST_START && /[…']/.test(text[index + length] ?? '') ? index + length : index;
}

function partsOf(secret: string): Set<string> {
  const starts = Array.from({ length: Math.max(0, secret.length - TELLING_PART + 1) }, (_, start) => start);
  return new Set(starts.map((start) => secret.slice(start, start + TELLING_PART)));
}
