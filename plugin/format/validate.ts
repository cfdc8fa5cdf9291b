// Checks a raw value against a schema, and reports each zod issue as a mistake at its place.
import type { z } from 'zod';
import type { IssueDetails } from './kit';
import { isMap, valueAt, type Path, type Raw } from './raw';
import type { Mistake, Source } from './source';
import { closest, suggest } from './suggest';

type Issue = z.core.$ZodIssue;

const FORMS: Record<string, string> = { object: 'a map', record: 'a map', array: 'a list', null: 'no value' };

export function validate<T>(schema: z.ZodType<T>, raw: Raw, source: Source, path: Path): T | undefined {
  const result = schema.safeParse(raw);
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap((issue) => narrow(issue, []));
  // A misspelt key is one mistake, not also a missing one.
  const meant = new Set(
    issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => [...issue.path, closest(key, issue.message.split(' '))].join('/'))
        : [],
    ),
  );
  const outerKeys = Object.keys((schema as Partial<z.ZodObject>).shape ?? {});
  for (const issue of issues) {
    const at = [...path, ...issue.path];
    const value = valueAt(raw, issue.path);
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys)
        source.report([...at, key], unknownKey(key, issue.message.split(' '), value, outerKeys));
    } else if (value === undefined) {
      const message = `\`${String(at.at(-1))}\` is missing`;
      if (!meant.has(issue.path.join('/'))) source.report(at.slice(0, -1), { code: 'missing_key', message });
    } else {
      source.report(at, value === null ? emptyValue(source, at) : wrongValue(issue, value));
    }
  }
  return undefined;
}

export function emptyValue(source: Source, path: Path): Mistake {
  const key = path.at(-1);
  const message = typeof key === 'string' ? `\`${key}\` has no value` : 'this entry is empty';
  const comment = /^\s*(#\S+)/.exec(source.restOfLine(path))?.[1];
  const fix = comment
    ? `An unquoted \`${comment}\` is a comment. Put it in quotes; for a CSS id, write {css: '${comment}'}.`
    : 'Write "" for empty text.';
  return { code: 'invalid_value', message, fix };
}

/** Of a union's branches, follows the one whose form the value has. */
function narrow(issue: Issue, base: PropertyKey[]): Issue[] {
  const path = [...base, ...issue.path];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const branches = issue.errors.map((branch) => branch.flatMap((inner) => narrow(inner, [])));
  const wrongForms = branches.map(([first]) => (first?.path.length === 0 ? expectedForm(first) : undefined));
  const fitting = branches.find((_, index) => wrongForms[index] === undefined);
  if (fitting) return fitting.map((inner) => ({ ...inner, path: [...path, ...inner.path] }));
  return [{ code: 'custom', path, message: '', params: { expected: [...new Set(wrongForms)].join(' or ') } }];
}

function expectedForm(issue: Issue): string | undefined {
  if (issue.code === 'invalid_type') return FORMS[issue.expected] ?? issue.expected;
  return issue.code === 'custom' ? (issue.params as IssueDetails | undefined)?.expected : undefined;
}

function unknownKey(key: string, known: string[], parent: Raw | undefined, outerKeys: string[]): Mistake {
  const cutAtComma = isMap(parent) && parent[key] === null && closest(key, known) === undefined;
  const fix = cutAtComma
    ? 'Inside { }, a comma ends the value: put the text in quotes.'
    : outerKeys.includes(key)
      ? `Write \`${key}\` one level further out, beside the key that holds this map.`
      : suggest(key, known);
  return { code: 'unknown_key', message: `unknown key \`${key}\``, fix, atKey: true };
}

function wrongValue(issue: Issue, value: Raw): Mistake {
  const expected = expectedForm(issue);
  if (expected === undefined) {
    const fix = issue.code === 'custom' ? (issue.params as IssueDetails | undefined)?.fix : undefined;
    const message =
      issue.code === 'too_small' && issue.message.startsWith('Too small') ? 'the list is empty' : issue.message;
    return { code: 'invalid_value', message, fix };
  }
  const found = Array.isArray(value) ? 'a list' : isMap(value) ? 'a map' : 'text';
  const fix = expected.includes('text')
    ? 'Put quotes around text that starts with [ or {, or holds `: `; several lines go under `|`.'
    : expected === 'a list'
      ? 'Start each entry with a dash and a plain space.'
      : undefined;
  return { code: 'invalid_value', message: `expected ${expected}, not ${found}`, fix };
}
