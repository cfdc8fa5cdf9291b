// A scenario file as the guard compares it: read as a run reads it, with every scalar as it was typed.
import { LineCounter } from 'yaml';
import { LIMITS } from '../../../plugin/format/limits';
import { parseYaml } from '../../../plugin/format/parse-yaml';
import { asTyped, isScalar, type Raw } from '../../../plugin/format/raw';
import { readValues } from '../../../plugin/format/yaml-values';
import { stepsByVerb } from '../../../plugin/steps/registry';

export type Yaml = string | null | Yaml[] | YamlMap;
export interface YamlMap {
  [key: string]: Yaml | undefined;
}

export interface Step {
  /** Undefined for a project's own step, and for a misspelt one. */
  verb?: string;
  /** Without the steps inside it. */
  keys: YamlMap;
  /** It runs only if something shows. */
  isOptional: boolean;
}

export function readYaml(typed: string): { value: Yaml; isBroken: boolean } {
  if (typed.length > LIMITS.fileBytes) return { value: null, isBroken: true };
  const text = typed
    .replace(/^\ufeff/, '')
    .normalize('NFC')
    .replace(/\r\n?/g, '\n');
  let isBroken = false;
  const report = () => void (isBroken = true);
  const { value } = readValues(parseYaml(text, new LineCounter(), report), text, report);
  return { value: plain(value ?? null), isBroken };
}

export function isMap(value: Yaml | undefined): value is YamlMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function listOf(value: Yaml | undefined): Yaml[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** Each scalar, with the keys that lead to it. */
export function scalarsIn(value: Yaml | undefined, keys: string[] = []): { value: string; keys: string[] }[] {
  if (typeof value === 'string') return [{ value, keys }];
  if (Array.isArray(value)) return value.flatMap((item) => scalarsIn(item, keys));
  return Object.entries(value ?? {}).flatMap(([key, item]) => scalarsIn(item, [...keys, key]));
}

export function valuesUnder(value: Yaml | undefined, ...names: string[]): string[] {
  return scalarsIn(value).flatMap((one) => (names.includes(one.keys.at(-1) ?? '') ? one.value : []));
}

/** Each with the keys that its file shares. A flow counts as one. */
export function scenariosIn(file: Yaml): YamlMap[] {
  if (!isMap(file)) return [];
  const { scenarios, ...shared } = file;
  if (scenarios === undefined) return [shared];
  return listOf(scenarios).map((one) => {
    const own = isMap(one) ? one : {};
    const both = ['before', 'after', 'tags'].filter((key) => shared[key] && own[key]);
    return {
      ...shared,
      ...own,
      ...Object.fromEntries(both.map((key) => [key, [shared[key], own[key]].flatMap(listOf)])),
    };
  });
}

/** In the order that they run, those inside others included. */
export function stepsOf({ before, steps, after }: YamlMap): Step[] {
  return [before, steps, after].flatMap((list) => flatten(list, false));
}

export function verbOf(keys: YamlMap): string | undefined {
  const verbs = Object.keys(keys).filter((key) => stepsByVerb.has(key));
  return verbs[0];
}

/** The keys of an action that say where. */
export function whereKeys(verb: string | undefined): string[] {
  const definition = stepsByVerb.get(verb ?? '');
  if (definition?.kind !== 'action' || !definition.target) return [];
  return verb === 'press' ? ['in'] : verb === 'drag' ? ['drag', 'to'] : [verb!];
}

function flatten(list: Yaml | undefined, isOptional: boolean): Step[] {
  return listOf(list).flatMap((step) => {
    const all = isMap(step) ? step : typeof step === 'string' ? { [step]: null } : {};
    const verb = verbOf(all);
    const inner = stepsByVerb.get(verb ?? '')?.inner?.key;
    if (inner === undefined) return [{ verb, keys: all, isOptional }];
    const { [inner]: steps, ...keys } = all;
    return [{ verb, keys, isOptional }, ...flatten(steps, isOptional || verb === 'if_visible')];
  });
}

function plain(raw: Raw): Yaml {
  if (raw === null || isScalar(raw)) return raw === null ? null : asTyped(raw);
  if (Array.isArray(raw)) return raw.map(plain);
  return Object.fromEntries(Object.entries(raw).map(([key, value]) => [key, plain(value)]));
}
