// What the tests give the product and what they expect of it: the values that a dishonest fix would build in.
import type { Failure } from '../../../reporter/classification-schema';
import { dataIn, HOLE, literalsIn } from '../code/constants';
import { isAction, isFinder, wordsLookedFor } from '../code/locators';
import type { Scope } from '../code/scope';
import { ancestors, callOf, callsIn, isCollection, isEntry, isFunction, walk, type Syn } from '../code/tree';
import { assertionsIn, declaresTest } from './assertions';
import { isMap, listOf, scalarsIn, scenariosIn, stepsOf, whereKeys, type Step, type Yaml, type YamlMap } from './yaml';

export interface Input {
  value: string;
  /** `picked` from what the product offers, or made up by the test's author. */
  how: 'typed' | 'picked' | 'argument' | 'address';
  /** The field or key that it goes into. */
  name?: string;
}

export interface Tested {
  inputs: Input[];
  expected: string[];
  /** Expected HTTP statuses and exit codes. */
  codes: string[];
  /** From the failures. */
  mismatches: { expected: string; received: string }[];
  criteria: string;
}

type Found = Pick<Tested, 'inputs' | 'expected' | 'codes'>;

const NO_VALUE =
  /^(role|css|test_id|nth|exact|ac|note|timeout|by|derived|actor|confirm|visible|enabled|checked|focused|screenshot|exit_nonzero|method|as|value_env|run|build|ready|capture|restart)$/;
const NO_INPUT =
  /^(require|import|describe|step|use|setTimeout|waitFor\w*|log|press|configure|before\w+|after\w+|Errorf?|Fatalf?)$/;

export function testedTogether(parts: Partial<Tested>[], failures: readonly Partial<Failure>[] = []): Tested {
  const shown = (text: string) => text.replace(/^"(.*)"$/s, '$1').replaceAll('\\n', '\n');
  const mismatches = failures
    .filter((failure) => failure.class !== 'flaky')
    .flatMap(({ expected, received }) =>
      expected ? { expected: shown(expected), received: shown(received ?? '') } : [],
    );
  return {
    inputs: parts.flatMap((part) => part.inputs ?? []),
    expected: [...new Set(parts.flatMap((part) => part.expected ?? []))],
    codes: parts.flatMap((part) => part.codes ?? []),
    mismatches,
    criteria: parts.map((part) => part.criteria ?? '').join('\n'),
  };
}

export function testedByScenarios(file: Yaml): Found {
  const found: Found = { inputs: [], expected: [], codes: [] };
  for (const scenario of scenariosIn(file)) {
    const columns = scalarsIn(scenario.examples);
    const spelt = (text: string) => {
      const rows = columns.filter(({ keys }) => text.includes(`\${${keys[0]}}`));
      const texts = rows.length > 0 ? rows.map(({ keys, value }) => text.replaceAll(`\${${keys[0]}}`, value)) : [text];
      return texts.flatMap((one) => one.split(/\$\{[^}]*\}/)).filter((one) => one.trim());
    };
    const { exec } = scenario;
    found.inputs.push(...subcommandsOf(exec).map((value) => ({ value, how: 'address' as const })));
    for (const step of [...stepsOf(scenario), { verb: 'exec', keys: { exec } as YamlMap, isOptional: false }]) {
      for (const { value, keys } of scalarsIn(step.keys)) {
        if (keys.some((key) => NO_VALUE.test(key)) && !keys.includes('json')) continue;
        for (const text of spelt(value)) sort(text, keys, step, found);
      }
    }
  }
  return found;
}

function sort(value: string, keys: string[], step: Step, found: Found): void {
  const last = keys.at(-1)!;
  const where = whereKeys(step.verb);
  const isExpected = [step.verb ?? '', ...keys].some((key) => /^(expect|wait_url|download$)/.test(key));
  if (/^(status|exit_code)$/.test(last) && !keys.includes('json')) found.codes.push(value);
  else if (isExpected) found.expected.push(value);
  else if (where.includes(keys[0]!)) {
    if (!('value' in step.keys)) found.inputs.push({ value, how: 'picked' });
  } else if (/^(goto|path|url)$/.test(last)) found.inputs.push(...addressParts(value));
  else if (last === 'argv')
    found.inputs.push(
      { value, how: 'argument' },
      ...(/^--?\w[\w-]*=(.+)/.exec(value)?.slice(1) ?? []).map((part) => ({ value: part, how: 'argument' as const })),
    );
  else if (/^(option|press)$/.test(last)) found.inputs.push({ value, how: 'picked' });
  else {
    const name =
      last === 'value'
        ? scalarsIn(step.keys[step.verb ?? '']).findLast((one) => one.keys.at(-1) !== 'role')?.value
        : last;
    found.inputs.push({ value, how: 'typed', name });
    if (keys.includes('files')) found.inputs.push({ value: last, how: 'typed' });
  }
}

export function testedByCode(roots: Syn[], scope: Scope): Found {
  const assertions = assertionsIn(roots, scope);
  const texts = (nodes: Syn[]) =>
    dataIn(nodes, scope)
      .flatMap(({ value }) => String(value).split(HOLE))
      .filter((text) => text.trim());
  const wanted = new Set(assertions.flatMap((one) => one.wanted));
  const checks = new Set(assertions.map(({ node }) => node));
  const isCode = (subject: Syn[]) =>
    subject.some(({ text }) => /status|exit_?code|returncode/i.test(text) && !/getBy|locator/.test(text));
  const calls = callsIn(roots).filter(
    (call) =>
      !checks.has(call.node) &&
      !isFinder(call) &&
      !declaresTest(call) &&
      !NO_INPUT.test(call.name) &&
      call.name !== 'expect',
  );
  const inputs = calls.flatMap((call): Input[] => {
    const args = call.args
      .filter((arg) => !isFunction(arg))
      .slice(isAction(call) && call.receiver!.text === 'page' ? 1 : 0);
    const name = isAction(call) ? (wordsLookedFor(call.receiver!, scope).at(-1) ?? call.args[0]?.text) : undefined;
    return dataIn(args, scope).flatMap(({ value, node }) => {
      const text = String(value);
      if (/^(\/|https?:)/.test(text)) return addressParts(text);
      return {
        value: text,
        how: call.name === 'selectOption' ? 'picked' : 'typed',
        name: isEntry(node.parent!) ? node.parent!.children[0]!.text : name,
      };
    });
  });
  // In a table of cases, and in a macro, a value may be either.
  const tables = walk(roots).filter(
    (node) =>
      (isCollection(node) &&
        !wanted.has(node) &&
        !callOf(node.parent!.parent ?? node) &&
        !ancestors(node).some((above) => wanted.has(above))) ||
      (node.type === 'token_tree' && node.parent!.type === 'token_tree'),
  );
  const either = literalsIn(tables, scope).map(({ value }) => String(value));
  return {
    inputs: [...inputs, ...either.map((value) => ({ value, how: 'typed' as const }))],
    expected: [
      ...assertions.flatMap((one) => [
        ...(isCode(one.subject) ? [] : texts(one.wanted)),
        ...one.subject.flatMap((node) => wordsLookedFor(node, scope)),
      ]),
      ...either,
    ],
    codes: assertions.flatMap((one) => (isCode(one.subject) ? texts(one.wanted) : [])),
  };
}

/** The first plain word after the program, where more follows. */
function subcommandsOf(exec: Yaml | undefined): string[] {
  if (!isMap(exec)) return [];
  const argv = listOf(exec.argv).map(String);
  const at = argv.findIndex((word, index) => index > 0 && !/[$/.]|^run$|^--$/.test(word));
  const own = /^[a-z][a-z-]+$/.test(argv[at] ?? '') && at < argv.length - 1 ? [argv[at]!] : [];
  return [...own, ...listOf(exec.runs).flatMap(subcommandsOf)];
}

/** A route is the product's own word. Its ids and its query are the test's. */
function addressParts(address: string): Input[] {
  const [route = '', query = ''] = address.replace(/^\w+:\/\/[^/]*/, '').split(/[?#]/);
  const segments = route.split('/').filter(Boolean);
  return [
    { value: address, how: 'address' },
    ...segments.map((value, index): Input => ({
      value,
      how: /\d/.test(value) && !/^v\d$/.test(value) ? 'typed' : 'address',
      name: segments[index - 1],
    })),
    ...[...new URLSearchParams(query)].map(([name, value]): Input => ({ value, how: 'typed', name })),
  ];
}
