// A scenario as a flat list of parts: its steps, or its programs and requests. Each may expect things and give input.
import { asTyped, isMap, isScalar, valueAt, type Path, type Raw, type RawMap } from '../../../plugin/format/raw';
import { commonStepKeys } from '../../../plugin/format/scenario';
import type { StepKind } from '../../../plugin/steps/definition';
import { stepsByVerb } from '../../../plugin/steps/registry';

export interface Part {
  /** Of a case: `argv`, `serve`, `http` or `restart`. */
  verb: string;
  kind: StepKind;
  raw: RawMap;
  /** From the scenario. */
  path: Path;
  ac?: string;
}

/** The keys that say how a step is taken, and nothing of what it expects. */
const MANNER = ['note', 'actor', 'timeout', 'by'];

export function partsOf(scenario: RawMap): Part[] {
  const { exec } = scenario;
  if (!isMap(exec)) return stepsIn(scenario.steps, ['steps']);
  const part = (verb: string, raw: RawMap, ...at: Path): Part => {
    return { verb, kind: 'exec', raw, path: ['exec', ...at], ac: textOf(raw.ac ?? scenario.ac) };
  };
  if (exec.runs) return mapsIn(exec.runs).map((run, index) => part('argv', run, 'runs', index));
  const sent = mapsIn(exec.requests).map((one, index) =>
    part(one.restart ? 'restart' : 'http', one, 'requests', index),
  );
  return [part((exec.requests ?? exec.ready) ? 'serve' : 'argv', exec), ...sent];
}

/** A step that holds others comes before them. */
export function stepsIn(list: Raw | undefined, path: Path, outerAc?: string): Part[] {
  return (Array.isArray(list) ? list : []).flatMap((item, index) => {
    const raw: RawMap = isScalar(item) ? { [asTyped(item)]: null } : isMap(item) ? item : {};
    const keys = Object.keys(raw).filter((key) => !Object.hasOwn(commonStepKeys, key));
    const verb = keys.find((key) => stepsByVerb.has(key)) ?? keys[0] ?? '';
    const { kind = 'custom', inner } = stepsByVerb.get(verb) ?? {};
    const part: Part = { verb, kind, raw, path: [...path, index], ac: textOf(raw.ac) ?? outerAc };
    return [part, ...(inner ? stepsIn(raw[inner.key], [...part.path, inner.key], part.ac) : [])];
  });
}

/** What the part expects, without where it looks. Undefined for a part that expects nothing. */
export function expectedBy({ verb, kind, raw }: Part): RawMap | undefined {
  const inner = isMap(raw[verb]) ? raw[verb] : {};
  const remarks = pick(raw, ['ac', 'derived', 'confirm']);
  if (verb === 'eventually') return undefined;
  if (verb === 'expect') return omit(raw, [verb, ...MANNER]);
  if (verb === 'expect_response') return { ...omit(inner, ['method', 'path', 'url']), ...remarks };
  if (kind === 'expect') return omit(raw, MANNER);
  if (verb === 'argv' || verb === 'http') return { ...(raw.expect as RawMap), ...remarks };
  const message = valueAt(raw, ['dialog', 'message']);
  const besides = {
    ...pick(raw, ['status', 'download']),
    ...(message !== undefined && { message }),
    ...(verb === 'request' && (inner.expect as RawMap)),
  };
  return Object.keys(besides).length > 0 ? { ...besides, ...remarks } : undefined;
}

export const expectationsOf = (scenario: RawMap) => partsOf(scenario).filter((part) => expectedBy(part));

/** What a step types, chooses or sends. */
export function inputOf({ verb, kind, raw }: Part): string[] {
  const sent = verb === 'request' ? raw.request : verb === 'http' ? raw : undefined;
  if (isMap(sent)) return scalarsIn(pick(sent, ['json', 'body']));
  return kind === 'action'
    ? scalarsIn([raw.value ?? null, raw.option ?? null, valueAt(raw, ['dialog', 'accept']) ?? null])
    : [];
}

export function targetOf({ verb, raw }: Part): Raw | undefined {
  return stepsByVerb.get(verb)?.target?.(raw) as Raw | undefined;
}

/** The words by which a target finds its element: texts, and `{matches}` patterns. */
export function wordsOf(target: Raw | undefined, around = ['has', 'within']): Raw[] {
  if (!isMap(target)) return isScalar(target) ? [target] : [];
  const own = Object.values(pick(target, ['name', 'label', 'placeholder', 'text', 'alt', 'title', 'has_text']));
  return [...own, ...around.flatMap((key) => wordsOf(target[key], around))];
}

/** Such a step asks only whether an element is there, so its target's words are what it expects. */
export function checksPresence(part: Part): boolean {
  const asked = omit(expectedBy(part) ?? {}, ['visible', 'count', 'ac', 'derived', 'confirm']);
  return part.verb === 'expect' && Object.keys(asked).length === 0;
}

export function citedBy(scenario: RawMap): string[] {
  const ids = scenario.manual ? [textOf(scenario.ac)] : expectationsOf(scenario).map(({ ac }) => ac);
  return [...new Set(ids.filter((id) => id !== undefined))];
}

export function scalarsIn(raw: Raw | undefined): string[] {
  return isScalar(raw) ? [asTyped(raw)] : Object.values(raw ?? {}).flatMap(scalarsIn);
}

export function textOf(raw: Raw | undefined): string | undefined {
  return isScalar(raw) ? asTyped(raw) : undefined;
}

export function mapsIn(list: Raw | undefined): RawMap[] {
  return Array.isArray(list) ? list.filter(isMap) : [];
}

export function pick(map: RawMap, keys: readonly string[]): RawMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => keys.includes(key)));
}

export function omit(map: RawMap, keys: readonly string[]): RawMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));
}

/** "`pays`, steps 3", for a message. */
export function nameOf(scenario: RawMap, part?: Part): string {
  const at = part?.path.map((key) => (typeof key === 'number' ? `#${key + 1}` : key)).join(' ');
  return `\`${textOf(scenario.id) ?? 'a scenario'}\`${at ? `, ${at}` : ''}`;
}
