// Playwright's locators and actions, as they stand in a hand-written spec.
import { literalsIn } from './constants';
import type { Scope } from './scope';
import { bare, callOf, callsIn, isEntry, isFunction, walk, type Call, type Syn } from './tree';

const FINDS = /^(get_?[bB]y\w+|locator|frameLocator|contentFrame|filter|first|last|nth|and|or|visible|describe)$/;
const BY_WORDS = /^getBy(Text|Label|Placeholder|AltText|Title)$/;
const ACTS =
  /^(click|dblclick|tap|hover|fill|type|pressSequentially|press|clear|check|uncheck|setChecked|selectOption|setInputFiles|focus|dragTo|dragAndDrop|scrollIntoViewIfNeeded)$/;

export const isFinder = ({ name, receiver, args }: Call) =>
  FINDS.test(name) && !!receiver && !args.some(isFunction) && !(name === 'describe' && args.length > 1);
export const isAction = ({ name, receiver }: Call) =>
  ACTS.test(name) && !!receiver && !/\b(keyboard|mouse)$/.test(receiver.text);

/** It finds an element, and does nothing else. */
export function isLocator(node: Syn): boolean {
  if (!callOf(node)) return false;
  const isPlain = (part: Syn) => !isFunction(part) && !/assignment|await|sequence/.test(part.type);
  return callsIn(node).every(isFinder) && walk(node).every(isPlain);
}

/** The node, and the values of the variables in it, a few steps back. */
export function withSources(node: Syn, scope: Scope, depth = 3): Syn[] {
  const sources =
    depth === 0
      ? []
      : walk(node)
          .flatMap((part) => scope.valueOf(part) ?? [])
          .filter((value) => !isFunction(value));
  return [node, ...sources.flatMap((source) => withSources(source, scope, depth - 1))];
}

/** The words by which its locators find elements, as against roles, ids and selectors. */
export function wordsLookedFor(node: Syn, scope: Scope): string[] {
  return callsIn(withSources(node, scope))
    .filter(isFinder)
    .flatMap(({ name, args }) => {
      const options = args
        .flatMap((arg) => bare(arg).children)
        .filter((one) => isEntry(one) && /^(name|hasText)$/.test(one.children[0]!.text));
      const named = [...(BY_WORDS.test(name) ? args.slice(0, 1) : []), ...options.map((entry) => entry.children[1]!)];
      const inSelector = name === 'locator' ? /text[=(]['"]?([^'")]+)/.exec(args[0]?.text ?? '')?.slice(1) : undefined;
      const patterns = named.filter(({ type }) => type === 'regex').map(({ children }) => children[0]!.text);
      return [...literalsIn(named, scope).map(({ value }) => String(value)), ...patterns, ...(inSelector ?? [])];
    });
}
