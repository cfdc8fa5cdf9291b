// One scenario, to a test for each of its examples.
import nodePath from 'node:path';
import { relativePath } from '../files';
import { fillAll, holesIn } from '../format/holes';
import { kit } from '../format/kit';
import { isMap, textsIn, type Path, type Raw, type RawMap } from '../format/raw';
import { BODIES, scenarioSchema, sharedKeys, type Scenario } from '../format/scenario';
import type { Source } from '../format/source';
import { closest, suggest } from '../format/suggest';
import { validate } from '../format/validate';
import { resolveCitations } from './citations';
import type { Compilation } from './compilation';
import { compileCase } from './compile-case';
import { compileSteps } from './compile-steps';
import { checkUnconfirmed } from './intent-rules';
import { Names } from './names';
import { EXEC_TAG, type PlannedTest } from './plan';
import { show, substitute, type Bindings } from './substitute';
import { checkUse } from './use-options';

interface Written {
  compilation: Compilation;
  source: Source;
  /** The keys that the file holds for all of its scenarios. */
  shared: RawMap;
  raw: Raw;
  path: Path;
}

const sharedSchema = kit.map(sharedKeys).partial();
const READ_WHEN_RUNNING = ['steps', 'exec', 'command', 'before', 'after', 'use', 'ac_hash', 'derived'];
const CASES = BODIES.filter((body) => body !== 'steps');
const FOR_BROWSERS = ['before', 'after', 'as', 'actors', 'use', 'platforms'];

export function compileScenario(written: Written): PlannedTest[] {
  const { source, shared, raw, path } = written;
  if (!isMap(raw)) {
    source.report(path, { code: 'invalid_value', message: 'a scenario is a map, with `title` and `steps`' });
    return [];
  }
  if (written.compilation.settings.casesOnly && 'steps' in raw && !CASES.some((key) => key in raw)) return [];
  const [examples, at] = 'examples' in raw ? [raw.examples, path] : [shared.examples, []];
  const rows =
    examples === undefined ? [{}] : (validate(sharedKeys.examples, examples, source, [...at, 'examples']) ?? []);
  const tests = rows.map((row) => compileExample({ ...written, raw }, new Map(Object.entries(row))));
  if (examples !== undefined) tellApart(tests, rows, holesIn(show(raw.title ?? null)).length > 0);
  return tests;
}

function compileExample(
  { compilation, source, path, ...written }: Written & { raw: RawMap },
  row: Bindings,
): PlannedTest {
  const fill = ({ examples: _, ...keys }: RawMap) => substitute(keys, row, compilation.countCharacters) as RawMap;
  const isCase = !('steps' in written.raw) && CASES.some((key) => key in written.raw);
  const ownRaw = fill(written.raw);
  // A file may mix cases with browser scenarios; what it shares with those does not concern a case.
  const sharedRaw = Object.fromEntries(
    Object.entries(fill(written.shared)).filter(([key]) => !isCase || !FOR_BROWSERS.includes(key)),
  );
  for (const key of FOR_BROWSERS.filter((name) => isCase && !('manual' in ownRaw) && name in ownRaw)) {
    const message = `\`${key}\` goes with \`steps\`: an exec or command case has no browser`;
    source.report([...path, key], { code: 'not_allowed', message, atKey: true });
  }
  const shared = readKeys(sharedSchema, sharedRaw, source, []);
  const own = readKeys(scenarioSchema, ownRaw, source, path);
  const keys = { ...shared, ...own };
  const pathOf = (key: keyof Scenario): Path => (key in ownRaw ? [...path, key] : [key]);

  const given = Object.keys(ownRaw).map((key) => closest(key, BODIES) ?? key);
  if (BODIES.filter((body) => given.includes(body)).length !== 1) {
    source.report(path, { code: 'missing_key', message: `a scenario has exactly one of: ${BODIES.join(', ')}` });
  }
  if (keys.intent_source === 'acceptance' && !('spec' in ownRaw || 'spec' in sharedRaw)) {
    const message = '`intent_source: acceptance` needs `spec`, the file of criteria';
    source.report(pathOf('intent_source'), { code: 'missing_key', message });
  }
  const spec = keys.spec === undefined ? undefined : compilation.find(keys.spec, source, pathOf('spec'));

  const { options, varNames, rootDir } = compilation.settings;
  const roles = [...Object.keys(options.roles ?? {}), 'none'];
  const asked = Object.entries(keys.actors ?? {}).map(([actor, role]): [string, Path] => [
    role,
    [...pathOf('actors'), actor],
  ]);
  for (const [role, at] of keys.as === undefined ? asked : [...asked, [keys.as, pathOf('as')] as const]) {
    if (roles.includes(role)) continue;
    const fix = roles.length > 1 ? suggest(role, roles) : 'Add it to `roles` in the options of withProvewright.';
    source.report(at, { code: 'unknown_name', message: `the config has no role \`${role}\``, fix });
  }

  const { platforms = ['web'] } = keys;
  const phone = platforms.find((platform) => platform !== 'web');
  const role = options.roles?.[keys.as ?? ''];
  if (phone && keys.actors) {
    const message = `\`actors\` need a browser each, and the scenario also runs on ${phone}`;
    source.report(pathOf('actors'), { code: 'not_allowed', message, atKey: true });
  }
  if (phone && role && 'storageState' in role) {
    const message = `the role \`${keys.as}\` is a browser's stored state, which ${phone} cannot take`;
    source.report(pathOf('as'), { code: 'not_allowed', message, fix: 'Use a role that signs in with a `flow`.' });
  }

  const names = new Names(varNames);
  const context = {
    compilation,
    source,
    names,
    row,
    bindings: row,
    actors: Object.keys(keys.actors ?? {}),
    intent: keys.intent_source,
    platforms,
    flows: [],
  };
  const list = (raw: RawMap, at: Path, key: string) => compileSteps(raw[key], [...at, key], context);
  for (const [raw, at] of [
    [sharedRaw, []],
    [ownRaw, path],
  ] as const) {
    if (!isMap(raw.use)) continue;
    names.check(raw.use, source, [...at, 'use'], [...row.keys()]);
    checkUse(raw.use, source, [...at, 'use'], options.testFrom !== undefined);
  }
  // Hooks prepare and clean up; what `intent_source` asks of expectations is about the scenario's own steps.
  const hook = (raw: RawMap, at: Path, key: string) =>
    compileSteps(raw[key], [...at, key], { ...context, intent: undefined });
  const before = [...hook(sharedRaw, [], 'before'), ...hook(ownRaw, path, 'before')];
  const body = compileCase(keys, ownRaw, path, context) ?? { steps: list(ownRaw, path, 'steps') };
  const after = [...hook(ownRaw, path, 'after'), ...hook(sharedRaw, [], 'after')];

  const citations = [
    ...(keys.acceptance_refs ?? []).map((id, index) => ({ id, source, at: [...pathOf('acceptance_refs'), index] })),
    ...(keys.ac === undefined ? [] : [{ id: keys.ac, source, at: pathOf('ac') }]),
    ...names.citations,
  ];
  if (keys.confirm) checkUnconfirmed('case', source, path);

  const fileName = nodePath
    .basename(source.file)
    .replace(/\.(scenario|candidate)\.ya?ml$/, '')
    .normalize('NFC');
  const title = keys.title ?? (path.length > 0 ? keys.id : undefined) ?? fileName;
  const stepTags = keys.intent_source === 'baseline' ? ['@explore', '@baseline'] : ['@journey'];
  const kindTags = isCase ? [EXEC_TAG] : stepTags;
  const both = <T>(first: T[] = [], second: T[] = []) => [...new Set([...first, ...second])];
  return {
    ...source.place(path),
    id: keys.id ?? slug(written.raw.title === undefined ? title : show(written.raw.title)),
    title: title.trim().replace(/\s+/g, ' '),
    tags: [...both(shared.tags, own.tags).filter((tag) => !kindTags.includes(tag)), ...kindTags],
    lock: keys.lock && both(shared.lock, own.lock),
    use: keys.use && { ...shared.use, ...own.use },
    timeout: keys.timeout,
    skip: keys.skip,
    manual: keys.manual,
    platforms,
    intent: keys.intent_source,
    spec: spec && relativePath(rootDir, spec),
    ...resolveCitations(citations, { file: spec, source, at: pathOf('spec'), stamps: keys.ac_hash }, compilation),
    role: keys.as,
    actors: keys.actors,
    before,
    ...body,
    after,
    secrets: [...names.secrets],
    fixtures: [...names.fixtures],
  };
}

/** The keys that are right; the wrong ones are reported, and do not keep the rest from being checked. */
function readKeys(
  schema: typeof scenarioSchema | typeof sharedSchema,
  raw: RawMap,
  source: Source,
  path: Path,
): Scenario {
  const entries = Object.entries(raw).map(([key, value]) => {
    if (READ_WHEN_RUNNING.includes(key)) return validate(schema, { [key]: value }, source, path);
    for (const [text, at] of textsIn(value, [...path, key])) {
      const open = holesIn(text);
      const fix = 'Only an example column can stand here. Write `$${` for a literal `${`.';
      if (open.length > 0)
        source.report(at, { code: 'unknown_name', message: `nothing is named \`${open[0] ?? ''}\` here`, fix });
    }
    return validate(
      schema,
      { [key]: typeof value === 'string' ? fillAll(value, '', (name) => `\${${name}}`) : value },
      source,
      path,
    );
  });
  return Object.assign({}, ...entries) as Scenario;
}

/** Playwright refuses two tests with one title. */
function tellApart(tests: PlannedTest[], rows: RawMap[], titleReadsRow: boolean): void {
  const allDiffer = () => new Set(tests.map(({ title }) => title)).size === tests.length;
  if (titleReadsRow && allDiffer()) return;
  for (const [index, test] of tests.entries())
    test.title += ` (${show(rows[index]!).slice(1, -1).replace(/\s+/g, ' ').slice(0, 100)})`;
  if (!allDiffer()) for (const [index, test] of tests.entries()) test.title += ` #${index + 1}`;
}

function slug(title: string): string {
  return (
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M}]+/gu, '-')
      .replace(/^-|-$/g, '') || title
  );
}
