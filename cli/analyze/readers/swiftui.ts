// SwiftUI: the views that a window, a tab, a link or a sheet shows, and those that have a navigation title.
import { callsIn, enclosing, labelled, unlabelled, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { pageAt, signAt, type Reader, type Sighting } from './reader';

const PRESENTS = /^(sheet|fullScreenCover|popover)$/;
const SHOWS_ITS_CONTENT =
  /^(navigationDestination|WindowGroup|Window|Settings|TabView|Tab|NavigationSplitView|(UI|NS)HostingController)$/;
/** These frame a screen and are none. */
const FRAME = /^(NavigationStack|NavigationView|NavigationSplitView|Group|AnyView|Tab|ForEach|ZStack)$/;
const TITLES = /^navigation(Bar)?Title$/;

export const swiftUi: Reader = {
  framework: 'SwiftUI',
  platform: 'ios',
  sign: ({ codebase }) =>
    signAt(
      codebase.all('class', 'swift').find((type) => isView(codebase, type)),
      'has a View',
    ),
  read({ codebase }) {
    const shown = codebase.all('call', 'swift').flatMap((call): Sighting[] => {
      const kind = PRESENTS.test(call.name) ? 'dialog' : 'screen';
      const views = isInPreview(call)
        ? []
        : contentOf(call).flatMap((content) => viewsIn(codebase, content, new Set()));
      return views.map((view) => ({ page: pageAt(view, kind), launch: call.name === 'WindowGroup' }));
    });
    const titled = codebase
      .all('class', 'swift')
      .filter((type) => isView(codebase, type) && !isInPreview(type))
      .filter((type) => type.name.endsWith('Screen') || hasOwnTitle(type));
    return [...shown, ...titled.map((view) => ({ page: pageAt(view) }))];
  },
};

function contentOf(call: Code): Code[] {
  const closures = call.parts.filter(
    ({ kind, label }) => kind === 'function' && !/^(label|onDismiss)$/.test(label ?? ''),
  );
  if (call.name === 'NavigationLink') {
    const destination = labelled(call, 'destination');
    return destination ? [destination] : labelled(call, 'value') ? [] : closures.slice(0, 1);
  }
  // A tab view without tabs is a pager.
  if (call.name === 'TabView' && !callsIn(call).some(({ name }) => /^(tabItem|Tab)$/.test(name))) return [];
  if (!PRESENTS.test(call.name) && !SHOWS_ITS_CONTENT.test(call.name)) return [];
  const named = labelled(call, 'rootView', 'content', 'destination');
  return named && !closures.includes(named) ? [named] : closures;
}

/** The project's views that this shows in full: through branches, frames, modifiers and helpers, but not into stacks. */
function viewsIn(codebase: Codebase, code: Code, seen: Set<Code>): Code[] {
  if (seen.has(code)) return [];
  seen.add(code);
  const inner = (parts: readonly (Code | undefined)[]) =>
    parts.flatMap((part) => (part ? viewsIn(codebase, part, seen) : []));
  if (['function', 'group', 'case', 'return'].includes(code.kind))
    return inner(code.parts.filter(({ kind }) => kind !== 'variable'));
  if (code.kind === 'variable') return inner(code.parts);
  if (code.kind !== 'call' && code.kind !== 'name') return [];
  if (FRAME.test(code.name))
    return code.name === 'ZStack' && callsIn(code).length > 8
      ? []
      : inner(code.name === 'AnyView' ? code.parts : unlabelled(code).filter(({ kind }) => kind === 'function'));
  const declared = new Reading(codebase).declarationOf(code);
  if (declared?.kind !== 'class')
    return inner([declared && declared.kind !== 'param' ? declared : code.kind === 'call' ? code.on : undefined]);
  if (!isView(codebase, declared)) return [];
  const body = declared.head?.scope?.get('body')?.[0]?.parts[0];
  const wrapped = declared.head?.scope?.has('content')
    ? inner(code.parts.filter(({ kind }) => kind === 'function'))
    : [];
  if (wrapped.length > 0) return wrapped;
  const chosen = body && onlyChooses(body) ? inner([body]) : [];
  return chosen.length > 1 ? chosen : [declared];
}

/** A view whose body is one `switch` is a router. */
function onlyChooses(body: Code): boolean {
  const [only] = body.parts;
  return (
    body.parts.length === 1 && only?.kind === 'group' && only.parts.filter(({ kind }) => kind === 'case').length > 2
  );
}

/** Not the title of a destination that is written inside it. */
function hasOwnTitle(type: Code): boolean {
  const presents = (outer: Code, title: Code) =>
    contentOf(outer).some((content) => enclosing(title, (one) => one === content));
  return callsIn(type).some(
    (call) =>
      TITLES.test(call.name) &&
      enclosing(call, ({ kind }) => kind === 'class') === type &&
      !enclosing(
        call,
        (outer) =>
          outer.kind === 'call' &&
          (PRESENTS.test(outer.name) || /^navigation(Link|Destination)$/i.test(outer.name)) &&
          presents(outer, call),
      ),
  );
}

function isView(codebase: Codebase, type: Code): boolean {
  return (
    !type.head?.words?.some((word) => word === 'protocol' || word === 'extension') &&
    codebase.ancestry(type).some((name) => /^(View|UIViewControllerRepresentable)$/.test(name))
  );
}

function isInPreview(code: Code): boolean {
  return !!enclosing(code, ({ head }) => head?.supers?.some(({ name }) => name === 'PreviewProvider'));
}
