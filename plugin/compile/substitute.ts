// Puts an example's columns, or a flow's parameters, into raw values before they are validated.
import { fillSome, wholeHole } from '../format/holes';
import { asTyped, isMap, isScalar, type Raw } from '../format/raw';

export type Bindings = ReadonlyMap<string, Raw>;

/** `count` hears of every character put in, and may refuse. */
export function substitute(raw: Raw, bindings: Bindings, count: (characters: number) => void): Raw {
  function fill(text: string, key: string): string {
    return fillSome(text, key, (name) => {
      const value = bindings.get(name);
      if (value === undefined) return undefined;
      const filled = value === null ? '' : isScalar(value) ? asTyped(value) : show(value);
      count(filled.length);
      return filled;
    });
  }

  function walk(value: Raw, key: string): Raw {
    if (Array.isArray(value)) return value.map((item) => walk(item, key));
    if (isMap(value))
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [fill(name, ''), walk(item, name)]));
    if (typeof value !== 'string') return value;
    const whole = bindings.get(wholeHole(value) ?? '');
    if (whole === undefined || whole === null) return fill(value, key);
    count(show(whole).length);
    return whole;
  }

  return bindings.size === 0 ? raw : walk(raw, '');
}

export function show(raw: Raw): string {
  if (isScalar(raw)) return asTyped(raw);
  if (Array.isArray(raw)) return `[${raw.map(show).join(', ')}]`;
  return raw
    ? `{${Object.entries(raw)
        .map(([key, value]) => `${key}: ${show(value)}`)
        .join(', ')}}`
    : '';
}
