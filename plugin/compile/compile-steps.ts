// A list of steps, with the flows that it runs laid in.
import { holesIn } from '../format/holes';
import { LIMITS } from '../format/limits';
import { asTyped, isMap, isScalar, valueAt, type Path, type Raw, type RawMap } from '../format/raw';
import { flowSchema, type Scenario } from '../format/scenario';
import type { Source } from '../format/source';
import { closest, suggest } from '../format/suggest';
import type { Platform } from '../format/target';
import { validate } from '../format/validate';
import type { StepKind } from '../steps/definition';
import type { Compilation } from './compilation';
import { checkUnconfirmed, intentMistake } from './intent-rules';
import type { Names } from './names';
import type { PlannedStep } from './plan';
import { picturesIn, platformMistakes } from './platform-rules';
import { readStep, type ReadStep } from './read-step';
import { substitute, type Bindings } from './substitute';

export interface StepsContext {
  compilation: Compilation;
  source: Source;
  names: Names;
  /** The example's columns, which flows can read too. */
  row: Bindings;
  /** Those, and the parameters of the flow that the steps are in. */
  bindings: Bindings;
  actors: string[];
  intent?: Scenario['intent_source'];
  /** Where the steps will run. Left out where that is not known. */
  platforms?: Platform[];
  /** The flows that led here. */
  flows: Source[];
  /** Handed down from the step that holds these. */
  ac?: string;
  only?: StepKind;
}

const LONGEST_TITLE = 120;

export function compileSteps(raw: Raw | undefined, path: Path, context: StepsContext): PlannedStep[] {
  if (!Array.isArray(raw)) return [];
  return raw.flatMap((item, index) => compileStep(item, [...path, index], index + 1, context) ?? []);
}

/** A flow's steps, for a caller that gives `given` at `at` in its own file. */
export function compileFlow(file: string, given: RawMap, at: Path, context: StepsContext): PlannedStep[] {
  const { compilation, source: caller, flows } = context;
  const source = compilation.open(file);
  if (flows.includes(source) || flows.length >= LIMITS.flowDepth) {
    const chain = [...flows.slice(Math.max(0, flows.indexOf(source))), source].map((flow) => flow.file).join(' > ');
    caller.report(
      at,
      flows.includes(source)
        ? { code: 'flow_cycle', message: `a flow runs itself: ${chain}` }
        : { code: 'limit_exceeded', message: `flows are nested more than ${LIMITS.flowDepth} deep` },
    );
    return [];
  }
  const flow = source.value === undefined ? undefined : validate(flowSchema, source.value ?? {}, source, []);
  if (!flow) context.names.incomplete = true;

  const params = flow ? (flow.params ?? []) : Object.keys(given);
  const missing = params.filter((name) => !Object.hasOwn(given, name));
  const unknown = Object.keys(given).filter((name) => !params.includes(name));
  for (const name of missing.filter((param) => !closest(param, unknown))) {
    caller.report(at, { code: 'missing_key', message: `${source.file} needs \`${name}\``, fix: 'Give it in `with`.' });
  }
  for (const name of unknown) {
    const mistake = { message: `${source.file} has no parameter \`${name}\``, fix: suggest(name, params), atKey: true };
    caller.report([...at.slice(0, -1), 'with', name], { code: 'unknown_key', ...mistake });
  }
  // So that the flow is not blamed for reading them.
  for (const name of missing) context.names.captured.add(name);
  const bindings = new Map([...context.row, ...Object.entries(given)]);
  const steps = substitute(valueAt(source.value ?? null, ['steps']) ?? null, bindings, compilation.countCharacters);
  return compileSteps(steps, ['steps'], { ...context, source, bindings, flows: [...flows, source] });
}

function compileStep(given: Raw, path: Path, index: number, context: StepsContext): PlannedStep | undefined {
  const { compilation, source, names } = context;
  compilation.countStep(++names.steps);
  const cited = valueAt(given, ['ac']);
  if (isScalar(cited)) names.citations.push({ id: asTyped(cited), source, at: [...path, 'ac'] });
  const read = readStep(given, source, path);
  if (!read?.checked) assumeCaptures(given, names);
  if (!read) return undefined;

  const { definition, raw, checked } = read;
  const { inner, verb, kind } = definition;
  const unread = ['note', 'derived', inner?.key];
  names.check(Object.fromEntries(Object.entries(raw).filter(([key]) => !unread.includes(key))), source, path, [
    ...context.bindings.keys(),
  ]);

  const ac = isScalar(raw.ac) ? asTyped(raw.ac) : context.ac;
  const nested = { ...context, ac, only: inner?.only ?? context.only };
  const steps =
    verb === 'run'
      ? compileRun(raw, path, nested)
      : inner && compileSteps(raw[inner.key], [...path, inner.key], nested);
  if (!checked) return undefined;
  checkInContext(read as Required<ReadStep>, path, { ...context, ac }, steps !== undefined);

  const { note, actor, timeout } = checked.common;
  const args =
    verb === 'run' ? {} : Object.fromEntries(Object.entries(checked.args).filter(([key]) => key !== inner?.key));
  const words = `${verb} ${definition.title?.(checked.args) ?? ''}`.trim().replace(/\s+/g, ' ');
  const title =
    (actor ? `${actor}: ` : '') + (words.length > LONGEST_TITLE ? `${words.slice(0, LONGEST_TITLE)}…` : words);
  return { ...source.place(path), index, kind, ac: ac ?? null, verb, title, note, actor, timeout, args, steps };
}

function compileRun(raw: RawMap, path: Path, context: StepsContext): PlannedStep[] {
  const at = [...path, 'run'];
  const name = isScalar(raw.run) ? asTyped(raw.run) : undefined;
  const isFlow = name !== undefined && /\.flow\.ya?ml$/.test(name);
  if (name && !isFlow) context.source.report(at, { code: 'invalid_value', message: '`run` names a *.flow.yaml file' });
  const file = isFlow ? context.compilation.find(name, context.source, at) : undefined;
  if (!file) context.names.incomplete = true;
  return file ? compileFlow(file, isMap(raw.with) ? raw.with : {}, at, context) : [];
}

/** What is only right or wrong given the steps before it and the scenario around it. */
function checkInContext(
  { definition, checked }: Required<ReadStep>,
  path: Path,
  context: StepsContext,
  holdsSteps: boolean,
): void {
  const { source, names, actors, only, ac } = context;
  const { args, common } = checked;
  const refuse = (message: string, fix?: string, at = path) => source.report(at, { code: 'not_allowed', message, fix });
  const unknown = (key: string, what: string, name: string, known: string[], otherwise: string) =>
    source.report([...path, key], {
      code: 'unknown_name',
      message: `no ${what} is named \`${name}\``,
      fix: suggest(name, known) ?? otherwise,
    });

  if (!holdsSteps && only && definition.kind !== only) {
    refuse(`\`then\` holds actions only, not \`${definition.verb}\``, 'A check that may be skipped proves nothing.');
  }
  const againstIntent = holdsSteps ? undefined : intentMistake(context.intent, definition, args, ac);
  if (againstIntent) refuse(againstIntent);
  for (const { key, message, fix } of platformMistakes(context.platforms ?? [], definition.verb, args))
    refuse(message, fix, [...path, key]);
  if (common.confirm) checkUnconfirmed('step', source, path);
  if (common.actor !== undefined && !actors.includes(common.actor))
    unknown('actor', 'actor', common.actor, actors, 'Add it to `actors`.');

  for (const key of ['switch_tab', 'close_tab']) {
    const tab = args[key];
    const isKnown = typeof tab !== 'string' || names.tabs.has(tab) || names.incomplete || /^(\d+|true)$|\$\{/.test(tab);
    if (!isKnown) unknown(key, 'tab', tab, [...names.tabs], 'Name it with `opens_tab`.');
  }
  if (typeof args.opens_tab === 'string') names.tabs.add(args.opens_tab);
  for (const name of definition.captures?.(args) ?? []) {
    if (context.bindings.has(name) || ['worker', 'unique', 'env', 'vars'].includes(name))
      refuse(`the name \`${name}\` is taken`);
    names.captured.add(name);
  }
  for (const file of definition.files?.(args) ?? []) {
    if (holesIn(file).length === 0) context.compilation.find(file, source, [...path, 'files']);
  }
  for (const [key, file] of picturesIn(definition.verb, args)) {
    if (holesIn(file).length === 0) context.compilation.find(file, source, [...path, key]);
  }
  for (const name of definition.secrets?.(args) ?? []) names.secrets.add(name);
  for (const name of definition.fixtures ?? []) names.fixtures.add(name);
}

// So that one wrong step does not also blame every step that reads its value.
function assumeCaptures(raw: Raw, names: Names): void {
  if (!isMap(raw)) return;
  if (isScalar(raw.as)) names.captured.add(asTyped(raw.as));
  if (isScalar(raw.opens_tab)) names.tabs.add(asTyped(raw.opens_tab));
  const captures = Object.values(raw).map((value) => valueAt(value, ['capture']));
  for (const name of [raw.capture, ...captures].filter(isMap).flatMap(Object.keys)) names.captured.add(name);
}
