// YAML as it was typed, before a schema says which scalars are text.

/**
 * An unquoted number, boolean or null is a symbol described by its characters, so that `1.50` can stay "1.50" in a
 * text position and be 1.5 in JSON. `null` stands for a key with nothing after it.
 */
export type Raw = string | symbol | null | Raw[] | RawMap;
export interface RawMap {
  [key: string]: Raw;
}
export type Path = readonly PropertyKey[];

const LITERAL = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|True|TRUE|false|False|FALSE|null|Null|NULL|~)$/;

export function unquoted(typed: string): Raw {
  if (typed === '') return null;
  return LITERAL.test(typed) ? Symbol(typed) : typed;
}

export function isScalar(raw: unknown): raw is string | symbol {
  return typeof raw === 'string' || typeof raw === 'symbol';
}

export function isMap(raw: unknown): raw is RawMap {
  return typeof raw === 'object' && raw !== null && !Array.isArray(raw);
}

export function asTyped(raw: string | symbol): string {
  return typeof raw === 'string' ? raw : raw.description!;
}

export function literalValue(raw: symbol): number | boolean | null {
  const typed = asTyped(raw).toLowerCase();
  return typed === '~' ? null : (JSON.parse(typed) as number | boolean | null);
}

/** Every piece of text in the value, keys included, with its path. */
export function* textsIn(raw: Raw, path: Path): Generator<[string, Path]> {
  if (typeof raw === 'string') yield [raw, path];
  else if (Array.isArray(raw)) for (const [index, item] of raw.entries()) yield* textsIn(item, [...path, index]);
  else if (isMap(raw)) {
    for (const [key, item] of Object.entries(raw)) {
      yield [key, [...path, key]];
      yield* textsIn(item, [...path, key]);
    }
  }
}

export function valueAt(raw: Raw, path: Path): Raw | undefined {
  return path.reduce<Raw | undefined>(
    (value, key) => (typeof value === 'object' && value ? (value as Record<PropertyKey, Raw>)[key] : undefined),
    raw,
  );
}
