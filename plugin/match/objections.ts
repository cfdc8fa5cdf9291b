// Reasons why a candidate is not the wanted element, however alike it looks.
import { isMatch, phrasePattern, type Match } from '../format/pattern';
import type { Target } from '../format/target';
import type { Objection, Scene } from './finding';
import { kindOf, namesOf } from './kinds';
import { readSelector } from './selector';
import { isInside, type ElementLook } from './survey';
import { filterTexts, literalOf, wordsIn } from './wanted';
import { compareNames, isAlike } from './wording';
import { identifierWords, isNumber, partsOf, plain, wordsOf } from './words';

const RULES = [otherNumber, otherItem, otherContainer, otherColumn, unmetFilter, otherState, otherControl, oneOfMany];

export function objectionTo(look: ElementLook, scene: Scene): Objection {
  const objections = RULES.map((rule) => rule(look, scene));
  return objections.includes('no') ? 'no' : objections.find(Boolean);
}

/** A number that the target spells out is part of what the test claims, even one on a badge. */
function otherNumber(look: ElementLook, { wanted: { said = '' } }: Scene): Objection {
  const shown = namesOf(look).flatMap(wordsOf);
  return wordsOf(said)
    .filter(isNumber)
    .every((number) => shown.includes(number))
    ? undefined
    : 'no';
}

/** Teapot's Remove button is not Mug's. */
function otherItem(look: ElementLook, { wanted: { item, old }, before, containers }: Scene): Objection {
  const texts = [...(look.row ?? [look.near ?? '']), ...namesOf(look)];
  if (item.length > 0) {
    if (containers.length > 0) return isWithin(look, containers) ? undefined : 'no';
    return item.every((text) => mentions([...texts, texts.join(' ')], text)) ? undefined : 'no';
  }
  if (!old?.row || (containers.length === 1 && containers[0]!.rowRole && containers[0]!.role !== 'text'))
    return undefined;
  const twins = before!.elements.filter(
    (other) =>
      other !== old &&
      other.row &&
      other.role === old.role &&
      other.name === old.name &&
      (old.name ?? other.classes === old.classes),
  );
  const key = old.row.find((text) => !twins.some((twin) => twin.row!.includes(text))) ?? old.row[0]!;
  if (texts.some((text) => plain(text) === plain(key)) || mentions(namesOf(look), key)) return undefined;
  if (twins.length > 0) return 'no';
  return look.row && (old.rowRole !== 'card' || kindOf(old) === 'content') ? 'doubt' : undefined;
}

/** A task in the "To do" column is not the one expected under "Done". */
function otherContainer(look: ElementLook, { wanted: { target, item, old }, containers }: Scene): Objection {
  if (target.within === undefined || item.length > 0 || isWithin(look, containers)) return undefined;
  const isData = kindOf(look) === 'content' || look.rowRole !== undefined;
  if (containers.length > 0) return isData ? 'no' : old ? undefined : 'doubt';
  if (resembles(look, target.within)) return undefined;
  const staysPut = old && old.heading === look.heading && old.areaName === look.areaName;
  return staysPut || (old && !isData && isInDialog(old) === isInDialog(look)) ? undefined : 'doubt';
}

function otherColumn(look: ElementLook, { wanted: { target, old } }: Scene): Objection {
  const column = target.column === undefined ? old?.column : (old?.column ?? literalOf(target.column) ?? '');
  if (column === undefined || kindOf(look) !== 'content') return undefined;
  if (look.column === undefined) return target.column === undefined ? undefined : 'no';
  return isAlike(compareNames(column, look.column, true).relation) ? undefined : 'no';
}

function unmetFilter(look: ElementLook, { wanted: { target } }: Scene): Objection {
  if (!filterTexts(target).every((text) => mentions(namesOf(look), text))) return 'no';
  return target.has !== undefined && wordsIn(target.has) === undefined ? 'doubt' : undefined;
}

/** `li.completed` finds nothing when the item is not completed, though the item is there. */
function otherState(look: ElementLook, { wanted: { selector, old } }: Scene): Objection {
  const shown = partsOf(`${look.classes} ${look.around} ${look.id} ${look.testId}`);
  if (selector?.states.some((state) => !shown.includes(state))) return 'doubt';
  if (old?.enabled && !look.enabled) return 'doubt';
  if (!old || !selector?.classes.length || old.tag !== look.tag || kindOf(look) !== 'content') return undefined;
  const [had, has] = [old, look].map(({ classes }) => classes?.split(' ') ?? []) as [string[], string[]];
  const onlyLost = has.length < had.length && has.every((name) => had.includes(name));
  return onlyLost && old.id === look.id && old.testId === look.testId ? 'doubt' : undefined;
}

function otherControl(look: ElementLook, { wanted: { target, old, selector } }: Scene): Objection {
  const type = old?.type ?? selector?.type;
  if (type && look.type && (type === 'password') !== (look.type === 'password')) return 'doubt';
  if (type && look.type && (type === 'reset') !== (look.type === 'reset')) return 'doubt';
  // The "Sign in" link in the header is not the form's lost "Sign in" button.
  const role = old?.role ?? target.role ?? selector?.tag;
  return role === 'button' && look.role === 'link' && look.chrome && !old?.chrome ? 'doubt' : undefined;
}

/** `#list li` may have stood for all the items, and then no single one is its counterpart. */
function oneOfMany(look: ElementLook, { wanted: { target, byWords, item }, now }: Scene): Objection {
  const picksOne = byWords || item.length + filterTexts(target).length > 0 || target.nth !== undefined;
  if (picksOne || kindOf(look) !== 'content' || !look.rowRole || look.id) return undefined;
  const isItem = look.role === look.rowRole;
  const isPeer = (other: ElementLook) =>
    other.tag === look.tag && other.testId === look.testId && (isItem || other.classes === look.classes);
  return now.elements.some((other) => other !== look && other.rowRole && isPeer(other)) ? 'doubt' : undefined;
}

function resembles(look: ElementLook, container: Target): boolean {
  const words = wordsIn(container);
  const name = words && literalOf(words);
  if (name) return [look.areaName, look.heading].some((other) => other && isAlike(compareNames(name, other).relation));
  if (typeof container === 'string') return false;
  if (container.role) return container.role.endsWith('dialog') ? isInDialog(look) : container.role === look.area;
  const identifiers = container.css ? readSelector(container.css).own : [literalOf(container.test_id ?? '') ?? ''];
  const wanted = identifierWords(identifiers.join(' '));
  const around = identifierWords(`${look.around ?? ''} ${look.areaName ?? ''} ${look.row?.[0] ?? ''}`);
  return wanted.length > 0 && wanted.every((word) => around.includes(word));
}

function isWithin(look: ElementLook, containers: ElementLook[]): boolean {
  return containers.some((container) => isInside(look, container));
}

function isInDialog(look: ElementLook): boolean {
  return look.area?.endsWith('dialog') ?? false;
}

function mentions(texts: string[], phrase: Match): boolean {
  if (typeof phrase !== 'string') return texts.some((text) => isMatch(phrase, text));
  const pattern = new RegExp(phrasePattern(phrase, '\\s*'), 'iu');
  return texts.some((text) => pattern.test(text));
}
