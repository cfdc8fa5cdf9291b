// What binding may do to a browser scenario: change targets and paths, and add the steps that lead there.
import { isMap, isScalar, valueAt, type Raw, type RawMap } from '../../../plugin/format/raw';
import { leavesProduct } from './draft';
import type { Doubt } from './grounding';
import * as parts from './parts';
import { nameOf, scalarsIn, targetOf, wordsOf, type Part } from './parts';
import { differs, missingFrom, show, type Fixed } from './same';
import { says } from './values';

const LOADS = ['goto', 'reload', 'back', 'forward'];
/** Steps that are part of what is tested. Binding keeps them, and adds none. */
const KEPT = ['reload', 'back', 'forward', 'mock', 'clock', 'capture'];

export function stepChanges(draft: RawMap, bound: RawMap, fixed: Fixed): string[] {
  const [before, after] = [stretchesOf(draft), stretchesOf(bound)];
  const hooks = ['before', 'after'].flatMap((hook) => parts.stepsIn(bound[hook], [hook]));
  const at = (part: Part | undefined) => (message: string) => `${nameOf(bound, part)}: ${message}`;
  const typed = (list: Part[]) => list.flatMap(parts.inputOf);
  const added = missingFrom(typed(before.flat()), typed([...hooks, ...after.flat()]));
  return [
    ...[...hooks, ...after.flat()].flatMap((part) => [leavesProduct(part) ?? []].flat().map(at(part))),
    ...hooks
      .filter((part) => parts.expectedBy(part) || KEPT.includes(part.verb))
      .map((part) => at(part)(`\`${part.verb}\` cannot be added`)),
    ...added
      .filter((input) => fixed.expected.some((text) => says(input, text)))
      .map((input) => at(undefined)(`the added input ${JSON.stringify(input)} holds an expected text`)),
    ...before.flatMap((stretch, index) => {
      const now = after[index]!;
      const check = stretch.at(-1)?.verb === 'expect' ? targetChange(stretch.at(-1)!, now.at(-1)!) : undefined;
      return [...stretchChanges(stretch, now, index === 0, fixed), ...(check ? [check] : [])].map(at(now.at(-1)));
    }),
  ];
}

/** Where a step asks only whether a nameless element is there, the element is all that it expects. */
export function doubtsAfterBinding(draft: RawMap, bound: RawMap): Doubt[] {
  const after = parts.expectationsOf(bound);
  return parts.expectationsOf(draft).flatMap((part, index) => {
    const isCounted = part.raw.count !== undefined && !isAbsence(part);
    const isBare = parts.checksPresence(part) && wordsOf(targetOf(part), ['has']).length === 0 && !isCounted;
    const free = isAbsence(part) ? ['frame'] : ['frame', 'within'];
    const [was, now] = [part, after[index]!].map((one) => without(targetOf(one), free));
    return isBare && differs(was, now)
      ? { index, reason: `its element was ${show(was!)} before the product was seen` }
      : [];
  });
}

/** The steps up to each expectation, with it; and last, those after them all. */
function stretchesOf(scenario: RawMap): Part[][] {
  const stretches: Part[][] = [[]];
  for (const part of parts.partsOf(scenario)) {
    if (part.verb !== 'eventually') stretches.at(-1)!.push(part);
    if (parts.expectedBy(part)) stretches.push([]);
  }
  return stretches;
}

function stretchChanges(before: Part[], after: Part[], isFirst: boolean, { quoted }: Fixed): string[] {
  const acts = (part: Part) => part.kind === 'action';
  const count = (list: Part[], verbs: string[]) => list.filter(({ verb }) => verbs.includes(verb)).length;
  const kept = (list: Part[]) => list.filter(({ verb }) => KEPT.includes(verb)).map(withoutPlace);
  // The first stretch may begin by signing in or seeding data.
  const opening = isFirst ? after.findIndex((part) => acts(part) || part === after.at(-1)) : 0;
  const shortcuts = after.slice(opening).filter(({ kind, verb }) => kind === 'custom' || verb === 'request');
  const lateLoads = (list: Part[]) => count(list.slice(list.findLastIndex(acts) + 1), LOADS);
  const secrets = after.filter(({ raw }) => raw.value_env).length - before.filter(({ raw }) => raw.value_env).length;
  const lostInput = missingFrom(after.flatMap(parts.inputOf), before.flatMap(parts.inputOf));
  const named = (list: Part[]) =>
    list.flatMap((part) => scalarsIn(wordsOf(targetOf(part)))).map((name) => name.toLowerCase());
  const pinned = [...quoted, ...before.flatMap(rowsOf)].map((name) => name.toLowerCase());
  const lostNames = named(before).filter((name) => pinned.includes(name) && !named(after).includes(name));
  return [
    before.some(acts) && !after.some(acts) && 'the actions that led here were removed',
    count(after, ['request']) < count(before, ['request']) && 'a `request` was removed',
    differs(kept(before), kept(after)) && `a step of these kinds was added, removed or changed: ${KEPT.join(', ')}`,
    shortcuts.length > count(before, ['request']) && 'a flow, request or custom step may be added only at the start',
    (before.some(acts) || !isFirst) && lateLoads(after) > lateLoads(before) && 'a page load was added before the check',
    lostInput.length > Math.max(0, secrets) && `the input ${JSON.stringify(lostInput[0])} was changed or removed`,
    ...lostNames.map((name) => `"${name}" comes from the criterion or names the data, and has to stay in its target`),
  ].filter((change) => typeof change === 'string');
}

function targetChange(before: Part, after: Part): string | undefined {
  const [was, now] = [targetOf(before), targetOf(after)];
  const has = (key: string, target: Raw = null) => valueAt(target, [key]) !== undefined;
  const picksOne = before.raw.count !== undefined || Array.isArray(before.raw.text) || before.raw.not_contains;
  if (picksOne && has('nth', now) && !has('nth', was)) return '`nth` would leave elements out of this check';
  if (!parts.checksPresence(before) || !differs(was, now)) return undefined;
  const words = (target: Raw | undefined) => wordsOf(target, ['has']);
  const isExact = (target: Raw = null) => parts.textOf(valueAt(target, ['exact'])) === 'true';
  const isLooser = (isScalar(was) || isExact(was)) && !isExact(now);
  const isNarrower = isAbsence(before) && differs(without(was, ['frame']), without(now, ['frame']));
  return differs(words(was), words(now)) || isLooser || (isNarrower && words(was).length > 0)
    ? `here the target is the expected value: it was ${show(was!)}, and is now ${show(now!)}`
    : undefined;
}

function isAbsence({ raw: { visible, count = null } }: Part): boolean {
  return parts.textOf(visible) === 'false' || parts.textOf(count) === '0' || valueAt(count, ['max']) !== undefined;
}

/** `has_text` picks a row by its data. */
function rowsOf(part: Part): string[] {
  const rows = (target: Raw | undefined): string[] =>
    isMap(target) ? [...scalarsIn(target.has_text), ...rows(target.within), ...rows(target.has)] : [];
  return rows(targetOf(part));
}

function withoutPlace({ verb, raw }: Part): RawMap {
  const said = parts.omit(raw, ['note', 'actor', 'timeout']);
  return { ...said, [verb]: verb === 'capture' ? null : without(raw[verb], ['url', 'method']) };
}

function without(raw: Raw | undefined, keys: string[]): Raw {
  return isMap(raw) ? parts.omit(raw, keys) : (raw ?? null);
}
