// Which changes of name leave a control the same control, whether or not there is a memory of it.
import { kindOf } from './kinds';
import type { ElementLook } from './survey';
import type { Wording } from './wording';
import { senseOf, wordsOf } from './words';

/** A product's link or a task's checkbox is named by data, and other data is another item, or a fault. */
export function isOtherData(name: string, look: ElementLook, { relation, lost, gained }: Wording): boolean {
  if (relation === 'same') return false;
  const context = wordsOf((look.row ?? []).join(' '));
  const isItem = look.rowRole !== undefined && look.rowRole !== 'card';
  const isAboutRow = (words: string[]) => words.every((word) => senseOf(word) ?? context.includes(word));
  if (/radio$|^option$/.test(look.role)) return relation !== 'synonym';
  if (look.row && look.role === 'button' && relation === 'shorter') return !isAboutRow(lost);
  if (!(isItem || (look.row && look.role === 'link')) || look.role === 'button' || kindOf(look) === 'field')
    return false;
  return !isAboutRow([...wordsOf(name), ...gained]);
}

/** "Delete" and "Delete account" may be two controls, unless the screen itself is about the account. */
export function isExplained({ lost, gained }: Wording, look: ElementLook): boolean {
  const context = wordsOf([look.heading, look.areaName, ...(look.row ?? [])].join(' '));
  return [...lost, ...gained].every((word) => context.includes(word) || senseOf(word) === 'assent');
}

export function hasInterfaceWord(name: string): boolean {
  return wordsOf(name).some(senseOf);
}

/** The replaced word is a proper name, or what the screen is about: "Buy Teapot" is not renamed to "Buy Mug". */
export function namesItsSubject(old: ElementLook, { lost }: Wording): boolean {
  const capitalised = old.name?.match(/(?<=\s\p{P}?)\p{Lu}\p{L}+/gu) ?? [];
  const subjects = wordsOf([old.heading, old.areaName, ...capitalised].join(' '));
  return lost.some((word) => !senseOf(word) && subjects.includes(word));
}
