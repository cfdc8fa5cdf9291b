// Takes secrets out of text, in each of the forms that a page, a URL or Playwright may give them.
import { stripVTControlCharacters } from 'node:util';
import { escapePattern } from '../format/pattern';

const MASK = '[secret]';
const TELLING_PART = 8;
const SHORTEST_START = 4;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

export type Redact = (text: string) => string;

export function redactor(values: readonly string[]): Redact {
  // The longest first, for a secret that holds another.
  const secrets = [...new Set(values.map((value) => value.trim()).filter(Boolean))].sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return (text) => text;
  const forms = secrets.flatMap((secret) => [spelledAnyWay(secret), ...inBase64(secret)]);
  const pattern = new RegExp(forms.join('|'), 'giu');
  const parts = secrets.map(partsOf);
  return (text) => {
    const withoutWholes = stripVTControlCharacters(text).normalize('NFC').replace(pattern, MASK);
    return secrets.reduce((rest, secret, index) => withoutParts(rest, secret, parts[index]!), withoutWholes);
  };
}

/** The same plain data, with every string redacted. */
export function redactAll<T>(value: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? redact(part) : part))) as T;
}

function spelledAnyWay(secret: string): string {
  return Array.from(secret.normalize('NFC').replace(/\s+/g, ' '), (char) => {
    if (char === ' ') return '(?:\\s|\\\\+[nrts]|%20|%0[ad9]|[+↵])+';
    if (/[a-z\d]/i.test(char)) return char;
    const code = char.codePointAt(0)!;
    const hex = code.toString(16);
    const percent = [...Buffer.from(char)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, '0')}`).join('');
    const escapes = [percent, `&#0*${code};`, `&#x0*${hex};`, `\\\\+u\\{?0*${hex}\\}?`, ENTITIES[char]];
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
