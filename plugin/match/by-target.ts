// Weighs candidates against the target alone, where there is no memory of the element.
import { weighByMarkup } from './by-markup';
import { weighByName } from './by-name';
import type { Finding, Scene } from './finding';
import { withoutIcons, type ElementLook } from './survey';
import { filterTexts, type Wanted } from './wanted';
import { senseOf } from './words';

const ROLE_FITS = 0.1;

export function weighByTarget(looks: ElementLook[], scene: Scene): Finding[] {
  const { said = '', target, selector } = scene.wanted;
  const name = withoutIcons(said);
  return looks.flatMap((look) => {
    const weight = name ? weighByName(name, look, scene) : weighByMarkup(look, scene);
    const fits = look.role === target.role || look.tag === selector?.tag;
    return weight ? { ...weight, look, score: weight.score + (fits ? ROLE_FITS : 0) } : [];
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
