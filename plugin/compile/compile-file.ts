// A scenario file, to its plan. Mistakes are collected, never thrown, so that one pass finds them all.
import type { Settings } from '../config/settings';
import { relativePath } from '../files';
import { kit } from '../format/kit';
import { LimitExceeded } from '../format/limits';
import { asTyped, isMap, isScalar, valueAt, type Path, type Raw, type RawMap } from '../format/raw';
import { listKeys } from '../format/scenario';
import type { Source } from '../format/source';
import { closest } from '../format/suggest';
import { validate } from '../format/validate';
import { Compilation } from './compilation';
import { compileScenario } from './compile-scenario';
import { compileSignIns } from './compile-sign-ins';
import { PLAN_SCHEMA, type Plan, type PlannedTest } from './plan';

const groupSchema = kit.map({ title: listKeys.title.optional(), scenarios: listKeys.scenarios });

export function compileFile(file: string, settings: Settings, key: string): Plan {
  const compilation = new Compilation(settings);
  const source = compilation.open(file);
  const { title, shared, scenarios } = split(source);
  const tests: PlannedTest[] = [];
  let signIns: Plan['signIns'] = {};
  let current: Path = [];
  try {
    const taken = new Map<string, number>();
    for (const [raw, path] of scenarios) {
      current = path;
      const compiled = compileScenario({ compilation, source, shared, raw, path });
      reportDuplicate(compiled, taken, source, path);
      for (const test of compiled) tests.push(test);
    }
    signIns = compileSignIns(tests, compilation, source);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    source.report(current, { code: 'limit_exceeded', message: error.message });
  }

  const problems = compilation.problems();
  return {
    schema: PLAN_SCHEMA,
    key,
    file: source.file,
    sources: Object.fromEntries([
      ...[...compilation.sources.values()].map(({ file: name, hash }) => [name, hash ?? null] as const),
      ...[...compilation.specs].map(([name, { hash }]) => [name, hash] as const),
      ...[...compilation.specs.values()].flatMap(({ questions }) =>
        questions ? [[relativePath(settings.rootDir, questions.file), questions.hash] as const] : [],
      ),
    ]),
    needs: [...compilation.needs],
    title,
    tests: problems.length === 0 ? tests : [standIn(source, tests)],
    signIns,
    problems,
  };
}

function split(source: Source): { title?: string; shared: RawMap; scenarios: [Raw, Path][] } {
  const { value } = source;
  if (value === undefined) return { shared: {}, scenarios: [] };
  if (!isMap(value)) {
    const message = value === null ? 'the file is empty' : 'a scenario file is a map of keys';
    source.report([], {
      code: 'invalid_value',
      message,
      fix: 'Start with `steps:`, or with `scenarios:` for several.',
    });
    return { shared: {}, scenarios: [] };
  }
  const listKey = Object.keys(value).find((key) => closest(key, ['scenarios']));
  if (listKey === undefined || (listKey !== 'scenarios' && 'steps' in value))
    return { shared: {}, scenarios: [[value, []]] };

  const { title, [listKey]: list = null, ...shared } = value;
  const group = validate(groupSchema, { ...(title === undefined ? {} : { title }), [listKey]: list }, source, []);
  const scenarios = Array.isArray(list) ? list.map((raw, index): [Raw, Path] => [raw, [listKey, index]]) : [];
  return { title: group?.title, shared, scenarios };
}

function reportDuplicate(tests: PlannedTest[], taken: Map<string, number>, source: Source, path: Path): void {
  const claims = tests.flatMap(({ title, id }) => [`title ${JSON.stringify(title)}`, `id \`${id}\``]);
  const twice = claims.find((claim) => taken.has(claim));
  if (twice) {
    const message = `the scenario at line ${taken.get(twice)} has the same ${twice}`;
    source.report(path, { code: 'duplicate', message, fix: 'Give each scenario a title and an id of its own.' });
  }
  for (const claim of claims) if (!taken.has(claim)) taken.set(claim, tests[0]!.line);
}

/** The one test of a broken file. It has the tags of the file's scenarios, so that `--grep @smoke` still meets it. */
function standIn(source: Source, tests: PlannedTest[]): PlannedTest {
  const listed = valueAt(source.salvaged, ['scenarios']);
  const written = [source.salvaged, ...(Array.isArray(listed) ? listed : [])]
    .flatMap((scenario) => valueAt(scenario, ['tags']) ?? [])
    .filter(isScalar)
    .map((tag) => asTyped(tag).replace(/^@?/, '@'));
  const tags = [...new Set(['@journey', ...written, ...tests.flatMap((test) => test.tags)])];
  const { line, column } = tests[0] ?? source.place([]);
  const nothing = { before: [], steps: [], after: [], secrets: [], fixtures: [] };
  const { spec, criteria } = {
    spec: tests[0]?.spec,
    criteria: tests.flatMap((test) => (test.spec === tests[0]!.spec ? test.criteria : [])),
  };
  const id = tests.length === 1 ? tests[0]!.id : '';
  return {
    file: source.file,
    line,
    column,
    id,
    title: 'the file has mistakes',
    tags,
    platforms: ['web'],
    spec,
    criteria,
    ...nothing,
  };
}
