// Whether a text on the screen is the remembered one. What it says is what a test checks, so little may change.
import { isMatch } from '../format/pattern';
import type { Case, Scene } from './finding';
import { namesOf } from './kinds';
import type { Likeness } from './likeness';
import { hasInterfaceWord } from './renames';
import { withoutIcons, type ElementLook } from './survey';
import { wordsIn } from './wanted';
import { isAlike, meansTheSame } from './wording';

export function caseForContent(look: ElementLook, likeness: Likeness, { wanted, before, now }: Scene): Case {
  const { wording, identity, akin, sameSlot, setting } = likeness;
  const old = wanted.old!;
  const [was, is] = [old, look].map((one) => withoutIcons(namesOf(one)[0] ?? '')) as [string, string];
  const words = wordsIn(wanted.target);
  const areHeadings = old.role === 'heading' && look.role === 'heading' && !old.rowRole;
  if (was && was === is) return identity || akin || setting > 0.4 ? 'it has the same text' : true;
  // The box that held it, or another one, is not it.
  if (!identity && !akin && old.role !== look.role) return false;
  if (areHeadings && meansTheSame(wording?.relation)) return 'its text means the same';
  if (typeof words === 'object' && isMatch(words, is) && setting > 0.6) return 'its text fits the same pattern';
  const isOther = wording?.relation === 'contrary' || wording?.relation === 'swapped';
  if (wanted.byWords) return areHeadings && !isOther && (isAlike(wording?.relation) || setting > 0.3);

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
