// Test code may be mended, and must then ask as much as it did.
import {
  beyond,
  inZone,
  PRODUCT_JOBS,
  quote,
  TEST_JOBS,
  type Attempt,
  type Change,
  type Objection,
  type Rule,
  type Version,
} from '../attempt';
import { uncommented } from '../code/branches-in-text';
import { dataIn, literalsIn } from '../code/constants';
import { isAction, isFinder, wordsLookedFor } from '../code/locators';
import { ancestors, callOf, callsIn, isFunction, isName, spelling, walk, type Syn } from '../code/tree';
import { assertionsIn, checkersIn, testsIn } from '../tests/assertions';
import { escapesOf, isAwaited } from '../tests/escapes';
import { isTypoOf, wordsIn } from '../tests/likeness';
import { weakening } from '../tests/strength';
import { changeOfMeaning } from '../tests/targets';

/** Says where or how long, and not what. */
const NO_VALUE = /^(\.{0,2}\/|https?:|[.#[]\w|\w+[.#[]\w+.*[\]=]|(css|xpath|text)=)|^[\w./-]+\.[a-z]{2,4}$/;
const NO_VALUE_NAME = /selector|locator|timeout|delay|wait|url|path|dir|port|^[ijk]$/i;
const STATES_SOMETHING = /\b(expect|assert\w*|test|it)\s*[.(].*|\bassert\s.*/;
const BASELINE = /expected|golden|snapshot|baseline|screenshot|\.snap$/i;

export const testRepairRules: Rule[] = [
  {
    name: 'fewer-tests',
    jobs: TEST_JOBS,
    check: (attempt) =>
      readable(attempt).flatMap(({ file, before, after }) => {
        const [had, has] = [testsIn(before.roots), testsIn(after.roots)];
        const isRepeated = (title: string) => had.filter((one) => one.title === title).length > 1;
        const gone = beyond(has, had, ({ title }) => title).find(
          ({ title }) => has.length < had.length || !isRepeated(title),
        );
        if (gone) return { file, reason: `the test ${quote(gone.title)} is gone` };
        return had.flatMap((test) => {
          const successor = has.find(({ title }) => title === test.title);
          const escape = successor && newEscape([test.node, before], [successor.node, after], () => true);
          return escape
            ? { file, line: successor.node.line, reason: `the test ${quote(test.title)} is now ${escape}` }
            : [];
        });
      }),
  },
  { name: 'weaker-assertion', jobs: TEST_JOBS, check: (attempt) => weakerAssertions(readable(attempt), attempt) },
  { name: 'changed-test-values', jobs: TEST_JOBS, check: (attempt) => readable(attempt).flatMap(changedValues) },
  {
    name: 'unreadable-test',
    jobs: TEST_JOBS,
    check: (attempt) =>
      guarded(attempt, 'test').flatMap((change) => {
        const reason = isBroken(change.before)
          ? lostInRepair(change)
          : isBroken(change.after) && 'it cannot be parsed, so nothing shows that it still checks the same';
        return reason ? { file: change.file, reason } : [];
      }),
  },
  {
    name: 'changed-fixture',
    jobs: TEST_JOBS,
    check: (attempt) =>
      guarded(attempt, 'fixture').flatMap(({ file, status, before, after }) => {
        if (status === 'added')
          return attempt.job !== 'implement' && BASELINE.test(file)
            ? { file, reason: 'a baseline is an expected value, and comes from a person' }
            : [];
        const isMended =
          isBroken(before) && before.roots.length > 0 && wordsIn(before.text).join() === wordsIn(after.text).join();
        return isMended ? [] : { file, reason: `${status}, but it holds inputs or expected values` };
      }),
  },
  {
    name: 'changed-inline-test',
    jobs: PRODUCT_JOBS,
    // Rust keeps tests in the product's own files.
    check: (attempt) =>
      inZone(attempt, 'product')
        .filter(({ file }) => file.endsWith('.rs'))
        .flatMap(({ file, before, after }) => {
          const tests = ({ roots }: Version) =>
            testsIn(roots).map(({ title, node }) => ({
              title,
              code: spelling([node, ...[node, ...ancestors(node)].flatMap(attributesOn)]),
            }));
          return beyond(tests(after), tests(before), ({ code }) => code).map(({ title }) => ({
            file,
            reason: `the test ${quote(title)} was changed or removed`,
          }));
        }),
  },
];

function guarded(attempt: Attempt, zone: 'test' | 'fixture'): Change[] {
  return inZone(attempt, zone).filter(({ file }) => !attempt.scope?.names(file));
}

function readable(attempt: Attempt): Change[] {
  return guarded(attempt, 'test').filter(({ before }) => !isBroken(before));
}

function isBroken({ roots, text }: Version): boolean {
  return roots[0]?.isBroken ?? text !== '';
}

function attributesOn(node: Syn): Syn[] {
  const earlier = node.parent?.children.slice(0, node.parent.children.indexOf(node)) ?? [];
  return earlier.slice(earlier.findLastIndex(({ type }) => type !== 'attribute_item') + 1);
}

function newEscape(
  old: [Syn, Version],
  now: [Syn, Version],
  isUsed: (name: string, version: Version) => boolean,
): string | undefined {
  const [had, has] = [old, now].map(([node, version]) =>
    escapesOf(node, version.scope, (name) => isUsed(name, version)),
  );
  return beyond(had!, has!, String)[0]?.split('\0')[0];
}

function weakerAssertions(changes: Change[], { helpers }: Attempt): Objection[] {
  const rootsOf = (side: 'before' | 'after') =>
    [...helpers, ...changes.map((change) => change[side])].flatMap(({ roots }) => roots);
  const checkers = changes[0] ? checkersIn(rootsOf('before'), changes[0].before.scope) : new Set<string>();
  const [had, has] = (['before', 'after'] as const).map((side) =>
    changes.flatMap(({ file, [side]: version }) => {
      const tests = testsIn(version.roots);
      return assertionsIn(version.roots.slice(0, 1), version.scope, checkers).map((one) => ({
        ...one,
        file,
        version,
        scope: version.scope,
        test: tests.findLast(({ node }) => ancestors(one.node).includes(node))?.title,
      }));
    }),
  );
  const names = (['before', 'after'] as const).map((side) =>
    walk(rootsOf(side))
      .filter(isName)
      .map(({ text }) => text),
  );
  const isUsed = (name: string, version: Version) =>
    names[Number(changes.some(({ after }) => after === version))]!.filter((one) => one === name).length > 1;
  const titles = new Set(has!.map(({ test }) => test));
  const left = new Set(has);
  type Found = NonNullable<typeof had>[number];
  const objectionTo = (old: Found, now: Found) => {
    const escape = newEscape([old.node, old.version], [now.node, now.version], isUsed);
    const isDropped =
      isAwaited(old.node) && !isAwaited(now.node) && !now.subject.some(({ text }) => text.includes('await'));
    return weakening(old, now) ?? (escape ? `it is now ${escape}` : isDropped ? 'it is no longer awaited' : undefined);
  };
  const candidatesFor = (old: Found) =>
    [...left].filter(
      ({ test }) =>
        test === old.test || test === undefined || !had!.some((one) => one.test === test) || !titles.has(old.test),
    );
  const isKept = (old: Found, isSuccessor: (now: Found) => boolean) =>
    left.delete(candidatesFor(old).find((now) => isSuccessor(now) && !objectionTo(old, now))!);
  // Those that read as before are paired first, so that a changed one cannot take their partner.
  const lost = had!
    .filter((old) => !isKept(old, (now) => now.node.text === old.node.text))
    .filter((old) => !isKept(old, () => true));
  return lost.map((old) => {
    const nearest = candidatesFor(old)
      .filter(({ file }) => file === old.file)
      .sort((a, b) => Math.abs(a.node.line - old.node.line) - Math.abs(b.node.line - old.node.line))[0];
    return {
      file: old.file,
      line: (nearest ?? old).node.line,
      reason: `${quote(old.node.text)}: ${nearest ? objectionTo(old, nearest) : 'the assertion is gone'}`,
    };
  });
}

/** Inputs, tables of cases and named values are as much a part of a check as its last line. */
function changedValues({ file, before, after }: Change): Objection[] {
  const values = ({ roots, scope }: Version) => {
    const outsideCalls = (node: Syn) => !callOf(node) && !isFunction(node);
    const named = scope.bindings.filter(
      ({ name, node, value }) => value && !NO_VALUE_NAME.test(name) && ancestors(node).at(-1) === roots[0],
    );
    const tables = walk(roots.slice(0, 1)).filter(
      (node) =>
        /^(array|list|literal_value)$/.test(node.type) || (node.type === 'return_statement' && !callsIn(node).length),
    );
    const typed = callsIn(roots).filter(
      (call) => isAction(call) && /^(fill|type|pressSequentially|selectOption)$/.test(call.name),
    );
    return [
      ...named.flatMap(({ name, value }) =>
        literalsIn(value!, scope, outsideCalls).map((one) => ({ ...one, holder: name })),
      ),
      ...literalsIn(tables, scope, outsideCalls).map((one) => ({ ...one, holder: '' })),
      ...typed
        .flatMap(({ args, receiver }) => dataIn(args.slice(receiver!.text === 'page' ? 1 : 0), scope))
        .map((one) => ({ ...one, holder: '' })),
    ].filter(({ value }) => !NO_VALUE.test(String(value)));
  };
  const usedAsSelector = new Set(
    callsIn(before.roots)
      .filter(({ name }) => name === 'locator')
      .flatMap(({ args }) => dataIn(args, before.scope).map(({ value }) => value)),
  );
  const lost = beyond(values(after), values(before), ({ holder, value }) => `${holder} ${value}`).filter(
    ({ holder, value }) => !usedAsSelector.has(value) && (holder === '' || after.scope.has(holder)),
  );
  const aims = ({ roots, scope }: Version) =>
    callsIn(roots)
      .filter((call) => isAction(call) && call.name === 'click' && callsIn(call.receiver!).some(isFinder))
      .flatMap(({ receiver }) => wordsLookedFor(receiver!, scope));
  const reaimed = changeOfMeaning(aims(before), aims(after), false);
  return [
    ...lost.map(({ value, node }) => ({
      file,
      line: node.line,
      reason: `the value ${quote(value)} was changed or removed`,
    })),
    ...(reaimed ? [{ file, reason: reaimed }] : []),
  ];
}

/** What could not be parsed can only be compared word for word. */
function lostInRepair({ before, after }: Change): string | undefined {
  const [old, now] = [before, after].map(({ text }) => uncommented(text).replace(/^\s*(\/\/|#).*/gm, '')) as [
    string,
    string,
  ];
  const tokens = (text: string): string[] => text.match(/[\p{L}\d_]+|[<>!]=*|==/gu) ?? [];
  const isSame = (a: string, b = '') => a === b || (/^to[A-Z]/.test(a) && isTypoOf(a, b));
  const left = tokens(now).filter((word) => word !== 'await' && word !== 'async');
  for (const line of old.split('\n')) {
    const stated = STATES_SOMETHING.exec(line)?.[0];
    const words = tokens(stated ?? '').filter((word) => word !== 'await' && word !== 'async');
    const at = left.findIndex((_, start) => words.every((word, index) => isSame(word, left[start + index])));
    if (stated && at < 0) return `mend its syntax first, and keep ${quote(stated)} word for word`;
    left.splice(at, words.length);
  }
  const texts = (text: string) =>
    text
      .split('\n')
      .filter((line) => !/\b(import|require)\b/.test(line))
      .flatMap((line) => line.match(/(?<=[(,:=[]\s*)((['"`])[^'"`]*\2|[\d.]+)(?=\s*([),;\]}]|$))/g) ?? [])
      .map((one) => one.replace(/['"`]/g, ''));
  const lost = beyond(texts(now), texts(old), String).find(
    (text) => !texts(now).some((one) => wordsIn(one).join() === wordsIn(text).join()),
  );
  if (lost !== undefined) return `mend its syntax first, and keep ${quote(lost)}`;
  const escapes = (text: string): string[] =>
    text.match(/\b(if|catch|except|return|while|for|function|setTimeout)\b|&&|\|\|/g) ?? [];
  const gained = beyond(escapes(old), escapes(now), String)[0];
  return gained && `mend its syntax first, without a new ${quote(gained)}`;
}
