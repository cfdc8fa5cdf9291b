// Prompts are text files with `{{name}}` holes. What the product or a document says goes in through `fence`.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { redactor, secretsInEnvironment, type Redact } from '../../plugin/evidence/redact';

const LONGEST_FENCED = 12_000;
/** Controls, and the invisible characters that can reorder or hide words. */
const UNSEEN = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Holes are filled once, so a value cannot open another. `{{cannot_fix}}` and `{{untrusted}}` need no value. */
export function renderPrompt(file: string, values: Record<string, string> = {}): string {
  return fs.readFileSync(file, 'utf8').replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    if (Object.hasOwn(values, name)) return values[name]!;
    if (name !== 'cannot_fix' && name !== 'untrusted') throw new Error(`${file} has no value for {{${name}}}`);
    return fs.readFileSync(path.join(__dirname, 'prompts', `${name.replace('_', '-')}.md`), 'utf8').trim();
  });
}

/** A block that its text cannot close. It is redacted before it is cut, so that no half of a secret is left. */
export function fence(text: string, { secrets = [] as string[], limit = LONGEST_FENCED } = {}): string {
  const whole = promptRedactor(secrets)(stripVTControlCharacters(text)).replace(UNSEEN, '').trimEnd();
  const half = Math.floor(limit / 2);
  const shown =
    whole.length > limit
      ? `${whole.slice(0, half)}\n[${whole.length - 2 * half} characters left out]\n${whole.slice(-half)}`
      : whole;
  const longest = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const bar = '`'.repeat(longest + 1);
  return `${bar}untrusted\n${shown}\n${bar}`;
}

/** Takes out these secrets, and the values of all variables that are named like secrets. */
export function promptRedactor(secrets: readonly string[] = []): Redact {
  return redactor([], [...secrets, ...likelySecrets(process.env), ...secretsInEnvironment()]);
}
