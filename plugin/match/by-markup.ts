// Weighs a candidate against the words in a test id or a CSS selector.
import { weight, type Scene, type Weight } from './finding';
import { kindOf, namesOf, rivalsOf } from './kinds';
import { iconWords, identifiersOf, WORDING_SCORES } from './likeness';
import { isExplained } from './renames';
import { isInside, type ElementLook } from './survey';
import { filterTexts, literalOf } from './wanted';
import { compareWords, isAlike } from './wording';
import { identifierWords, isNumber, wordsOf } from './words';

export function weighByMarkup(look: ElementLook, scene: Scene): Weight | undefined {
  const { identifiers, selector, target, item } = scene.wanted;
  if (target.column !== undefined) {
    return look.role === 'cell' && literalOf(target.column) ? weight(0.6, 'it is under the same heading') : undefined;
  }
  const address = selector?.href?.replace(/^[./]+|^#$/, '');
  if (address && `/${look.href}`.endsWith(`/${address}`)) return weight(1, 'it has the same address');
  if (isOnlyTickOfItem(look, scene)) return weight(0.5, 'it is the only control that could be meant');
  if (identifiers.length > 0) return byOwnWords(look, scene);
  return byOuterWords(look, scene) ?? (item.length + filterTexts(target).length > 0 ? weight(0) : undefined);
}

function byOwnWords(look: ElementLook, { wanted, now, containers }: Scene): Weight | undefined {
  const { identifiers, selector } = wanted;
  const [isControl, isField] = [kindOf(look) !== 'content', kindOf(look) === 'field'];
  const [best] = identifiers
    .flatMap((words) => signsOf(look).map((sign) => ({ words, sign, ...compareWords(words, sign, isField) })))
    .sort((a, b) => WORDING_SCORES[b.relation] - WORDING_SCORES[a.relation]);
  const name = wordsOf(namesOf(look)[0] ?? '');
  const saysOtherwise =
    isControl &&
    name.length > 0 &&
    identifiers.every((words) => compareWords(words, name, isField).relation === 'contrary');
  if (saysOtherwise && !(isField && best?.relation === 'synonym'))
    return best?.relation === 'synonym' ? weight(0) : undefined;

  if (!best || WORDING_SCORES[best.relation] < WORDING_SCORES.swapped) {
    const isNear = (rival: ElementLook) => containers.every((container) => isInside(rival, container));
    const isInQuestion = isControl && !wanted.kinds.includes('content') && look.role !== 'link' && !look.chrome;
    const isOfAnItem = look.row !== undefined && containers.length === 0;
    return isInQuestion && !isOfAnItem && !rivalsOf(look, now).some(isNear) ? weight(0) : undefined;
  }

  // The last word says what a thing is: an `order-total` is a total, and neither an order nor a `total-label`.
  const keepsHead = best.words.at(-1) === best.sign.at(-1) || (isControl && best.words[0] === best.sign[0]);
  if (best.relation === 'swapped' && (!keepsHead || look.row)) return undefined;
  const isOtherItem =
    best.gained.some(isNumber) || (look.row && best.relation === 'shorter' && !isExplained(best, look));
  const isNarrowed = !isControl && (selector?.outer.length ?? 0) > 0;
  const isSure = best.relation === 'synonym' || (isAlike(best.relation) && keepsHead && !isOtherItem && !isNarrowed);
  return weight(
    WORDING_SCORES[best.relation],
    isSure && !selector?.positional && 'its name or identifiers say the same',
  );
}

/** `#search-box input`: the words are on the ancestors. */
function byOuterWords(look: ElementLook, { wanted: { selector } }: Scene): Weight | undefined {
  if (!selector || look.tag !== selector.tag) return undefined;
  if (selector.type) {
    const isTold = /^(email|password|tel|search|file)$/.test(selector.type) && !selector.positional;
    return look.type === selector.type ? weight(0.5, isTold && 'it is the only field of that type') : undefined;
  }
  const head = identifierWords(selector.outer.at(-1) ?? '').at(-1);
  if (!head || ![...signsOf(look).flat(), ...identifierWords(look.around ?? '')].includes(head)) return undefined;
  const isSure = kindOf(look) !== 'content' && !selector.positional && !look.rowRole;
  return weight(0.5, isSure && 'it is in a container of the same name');
}

/** An item has one checkbox, whatever it is called. A lone button may be any of several that the item had. */
function isOnlyTickOfItem(look: ElementLook, { wanted, now, containers }: Scene): boolean {
  if (wanted.kinds.join() !== 'tick' || wanted.item.length === 0 || containers.length !== 1) return false;
  const ticks = now.elements.filter((other) => kindOf(other) === 'tick' && isInside(other, containers[0]!));
  return ticks.length === 1 && ticks[0] === look;
}

/** A text is not its own identifier: the label "Total" is not the `total`. */
function signsOf(look: ElementLook): string[][] {
  const markup = [...identifiersOf(look), ...(look.classes?.split(' ') ?? []).map(identifierWords)];
  return kindOf(look) === 'content' ? markup : [...markup, ...namesOf(look).map(wordsOf), iconWords(look)];
}
