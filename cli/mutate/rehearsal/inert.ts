// Stand-ins for the parts of Node that a rehearsal cannot play. A program may load them; using one ends the rehearsal.
import type { Take } from './take';

export type Members = Record<string, unknown>;

/** Has the members of `real`: data as it is, functions as traps. `play` may give a working one instead. */
export function inertCopy(take: Take, name: string, real: object, play?: (key: string) => unknown): Members {
  const make = (key: string) => play?.(key) ?? inert(take, `${name}.${key}`, (real as Members)[key]);
  return defineLazily({}, Object.keys(real), make);
}

export function inert(take: Take, name: string, real: unknown): unknown {
  if (typeof real === 'function') {
    return function () {
      take.giveUp(`it uses ${name}`);
    };
  }
  return typeof real === 'object' && real && !Array.isArray(real) ? inertCopy(take, name, real) : real;
}

/** Most programs use few of them, and every run gets new ones. */
export function defineLazily<T extends object>(target: T, keys: string[], make: (key: string) => unknown): T {
  for (const key of keys) {
    const settle = (owner: object, value: unknown) => {
      Reflect.defineProperty(owner, key, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    Object.defineProperty(target, key, {
      enumerable: true,
      configurable: true,
      get(this: object) {
        return settle(this, make(key));
      },
      set(this: object, value: unknown) {
        settle(this, value);
      },
    });
  }
  return target;
}
