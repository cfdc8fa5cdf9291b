// The ways in which an assertion or a test can be in the code and still not count.
import { literalsIn } from '../code/constants';
import type { Scope } from '../code/scope';
import {
  ancestors,
  callOf,
  conditionOf,
  field,
  functionAround,
  functionName,
  isCase,
  isConditional,
  isFunction,
  isMember,
  walk,
  type Syn,
} from '../code/tree';
import { declaresTest } from './assertions';

/** These run their callback, and fail when it fails. */
const RUNS_IT = /^(describe|serial|parallel|step|(before|after)(Each|All)?|expect|poll|extend|defineStep)$/;

/** Each in words that follow "it is now". `isUsed` says whether anything refers to a function of that name. */
export function escapesOf(node: Syn, scope: Scope, isUsed: (name: string) => boolean): string[] {
  const gist = (from: Syn | undefined) => {
    const parts = walk(from ?? []);
    const values = literalsIn(from ?? [], scope, (part) => !callOf(part) || /slice|range/.test(part.text)).map(
      ({ value }) => value,
    );
    return [
      ...parts.flatMap(({ signs }) => signs.filter((sign) => /^[!<>=&|]|^(not|and|or)$/.test(sign))),
      ...parts.filter(({ type }) => /^(true|false)$/.test(type)).map(({ text }) => text),
      ...values,
    ].join(' ');
  };
  const chain = [node, ...ancestors(node)];
  const enclosing = chain.slice(1).flatMap((above, index) => {
    const child = chain[index]!;
    if (isConditional(above))
      return child === conditionOf(above) ? [] : `under a condition\0${gist(conditionOf(above))}`;
    if (isCase(above) || (/^(&&|\|\||\?\?|and|or)$/.test(above.signs.join()) && child !== above.children[0]))
      return 'under a condition';
    if (/^(for|for_in|while|do)_(statement|expression)$/.test(above.type))
      return `in a loop that may not run\0${above.children
        .filter((one) => one !== child && !isRows(scope.valueOf(one) ?? one))
        .map((one) => `${one.type} ${gist(one)}`)
        .join()}`;
    if (
      above.type === 'try_statement' &&
      (child !== above.children[0] ? child.type !== 'finally_clause' : swallows(above))
    )
      return 'in a `try` that swallows its failure';
    if (
      above.type === 'with_statement' &&
      /suppress|raises/i.test(above.children[0]!.text) &&
      child !== above.children[0]
    )
      return 'in a block that swallows its failure';
    if (isMember(above) && /^(catch|then|rejects|toThrow\w*)$/.test(above.children.at(-1)!.text))
      return 'followed by what swallows its failure';
    if (/^Promise\.(race|any|allSettled)$/.test(callOf(above)?.callee ?? ''))
      return 'in a race that may drop its failure';
    if (!isFunction(above)) return [];
    const taker = above.parent?.parent && callOf(above.parent.parent);
    if (taker?.args.includes(above))
      return declaresTest(taker) || RUNS_IT.test(taker.name) ? [] : `in a callback of \`${taker.name}\``;
    const name = functionName(above);
    return name && isUsed(name) ? [] : 'in a function that nothing calls';
  });
  const exits = chain
    .filter(isFunction)
    .concat(chain.at(-1)!)
    .flatMap((around) =>
      walk(around, (part) => part === around || !isFunction(part)).filter(
        (part) =>
          /^(return|continue|break)_(statement|expression)$/.test(part.type) &&
          part.start + part.text.length <= node.start &&
          functionAround(part) === (isFunction(around) ? around : undefined),
      ),
    );
  return [...enclosing, ...exits.map(() => 'after an early `return`')];
}

/** Something waits for it, or hands it on. */
export function isAwaited(node: Syn): boolean {
  const above = ancestors(node);
  const statement = above.slice(
    0,
    above.findIndex((one) => /statement$|declaration$/.test(one.type) || isFunction(one)) + 1,
  );
  return statement.some((one) => /^(await|return)/.test(one.type) || isFunction(one));
}

/** A table of cases, whose values another rule watches. */
function isRows({ type, children }: Syn): boolean {
  return /^(array|list)$/.test(type) && children.length > 0;
}

function swallows(attempt: Syn): boolean {
  const handlers = attempt.children.filter(({ type }) => /^(catch|except)_clause$/.test(type));
  const rethrows = (handler: Syn) =>
    /^(throw|raise)_statement$/.test((field(handler, 'body') ?? handler.children.at(-1))?.children.at(-1)?.type ?? '');
  const overrides = attempt.children.some(
    (one) => one.type === 'finally_clause' && walk(one).some(({ type }) => type === 'return_statement'),
  );
  return overrides || !handlers.every(rethrows);
}
