// A misspelt key is the commonest defect in a scenario. Its correction changes no value.
import { scenarioJsonSchema } from '../../../plugin/format/json-schema';
import { isMap, type Yaml } from './yaml';

/** Under these, keys are the user's own data. */
const DATA = /json$|^(headers|files|attribute|with|examples|env|capture|actors)$/;
/** These would turn a check into a remark. */
const INERT = /^(note|derived|title|skip|manual|if_visible|not_contains)$/;

let known: Set<string> | undefined;

export function isKnownKey(key: string): boolean {
  known ??= new Set(propertiesIn(scenarioJsonSchema()));
  return known.has(key);
}

/** `old`, with each unknown key under the name that `now` gives to the same value. */
export function respell(old: Yaml, now: Yaml): Yaml {
  const had = new Set(entriesIn(old).map(String));
  const fresh = entriesIn(now).filter(
    (entry) => !had.has(String(entry)) && isKnownKey(entry[0]) && !INERT.test(entry[0]),
  );
  const rename = (node: Yaml | undefined): Yaml => {
    if (Array.isArray(node)) return node.map(rename);
    if (!isMap(node)) return node ?? null;
    const entries = Object.entries(node).map(([key, value]) => {
      const inner = DATA.test(key) ? value : rename(value);
      return [isKnownKey(key) ? key : (fresh.find(([, text]) => text === JSON.stringify(inner))?.[0] ?? key), inner];
    });
    return Object.fromEntries(entries) as Yaml;
  };
  return rename(old);
}

function entriesIn(node: Yaml | undefined): [key: string, value: string][] {
  if (Array.isArray(node)) return node.flatMap(entriesIn);
  return isMap(node)
    ? Object.entries(node).flatMap(([key, value]) => [[key, JSON.stringify(value)], ...entriesIn(value)])
    : [];
}

function propertiesIn(schema: unknown): string[] {
  if (typeof schema !== 'object' || !schema) return [];
  return [
    ...Object.keys((schema as { properties?: object }).properties ?? {}),
    ...Object.values(schema).flatMap(propertiesIn),
  ];
}
