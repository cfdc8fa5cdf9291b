// React Router: `<Route>` elements, route objects, and the `routes.ts` and `routes` folder of its framework mode.
import path from 'node:path/posix';
import { has, labelled, unlabelled, within, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { firstOf, Reading } from '../code/reading';
import { usesOf } from '../code/uses';
import type { Project } from '../project';
import { componentIn, componentOf } from './component';
import { isExported, routeFiles } from './file-routes';
import { joinPaths, packageSign, type Reader, type Sighting } from './reader';
import { pathsOf, routeObject, SHOWS, walkRoutes, type RouteNode } from './route-tree';

const PACKAGE = /^(react-router(-dom|-native)?|@remix-run\/react)$/;
const ROUTES_BY_FILE =
  /^(@react-router\/fs-routes|@remix-run\/(dev|react)|remix-flat-routes|react-router-auto-routes)$/;

export const reactRouter: Reader = {
  framework: 'React Router',
  platform: 'web',
  sign: (project) => packageSign(project, PACKAGE),
  read(project) {
    const { codebase } = project;
    const { covers } = project.using(PACKAGE);
    const declared = new Map<Code, RouteNode[]>();
    for (const call of codebase.all('call', 'script')) {
      const nodes = isRouteElement(call) ? elementRoutes(codebase, call) : configuredRoute(codebase, call);
      if (nodes.length > 0 && covers(call)) declared.set(call, nodes);
    }
    const mapped = new Set([...declared.values()].flat().map(({ at }) => at));
    for (const map of codebase.all('map', 'script')) {
      const node = mapped.has(map) ? undefined : routeObject(codebase, map);
      if (node && covers(map)) declared.set(map, [node]);
    }
    for (const node of [...declared.values()].flat()) addDescendantRoutes(codebase, node, declared);
    return [...walkRoutes(declared), ...fileRoutes(project)];
  },
};

/** Also a guard of the project's own, such as `<PrivateRoute path>`. */
function isRouteElement(code: Code): boolean {
  return has(code, 'tag') && (code.name === 'Route' || (/Route/.test(code.name) && !!labelled(code, 'path')));
}

function elementRoutes(codebase: Codebase, call: Code): RouteNode[] {
  const written = labelled(call, 'path') ?? labelled(call, '...')?.parts[0];
  const uses = usesOf(codebase, call, (reading) => {
    const given = labelled(call, 'path') ?? reading.member(written, 'path');
    const paths = pathsOf(reading, given, labelled(call, 'index'));
    // Before version 6, a route with a component and no path takes all the rest.
    if (!written && paths.length === 0 && labelled(call, 'component', 'render') && !unlabelled(call)[0]) return ['*'];
    return paths.length > 0 || !written ? paths : undefined;
  });
  // A guard hands its own `path` on, and is read where it is used.
  return uses
    .filter(({ site }) => site === call || !isRouteElement(site))
    .map(({ answer: paths, reading, site }) => {
      const children = routesIn(reading, unlabelled(call));
      const content = children.length > 0 ? [] : unlabelled(call).filter(({ kind }) => kind !== 'text');
      const shown = [
        ...SHOWS.flatMap(
          (label) => labelled(call, label) ?? reading.member(site.kind === 'map' ? site : undefined, label) ?? [],
        ),
        ...content,
      ];
      const page = firstOf(shown, (one) => componentOf(reading, one, 'page'));
      return { at: site, paths, page, children, isEmpty: shown.length === 0 && children.length > 0 };
    });
}

/** The outermost route elements, also in the variables and functions that are named among them. */
function routesIn(reading: Reading, parts: Code[], seen = new Set<Code>()): Code[] {
  return parts.flatMap((part) => {
    if (seen.has(part)) return [];
    seen.add(part);
    if (isRouteElement(part)) return part;
    const elsewhere = part.kind === 'name' || (part.kind === 'call' && !has(part, 'tag')) ? [reading.value(part)] : [];
    return routesIn(reading, [...(part.kind === 'function' && part.name ? [] : part.parts), ...elsewhere], seen);
  });
}

/** A page may hold a router of its own. */
function addDescendantRoutes(codebase: Codebase, node: RouteNode, declared: Map<Code, RouteNode[]>): void {
  const inside = within(node.page?.at, (code) => !declared.has(code));
  const reading = new Reading(codebase);
  const routes = inside.flatMap((code) => (code.name === 'useRoutes' ? reading.items(code.parts[0]) : code));
  const own = routes.filter((code) => declared.has(code) && code !== node.at);
  const isSince6 = inside.some(({ name }) => name === 'Routes' || name === 'useRoutes');
  if (isSince6) node.mounted = own;
  else node.children.push(...own);
}

/** `route`, `index`, `layout` and `prefix`, in `routes.ts`. */
function configuredRoute(codebase: Codebase, call: Code): RouteNode[] {
  if (!/^(route|index|layout|prefix)$/.test(call.name) || call.on) return [];
  const reading = new Reading(codebase);
  if (reading.declarationOf(call)?.parts[0]?.on?.name !== '@react-router/dev/routes') return [];
  const args = [...call.parts];
  const own = /route|prefix/.test(call.name) ? reading.text(args.shift()) : call.name === 'index' ? '' : undefined;
  const module = call.name === 'prefix' ? undefined : reading.text(args.shift());
  const file = module ? codebase.modules.find(`./${path.normalize(module)}`, call.file.path) : undefined;
  const page = file && isExported(file, 'default') ? componentIn(reading, file, 'page') : undefined;
  const paths = own === undefined ? [] : [own.replace(/^\//, '')];
  return [{ at: call, paths, page, isEmpty: !module, children: reading.items(args.at(-1)) }];
}

/** A dot or a folder is a slash, `$id` a parameter, and `_name` a layout that is not in the path. */
function fileRoutes(project: Project): Sighting[] {
  const files = routeFiles(project, project.using(ROUTES_BY_FILE).folders, ['app/routes']);
  const routes = files.flatMap(({ file, stem }) => {
    const isPage = isExported(file, 'default');
    if (!(isPage || isExported(file, 'loader') || isExported(file, 'action'))) return [];
    if (/(^|\/)(__|\+)|\.(server|client)$/.test(stem)) return [];
    const parts = stem.match(/(\[[^\]]*\]|[^./])+/g) ?? [];
    const isIndex = /^_?index$/.test(parts.at(-1)!);
    const isFolder = parts.at(-1) === 'route';
    if (isIndex || isFolder) parts.pop();
    if (!isIndex && parts.at(-1)?.startsWith('_') && !/^_(layout|index)$/.test(parts.at(-1)!)) return [];
    const segments = parts
      .filter((part) => !part.startsWith('_'))
      .map((part) =>
        part
          .replace(/[_+]+$|[[\]]/g, '')
          .replace(/^\((.*)\)$/, '$1?')
          .replace(/^\$$/, '*')
          .replace(/^\$/, ':'),
      );
    return { file, isPage, isIndex: isIndex || parts.at(-1) === '_index', address: joinPaths(...segments) };
  });
  const indexed = new Set(routes.filter(({ isIndex }) => isIndex).map(({ address }) => address));
  return routes
    .filter(({ isIndex, address }) => isIndex || !indexed.has(address))
    .map(({ file, isPage, address }) => ({
      route: { path: address, at: file, method: isPage ? undefined : isExported(file, 'action') ? 'POST' : 'GET' },
      page: isPage ? componentIn(new Reading(project.codebase), file, 'page') : undefined,
      launch: address === '/',
    }));
}
