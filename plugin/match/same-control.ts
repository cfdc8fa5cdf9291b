// Whether a control on the screen is the remembered one.
import type { Case } from './finding';
import { kindOf, namesOf } from './kinds';
import { iconWords, identifiersOf, type Likeness } from './likeness';
import { hasInterfaceWord, isExplained, isOtherData, namesItsSubject } from './renames';
import type { Screen } from './screen';
import type { ElementLook } from './survey';
import { compareWords, isAlike, scriptOf } from './wording';
import { isNumber, overlap, wordsOf } from './words';

export function caseForControl(old: ElementLook, look: ElementLook, likeness: Likeness, screen: Screen): Case {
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
  // Outside lists and menu bars, a button or a tab says what it does; a link may bear the name of a product or a person.
  const isCommand =
    /^(button|tab)$/.test(old.role) &&
    look.role === old.role &&
    look.row === undefined &&
    (old.role === 'tab' || !old.chrome);
  if (relation === 'swapped') {
    const isData = look.row !== undefined || !(isCommand || hasInterfaceWord(oldName)) || namesItsSubject(old, wording);
    if (isData) return Boolean(identity);
    return identity || (sameSlot && (akin || (isCommand && !hasOtherIdentifier(old, look, akin))))
      ? mark
      : sameSlot || akin || setting > 0.7;
  }
  // A name with no interface word in it may be data, such as that of the person who is signed in.
  const isSpeltInMarkup = [...identifiersOf(old), wordsOf(old.href ?? '')].some(
    (words) => overlap(words, wordsOf(oldName)) === 1,
  );
  const readsAsCommand = isCommand && (old.role === 'tab' || old.area === 'form' || /\p{L} \p{Ll}/u.test(oldName));
  const mayBeData = kindOf(old) === 'press' && !readsAsCommand && !hasInterfaceWord(oldName) && !isSpeltInMarkup;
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

/** Another field or link in its place is a replacement, and its identifiers give that away. */
function hasOtherIdentifier(old: ElementLook, look: ElementLook, akin: boolean): boolean {
  return !akin && identifiersOf(old).length > 0 && identifiersOf(look).length > 0;
}

/** With only its place to go by: a form's button, a tab, or a field's prompt. A label such as "Nickname" names a datum. */
function isRewording(old: ElementLook, look: ElementLook): boolean {
  if (kindOf(old) === 'field') return !old.label && !look.label && old.type === look.type;
  if (old.role === 'tab') return look.role === 'tab';
  return old.role === 'button' && old.type === look.type && (old.classes !== undefined || old.area === 'form');
}

function leadsElsewhere(old: ElementLook, look: ElementLook): boolean {
  const [from, to] = [old, look].map(({ href }) => wordsOf(/[^/]*\/?$/.exec(href ?? '')![0].replace(/\.\w+$/, '')));
  return (
    from!.length > 0 &&
    to!.length > 0 &&
    compareWords(from!, to!).relation !== 'synonym' &&
    !old.href!.startsWith('#') &&
    !look.href!.startsWith('#')
  );
}
