// Checks a custom step's value against the project's own schema, when the scenario is compiled.
import type { z } from 'zod';
import { holesIn } from '../format/holes';
import type { Json, Kit } from '../format/kit';
import { asTyped, isMap, valueAt, type Path, type Raw } from '../format/raw';

interface ArgumentIssue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
}

type Checked<T> = { value: T; issues?: undefined } | { issues: readonly ArgumentIssue[] };

/** The part of Standard Schema that we use, so that the project's zod need not be ours. */
export interface ArgumentSchema<T> {
  '~standard': { validate(value: unknown): Checked<T> | Promise<Checked<T>> };
}

export function parseArguments(
  schema: ArgumentSchema<unknown>,
  given: Raw,
  context: z.core.$RefinementCtx,
  s: Kit,
): Json {
  // Only the schema knows its text positions: where it refuses a number, the number's characters get a try.
  const raw = refused(schema, given, s).reduce((value, { path }) => asText(value, path), given);
  for (const { path, message } of refused(schema, raw, s)) {
    const value = valueAt(raw, path);
    const knownLater = typeof value === 'string' && holesIn(value).length > 0;
    if (!knownLater) context.issues.push({ code: 'custom', input: value, path: [...path], message });
  }
  return s.json.safeParse(raw).data ?? null;
}

function refused(schema: ArgumentSchema<unknown>, raw: Raw, s: Kit): { path: Path; message: string }[] {
  const checked = schema['~standard'].validate(s.json.safeParse(raw).data ?? undefined);
  // An asynchronous schema has its say when the step runs.
  if (checked instanceof Promise) return [];
  return (checked.issues ?? []).map(({ message, path = [] }) => ({
    message,
    path: path.map((part) => (typeof part === 'object' ? part.key : part)),
  }));
}

function asText(raw: Raw, [key, ...rest]: Path): Raw {
  if (key === undefined) return typeof raw === 'symbol' ? asTyped(raw) : raw;
  if (Array.isArray(raw)) return raw.map((item, index) => (index === key ? asText(item, rest) : item));
  return isMap(raw) && typeof key === 'string' && key in raw ? { ...raw, [key]: asText(raw[key]!, rest) } : raw;
}
