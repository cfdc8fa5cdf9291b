// An exec or command case, to the steps that its engine takes: a build, programs, a server's start, requests.
import type { CommandCase, ExecCase } from '../format/exec';
import { valueAt, type Path, type RawMap } from '../format/raw';
import type { Scenario } from '../format/scenario';
import type { StepsContext } from './compile-steps';
import type { PlannedStep, PlannedTest } from './plan';

type Context = Pick<StepsContext, 'compilation' | 'source' | 'names' | 'row'>;
type Entry = Pick<PlannedStep, 'verb' | 'title' | 'args' | 'timeout'> & { at: Path; ac?: string };

const PLACES = ['BIN', 'PROJECT', 'PORT'];
const RESERVED = ['worker', 'unique', 'env', 'vars', ...PLACES];
const LONGEST_TITLE = 120;

/** Undefined for a scenario that is not such a case. */
export function compileCase(
  keys: Scenario,
  raw: RawMap,
  path: Path,
  context: Context,
): Pick<PlannedTest, 'steps' | 'case'> | undefined {
  const { exec, command } = keys;
  if (!exec && !command) return undefined;
  const { compilation, source, names } = context;
  const kind = exec ? 'exec' : 'command';
  const entries = exec ? execEntries(exec) : [commandEntry(command!)];
  checkNames(kind, exec?.requests ?? [], raw, path, context);
  const refusal = intentMistake(keys, entries);
  if (refusal) source.report([...path, kind], { code: 'not_allowed', message: refusal, atKey: true });

  const steps = entries.map(({ at, ac, title, ...entry }, index): PlannedStep => {
    compilation.countStep(++names.steps);
    if (ac !== undefined) names.citations.push({ id: ac, source, at: [...path, kind, ...at, 'ac'] });
    const words = title.replace(/\s+/g, ' ');
    return {
      ...source.place([...path, kind, ...at], true),
      index: index + 1,
      kind: 'exec',
      ac: ac ?? keys.ac ?? null,
      title: words.length > LONGEST_TITLE ? `${words.slice(0, LONGEST_TITLE)}…` : words,
      ...entry,
    };
  });
  return { steps, case: { kind, files: exec?.files, envAllowlist: command?.env_allowlist } };
}

function execEntries({ build, files: _, runs, ready, requests, ...top }: ExecCase): Entry[] {
  const first = build ? [launch('build', ['build'], { argv: build })] : [];
  if (runs) {
    const shared = (run: (typeof runs)[number]) => ({ timeout: top.timeout, ...run, env: { ...top.env, ...run.env } });
    return [...first, ...runs.map((run, index) => launch('argv', ['runs', index], shared(run)))];
  }
  const program = { ...top, argv: top.argv! };
  if (requests === undefined && ready === undefined) return [...first, launch('argv', ['argv'], program)];
  const sent = (requests ?? []).map(({ restart, timeout = top.timeout, ac, ...args }, index): Entry => {
    const [verb, title] = restart ? ['restart', 'restart'] : ['http', `${args.method ?? 'GET'} ${args.path}`];
    return { verb, title, args, timeout, ac, at: ['requests', index] };
  });
  return [...first, launch('serve', ['argv'], { ...program, ready }), ...sent];
}

function commandEntry({ env_allowlist: _, ...command }: CommandCase): Entry {
  return launch('command', [], command);
}

function launch<Keys extends CommandCase & { ac?: string }>(verb: string, at: Path, keys: Keys): Entry {
  const { argv, env = {}, cwd, timeout, ac, ...rest } = keys;
  const args = {
    argv: argv.map(withHoles),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, withHoles(value)])),
    cwd: cwd && withHoles(cwd),
    ...rest,
  };
  const words = argv.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  return { verb, title: verb === 'build' || verb === 'serve' ? `${verb} ${words}` : words, args, timeout, ac, at };
}

/** `$BIN` is short for `${BIN}`, and `$$BIN` is a literal. */
function withHoles(text: string): string {
  return text.replace(/\$(\$?)(BIN|PROJECT|PORT)\b/g, (_, escaped: string, name: string) =>
    escaped ? `$${name}` : `\${${name}}`,
  );
}

function checkNames(
  kind: string,
  requests: NonNullable<ExecCase['requests']>,
  raw: RawMap,
  path: Path,
  { source, names, row }: Context,
): void {
  for (const name of PLACES) names.captured.add(name);
  const body = raw[kind]!;
  const before = requests.length > 0 ? { ...(body as RawMap), requests: null } : body;
  names.check(before, source, [...path, kind], [...row.keys()]);
  for (const [index, { capture = {} }] of requests.entries()) {
    const at = [...path, kind, 'requests', index];
    names.check(valueAt(body, ['requests', index]) ?? null, source, at, [...row.keys()]);
    for (const name of Object.keys(capture)) {
      if (row.has(name) || RESERVED.includes(name)) {
        source.report([...at, 'capture', name], { code: 'not_allowed', message: `the name \`${name}\` is taken` });
      }
      names.captured.add(name);
    }
  }
}

function intentMistake({ intent_source: intent, ac, command }: Scenario, entries: Entry[]): string | undefined {
  const expecting = entries.filter(({ args }) => command || args.expect !== undefined);
  if (intent === 'baseline') return 'a baseline holds `goto` and expectations only';
  if (intent === 'inferred' && !command && expecting.length > 0) return 'an inferred scenario holds no expected values';
  if (intent === 'acceptance' && ac === undefined && expecting.some((entry) => entry.ac === undefined)) {
    return 'with `intent_source: acceptance`, a case names its criterion with `ac`';
  }
  return undefined;
}
