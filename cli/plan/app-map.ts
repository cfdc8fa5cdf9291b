// For each page: how it is reached, and the controls and API calls of the components that it is made of.
import type { Analysis, ApiCall, Handler, Page, Place } from '../analyze/analysis';
import { enclosing, labelled, within, type Code } from '../analyze/code/code';
import { append, type Codebase } from '../analyze/code/codebase';
import { Reading } from '../analyze/code/reading';
import type { FlowStep } from './flow';

const DEEPEST_PART = 4;
const MOST_PARTS = 150;
const NO_PAGE = /\/(api|v\d+|auth|graphql)(\/|$)|\.\w+$/;
const NAVIGATES = /^(navigate|navigateTo|push|pushNamed|go|replace|redirect|toNamed)$/;
const HAS_A_PARAMETER = /[:*[({\\]/;

export interface Stop {
  page: Page;
  /** From a clean start. None where the way is not known. */
  way?: FlowStep[];
  controls: (Handler & { label: string })[];
  calls: ApiCall[];
  /** How many other pages lead here. */
  links: number;
  /** It has a form whose button the code does not name. */
  hasForm?: boolean;
}

export interface AppMap {
  start: FlowStep;
  stops: Stop[];
}

export function mapApp(analysis: Analysis, pages: Map<Code, Page>, codebase: Codebase): AppMap {
  const isWeb = analysis.platform === 'web' || analysis.platform === 'unknown';
  const hash = isWeb && routesByHash(codebase) ? '/#' : '';
  const handlers = byPlace(
    analysis.handlers.filter((one): one is Stop['controls'][number] => !!one.label && !one.label.includes('{')),
  );
  const calls = byPlace(analysis.api_calls);
  const named = new Map(
    [...pages.values()].flatMap((page) => [page.name, ...page.routes].map((name) => [name, page] as const)),
  );

  const exits = new Map<Page, { to: Page; label?: string }[]>();
  const stops = [...pages].map(([at, page]): Stop => {
    const code = partsOf(codebase, at, pages).flatMap((part) => within(part));
    const places = [...new Set(code.map(keyOf))];
    for (const one of code) {
      const to = named.get(destinationOf(codebase, one, isWeb) ?? '');
      const control = to && enclosing(one, (outer) => handlers.has(keyOf(outer)));
      if (to && to !== page) append(exits, page, { to, label: control && handlers.get(keyOf(control))![0]!.label });
    }
    const path = isWeb ? page.routes.map(shortest).find((route) => !HAS_A_PARAMETER.test(route)) : undefined;
    return {
      page,
      way: path !== undefined ? [{ open: hash + path }] : page.launch && !isWeb ? [{ launch: true }] : undefined,
      controls: places.flatMap((place) => handlers.get(place) ?? []),
      calls: places.flatMap((place) => calls.get(place) ?? []),
      links: 0,
    };
  });

  const stopOf = new Map(stops.map((stop) => [stop.page, stop]));
  for (const list of exits.values()) for (const to of new Set(list.map((exit) => exit.to))) stopOf.get(to)!.links++;
  // Breadth first: the list grows while we read it.
  const reached = stops.filter(({ way }) => way);
  for (const from of reached) {
    for (const { to, label } of exits.get(from.page) ?? []) {
      const stop = stopOf.get(to)!;
      if (!stop.way && label) reached.push(Object.assign(stop, { way: [...from.way!, { press: label }] }));
    }
  }
  return { start: isWeb ? { open: `${hash}/` } : { launch: true }, stops: stops.length > 0 ? stops : served(analysis) };
}

/** A server that draws its own pages: each is a GET route, and a POST to the same path is its form's. */
function served({ routes }: Analysis): Stop[] {
  const pages = routes.filter(
    ({ method, path }) => method === 'GET' && !HAS_A_PARAMETER.test(path) && !NO_PAGE.test(path),
  );
  return [...new Map(pages.map((route) => [route.path, route])).values()].map(({ path, file, line, framework }) => {
    const posts = routes.filter((route) => route.method === 'POST' && route.path === path);
    return {
      page: { name: path, kind: 'page', framework, routes: [path], launch: path === '/', file, line },
      way: [{ open: path }],
      controls: [],
      calls: posts.map((route) => ({ method: 'POST', url: path, file: route.file, line: route.line })),
      links: 0,
      hasForm: posts.length > 0,
    };
  });
}

/** The page's declaration, and the project's own components and functions that it uses, short of other pages. */
function partsOf(codebase: Codebase, page: Code, pages: Map<Code, Page>): Code[] {
  const depths = new Map([[page, 0]]);
  const reading = new Reading(codebase);
  for (const [part, depth] of depths) {
    if (depth === DEEPEST_PART || depths.size > MOST_PARTS) break;
    const used = within(part).flatMap((one) => {
      if (one.kind === 'module') return codebase.modules.find(one.name, one.file.path) ?? [];
      const found = one.kind === 'call' || one.kind === 'name' ? reading.declarationOf(one) : undefined;
      return found ? reading.value(found) : [];
    });
    for (const one of used) {
      const isPart = one.kind === 'function' || one.kind === 'class' || one.name.endsWith('.vue');
      if (isPart && !depths.has(one) && !pages.has(one)) depths.set(one, depth + 1);
    }
  }
  return [...depths.keys()];
}

/** A path that is linked to; in an app, also the name of a screen. */
function destinationOf(codebase: Codebase, code: Code, isWeb: boolean): string | undefined {
  if (code.kind !== 'call' && code.kind !== 'name') return undefined;
  const target = labelled(code, 'href', 'to') ?? (NAVIGATES.test(code.name) ? code.parts[0] : undefined);
  return target ? new Reading(codebase).text(target) : isWeb ? undefined : code.name;
}

function routesByHash(codebase: Codebase): boolean {
  return codebase.all('call', 'script').some(({ name, parts: [options] }) => {
    const isVue2 = /^(Vue)?Router$/.test(name) && labelled(options, 'routes');
    return isVue2
      ? labelled(options, 'mode')?.name !== 'history'
      : /^(HashRouter|createHashRouter|createWebHashHistory)$/.test(name);
  });
}

/** Without its optional parts, as in `/:lang?` or `/(all|mine)?`. */
const shortest = (route: string) => route.replace(/\/(\([^/]*\)|:\w+)\?(?=\/|$)/g, '') || '/';

const keyOf = ({ file, line }: Code) => `${file.path}:${line}`;

function byPlace<Item extends Place>(items: Item[]): Map<string, Item[]> {
  const found = new Map<string, Item[]>();
  for (const item of items) append(found, `${item.file}:${item.line}`, item);
  return found;
}
