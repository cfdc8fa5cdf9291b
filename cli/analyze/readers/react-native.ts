// React Native: the screens of React Navigation, as elements or as configuration, and of React Native Navigation.
import { callsIn, enclosing, has, labelled, unlabelled, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { callersOf, usesOf } from '../code/uses';
import { componentOf } from './component';
import { packageSign, type Reader, type Sighting } from './reader';

const MAKES_A_NAVIGATOR = /^create\w*Navigator$/;

export const reactNative: Reader = {
  framework: 'React Native',
  platform: 'react-native',
  sign: (project) => packageSign(project, /^(react-native|expo|@react-navigation\/native)$/),
  read: ({ codebase }) =>
    codebase.all('call', 'script').flatMap((call) => {
      if (has(call, 'tag')) return call.name === 'Screen' || call.name === 'Scene' ? element(codebase, call) : [];
      if (MAKES_A_NAVIGATOR.test(call.name)) return configured(new Reading(codebase), call.parts[0]);
      const registers = call.name === 'registerComponent' && call.on?.name === 'Navigation';
      return registers ? named(codebase, call, call.parts[0], call.parts.at(-1)) : [];
    }),
};

function element(codebase: Codebase, call: Code): Sighting[] {
  const shown = labelled(call, 'component', 'getComponent', 'children') ?? unlabelled(call).find(isFunction);
  const navigator = enclosing(call, ({ name }) => name === 'Navigator');
  // A navigator inside another is named as a component, and never called.
  const holder = enclosing(call, ({ kind, name }) => (kind === 'function' || kind === 'variable') && name);
  const isOutermost = holder && callersOf(codebase, new Reading(codebase).value(holder)).length > 0;
  const first = isOutermost ? new Reading(codebase).text(labelled(navigator, 'initialRouteName')) : undefined;
  const name = labelled(call, 'name', 'key');
  return named(codebase, call, name, shown).map((one) => ({ ...one, launch: one.route?.path === first }));
}

function named(codebase: Codebase, call: Code, name: Code | undefined, shown: Code | undefined): Sighting[] {
  if (!name || !shown) return [];
  return usesOf(codebase, call, (reading) => reading.text(name)).map(({ answer, reading, site }) =>
    screen(reading, answer, site, shown),
  );
}

function configured(reading: Reading, config: Code | undefined): Sighting[] {
  const groups = reading.entries(reading.member(config, 'groups'));
  const lists = [config, ...groups].flatMap((one) => reading.member(one, 'screens') ?? []);
  // Before version 5, the argument is the screens themselves.
  return (lists.length > 0 ? lists : [config]).flatMap((list) =>
    reading.entries(list).flatMap((entry) => {
      const name = entry.label ?? reading.text(entry.key);
      const shown = reading.member(entry, 'screen') ?? reading.member(entry, 'getScreen') ?? entry;
      return name ? screen(reading, name, entry, shown) : [];
    }),
  );
}

function screen(reading: Reading, path: string, at: Code, shown: Code): Sighting {
  const page = componentOf(reading, shown, 'screen');
  const isNavigator = callsIn(page?.at).some(({ name }) => name === 'Navigator' || MAKES_A_NAVIGATOR.test(name));
  return { route: { path, at }, page: isNavigator ? undefined : page };
}

const isFunction = ({ kind }: Code) => kind === 'function';
