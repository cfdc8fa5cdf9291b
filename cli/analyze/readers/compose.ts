// Jetpack Compose: the destinations of its navigation libraries, and composables that are named as screens.
import { annotation, callsIn, dotted, enclosing, has, labelled, unlabelled, within, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { callersOf, usesOf } from '../code/uses';
import { pageAt, signAt, type Reader, type Sighting } from './reader';
import { concreteClasses } from './subclasses';

const DECLARES_A_ROUTE = /^(composable|dialog|bottomSheet|entry|scene|NavEntry)$/;
const NAMED_AS_A_SCREEN = /(Screen|Page|Route)$/;
/** What a screen shows in place of its content. */
const A_STATE = /Loading|Error|Empty|Placeholder|Preview|FullScreen$/;

export const compose: Reader = {
  framework: 'Jetpack Compose',
  platform: 'android',
  sign: ({ codebase }) => signAt(codebase.all('function', 'kotlin').find(isComposable), 'has a @Composable function'),
  read({ codebase }) {
    const calls = codebase.all('call', 'kotlin');
    const reading = new Reading(codebase);
    const given = labelled(
      calls.find((call) => /NavHost$/.test(call.name) && labelled(call, 'startDestination')),
      'startDestination',
    );
    const value = given && reading.value(given);
    const start = value?.kind === 'param' ? value.parts[0] : given;
    const routed = calls
      .filter((call) => DECLARES_A_ROUTE.test(call.name) && call.parts.length > 0)
      .flatMap((call) => destinations(codebase, call))
      .map((one) => ({ ...one, launch: !!start && one.route?.path === (reading.text(start) ?? dotted(start)) }));
    const annotated = codebase
      .all('function', 'kotlin')
      .filter(
        (fn) =>
          annotation(fn, /^(Destination|CircuitInject)$/) && /^[A-Z]/.test(fn.name) && !fn.name.endsWith('Presenter'),
      );
    const classes = concreteClasses(codebase, ['kotlin'], /^(Screen|AndroidScreen|Tab)$/).filter((type) =>
      type.parts.some(isComposable),
    );
    const known = [...routed, ...[...annotated, ...classes].map((at) => ({ page: pageAt(at) }))];
    return [...known, ...namedScreens(codebase, known)];
  },
};

function destinations(codebase: Codebase, call: Code, helpers = 3): Sighting[] {
  const kind = /dialog|sheet/i.test(call.name) ? 'dialog' : 'screen';
  const sighting = (reading: Reading, path: string, at: Code): Sighting => {
    const shown = screenIn(reading, at.kind === 'call' && at !== call && at.parts.some(isLambda) ? at : call);
    return { route: { path, at }, page: shown ? pageAt(shown, kind) : { name: path, kind, at } };
  };
  const type = call.head?.types?.[0];
  if (type && type.length > 1) return [sighting(new Reading(codebase), type, call)];
  const helper = enclosing(call, (one) => one.kind === 'function' && one.name);
  if (type) {
    const callers = helper && helpers > 0 ? callersOf(codebase, helper) : [];
    return callers.flatMap((caller) => destinations(codebase, caller, helpers - 1));
  }
  const route = labelled(call, 'route', 'key') ?? unlabelled(call).find((part) => !isLambda(part));
  if (!route || !call.parts.some((part) => isLambda(part) || part.label === 'content')) return [];
  const uses = usesOf(codebase, call, (reading) => {
    const text = reading.text(route);
    if (reading.unbound.length > 0 && (text === undefined || text.startsWith('{'))) return undefined;
    // An object may hand its route to a library's class.
    const owner = route.on && reading.value(route.on);
    return text ?? reading.text(owner?.head?.supers?.[0]?.parts[0]) ?? dotted(reading.value(route));
  });
  return uses.map(({ reading, answer, site }) => sighting(reading, answer, site));
}

/** Of the project's composables that the content calls, one that is named as a screen, or else one that wraps nothing. */
function screenIn(reading: Reading, call: Code): Code | undefined {
  const content = labelled(call, 'content') ?? call.parts.findLast(isLambda);
  const shown = within(content, ({ label }) => !label?.startsWith('on')).flatMap((one) => {
    const fn = one.kind === 'call' && /^[A-Z]/.test(one.name) ? reading.callee(one) : undefined;
    return fn && isComposable(fn)
      ? { fn, wraps: callsIn(one.parts.findLast(isLambda)).some(({ name }) => /^[A-Z]/.test(name)) }
      : [];
  });
  const named = shown.filter(({ fn }) => NAMED_AS_A_SCREEN.test(fn.name) && !A_STATE.test(fn.name));
  return (named.find(({ wraps }) => !wraps) ?? named[0] ?? shown.find(({ wraps }) => !wraps) ?? shown[0])?.fn;
}

/** An app may choose its screens with a `when`, or show them from a fragment or a pager. */
function namedScreens(codebase: Codebase, known: Sighting[]): Sighting[] {
  const stem = (name: string) => name.replace(NAMED_AS_A_SCREEN, '');
  const stems = new Set(known.flatMap(({ page }) => (page ? stem(page.name) : [])));
  const routed = new Set(known.map(({ page }) => page?.name));
  return codebase.all('function', 'kotlin').flatMap((fn) => {
    if (!isComposable(fn) || !/^[A-Z]\w*(Screen|Page)$/.test(fn.name) || A_STATE.test(fn.name)) return [];
    if (has(fn, 'private') || stems.has(stem(fn.name)) || fn.head?.params?.some(({ name }) => name === 'content'))
      return [];
    const isShown = callersOf(codebase, fn).some((call) => {
      const caller = enclosing(call, (one) => one.kind === 'function' && one.name);
      const isPart = enclosing(call, ({ name }) => (routed.has(name) && name) || name === `${stem(fn.name)}Fragment`);
      return !isPart && !(caller && (annotation(caller, /Preview/) || caller.name === fn.name));
    });
    if (isShown) stems.add(stem(fn.name));
    return isShown ? { page: pageAt(fn) } : [];
  });
}

const isComposable = (fn: Code) => !!annotation(fn, /^Composable$/);
const isLambda = ({ kind, label }: Code) => kind === 'function' && !label;
