// What is known about the missing element: the target's own words, and its look in the last green run.
import { isMatch, type Match } from '../format/pattern';
import type { Target, TargetMap } from '../format/target';
import { kindOf, kindOfRole, namesOf, type Kind } from './kinds';
import { readSelector, type SelectorWords } from './selector';
import type { ElementLook, Survey } from './survey';
import { identifierWords, partsOf, plain } from './words';

export interface Wanted {
  target: TargetMap;
  kinds: Kind[];
  /** The name or text that the target spells out. */
  said?: string;
  /** The target finds its element by what it reads, so that is part of what the test claims. */
  byWords: boolean;
  selector?: SelectorWords;
  /** The words of each test id, id or class that the target gives its element. */
  identifiers: string[][];
  /** Texts that pick one item among many: `within` a row with "Teapot". */
  item: Match[];
  old?: ElementLook;
}

const CONTROLS: Kind[] = ['field', 'tick', 'press'];
const KINDS_OF_MARKUP: [RegExp, Kind[]][] = [
  [/^(a|button|btn|link|submit)$/, ['press']],
  [/^(checkbox|radio)$/, ['tick']],
  [/^(textarea|select)$/, ['field']],
  [/^(input|field)$/, CONTROLS],
];

/** `kinds` are those that the step can use. */
export function wantedBy(given: Target, kinds: Kind[], before?: Survey): Wanted {
  const target = typeof given === 'string' ? { text: given } : given;
  const selector = target.css === undefined ? undefined : readSelector(target.css);
  const words = wordsIn(target) ?? selector?.text;
  const testId = target.test_id === undefined ? [] : [literalOf(target.test_id) ?? ''];
  const own = [...testId, ...(selector?.own ?? [])];
  const remembered = before?.elements[before.chosen ?? -1];
  const old = remembered && (words === undefined || answersTo(remembered, words)) ? remembered : undefined;
  const markup = [
    target.placeholder === undefined ? selector?.type : 'textarea',
    selector?.tag,
    ...own.map((identifier) => partsOf(identifier).at(-1)),
  ];
  const byMarkup = markup.flatMap((part) => KINDS_OF_MARKUP.filter(([pattern]) => pattern.test(part ?? '')))[0]?.[1];
  const isControl = selector?.isControl ?? target.label !== undefined;
  const byTarget = target.role ? [kindOfRole(target.role)] : (byMarkup ?? (isControl ? CONTROLS : undefined));
  const both = byTarget?.filter((kind) => kinds.includes(kind)) ?? kinds;
  return {
    target,
    kinds: old ? [kindOf(old)] : both.length > 0 ? both : byTarget!,
    said: words === undefined ? undefined : literalOf(words),
    byWords: words !== undefined,
    selector,
    identifiers: own.map(identifierWords).filter((identifier) => identifier.length > 0),
    item: itemTexts(target.within),
    old,
  };
}

export function wordsIn(target: Target): Match | undefined {
  if (typeof target === 'string') return target;
  return target.name ?? target.label ?? target.placeholder ?? target.text ?? target.alt ?? target.title;
}

/** The text that a pattern spells, if it is no more than that. */
export function literalOf(match: Match): string | undefined {
  if (typeof match === 'string') return match;
  const text = match.matches
    .replace(/\[(\p{L})(\p{L})\]/gu, (set, a: string, b: string) => (plain(a) === plain(b) ? a : set))
    .replace(/^\^|(?<!\\)\$$|\\b/g, '')
    .replace(/\\s[*+]?/g, ' ');
  return /(?<!\\)[.*+?|()[\]{}]|\\\w/.test(text) ? undefined : text.replace(/\\(.)/g, '$1').trim();
}

/** The texts by which a target picks an item: its `has_text`, and the words of its `has`. */
export function filterTexts(target: TargetMap): Match[] {
  return [target.has_text, target.has && wordsIn(target.has)].filter((text) => text !== undefined);
}

function itemTexts(container: Target | undefined): Match[] {
  if (container === undefined || typeof container === 'string') return [];
  const isItem = /^(row|listitem|article)$/.test(container.role ?? '');
  const name = isItem && container.name !== undefined ? [container.name] : [];
  return [...name, ...filterTexts(container), ...itemTexts(container.within)];
}

// A target that was edited since, or filled with this run's data, did not find the remembered element.
function answersTo(look: ElementLook, words: Match): boolean {
  const letters = (text: string) => plain(text).replace(/[^\p{L}\p{N}]/gu, '');
  const names = namesOf(look);
  if (typeof words !== 'string') return names.some((name) => isMatch(words, name));
  // A name may be cut short here, or take in more than is read here, such as a list's options.
  const isCut = (name: string) =>
    name.length > 70 || (look.tag === 'select' && letters(words).startsWith(letters(name).slice(0, 4)));
  return letters(words) === '' || names.some((name) => letters(name).includes(letters(words)) || isCut(name));
}
