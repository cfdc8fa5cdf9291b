// Weighs a candidate against the target's own words, where there is no memory of the element.
import type { Finding, Scene } from './finding';
import { kindOf, namesOf } from './kinds';
import { bestWording, iconWords, identifiersOf, WORDING_SCORES } from './likeness';
import { isExplained, isOtherData } from './renames';
import { isInside, withoutIcons, type ElementLook } from './survey';
import { filterTexts, literalOf, type Wanted } from './wanted';
import { compareNames, compareWords, isAlike, scriptOf, type Wording } from './wording';
import { identifierWords, isNumber, plain, senseOf, wordsOf } from './words';

type Weight = Omit<Finding, 'look'> | undefined;

export function weighByTarget(looks: ElementLook[], scene: Scene): Finding[] {
  const { wanted } = scene;
  const said = withoutIcons(wanted.said ?? '');
  return looks.flatMap((look) => {
    const byName = kindOf(look) === 'content' ? byText : wanted.kinds.includes('content') ? byCaption : byControlName;
    const weight = said ? byName(said, look, scene) : (byElimination(look, scene) ?? byMarkup(look, scene));
    const fit = Number(look.role === wanted.target.role || look.tag === wanted.selector?.tag);
    return weight ? { ...weight, look, score: weight.score + 0.1 * fit } : [];
  });
}

/** The target has words by which to tell that nothing on the screen could be it. */
export function isTelling({ said, identifiers, selector, target, item }: Wanted): boolean {
  if (item.length > 0 || filterTexts(target).length > 0 || withoutIcons(said ?? '')) return true;
  if (target.role) return target.name === undefined;
  // A class may be a matter of style, and a short name such as `q` says nothing.
  const words = identifiers.flat();
  return selector?.classes.length ? words.some(senseOf) : words.some((word) => word.length > 2);
}

function byControlName(said: string, look: ElementLook, scene: Scene): Weight {
  const words = wordsOf(said);
  const wording = bestWording([said], look);
  // Where the target takes a part of a name, a name that has that part is not what changed.
  const { name, exact } = scene.wanted.target;
  const stillFits =
    name !== undefined && !exact && wording?.relation === 'longer' && plain(look.name ?? '').includes(plain(said));
  if (wording && (wording.relation === 'contrary' || (!stillFits && isOtherData(said, look, wording))))
    return undefined;
  const signs = [...identifiersOf(look), ...(wording ? [] : [iconWords(look)])];
  const echoes = !words.every(isNumber) && signs.some((sign) => compareWords(words, sign).relation === 'synonym');
  const score =
    WORDING_SCORES[wording?.relation ?? 'unrelated'] +
    (echoes && !/same|synonym/.test(wording?.relation ?? '') ? 0.25 : 0);
  const isAlone = () =>
    !look.chrome && rivalsOf(look, scene).every((rival) => bestWording([said], rival)?.relation === 'contrary');
  const sure = (why: string | false) => ({ score, why: why || undefined });

  if (!wording)
    return echoes
      ? sure((look.icon !== undefined || kindOf(look) !== 'press') && 'its icon or identifiers say the same')
      : undefined;
  if (wording.relation === 'same') return sure('it has the same name');
  // Many a screen has both a "Draft" and a "Drafts".
  const isPlural = [`${plain(said)}s`, plain(said).replace(/s$/, '')].includes(plain(look.name ?? ''));
  if (wording.relation === 'synonym') return sure(!isPlural && 'its name means the same');
  if (isAlike(wording.relation))
    return sure((echoes || isMildChange(words, wording, look, scene)) && 'it has nearly the same name');
  if (echoes) return sure(wording.relation !== 'swapped' && words.some(senseOf) && 'its identifiers still say so');
  if (!look.visible || look.chrome) return undefined;
  if (wording.relation === 'compatible')
    return sure(
      isAlone() &&
        look.role === 'button' &&
        rivalsOf(look, scene).every((rival) => !goesAhead(rival)) &&
        'it is the only control that could be meant',
    );
  if (wording.relation === 'swapped') return look.row ? undefined : sure(false);
  const isPrompt = (text?: string) => (text?.split(' ').length ?? 0) > 2;
  if (
    kindOf(look) === 'field' &&
    isPrompt(said) &&
    isPrompt(look.placeholder) &&
    !look.label &&
    rivalsOf(look, scene).length === 0
  )
    return sure('it is the only field');
  const isForeign = scriptOf(said) !== scriptOf(namesOf(look)[0]!) && /\p{L}/u.test(namesOf(look)[0]!);
  return !look.row && (isForeign || (look.role !== 'link' && isAlone())) ? sure(false) : undefined;
}

/** Words were only added or dropped, and not so that it may well be another control. */
function isMildChange(words: string[], wording: Wording, look: ElementLook, { wanted }: Scene): boolean {
  if (isExplained(wording, look)) return true;
  const changed = [...wording.lost, ...wording.gained];
  if (look.chrome && wanted.target.role !== 'link') return false;
  if (words.some((word) => senseOf(word) === 'turn')) return false;
  const grown = wordsOf(namesOf(look)[0]!);
  const verbs = words.filter((word) => /assent|deed/.test(senseOf(word) ?? ''));
  // "User profile" shrinks to "Profile", but "Project detail" does not shrink to "Projects".
  if (wording.relation === 'shorter' && kindOf(look) === 'field') return !changed.some(senseOf);
  if (wording.relation === 'shorter') return verbs.length > 0 || grown.at(-1) === words.at(-1);
  if (changed.every(isNumber)) return true;
  // "Coupon" grows into "Coupon code", but "Name" does not grow into "Company name".
  if (look.role === 'link' && verbs.length === 0) return false;
  if (verbs.every((verb) => senseOf(verb) === 'assent') && verbs.length > 0) return look.role === 'button';
  return grown[0] === words[0] && (verbs.length > 0 || !changed.some((word) => senseOf(word) === 'thing'));
}

/** The words may have been a heading or a message, for which a link or button that says much the same is no stand-in. */
function byCaption(said: string, look: ElementLook): Weight {
  const relation = bestWording([said], look)?.relation;
  return relation === 'same' || (relation === 'synonym' && look.role !== 'link') ? { score: 0.5 } : undefined;
}

function byText(said: string, look: ElementLook, { wanted }: Scene): Weight {
  const text = withoutIcons(namesOf(look)[0] ?? '');
  const isHeading = wanted.target.role === 'heading' && look.role === 'heading' && !look.rowRole;
  const { relation } = compareNames(said, text);
  if (isHeading && /same|synonym/.test(relation))
    return { score: WORDING_SCORES[relation], why: 'its text means the same' };
  return text === said || (isHeading && isAlike(relation)) ? { score: 0.5 } : undefined;
}

function byMarkup(look: ElementLook, scene: Scene): Weight {
  const { identifiers, selector, target, item } = scene.wanted;
  const isControl = kindOf(look) !== 'content';
  const own = [...identifiersOf(look), ...(look.classes?.split(' ') ?? []).map(identifierWords)];
  const signs = isControl ? [...own, ...namesOf(look).map(wordsOf), iconWords(look)] : own;
  const name = wordsOf(namesOf(look)[0] ?? '');

  if (target.column !== undefined)
    return look.role === 'cell' && literalOf(target.column)
      ? { score: 0.6, why: 'it is under the same heading' }
      : undefined;
  if (
    selector?.href !== undefined &&
    selector.href.length > 1 &&
    `/${look.href}`.endsWith(`/${selector.href.replace(/^[./]+/, '')}`)
  )
    return { score: 1, why: 'it has the same address' };
  if (identifiers.length === 0)
    return (
      byOuterWords(look, signs, scene) ?? (item.length + filterTexts(target).length > 0 ? { score: 0 } : undefined)
    );

  const isField = kindOf(look) === 'field';
  const wordings = identifiers.flatMap((words) =>
    signs.map((sign) => ({ words, sign, ...compareWords(words, sign, isField) })),
  );
  const best = wordings.sort((a, b) => WORDING_SCORES[b.relation] - WORDING_SCORES[a.relation])[0];
  if (!best || WORDING_SCORES[best.relation] < WORDING_SCORES.swapped) return undefined;
  const saysOtherwise =
    isControl &&
    name.length > 0 &&
    identifiers.every((words) => compareWords(words, name, isField).relation === 'contrary');
  if (saysOtherwise && !(isField && best.relation === 'synonym'))
    return best.relation === 'synonym' ? { score: 0 } : undefined;
  // The last word says what a thing is: an `order-total` is a total, and neither an order nor a `total-label`.
  const keepsHead = best.words.at(-1) === best.sign.at(-1) || (isControl && best.words[0] === best.sign[0]);
  const isOtherItem = look.row !== undefined && best.relation === 'shorter' && !isExplained(best, look);
  const isSure =
    best.relation === 'synonym' || (isAlike(best.relation) && keepsHead && !isOtherItem && !best.gained.some(isNumber));
  if (best.relation === 'swapped' && (!keepsHead || look.row)) return undefined;
  const isPlaced =
    selector?.positional ||
    (!isControl && selector !== undefined && selector.outer.length > 0 && best.relation !== 'synonym');
  return {
    score: WORDING_SCORES[best.relation],
    why: isSure && !isPlaced ? 'its name or identifiers say the same' : undefined,
  };
}

/** An item has one checkbox, whatever it is called. A lone button may be any of several that the item had. */
function byElimination(look: ElementLook, { wanted, now, containers }: Scene): Weight {
  if (wanted.kinds.join() !== 'tick' || wanted.item.length === 0 || containers.length !== 1) return undefined;
  const ticks = now.elements.filter((other) => kindOf(other) === 'tick' && isInside(other, containers[0]!));
  return ticks.length === 1 && ticks[0] === look
    ? { score: 0.5, why: 'it is the only control that could be meant' }
    : undefined;
}

/** `#search-box input`: the words are on the ancestors. */
function byOuterWords(look: ElementLook, signs: string[][], { wanted: { selector } }: Scene): Weight {
  if (!selector || look.tag !== selector.tag) return undefined;
  if (selector.type) {
    const isTold = /^(email|password|tel|search|file)$/.test(selector.type) && !selector.positional;
    return look.type === selector.type
      ? { score: 0.5, why: isTold ? 'it is the only field of that type' : undefined }
      : undefined;
  }
  const words = identifierWords(selector.outer.at(-1) ?? '');
  const head = words.at(-1);
  if (head === undefined || ![...signs.flat(), ...identifierWords(look.around ?? '')].includes(head)) return undefined;
  const isSure = kindOf(look) !== 'content' && !selector.positional && !look.rowRole;
  return { score: 0.5, why: isSure ? 'it is in a container of the same name' : undefined };
}

function rivalsOf(look: ElementLook, { now }: Scene): ElementLook[] {
  const isRival = (other: ElementLook) => kindOf(other) === kindOf(look) && other.role !== 'link';
  return now.elements.filter((other) => other !== look && other.visible && !other.chrome && isRival(other));
}

function goesAhead(look: ElementLook): boolean {
  return wordsOf(look.name ?? '').some((word) => /assent|deed/.test(senseOf(word) ?? ''));
}
