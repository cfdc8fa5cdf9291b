// From the difference that an agent made to the attempt that the rules judge. All parsing happens here.
import path from 'node:path';
import type { Failure } from '../../reporter/classification-schema';
import type { Attempt, Change, Job } from './attempt';
import { readCode, type Code } from './code/read-code';
import { Scope } from './code/scope';
import { findLayout, importedBy, type Files, type Given } from './layout';
import { testedByCode, testedByScenarios, testedTogether, type Tested } from './tests/tested';
import { readYaml, valuesUnder } from './tests/yaml';
import type { Difference } from './watch/snapshot';
import { zoning, type Zone } from './zones';

/** What the agent was asked to do. */
export interface Charge {
  class: Job;
  failures?: readonly Partial<Failure>[];
  /** For `implement`. The file is relative to the config. */
  spec?: { file: string; scope: Attempt['scope'] };
}

/** Paths are relative to the config. */
export interface Aftermath extends Omit<Difference, 'diff'> {
  /** Those that there were before. */
  files: string[];
  outside: Attempt['outside'];
  /** As it is now. */
  read(file: string): string | undefined;
}

const MOST_TEST_FILES = 500;
const NO_CODE: Code = { roots: [], rest: '' };

export async function readAttempt(charge: Charge, given: Given, aftermath: Aftermath): Promise<Attempt> {
  const { edits, ignored, gitSettings, outside } = aftermath;
  const edited = new Map(edits.map((edit) => [edit.path, edit]));
  const read = remembering((file) => (edited.has(file) ? edited.get(file)!.before : aftermath.read(file)));
  const files: Files = { names: new Set(aftermath.files), read, code: remembering((file) => codeOf(file, read(file))) };
  const layout = await findLayout(files, { ...given, intentFiles: charge.spec && [charge.spec.file] }, [
    ...edited.keys(),
  ]);
  const zoneOf = remembering(zoning(layout));

  const changedTests = [...edited.keys()].filter((file) => zoneOf(file) === 'test');
  const related = await relatedTests(files, zoneOf, changedTests);
  const helpers = await Promise.all(related.filter((file) => !edited.has(file)).map(files.code));
  const sides = await Promise.all(
    edits.map(async (edit) => ({
      edit,
      before: await files.code(edit.path),
      after: await codeOf(edit.path, edit.after),
    })),
  );
  const scopeOf = (side: 'before' | 'after', isTest: boolean) => {
    const own = sides.filter(({ edit }) => (zoneOf(edit.path) === 'test') === isTest).map((one) => one[side]);
    return new Scope([...own, ...(isTest ? helpers : [])].flatMap(({ roots }) => roots));
  };
  const scopes = [false, true].map((isTest) => ({
    before: scopeOf('before', isTest),
    after: scopeOf('after', isTest),
  }));
  const changes = sides.map(({ edit, before, after }): Change => {
    const zone = zoneOf(edit.path);
    const scope = scopes[Number(zone === 'test')]!;
    return {
      file: edit.path,
      zone,
      status: edit.before === undefined ? 'added' : edit.after === undefined ? 'deleted' : 'modified',
      isLink: edit.isLink,
      before: { ...before, text: edit.before ?? '', scope: scope.before },
      after: { ...after, text: edit.after ?? '', scope: scope.after },
    };
  });
  const tested = testedTogether(
    changes.some(({ zone }) => zone === 'product') ? await readTests(files, zoneOf, charge) : [],
    charge.failures,
  );
  return {
    job: charge.class,
    changes,
    ignored,
    gitSettings,
    outside,
    tested,
    helpers,
    project: { files: files.names, zoneOf, read },
    scope: charge.spec?.scope,
  };
}

/** The test code that imports these files, and what all of them import. */
async function relatedTests(files: Files, zoneOf: (file: string) => Zone, changed: string[]): Promise<string[]> {
  const stems = changed.map((file) => path.posix.parse(file).name);
  const users = [...files.names].filter(
    (file) => zoneOf(file) === 'test' && stems.some((stem) => files.read(file)?.includes(stem)),
  );
  return withImports(files, zoneOf, [...changed, ...users]);
}

async function withImports(files: Files, zoneOf: (file: string) => Zone, start: string[]): Promise<string[]> {
  const found = new Set(start.slice(0, MOST_TEST_FILES));
  for (const file of found) {
    for (const imported of await importedBy(files, file)) {
      if (['test', 'fixture'].includes(zoneOf(imported))) found.add(imported);
    }
  }
  return [...found];
}

/** The failing tests, with their flows and helpers. All tests, where it is not known which ones a command runs. */
async function readTests(
  files: Files,
  zoneOf: (file: string) => Zone,
  { failures = [], spec }: Charge,
): Promise<Partial<Tested>[]> {
  const all = (...zones: Zone[]) => [...files.names].filter((file) => zones.includes(zoneOf(file)));
  const failing = failures.flatMap(({ file, step }) =>
    [file ?? [], step?.callers?.map((caller) => caller.file) ?? []].flat(),
  );
  const names = new Set(failing.length > 0 ? failing : all('scenario', 'test'));
  const found: Partial<Tested>[] = [{ criteria: spec && files.read(spec.file) }];
  for (const file of names) {
    if (zoneOf(file) !== 'scenario') continue;
    const { value } = readYaml(files.read(file) ?? '');
    const beside = (key: string) =>
      valuesUnder(value, key).map((name) => path.posix.join(path.posix.dirname(file), name));
    for (const flow of beside('run')) names.add(flow);
    if (valuesUnder(value, 'command').length > 0) for (const test of all('test')) names.add(test);
    if (valuesUnder(value, 'as').length > 0)
      for (const flow of all('scenario')) if (flow.includes('.flow.')) names.add(flow);
    found.push(testedByScenarios(value), ...beside('spec').map((name) => ({ criteria: files.read(name) })));
  }
  const specs = await withImports(
    files,
    zoneOf,
    [...names].filter((file) => zoneOf(file) === 'test'),
  );
  const roots = (await Promise.all(specs.map(files.code))).flatMap((code) => code.roots);
  return [...found, testedByCode(roots, new Scope(roots))];
}

async function codeOf(file: string, text: string | undefined): Promise<Code> {
  return text === undefined || text.startsWith('\0') ? NO_CODE : readCode(file, text);
}

function remembering<T>(find: (file: string) => T): (file: string) => T {
  const known = new Map<string, T>();
  return (file) => (known.has(file) ? known : known.set(file, find(file))).get(file)!;
}
