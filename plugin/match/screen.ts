// Whether the screen is still the one of the last green run.
import { kindOf, namesOf } from './kinds';
import { iconWords } from './likeness';
import type { ElementLook, Survey } from './survey';
import { compareNames, scriptOf } from './wording';
import { wordsOf } from './words';

export type Screen = 'same' | 'translated' | 'other';

export function compareScreens(before: Survey, now: Survey, old: ElementLook): Screen {
  const isLandmark = (look: ElementLook) => look.visible && (look.role === 'heading' || kindOf(look) !== 'content');
  const others = before.elements.filter((look) => look !== old && isLandmark(look) && (old.chrome || !look.chrome));
  const present = now.elements.filter(isLandmark);
  const marks = new Set(present.flatMap(marksOf));
  const isKept = (look: ElementLook) => marksOf(look).some((mark) => marks.has(mark));
  if (isTranslated(others, present)) return 'translated';

  const samePath = lastStep(before.path) === lastStep(now.path);
  if (samePath && old.chrome) return 'same';
  const kept = others.length === 0 ? Number(samePath) : others.filter(isKept).length / others.length;
  const headings = old.heading ? [old.heading] : others.flatMap((look) => (look.role === 'heading' && look.name) || []);
  const keepsHeading = headings.some(
    (heading) => marks.has(`heading ${gist(heading)}`) || now.elements.some((look) => look.heading === heading),
  );
  if (samePath) return keepsHeading || kept > (headings.length > 0 ? 0.5 : 0.3) ? 'same' : 'other';
  return kept > (keepsHeading ? 0.3 : 0.6) ? 'same' : 'other';
}

function marksOf(look: ElementLook): string[] {
  const names = namesOf(look).map(gist);
  const marks = [
    ...names,
    iconWords(look).join(' '),
    look.testId,
    look.id,
    look.field,
    look.type === 'password' ? 'password' : undefined,
  ];
  return marks.flatMap((mark) => (mark ? `${look.role === 'heading' ? 'heading' : 'control'} ${mark}` : []));
}

function gist(name: string): string {
  return wordsOf(name).join(' ') || name;
}

/** The same build throughout, with other words: in another script, or with some that are known to mean the same. */
function isTranslated(others: ElementLook[], present: ElementLook[]): boolean {
  const byPlace = new Map(present.map((look) => [`${look.place} ${look.role}`, look.name]));
  const named = others.filter((look) => look.name);
  const changes = named.flatMap((look) => {
    const name = byPlace.get(`${look.place} ${look.role}`);
    return name && name !== look.name ? [[look.name!, name] as const] : [];
  });
  if (changes.length === 0 || changes.length < 0.6 * named.length) return false;
  const relations = changes.map(([old, name]) => compareNames(old, name).relation);
  const inOtherScript = changes.every(([old, name]) => scriptOf(old) !== scriptOf(name));
  return (
    inOtherScript ||
    (changes.length > 2 && relations.filter((relation) => relation === 'synonym').length >= changes.length / 3)
  );
}

function lastStep(path = ''): string | undefined {
  const steps = path.replace(/(index)?\.\w+$/, '').split('/');
  return steps.findLast(Boolean)?.replace(/.*\d.*/, '0');
}
