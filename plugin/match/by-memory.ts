// Weighs candidates against the element's look in the last green run.
import type { Finding, Scene } from './finding';
import { kindOf } from './kinds';
import { comparer } from './likeness';
import { caseForContent } from './same-content';
import { caseForControl } from './same-control';
import { wasAnother } from './identity';
import { compareScreens } from './screen';
import type { ElementLook } from './survey';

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
    if (wasAnother(look, before)) return true;
    const at = present.indexOf(look);
    const nearby = present.slice(Math.max(0, at - NEARBY), at + NEARBY);
    return peers.some((peer) => {
      const claim = compare(peer, look).score;
      return claim > score + TIE && !nearby.some((other) => compare(peer, other).score > claim + TIE);
    });
  }

  /** It is far from the old neighbours, in a part that the memory does not cover, where it may have been all along. */
  function isUnseen(look: ElementLook): boolean {
    if (!before.partial || look.chrome) return false;
    const at = now.elements.indexOf(look);
    const neighbours = before.elements.slice(Math.max(0, before.chosen! - 5), before.chosen! + 6);
    const places = neighbours.flatMap(({ name }) => {
      const bearers = [...now.elements.keys()].filter((index) => name && now.elements[index]!.name === name);
      return name !== old.name && bearers.length === 1 ? bearers : [];
    });
    return places.length > 0 && places.every((index) => Math.abs(index - at) > 2 * NEARBY);
  }

  function weigh(look: ElementLook): Finding | undefined {
    const likeness = compare(old, look);
    const found =
      kindOf(old) === 'content' ? caseForContent(look, likeness, scene) : caseForControl(old, look, likeness, screen);
    if (!found) return undefined;
    if (++weighed > MAX_WEIGHED) return { look, score: likeness.score };
    if (isTaken(look, likeness.score)) return undefined;
    const isContested = peers.some(
      (peer) => Math.abs(compare(peer, look).score - likeness.score) <= TIE && peer.visible === old.visible,
    );
    const isSure =
      found !== true && screen !== 'other' && !isContested && (likeness.identity !== undefined || !isUnseen(look));
    return { look, score: likeness.score, why: isSure ? found : undefined };
  }

  const likeliestFirst = looks.toSorted((a, b) => compare(old, b).score - compare(old, a).score);
  return likeliestFirst.flatMap((look) => weigh(look) ?? []);
}
