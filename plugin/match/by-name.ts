// Weighs a candidate against the name or text that the target spells out.
import { weight, type Scene, type Weight } from './finding';
import { kindOf, namesOf, rivalsOf } from './kinds';
import { bestWording, iconWords, identifiersOf, WORDING_SCORES } from './likeness';
import { isExplained, isOtherData } from './renames';
import { withoutIcons, type ElementLook } from './survey';
import { compareNames, compareWords, isAlike, meansTheSame, scriptOf, type Wording } from './wording';
import { goesAhead, isNumber, plain, senseOf, wordsOf } from './words';

const ECHO = 0.25;

export function weighByName(said: string, look: ElementLook, scene: Scene): Weight | undefined {
  if (kindOf(look) === 'content') return forText(said, look, scene);
  return scene.wanted.kinds.includes('content') ? forCaption(said, look) : forControl(said, look, scene);
}

function forText(said: string, look: ElementLook, { wanted }: Scene): Weight | undefined {
  const text = withoutIcons(namesOf(look)[0] ?? '');
  const isHeading = wanted.target.role === 'heading' && look.role === 'heading' && !look.rowRole;
  const { relation } = compareNames(said, text);
  if (isHeading && meansTheSame(relation)) return weight(WORDING_SCORES[relation], 'its text means the same');
  return text === said || (isHeading && isAlike(relation)) ? weight(0.5) : undefined;
}

/** The words may have been a heading or a message, for which a control that says much the same is no stand-in. */
function forCaption(said: string, look: ElementLook): Weight | undefined {
  const relation = bestWording([said], look)?.relation;
  return relation === 'same' || (relation === 'synonym' && look.role !== 'link') ? weight(0.5) : undefined;
}

function forControl(said: string, look: ElementLook, scene: Scene): Weight | undefined {
  const words = wordsOf(said);
  const echoes = (signs: string[][]) =>
    !words.every(isNumber) && signs.some((sign) => compareWords(words, sign).relation === 'synonym');
  const wording = bestWording([said], look);
  if (!wording) {
    const isBlank = kindOf(look) === 'press' && look.icon === undefined;
    return echoes([...identifiersOf(look), iconWords(look)])
      ? weight(ECHO, !isBlank && 'its icon or identifiers say the same')
      : undefined;
  }

  const { relation } = wording;
  if (relation === 'contrary' || (isOtherData(said, look, wording) && !stillFits(said, look, scene))) return undefined;
  if (relation === 'same') return weight(WORDING_SCORES.same, 'it has the same name');
  if (relation === 'synonym') return weight(WORDING_SCORES.synonym, !isPlural(said, look) && 'its name means the same');

  const isEchoed = echoes(identifiersOf(look));
  const score = WORDING_SCORES[relation] + (isEchoed ? ECHO : 0);
  if (isAlike(relation))
    return weight(score, (isEchoed || isMildChange(words, wording, look, scene)) && 'it has nearly the same name');
  if (isEchoed) return weight(score, relation !== 'swapped' && words.some(senseOf) && 'its identifiers still say so');
  return look.visible && !look.chrome ? byElimination(said, look, wording, scene) : undefined;
}

/** The name is another one, so all that speaks for the control is that nothing else could be meant. */
function byElimination(said: string, look: ElementLook, { relation }: Wording, { now }: Scene): Weight | undefined {
  const score = WORDING_SCORES[relation];
  const name = namesOf(look)[0]!;
  const rivals = rivalsOf(look, now);
  const isAlone = rivals.every((rival) => bestWording([said], rival)?.relation === 'contrary');
  if (relation === 'compatible') {
    const isOnlyWayOn =
      isAlone && look.role === 'button' && !rivals.some((rival) => wordsOf(rival.name ?? '').some(goesAhead));
    return weight(score, isOnlyWayOn && 'it is the only control that could be meant');
  }
  if (look.row) return undefined;
  // A prompt is reworded freely. A label names a datum.
  const isPrompt = (text: string) => text.split(' ').length > 2 || wordsOf(text)[0] === 'add';
  const isOnlyField = kindOf(look) === 'field' && !look.label && rivals.length === 0;
  if (isOnlyField && isPrompt(said) && isPrompt(name)) return weight(score, 'it is the only field');
  const isForeign = /\p{L}/u.test(name) && scriptOf(said) !== scriptOf(name);
  return relation === 'swapped' || isForeign || (isAlone && look.role !== 'link') ? weight(score) : undefined;
}

/** Words were only added or dropped, and not so that it may well be another control. */
function isMildChange(words: string[], wording: Wording, look: ElementLook, { wanted }: Scene): boolean {
  if (isExplained(wording, look)) return true;
  if ((look.chrome && wanted.target.role !== 'link') || words.some((word) => senseOf(word) === 'turn')) return false;
  const changed = [...wording.lost, ...wording.gained];
  const now = wordsOf(namesOf(look)[0]!);
  const verbs = words.filter(goesAhead);
  if (wording.relation === 'shorter') {
    // "User profile" shrinks to "Profile", but "Project detail" does not shrink to "Projects".
    return kindOf(look) === 'field' ? !changed.some(senseOf) : verbs.length > 0 || now.at(-1) === words.at(-1);
  }
  if (changed.every(isNumber)) return true;
  if (verbs.length > 0)
    return verbs.some((verb) => senseOf(verb) === 'deed') ? now[0] === words[0] : look.role === 'button';
  // "Gift" grows into "Gift note", but "Name" does not grow into "Company name".
  return look.role !== 'link' && now[0] === words[0] && !changed.some((word) => senseOf(word) === 'thing');
}

/** Where the target takes a part of a name, a name that has that part is not what changed. */
function stillFits(said: string, look: ElementLook, { wanted: { target } }: Scene): boolean {
  return target.name !== undefined && !target.exact && plain(look.name ?? '').includes(plain(said));
}

/** Many a screen has both a "Draft" and a "Drafts". */
function isPlural(said: string, look: ElementLook): boolean {
  const [one, other] = [plain(said), plain(look.name ?? '')];
  return `${one}s` === other || one === `${other}s`;
}
