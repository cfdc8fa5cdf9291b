// UIKit: view controllers, and the named segues of storyboards.
import { attribute, callsIn, enclosing, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { pageAt, signAt, type Reader, type Sighting } from './reader';
import { concreteClasses } from './subclasses';

/** A navigation controller only holds the screens. */
const CONTROLLER = /ViewController$|^UI(TabBar|Hosting)Controller$/;

export const uiKit: Reader = {
  framework: 'UIKit',
  platform: 'ios',
  sign: ({ codebase }) =>
    signAt(controllers(codebase)[0], 'has a view controller') ?? signAt(storyboards(codebase)[0], 'has a storyboard'),
  read: ({ codebase }) => [
    ...controllers(codebase).map((type) => ({ page: pageAt(type) })),
    ...storyboards(codebase).flatMap((storyboard) => scenes(codebase, storyboard)),
  ],
};

const storyboards = (codebase: Codebase) => codebase.filesLike(/(?<!Launch ?Screen)\.storyboard$/);

function controllers(codebase: Codebase): Code[] {
  const inStoryboards = new Set(codebase.all('call', 'xml').flatMap((one) => attribute(one, 'customClass') ?? []));
  return concreteClasses(codebase, ['swift'], CONTROLLER, inStoryboards).filter(
    (type) => !codebase.ancestry(type).some((name) => /^NS\w*ViewController$/.test(name)) && !isAViewsHelper(type),
  );
}

function scenes(codebase: Codebase, storyboard: Code): Sighting[] {
  const elements = callsIn(storyboard);
  if (!attribute(elements[0], 'targetRuntime')?.startsWith('iOS')) return [];
  const byId = new Map(elements.map((element) => [attribute(element, 'id'), element]));
  const pageOf = (id: string | undefined) => {
    const scene = byId.get(id);
    const root = callsIn(scene).find((one) => attribute(one, 'relationship') === 'rootViewController');
    const at = root ? byId.get(attribute(root, 'destination')) : scene;
    const name = attribute(at, 'customClass');
    const type = name && codebase.classNamed(name, storyboard);
    // A class in Objective-C is known only from here.
    return type ? pageAt(type) : name ? { name, kind: 'screen' as const, at: at! } : undefined;
  };
  const first = /(^|\/)Main\.storyboard$/.test(storyboard.name) && attribute(elements[0], 'initialViewController');
  return elements.flatMap((at): Sighting[] => {
    const [id, path] = [attribute(at, 'id'), attribute(at, 'identifier')];
    if (/^(navigation|\w*[vV]iew|tabBar)Controller$/.test(at.name)) return [{ page: pageOf(id), launch: id === first }];
    return at.name === 'segue' && path ? [{ route: { path, at }, page: pageOf(attribute(at, 'destination')) }] : [];
  });
}

function isAViewsHelper(type: Code): boolean {
  return !!enclosing(type, ({ head }) => head?.supers?.some(({ name }) => name.endsWith('Representable')));
}
