// SwiftUI: the views that a window, a tab, a link or a sheet shows, and those that have a navigation title.
import { callsIn, enclosing, has, labelled, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { pageAt, signAt, type Reader, type Sighting } from './reader';

const PRESENTS = /^(sheet|fullScreenCover|popover)$/;
const SHOWS_ITS_CONTENT =
  /^(navigationDestination|WindowGroup|Window|Settings|TabView|Tab|NavigationSplitView|(UI|NS)HostingController)$/;
/** What these hold is part of a screen. Any other container, such as a navigation stack, frames a whole one. */
const LAYS_OUT = /^((Lazy)?[VH](Stack|Grid)|List|Form|Section|ScrollView|Button|Menu|NavigationLink)$/;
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
      return views.map((view) => ({ page: pageAt(view, kind), launch: isMainWindow(call) }));
    });
    const titled = codebase
      .all('class', 'swift')
      .filter((type) => isView(codebase, type) && !isInPreview(type))
      .filter((type) => type.name.endsWith('Screen') || hasOwnTitle(codebase, type));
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
  if (code.kind !== 'call' && code.kind !== 'name')
    return inner(code.parts.filter(({ kind }) => kind !== 'variable' && kind !== 'assign'));
  const content = code.parts.filter(({ kind, label }) => kind === 'function' && (!label || label === 'content'));
  const declared = new Reading(codebase).declarationOf(code) ?? uniqueMember(codebase, code);
  if (declared?.kind !== 'class') {
    if (code.on) return inner([isModifier(code, declared) ? code.on : declared]);
    if (declared || LAYS_OUT.test(code.name)) return inner([declared]);
    return inner(/^(Any|Lazy)View$/.test(code.name) ? code.parts : content);
  }
  if (!isView(codebase, declared)) return [];
  const wrapped = declared.head?.scope?.has('content') ? inner(content) : [];
  if (wrapped.length > 0) return wrapped;
  const body = declared.head?.scope?.get('body')?.[0]?.parts[0];
  const chosen = body && onlyChooses(body) ? inner([body]) : [];
  return chosen.length > 1 ? chosen : [declared];
}

/** In `tab.content()`, the type of `tab` is seldom written down, but only one member has that name. */
function uniqueMember(codebase: Codebase, code: Code): Code | undefined {
  const namesakes = code.on?.kind === 'name' ? codebase.named(code.name, code) : [];
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

function isModifier(call: Code, declared: Code | undefined): boolean {
  return !declared || call.on?.kind === 'call' || enclosing(declared, ({ kind }) => kind === 'class')?.name === 'View';
}

/** A view whose body is one `switch` is a router. */
function onlyChooses(body: Code): boolean {
  const [only] = body.parts;
  return (
    body.parts.length === 1 && only?.kind === 'group' && only.parts.filter(({ kind }) => kind === 'case').length > 2
  );
}

/** Not the title of another view, nor of a destination that is written inside this one. */
function hasOwnTitle(codebase: Codebase, type: Code): boolean {
  const isInDestination = (title: Code) =>
    enclosing(
      title,
      (one) =>
        one.parent &&
        contentOf(one.parent).includes(one) &&
        /^navigation(Link|Destination)$|^sheet$|Cover$/i.test(one.parent.name),
    );
  return callsIn(type).some(
    (call) =>
      TITLES.test(call.name) &&
      enclosing(call, ({ kind }) => kind === 'class') === type &&
      !isInDestination(call) &&
      (enclosing(call, ({ name }) => name === 'body') || viewsIn(codebase, call, new Set()).length === 0),
  );
}

function isView(codebase: Codebase, type: Code): boolean {
  return (
    has(type, 'struct') &&
    !/(^|\/)mac(os)?\//i.test(type.file.path) &&
    codebase.ancestry(type).some((name) => /^((?!UI|NS|WK|MK)\w*View|UIViewControllerRepresentable)$/.test(name))
  );
}

/** A window with an id or a value is opened later. */
function isMainWindow(call: Code): boolean {
  return (
    call.name === 'WindowGroup' &&
    !labelled(call, 'for') &&
    (!labelled(call, 'id') || /main/i.test(labelled(call, 'id')!.name))
  );
}

function isInPreview(code: Code): boolean {
  return !!enclosing(code, ({ head }) => head?.supers?.some(({ name }) => name === 'PreviewProvider'));
}
