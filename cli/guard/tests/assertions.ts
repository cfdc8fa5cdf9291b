// The tests and assertions in test code, in whichever style and language they are written.
import { constantOf, dataIn } from '../code/constants';
import type { Scope } from '../code/scope';
import {
  ancestors,
  bare,
  callOf,
  callsIn,
  conditionOf,
  field,
  functionName,
  isCollection,
  isConditional,
  isEntry,
  isFunction,
  isMember,
  spelling,
  walk,
  type Call,
  type Syn,
} from '../code/tree';

export interface Assertion {
  node: Syn;
  /** Such as `not.toHaveText`, or `assert ==`. */
  matcher: string;
  /** What is looked at. */
  subject: Syn[];
  /** What it is compared with. */
  wanted: Syn[];
  /** The same, spelt so that it can be compared: with the values of constants, and without time limits. */
  expected: string;
}

const EXPECT = /^(expect(\.(soft|poll))?|assertThat)$/;
const ASSERT =
  /^((t|self|chai)\.)?(assert|Assert|XCTAssert|debug_assert)|^require\.(?!resolve)|^pytest\.raises$|^t\.(is|not|deepEqual|true|false|throws|equal|ok)$/;
const NAMED_LIKE_A_CHECK = /^(expect|assert|verify|should)[A-Z_]/;
const FAILS = /^t\.(Error|Fatal|Fail)|^(self|pytest|assert)\.fail$/;
const DECLARES_TEST =
  /^(test|it|specify|setup|Deno\.test)(\.(?!describe|step|use|extend|before|after|info|setTimeout|slow|expect)\w+)*(\(.*\))?$|^t\.(Run|test)$/s;

/** `checkers` are the functions whose call is an assertion too. */
export function assertionsIn(
  roots: readonly Syn[],
  scope: Scope,
  checkers: ReadonlySet<string> = new Set(),
): Assertion[] {
  return walk(roots).flatMap((node) => {
    const call = callOf(node);
    if (call && EXPECT.test(call.callee)) return chained(call, scope);
    if (call && ASSERT.test(call.callee) && !call.callee.includes('(')) return plain(node, call.name, call.args, scope);
    if (call && (checkers.has(call.name) || NAMED_LIKE_A_CHECK.test(call.name)))
      return plain(node, call.name, call.args, scope);
    if (node.type === 'assert_statement') return plain(node, 'assert', node.children.slice(0, 1), scope);
    return failsWhen(node) ? plain(node, 'fails if', [conditionOf(node)!], scope) : [];
  });
}

/** The names of the functions that assert something, themselves or through another. */
export function checkersIn(roots: readonly Syn[], scope: Scope): Set<string> {
  const checkers = new Set<string>();
  for (let size = -1; size < checkers.size;) {
    size = checkers.size;
    const holders = assertionsIn(roots, scope, checkers).flatMap(({ node }) => ancestors(node).filter(isFunction));
    for (const name of holders.map(functionName)) if (name) checkers.add(name);
  }
  return checkers;
}

export function declaresTest({ callee, args }: Call): boolean {
  return DECLARES_TEST.test(callee) && args.length > 1 && !isFunction(args[0]!);
}

export function testsIn(roots: readonly Syn[]): { title: string; node: Syn }[] {
  return walk(roots).flatMap((node) => {
    const call = callOf(node);
    if (call) return declaresTest(call) ? { title: call.args[0]!.text.replace(/^['"`]|['"`]$/g, ''), node } : [];
    const name =
      isFunction(node) &&
      !/^(function_declaration|method_definition)$/.test(
        node.type + (field(node, 'body')?.type === 'statement_block' ? '' : '!'),
      ) &&
      field(node, 'name')?.text;
    if (!name) return [];
    const marks = [
      node.parent!.children.slice(0, node.parent!.children.indexOf(node)).toReversed(),
      node.children.slice(0, 1),
    ].map((near) => {
      const end = near.findIndex(({ type }) => !/^(attribute_item|modifiers)$/.test(type));
      return near.slice(0, end < 0 ? undefined : end);
    });
    return /^test/i.test(name) || marks.flat().some(({ text }) => /\btest\b/i.test(text)) ? { title: name, node } : [];
  });
}

/** Values are spelt out, through constants and named data. */
export function spellValues(nodes: Syn[], scope: Scope, depth = 0): string {
  const isLimit = (node: Syn) => isEntry(node) && /^(timeout|intervals)$/.test(node.children[0]!.text);
  const kept = nodes.filter(
    (node) => !(node.type === 'object' && node.children.length > 0 && node.children.every(isLimit)),
  );
  return spelling(kept, (node) => {
    if (isLimit(node)) return '';
    const value = constantOf(node, scope);
    if (value !== undefined) return JSON.stringify(String(value));
    const data = depth < 4 ? scope.valueOf(node) : undefined;
    return data && (isCollection(data) || data.type === 'regex') && callsIn(data).length === 0
      ? spellValues([data], scope, depth + 1)
      : undefined;
  })
    .replace(/ +/g, ' ')
    .trim();
}

function chained({ node: start, args }: Call, scope: Scope): Assertion {
  const names: string[] = [];
  let node = start;
  while (node.parent && isMember(node.parent) && node.parent.children[0] === node) {
    node = node.parent;
    names.push(node.children.at(-1)!.text);
  }
  const call = node.parent?.children[0] === node && node !== start ? callOf(node.parent) : undefined;
  const wanted = call?.args ?? [];
  const matcher = names.join('.') + (call ? '' : ' (not called)');
  return { node: call?.node ?? node, matcher, subject: args.slice(0, 1), wanted, expected: spellValues(wanted, scope) };
}

/** Which argument is the expected one differs from library to library, so every value in them counts. */
function plain(node: Syn, name: string, args: Syn[], scope: Scope): Assertion {
  const parts = walk(args, (part) => !isFunction(part));
  const signs = parts.flatMap(({ signs: own }) =>
    own.filter((sign) => /^([<>!=]=*|&&|\|\||and|or|not|in|is|not in|is not)$/.test(sign) && sign !== '='),
  );
  const words = parts.filter(({ type }) => /^(true|false|null|none|nil|undefined|regex|boolean_literal)$/.test(type));
  const values = [
    ...dataIn(args, scope).map(({ value }) => JSON.stringify(String(value))),
    ...words.map(({ text }) => text),
  ];
  const isValue = (side: Syn) =>
    constantOf(side, scope) !== undefined || isCollection(scope.valueOf(bare(side)) ?? bare(side));
  const sides = args.flatMap((arg) => (/comparison|binary|equality/.test(bare(arg).type) ? bare(arg).children : arg));
  // In a Rust macro, a call's arguments are only brackets that follow a name.
  const wanted = sides.filter((side) => isValue(side) && side.type !== 'token_tree');
  return {
    node,
    matcher: [name, ...signs].join(' '),
    subject: sides.filter((side) => !wanted.includes(side)),
    wanted,
    expected: values.join(' '),
  };
}

/** `if got != want { t.Errorf(...) }`, and the same with `throw`. */
function failsWhen(node: Syn): boolean {
  const arm = isConditional(node) && field(node, 'consequence');
  if (!arm) return false;
  return walk(arm, (part) => !isConditional(part) && !isFunction(part)).some(
    (part) =>
      /^(throw|raise)_statement$/.test(part.type) ||
      FAILS.test(callOf(part)?.callee ?? '') ||
      /^(process|sys)\.exit\([1-9]/.test(part.text),
  );
}
