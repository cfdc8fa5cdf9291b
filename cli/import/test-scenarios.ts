// Reads qamesh.test-scenarios.v1, for `import` and for `exec --file`.
import fs from 'node:fs';
import path from 'node:path';
import { Compilation } from '../../plugin/compile/compilation';
import { compileScenario } from '../../plugin/compile/compile-scenario';
import type { Plan } from '../../plugin/compile/plan';
import type { Settings } from '../../plugin/config/settings';
import { parseDuration } from '../../plugin/format/duration';
import { kit } from '../../plugin/format/kit';
import { escapePattern } from '../../plugin/format/pattern';
import { asTyped, isMap, isScalar, valueAt, type Path, type Raw, type RawMap } from '../../plugin/format/raw';
import type { Source } from '../../plugin/format/source';
import { validate } from '../../plugin/format/validate';

export const TEST_SCENARIOS = 'qamesh.test-scenarios.v1';

export interface ReadCase {
  /** As a scenario of ours. */
  scenario: RawMap;
  /** Its given, when and then. */
  story: string[];
  /** The browser scenario that a `gui` case stands for. */
  gui?: string;
  path: Path;
}

const { map, text, filledText, raw: anything } = kit;
const prose = text.nullable().optional();

const documentSchema = map({
  schema_version: kit.oneOf([TEST_SCENARIOS]),
  spec: prose,
  cases: kit.z.array(anything).min(1, 'the list of cases is empty'),
});

const caseSchema = map({
  id: filledText,
  ac: prose,
  kind: prose,
  title: prose,
  given: prose,
  when: prose,
  then: prose,
  automation: map({
    type: kit.oneOf(['exec', 'command', 'gui', 'manual']),
    exec: anything.optional(),
    check: anything.optional(),
    scenario: filledText.optional(),
    reason: filledText.optional(),
  }),
});

const BODY_OF = { exec: 'exec', command: 'check', gui: 'scenario', manual: 'reason' } as const;

/** The cases as tests, which keep their places in this file. Mistakes are collected. */
export function compileCases(file: string, settings: Settings) {
  const compilation = new Compilation(settings);
  const source = compilation.open(file);
  const document = source.value === undefined ? undefined : validate(documentSchema, source.value ?? {}, source, []);
  const cases = (document?.cases ?? []).flatMap((raw, index) => readCase(raw, source, ['cases', index]) ?? []);
  tellApart(cases, source);
  const tests: Plan['tests'] = cases.flatMap(({ scenario, path: at }) =>
    compileScenario({ compilation, source, shared: {}, raw: scenario, path: [...at, 'automation'] }).map((test) => ({
      ...test,
      ...source.place(at),
    })),
  );
  return { spec: document?.spec ?? undefined, cases, tests, problems: compilation.problems() };
}

/** The criteria file of a spec's id, where the project has one. */
export function findSpec(id: string, rootDir: string): string | undefined {
  const files = ['specs', '.autopus/specs'].map((folder) => path.join(rootDir, folder, id, 'acceptance.md'));
  return files.find((file) => fs.existsSync(file));
}

function readCase(raw: Raw, source: Source, at: Path): ReadCase | undefined {
  const read = validate(caseSchema, raw, source, at);
  if (!read) return undefined;
  const { id, ac, kind, title, automation } = read;
  const key = BODY_OF[automation.type];
  const given = automation[key];
  if (given === undefined) {
    source.report([...at, 'automation'], {
      code: 'missing_key',
      message: `\`type: ${automation.type}\` needs \`${key}\``,
    });
    return undefined;
  }
  const body = {
    exec: () => ({ exec: convertExec(given) }),
    command: () => ({ command: convertCheck(given) }),
    gui: () => ({ manual: `the browser scenario ${String(given)} checks this` }),
    manual: () => ({ manual: given }),
  }[automation.type]();
  const scenario = {
    id,
    ...(title && { title }),
    ...(kind && { tags: [kind.replace(/[\s@]+/g, '-')] }),
    ...(ac && { ac }),
    ...body,
  };
  const captured = [valueAt(given, ['requests']) ?? []]
    .flat()
    .flatMap((request) => Object.keys(valueAt(request, ['capture']) ?? {}));
  return {
    scenario: keepText(scenario, ['env', ...captured]) as RawMap,
    story: (['given', 'when', 'then'] as const).flatMap((word) => (read[word] ? `${word}: ${read[word]}` : [])),
    gui: automation.type === 'gui' ? automation.scenario : undefined,
    path: at,
  };
}

/** That format leaves an exit code that is not stated unchecked, and looks for a header's value inside the header. */
function convertExec(exec: Raw): Raw {
  if (!isMap(exec)) return exec;
  const { expect, requests, runs } = exec;
  const statesExit = !isMap(expect) || 'exit_code' in expect || 'exit_nonzero' in expect;
  return {
    ...withDuration(exec),
    ...(!statesExit && { expect: { ...expect, exit_code: 'any' } }),
    ...(Array.isArray(requests) && { requests: requests.map(convertRequest) }),
    ...(Array.isArray(runs) && { runs: runs.map(convertExec) }),
  };
}

function convertRequest(request: Raw): Raw {
  const expect = valueAt(request, ['expect']);
  if (!isMap(request) || !isMap(expect) || !isMap(expect.headers)) return request;
  const inside = (value: Raw) =>
    isScalar(value) && /^(?![^]*\$\{)./.test(asTyped(value)) ? { matches: escapePattern(asTyped(value)) } : value;
  const headers = Object.fromEntries(Object.entries(expect.headers).map(([name, value]) => [name, inside(value)]));
  return { ...request, expect: { ...expect, headers } };
}

export function convertCheck(check: Raw): Raw {
  if (!isMap(check)) return check;
  // The adapter names the parser of a test runner's output, of which only the exit code counts here.
  const { adapter: _, cwd = '.', ...keys } = withDuration(check);
  const command = cwd === '.' ? keys : { ...keys, cwd };
  return Object.keys(command).length === 1 && keys.argv !== undefined ? keys.argv : command;
}

/** Go's durations may have several units, as in 1m30s. */
function withDuration(keys: RawMap): RawMap {
  const { timeout } = keys;
  const parts = typeof timeout === 'string' && /^([\d.]+(ms|[smh])){2,}$/.test(timeout) && timeout.match(/[\d.]+\D+/g);
  return parts
    ? { ...keys, timeout: `${parts.reduce((sum, part) => sum + (parseDuration(part) ?? NaN), 0) / 1000}s` }
    : keys;
}

/** A `${` that reads none of these names was plain text there, and stays so. */
export function keepText(raw: Raw, names: string[]): Raw {
  const escape = (value: string) =>
    value.replace(/\$\{(?:([^{}.]*)[^{}]*\})?/g, (hole, name = '') =>
      names.includes(name as string) ? hole : `$${hole}`,
    );
  if (typeof raw === 'string') return escape(raw);
  if (Array.isArray(raw)) return raw.map((item) => keepText(item, names));
  return isMap(raw)
    ? Object.fromEntries(Object.entries(raw).map(([key, item]) => [escape(key), keepText(item, names)]))
    : raw;
}

/** Cases may share a title there, but tests may not. */
function tellApart(cases: ReadCase[], source: Source): void {
  const titles = cases.map(({ scenario }) => scenario.title ?? scenario.id);
  const ids = cases.map(({ scenario }) => scenario.id);
  for (const [index, { scenario, path: at }] of cases.entries()) {
    if (ids.indexOf(scenario.id) < index) {
      source.report([...at, 'id'], {
        code: 'duplicate',
        message: `an earlier case has the id \`${String(scenario.id)}\``,
      });
    }
    const isShared = titles.indexOf(scenario.title) !== titles.lastIndexOf(scenario.title);
    if (isShared) scenario.title = `${String(scenario.title)} (${String(scenario.id)})`;
  }
}
