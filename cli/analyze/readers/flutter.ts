// Flutter: go_router, named routes, GetX and auto_route; widgets that are pushed, and those that are named as screens.
import { annotation, callsIn, enclosing, labelled, resultsOf, unlabelled, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { firstOf, Reading } from '../code/reading';
import { usesOf } from '../code/uses';
import { pageAt, type FoundPage, type Reader, type Sighting } from './reader';
import { walkRoutes, type RouteNode } from './route-tree';
import { concreteClasses } from './subclasses';

const DECLARES_A_ROUTE =
  /^(\w*(Go|Shell|Auto|Child)Route|(Typed)?StatefulShellBranch|indexedStack|GetPage|(Custom|Cupertino|Material|Adaptive|Redirect)Route)$/;
const SHOWS = ['builder', 'pageBuilder', 'page', 'child'];
const NAMED_AS_A_SCREEN = /^[A-Z]\w*(Screen|Page)$/;

export const flutter: Reader = {
  framework: 'Flutter',
  platform: 'flutter',
  sign(project) {
    const [first] = project.search(/(^|\/)pubspec\.yaml$/, /^\s*(sdk: ['"]?flutter)\b/);
    return first && { file: first.file, line: first.line, sign: 'uses the Flutter SDK' };
  },
  read({ codebase }) {
    const widgets = new Set(concreteClasses(codebase, ['dart'], /Widget$|^(Get|Stacked)View$/));
    const screens = new Screens(codebase, widgets);
    const calls = codebase.all('call', 'dart');
    const declared = new Map<Code, RouteNode[]>();
    const ownKinds = new Set(
      concreteClasses(codebase, ['dart'], /^(GoRoute|GetPage|AutoRoute)$/).map(({ name }) => name),
    );
    const isRoute = (call: Code) =>
      (DECLARES_A_ROUTE.test(call.name) || ownKinds.has(call.name)) && !call.parent?.head?.supers?.includes(call);
    for (const call of calls) if (isRoute(call)) declared.set(call, routeNodes(screens, call));
    const first = firstOf(calls, (call) =>
      new Reading(codebase).text(labelled(call, 'initialLocation', 'initialRoute')),
    );
    const named = [...widgets].filter(
      (type) =>
        (NAMED_AS_A_SCREEN.test(type.name) && !wrapsAnother(type)) ||
        annotation(type, /^RoutePage$/) ||
        isViewWithAScaffold(codebase, type),
    );
    return [
      ...walkRoutes(declared).map((one) => ({ ...one, launch: one.route?.path === (first ?? '/') })),
      ...calls.flatMap((call) => [...ofTheApp(screens, call), ...pushed(screens, call)]),
      ...codebase.all('case', 'dart').flatMap((branch) => generated(screens, branch)),
      ...named.map((type) => ({ page: pageAt(type) })),
    ];
  },
};

class Screens {
  constructor(
    readonly codebase: Codebase,
    private readonly widgets: Set<Code>,
  ) {}

  /** The widget that a builder shows, inside whatever providers and transitions. */
  in(code: Code | undefined, reading = new Reading(this.codebase), depth = 8): FoundPage | undefined {
    if (!code || depth === 0) return undefined;
    const inner = (one: Code | undefined) => this.in(one, reading, depth - 1);
    const found = reading.value(code);
    if (found.kind === 'function') return firstOf(resultsOf(found).toReversed(), inner);
    if (found.kind === 'group') return firstOf(found.parts.toReversed(), inner);
    if (found.kind !== 'call') return undefined;
    const type = firstOf([found.name, found.on?.name ?? ''], (name) => this.codebase.classNamed(name, found));
    const own = type && this.widgets.has(type) ? pageAt(type) : undefined;
    if (own && NAMED_AS_A_SCREEN.test(own.name) && !wrapsAnother(type!)) return own;
    return inner(labelled(found, ...SHOWS, 'widget', 'screen')) ?? own ?? firstOf(unlabelled(found), inner);
  }
}

function routeNodes(screens: Screens, call: Code): RouteNode[] {
  const { codebase } = screens;
  const written = labelled(call, 'path') ?? (call.name === 'GetPage' ? labelled(call, 'name') : unlabelled(call)[0]);
  const uses = usesOf(codebase, call, (reading) => (written ? reading.text(written) : ''));
  return uses.map(({ answer, reading, site }) => {
    const typed = codebase.classNamed(call.head?.types?.[0] ?? '', call);
    const builder =
      labelled(call, ...SHOWS) ?? unlabelled(call)[1] ?? typed?.parts.find(({ name }) => /^build(Page)?$/.test(name));
    const children = reading.items(labelled(call, 'routes', 'children', 'branches'));
    const page = screens.in(builder, reading) ?? autoRoutePage(codebase, builder);
    const paths = written
      ? [answer]
      : page && !labelled(call, 'builder', 'pageBuilder')
        ? [kebab(builder?.on?.name)]
        : [];
    // GetX puts a child's path after its parent's, slash or no slash.
    return { at: site, paths, page, ...(call.name === 'GetPage' ? { children: [], mounted: children } : { children }) };
  });
}

/** auto_route makes `HomeRoute.page` from `HomePage` or `HomeScreen`. */
function autoRoutePage(codebase: Codebase, page: Code | undefined): FoundPage | undefined {
  const stem = (page?.on ?? page)?.name.replace(/Route$/, '');
  const type = stem && firstOf(['Page', 'Screen', 'View', ''], (ending) => codebase.classNamed(stem + ending, page!));
  return type ? pageAt(type) : undefined;
}

/** `home` and `routes` of `MaterialApp` and its like. */
function ofTheApp(screens: Screens, call: Code): Sighting[] {
  if (!/^[A-Z]\w*App$/.test(call.name)) return [];
  const reading = new Reading(screens.codebase);
  const first = reading.text(labelled(call, 'initialRoute')) ?? '/';
  const named = reading.entries(labelled(call, 'routes')).flatMap((at) => {
    const path = at.label ?? reading.text(at.key);
    return path === undefined ? [] : { route: { path, at }, page: screens.in(at), launch: path === first };
  });
  return [{ page: screens.in(labelled(call, 'home')), launch: true }, ...named];
}

function pushed(screens: Screens, call: Code): Sighting[] {
  const isGet = call.on?.name === 'Get' && /^(to|off|offAll)$/.test(call.name);
  if (!isGet && !/PageRoute(Builder)?$|^PageTransition$/.test(call.name)) return [];
  const builder = labelled(call, ...SHOWS) ?? call.parts[0];
  return usesOf(screens.codebase, call, (reading) => screens.in(builder, reading)).map(({ answer }) => ({
    page: answer,
  }));
}

/** A `case` of `onGenerateRoute`. */
function generated(screens: Screens, branch: Code): Sighting[] {
  const fn = enclosing(branch, ({ kind }) => kind === 'function');
  const isGenerator =
    fn?.label === 'onGenerateRoute' || fn?.head?.params?.some((one) => one.head?.types?.[0] === 'RouteSettings');
  const path = isGenerator ? new Reading(screens.codebase).text(branch.key) : undefined;
  if (path === undefined) return [];
  const page = firstOf([...resultsOf(branch), ...callsIn(branch)], (result) => screens.in(result));
  return [{ route: { path, at: branch }, page, launch: path === '/' }];
}

function isViewWithAScaffold(codebase: Codebase, type: Code): boolean {
  if (!/^[A-Z]\w*(View|Tab)$/.test(type.name) || wrapsAnother(type)) return false;
  // The view inside a page of the same name is that page.
  if (['Page', 'Screen'].some((ending) => codebase.classNamed(type.name.replace(/View$/, '') + ending, type)))
    return false;
  return [type, codebase.classNamed(`_${type.name}State`, type)]
    .flatMap(callsIn)
    .some(({ name }) => name.endsWith('Scaffold'));
}

function wrapsAnother(type: Code): boolean {
  return type.head?.params?.some(({ name }) => /^(child|body|children)$/.test(name)) ?? false;
}

const kebab = (name = '') => name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();
