// Weighs a candidate against the element's look in the last green run.
import { isMatch } from '../format/pattern';
import type { Finding, Scene } from './finding';
import { kindOf, namesOf } from './kinds';
import { comparer, iconWords, identifiersOf, type Likeness } from './likeness';
import { hasInterfaceWord, isExplained, isOtherData } from './renames';
import { compareScreens, type Screen } from './screen';
import { withoutIcons, type ElementLook } from './survey';
import { wordsIn } from './wanted';
import { compareWords, isAlike, scriptOf } from './wording';
import { isNumber, wordsOf } from './words';

/** The reason why it is the same element; `true` if it only might be. */
type Case = string | boolean;

const TIE = 0.02;
const NEARBY = 50;
const MAX_WEIGHED = 30;

export function weighByMemory(looks: ElementLook[], scene: Scene): Finding[] {
  const { wanted, now } = scene;
  const [before, old] = [scene.before!, wanted.old!];
  const compare = comparer(before, now);
  const screen = compareScreens(before, now, old);
  const peers = before.elements.filter((other) => other !== old && kindOf(other) === kindOf(old));
  const present = now.elements.filter((look) => kindOf(look) === kindOf(old));

  let weighed = 0;

  /** It was there before as something else, which has no better counterpart nearby. */
  function isTaken(look: ElementLook, score: number): boolean {
    const at = present.indexOf(look);
    const nearby = present.slice(Math.max(0, at - NEARBY), at + NEARBY);
    return peers.some((peer) => {
      const claim = compare(peer, look).score;
      return claim > score + TIE && !nearby.some((other) => compare(peer, other).score > claim + TIE);
    });
  }

  function weigh(look: ElementLook): Finding | undefined {
    const likeness = compare(old, look);
    const found =
      kindOf(old) === 'content' ? forContent(look, likeness, scene) : forControl(old, look, likeness, screen);
    if (!found) return undefined;
    if (++weighed > MAX_WEIGHED) return { look, score: likeness.score };
    if (isTaken(look, likeness.score)) return undefined;
    const isContested = peers.some(
      (peer) => Math.abs(compare(peer, look).score - likeness.score) <= TIE && peer.visible === old.visible,
    );
    const isSure = found !== true && screen !== 'other' && !isContested;
    return { look, score: likeness.score, why: isSure ? found : undefined };
  }

  const likeliestFirst = looks.toSorted((a, b) => compare(old, b).score - compare(old, a).score);
  return likeliestFirst.flatMap((look) => weigh(look) ?? []);
}

function forControl(old: ElementLook, look: ElementLook, likeness: Likeness, screen: Screen): Case {
  const { wording, identity, akin, sameIcon, sameSlot, setting } = likeness;
  const [oldName = '', name = ''] = [namesOf(old)[0], namesOf(look)[0]];
  const mark = identity ? `it has the same ${identity}` : sameSlot && 'it stands in the same place';
  if (!wording) return forNameless(old, look, likeness);
  const { relation } = wording;
  const isTranslation = scriptOf(oldName) !== scriptOf(name) || screen === 'translated';
  if (relation === 'contrary' || isOtherData(oldName, look, wording)) return false;
  if (relation === 'same') return 'it has the same name';
  if (relation === 'synonym') return 'its name means the same';
  if (leadsElsewhere(old, look)) return isAlike(relation) || Boolean(mark);
  if (isAlike(relation)) {
    const isBorneOut = mark || akin || sameIcon || setting > 0.4 || isExplained(wording, look);
    return isBorneOut ? 'it has nearly the same name' : true;
  }
  if (relation === 'compatible')
    return mark || (setting > 0.7 ? 'it does the same job in the same setting' : setting > 0.4);
  if (isTranslation) return mark || setting > 0.7;
  if (relation === 'swapped') {
    const isData = look.row !== undefined || !hasInterfaceWord(oldName);
    return isData ? Boolean(identity) : identity ? mark : akin && sameSlot ? mark : sameSlot || akin || setting > 0.7;
  }
  // A name with no interface word in it may be data, such as that of the person who is signed in.
  const mayBeData = kindOf(old) === 'press' && !hasInterfaceWord(oldName);
  if (identity) return mayBeData || mark;
  if (sameSlot && !mayBeData && !hasOtherIdentifier(old, look, akin) && isRewording(old, look)) return mark;
  if (akin && kindOf(old) === 'field' && setting > 0.4) return 'its identifiers say the same';
  return sameSlot || setting > 0.8 || (akin && setting > 0.4);
}

/** An icon in place of words, or the other way round, or no name before or now. */
function forNameless(
  old: ElementLook,
  look: ElementLook,
  { identity, akin, sameIcon, sameSlot, setting }: Likeness,
): Case {
  const [oldName, name] = [old, look].map((one) => namesOf(one).find((text) => /\p{L}/u.test(text)));
  const signs = (one: ElementLook) => [
    wordsOf(namesOf(one)[0] ?? '').filter((word) => !isNumber(word)),
    iconWords(one),
    ...identifiersOf(one),
  ];
  const relations = signs(old).flatMap((some) =>
    signs(look).map((others) => some.length * others.length > 0 && compareWords(some, others).relation),
  );
  const agrees = relations.includes('synonym');
  if (oldName && !name && !look.icon) return Boolean(identity) || sameSlot || akin;
  if (sameIcon) return 'it has the same icon';
  if (relations.includes('contrary') && !agrees) return false;
  if (identity) return `it has the same ${identity}`;
  if (agrees && setting > 0.3) return 'its name, icon or identifiers say the same';
  const hasOtherIcon = iconWords(old).length > 0 && iconWords(look).length > 0;
  if (hasOtherIcon) return sameSlot;
  return !oldName && setting > 0.75 ? 'it is built the same way in the same setting' : setting > 0.6;
}

// What a text says is what a test is there to check, so it is only followed where it still says the same.
function forContent(look: ElementLook, likeness: Likeness, { wanted, before, now }: Scene): Case {
  const { wording, identity, akin, sameSlot, setting } = likeness;
  const old = wanted.old!;
  const [was, is] = [old, look].map((one) => withoutIcons(namesOf(one)[0] ?? '')) as [string, string];
  const words = wordsIn(wanted.target);
  const areHeadings = old.role === 'heading' && look.role === 'heading' && !old.rowRole;
  if (was && was === is) return identity || akin || setting > 0.4 ? 'it has the same text' : true;
  if (areHeadings && /same|synonym/.test(wording?.relation ?? '')) return 'its text means the same';
  if (typeof words === 'object' && isMatch(words, is) && setting > 0.6) return 'its text fits the same pattern';
  if (wanted.byWords)
    return (
      areHeadings &&
      wording?.relation !== 'contrary' &&
      !/swapped/.test(wording?.relation ?? '') &&
      (isAlike(wording?.relation) || setting > 0.3)
    );

  const shape = (text: string) => text.replace(/\p{N}+/gu, '0');
  if (wanted.target.column !== undefined) return 'it is under the same heading';
  if (wording?.relation === 'contrary' && shape(was) !== shape(is)) return Boolean(identity) || (akin && sameSlot);
  if (identity) return `it has the same ${identity}`;
  if (akin && setting > 0.6) return 'its identifiers say the same';
  const isOnlyHeading = [before!, now].every(
    ({ elements }) => elements.filter((one) => one.visible && one.role === 'heading').length === 1,
  );
  if (areHeadings && isOnlyHeading && hasInterfaceWord(was)) return 'it is the only heading, as before';
  return akin || setting > 0.7;
}

/** Another field or link in its place is a replacement, and its identifiers give that away. */
function hasOtherIdentifier(old: ElementLook, look: ElementLook, akin: boolean): boolean {
  return !akin && identifiersOf(old).length > 0 && identifiersOf(look).length > 0;
}

/** With only its place to go by: a form's button, or a field's prompt. A label such as "Nickname" names a datum. */
function isRewording(old: ElementLook, look: ElementLook): boolean {
  if (kindOf(old) === 'field') return !old.label && !look.label && old.type === look.type;
  return old.role === 'button' && old.type === look.type && (old.classes !== undefined || old.area === 'form');
}

function leadsElsewhere(old: ElementLook, look: ElementLook): boolean {
  const [from, to] = [old, look].map(({ href }) => wordsOf(/[^/]*\/?$/.exec(href ?? '')![0].replace(/\.\w+$/, '')));
  return (
    from!.length > 0 &&
    to!.length > 0 &&
    !/synonym/.test(compareWords(from!, to!).relation) &&
    !old.href!.startsWith('#') &&
    !look.href!.startsWith('#')
  );
}
