// How alike two looks are, one from the last green run and one from now.
import { BRACKETED_COUNT, kindOf, namesOf } from './kinds';
import type { ElementLook, Survey } from './survey';
import { ICON_MEANINGS, ICON_STYLES } from './vocabulary';
import { compareNames, compareWords, isAlike, meansTheSame, type Relation, type Wording } from './wording';
import { identifierWords, overlap, partsOf, wordsOf } from './words';

export const WORDING_SCORES: Record<Relation, number> = {
  same: 1,
  synonym: 0.85,
  longer: 0.6,
  shorter: 0.6,
  compatible: 0.4,
  swapped: 0.2,
  unrelated: 0,
  contrary: -0.5,
};

export interface Likeness {
  /** Undefined where either has no name. */
  wording?: Wording;
  /** The kind of identifier that they share, and that nothing else had or has. */
  identity?: string;
  /** Their identifiers say the same in other words. */
  akin: boolean;
  sameIcon: boolean;
  /** From 0 to 1: how alike their build and surroundings are. */
  setting: number;
  /** The new one stands just where the old one stood, built the same way. */
  sameSlot: boolean;
  score: number;
}

const IDENTIFIERS = { testId: 'test id', id: 'id', field: 'field name', href: 'address' } as const;
type Identifier = keyof typeof IDENTIFIERS;

export type Compare = (old: ElementLook, look: ElementLook) => Likeness;

export function comparer(before: Survey, now: Survey): Compare {
  const [wasUnique, isUnique] = [uniqueIn(before), uniqueIn(now)];
  const compare: Compare = (old, look) => {
    const inFull = bestWording(namesOf(old), look);
    const wording = meansTheSame(inFull?.relation)
      ? inFull
      : bestWording(namesOf(withoutCount(old)), withoutCount(look));
    const shared = (Object.keys(IDENTIFIERS) as Identifier[]).find(
      (key) => old[key] === look[key] && wasUnique(key, old) && isUnique(key, look),
    );
    const akin = identifiersOf(old).some((one) =>
      identifiersOf(look).some((other) => isAlike(compareWords(one, other, true).relation)),
    );
    const sameIcon = overlap(iconWords(old), iconWords(look)) >= 0.5;
    const setting = settingOf(old, look);
    const sameSlot = old.place === look.place && old.role === look.role && old.classes === look.classes;
    const score =
      (wording ? WORDING_SCORES[wording.relation] : 0) +
      (shared ? 0.5 : akin ? 0.25 : 0) +
      (sameIcon ? 0.3 : 0) +
      0.8 * setting;
    return { wording, identity: shared && IDENTIFIERS[shared], akin, sameIcon, setting, sameSlot, score };
  };
  const comparisons = memoised((old: ElementLook) => memoised((look: ElementLook) => compare(old, look)));
  return (old, look) => comparisons(old)(look);
}

/** The closest of their names, unless the first ones contradict each other. */
export function bestWording(names: string[], look: ElementLook): Wording | undefined {
  const isField = kindOf(look) === 'field';
  const wordings = names.flatMap((name) => namesOf(look).map((other) => compareNames(name, other, isField)));
  if (wordings[0]?.relation === 'contrary' && (look.label ?? look.text) !== undefined) return wordings[0];
  return wordings.sort((a, b) => WORDING_SCORES[b.relation] - WORDING_SCORES[a.relation])[0];
}

export const identifiersOf = memoised((look): string[][] => {
  const type = /^(email|password|tel|search)$/.test(look.type ?? '') ? look.type : undefined;
  const hook = look.hook?.replace(/\b(modal|collapse|tooltip|popover|tab|pill)\b/g, '');
  return [look.testId, look.id, look.field, hook, type]
    .map((text) => identifierWords(text ?? ''))
    .filter((words) => words.length > 0);
});

export const iconWords = memoised((look): string[] => {
  const parts = partsOf(look.icon ?? '').filter((part) => part.length > 2 && !ICON_STYLES.includes(part));
  return identifierWords(parts.map((part) => ICON_MEANINGS.get(part) ?? part).join(' '));
});

/** A count in brackets or on an icon's badge is no part of a control's name. Other numbers may be prices or ids. */
const withoutCount = memoised((look): ElementLook => {
  if (kindOf(look) !== 'press' || look.rowRole) return look;
  const badge = look.role === 'link' ? /(^| )\d+\+?(?= [\d ]*$|$)/g : /^\d+\+?$/;
  const strip = (text?: string) => (look.icon ? text?.replace(badge, '') : text)?.replace(BRACKETED_COUNT, '');
  return { ...look, name: strip(look.name), text: strip(look.text) };
});

function memoised<T>(read: (look: ElementLook) => T): (look: ElementLook) => T {
  const known = new WeakMap<ElementLook, T>();
  return (look) => (known.has(look) ? known : known.set(look, read(look))).get(look)!;
}

function uniqueIn({ elements }: Survey) {
  const counts = new Map<string, number>();
  for (const look of elements) {
    for (const key of Object.keys(IDENTIFIERS) as Identifier[]) {
      counts.set(`${key} ${look[key]}`, (counts.get(`${key} ${look[key]}`) ?? 0) + 1);
    }
  }
  // Frameworks number their own ids in order of appearance, so those pass from one element to the next.
  const saysNothing = /^(#!?|\/|javascript:.*)?$|^[:«_].*[:»_]$|^(mui|ember|radix|headlessui|react|mat|el|rc)[\w:-]*\d/;
  return (key: Identifier, look: ElementLook) =>
    !saysNothing.test(look[key] ?? '') && counts.get(`${key} ${look[key]}`) === 1;
}

function settingOf(old: ElementLook, look: ElementLook): number {
  const equal = (key: keyof ElementLook) =>
    (old[key] ?? look[key]) === undefined ? undefined : Number(old[key] === look[key]);
  const similar = (key: 'classes' | 'around' | 'near' | 'heading' | 'areaName', split: (text: string) => string[]) =>
    equal(key) === 0 ? overlap(split(old[key] ?? ''), split(look[key] ?? '')) : equal(key);
  const bySpace = (text: string) => text.split(' ');
  const [a, b] = [old.box, look.box];
  const signs: [weight: number, value: number | undefined][] = [
    [2, equal('role')],
    [1, equal('tag')],
    [1, equal('type')],
    [1, equal('place')],
    [1, equal('area')],
    [1, similar('areaName', wordsOf)],
    [2, similar('heading', wordsOf)],
    [1, similar('near', wordsOf)],
    [1, similar('classes', bySpace)],
    [1, similar('around', bySpace)],
    [2, (old.row ?? look.row) && overlap(old.row ?? [], look.row ?? [])],
    [2, equal('column')],
    [1, a && b && Math.max(0, 1 - Math.hypot(a[0] - b[0], a[1] - b[1]) / 400)],
  ];
  const known = signs.filter(([, value]) => value !== undefined);
  return (
    known.reduce((sum, [weight, value]) => sum + weight * value!, 0) / known.reduce((sum, [weight]) => sum + weight, 0)
  );
}
