// Playwright takes a test's or a call's place from the stack. These put a line of YAML there.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import type { Location } from '@playwright/test';
import type { Place } from '../format/problem';
import { onShortStack } from '../short-stack';

type Caller = <Args extends unknown[], Result>(fn: (...args: Args) => Result, self: unknown, ...args: Args) => Result;

export function absolute({ file, line, column }: Place, rootDir: string): Location {
  return { file: path.resolve(rootDir, file), line, column };
}

/** A function that calls another from that place. Its code is a constant; only its position comes from the scenario. */
export function callerAt({ file, line, column }: Location): Caller {
  const options = { filename: stackName(file), lineOffset: line - 1, columnOffset: column - 1 - 'return '.length };
  const call = vm.compileFunction('return bound()', ['bound'], options) as (bound: () => unknown) => never;
  return (fn, self, ...args) => call((fn as (...given: unknown[]) => unknown).bind(self, ...args));
}

/** The same object, whose methods are called from that place. They must all be asynchronous. */
export function calledFrom(location: Location): <T extends object>(object: T) => T {
  let call: Caller | undefined;
  return (object) =>
    new Proxy(object, {
      get(target, key) {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== 'function') return member;
        const caller = (call ??= callerAt(location));
        return (...args: unknown[]) =>
          onShortStack(() => caller(member as (...given: unknown[]) => unknown, target, ...args));
      },
    });
}

/** Makes Playwright show the error at these places, with a code frame of the first. */
export function placeError<E extends Error>(error: E, locations: Location[], moreFrames: string[] = []): E {
  const frames = locations.map(({ file, line, column }) => `    at step (${stackName(file)}:${line}:${column})`);
  error.stack = [`${error.name}: ${error.message}`, ...frames, ...moreFrames].join('\n');
  return error;
}

// Playwright decodes a file URL, but its source-map reader does not: with the dot encoded, that reader cannot open
// the YAML and take a comment in it for a source map.
function stackName(file: string): string {
  return pathToFileURL(file).href.replace(/\.(?=ya?ml$)|[()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
}
