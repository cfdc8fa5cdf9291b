// Routes that nest, and whose paths build on their parents'.
import { labelled, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { componentOf } from './component';
import { joinPaths, type FoundPage, type Sighting } from './reader';

/** For each declaration. Lists that are shared at every level would otherwise multiply without end. */
const MOST_VISITS = 200;

export interface RouteNode {
  at: Code;
  /** None for a layout or a shell, and `''` for an index. */
  paths: string[];
  page?: FoundPage;
  /** It only groups others: nothing answers at its own path. */
  isEmpty?: boolean;
  /** The declarations of the routes below it. */
  children: Code[];
  /** Those of them that a router of their own matches against the rest of the path. */
  mounted?: Code[];
}

/** `declared` gives what each declaration stands for: one in a loop stands for several routes. */
export function walkRoutes(declared: Map<Code, RouteNode[]>): Sighting[] {
  const sightings: Sighting[] = [];
  const visits = new Map<RouteNode, number>();
  const visit = (node: RouteNode, above: string, base: string, trail: RouteNode[]) => {
    visits.set(node, (visits.get(node) ?? 0) + 1);
    if (trail.includes(node) || visits.get(node)! > MOST_VISITS) return;
    const below = (codes: Code[] = []) => codes.flatMap((code) => declared.get(code) ?? []);
    for (const own of node.paths.length > 0 ? node.paths : [undefined]) {
      const path = fullPath(own ?? '', above, base);
      const prefix = path.replace(/\/?\*$/, '');
      const before = sightings.length;
      for (const child of below(node.children)) visit(child, prefix, base, [...trail, node]);
      for (const child of below(node.mounted)) visit(child, prefix, prefix, [...trail, node]);
      const inner = sightings.slice(before);
      if (own === undefined || node.isEmpty || inner.some(({ route }) => route?.path === path)) continue;
      const isFrame = /layout$|shell$/i.test(node.page?.name ?? '')
        ? node.children.length + inner.length > 0
        : inner.length > 0 && path.endsWith('*');
      if (isFrame && path.endsWith('*')) continue;
      const page = isFrame ? undefined : node.page;
      sightings.push({ route: { path, at: node.at }, page, launch: path === '/' });
    }
  };
  const nested = new Set([...declared.values()].flat().flatMap((node) => [...node.children, ...(node.mounted ?? [])]));
  for (const [code, nodes] of declared) if (!nested.has(code)) for (const node of nodes) visit(node, '', '', []);
  return sightings;
}

function fullPath(own: string, above: string, base: string): string {
  if (own.startsWith('/')) return joinPaths(base, own);
  // An unknown start is the parent's match, as in `${match.path}/edit`.
  return joinPaths(above, own.replace(/^\{\w+\}/, ''));
}

export const SHOWS = ['element', 'Component', 'component', 'components', 'lazy', 'render', 'getComponent'];

/** `{ path, component, children }`, as React Router and Vue Router both write a route. */
export function routeObject(codebase: Codebase, map: Code): RouteNode | undefined {
  if (!labelled(map, 'path', 'index', 'children')) return undefined;
  const reading = new Reading(codebase);
  const get = (...labels: string[]) =>
    labelled(map, ...labels) ?? labels.map((one) => reading.member(map, one)).find(Boolean);
  const [shown, children, redirect] = [get(...SHOWS), get('children', 'routes'), get('redirect', 'redirectTo')];
  const answers = shown ?? redirect ?? get('loader', 'beforeEnter');
  if (!answers && !children) return undefined;
  const paths = pathsOf(reading, get('path'), get('index')).filter((path) => !/^\w+:\/\//.test(path));
  const view = shown?.kind === 'map' ? (labelled(shown, 'default', 'Component') ?? shown.parts[0]) : shown;
  const page = redirect ? undefined : componentOf(reading, view, 'page');
  return { at: map, paths, page, isEmpty: !answers, children: reading.items(children) };
}

export function pathsOf(reading: Reading, path: Code | undefined, index: Code | undefined): string[] {
  if (!path) return index && index.name !== 'false' && index.kind === 'literal' ? [''] : [];
  return reading.items(path).flatMap((one) => reading.text(one) ?? []);
}
