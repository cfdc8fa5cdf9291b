// The process in which Stryker's instrumenter runs.
import { stripVTControlCharacters } from 'node:util';
import { SWITCH_FILE, SWITCH_ORDERS } from './exec/switch';
import type { Instrumented, Job } from './instrument';
import type { Position } from './mutant';

interface BabelPath {
  node: { type: string; callee?: { name?: string } };
}

/** Where Stryker's header makes its namespace. An exec case's program gets ours, whichever way it was started. */
const PLAIN_NAMESPACE = '(g.__stryker__ = {})';
const OUR_NAMESPACE = `(g.__stryker__ = (function (p) {
  var file = p && p.env && p.getBuiltinModule && p.env.${SWITCH_FILE};
  return file ? p.getBuiltinModule("module").createRequire(file)(file).follow(p.env.${SWITCH_ORDERS}) : {};
})(g.process))`.replace(/\n */g, ' ');

const VUE_MACRO = /^(define(Props|Emits|Model|Options|Slots)|withDefaults)$/;
const vueMacros = {
  shouldIgnore: ({ node }: BabelPath) =>
    node.type === 'CallExpression' && VUE_MACRO.test(node.callee?.name ?? '')
      ? "Vue's compiler moves this out of reach of the switch"
      : undefined,
};

process.once('message', async (job: Job) => process.send!(await instrumentAll(job)));

async function instrumentAll({ sources, bystanders }: Job): Promise<Instrumented> {
  const { Instrumenter, disableTypeChecks } = await import('@stryker-mutator/instrumenter');
  const warnings = new Set<string>();
  const logger = { debug() {}, info() {}, isDebugEnabled: () => false, warn: (text: string) => warnings.add(text) };
  const instrumenter = new Instrumenter(logger as never);
  const options = { plugins: null, excludedMutations: [], ignorers: [vueMacros as never] };
  const fileOf = (name: string, content: string) => ({ name, content, mutate: true });
  const run = (names: string[]) =>
    instrumenter.instrument(
      names.map((name) => fileOf(name, sources[name]!)),
      options,
    );

  const names = Object.keys(sources);
  const refused: Instrumented['refused'] = {};
  const result = await run(names).catch(async () => {
    for (const name of names) await run([name]).catch((error: Error) => (refused[name] = reasonOf(error, name)));
    return run(names.filter((name) => !refused[name]));
  });

  const switched = result.files.filter(({ content }) => content.includes(PLAIN_NAMESPACE));
  const texts = { ...bystanders };
  for (const { name, content } of switched) texts[name] = content.replaceAll(PLAIN_NAMESPACE, OUR_NAMESPACE);
  const files: Instrumented['files'] = {};
  for (const [name, text] of Object.entries(texts)) {
    files[name] = (await disableTypeChecks(fileOf(name, text), options).catch(() => undefined))?.content ?? text;
  }
  const fromOne = ({ line, column }: Position) => ({ line: line + 1, column: column + 1 });
  const mutants = result.mutants.map(({ id, fileName, location, mutatorName, replacement, statusReason }) => ({
    id,
    file: fileName,
    location: { start: fromOne(location.start), end: fromOne(location.end) },
    mutatorName,
    replacement,
    ignored: statusReason,
  }));
  return { files, mutants, refused, warnings: [...warnings] };
}

function reasonOf({ message }: Error, name: string): string {
  const [first = ''] = stripVTControlCharacters(message).replaceAll('\\', '/').split('\n');
  return first.split(`${name.replace(/^(\.\.\/)+/, '')}: `).at(-1)!;
}
