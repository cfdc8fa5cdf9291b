// The classes that are screens by descent.
import { has, type Code, type Language } from '../code/code';
import type { Codebase } from '../code/codebase';

/** Those that descend from a class outside the project with a name like `root`, and are not only there to be extended. */
export function concreteClasses(
  codebase: Codebase,
  languages: Language[],
  root: RegExp,
  alsoUsed = new Set<string>(),
): Code[] {
  const classes = codebase.all('class', ...languages).filter((type) => type.name && !has(type, 'extension'));
  const extended = new Set(classes.flatMap((type) => type.head?.supers ?? []).map(({ name }) => name));
  const made = new Set(
    codebase.all('call', ...languages).flatMap((call) => {
      if (call.parent?.head?.supers?.includes(call)) return [];
      return /^(newInstance|instantiate|create|make)/.test(call.name) ? (call.on?.name ?? []) : call.name;
    }),
  );
  return classes.filter(
    (type) =>
      !['abstract', 'interface', 'protocol', 'sealed'].some((word) => has(type, word)) &&
      codebase.ancestry(type).some((name) => root.test(name) && !codebase.classNamed(name, type)) &&
      (!extended.has(type.name) || made.has(type.name) || alsoUsed.has(type.name)),
  );
}
