// Express: each endpoint, under the paths at which its router is mounted.
import { has, type Code } from '../code/code';
import { append, type Codebase } from '../code/codebase';
import { Reading } from '../code/reading';
import { usesOf } from '../code/uses';
import { joinPaths, packageSign, type Reader, type Sighting } from './reader';

const PACKAGE = /^express$/;
const VERB = /^(get|post|put|patch|delete|head|options|all)$/;
const GIVES_ITS_ROUTER = /^(use|route|param|set|enable|disable)$/;
/** Marks a regular expression, which is shown as it is written. */
const A_PATTERN = '~';
const MOST_LINKS = 200;

/** The call that made a router, and the path that `.route()` has added. */
interface Router {
  made: Code;
  path?: Code;
}

export const express: Reader = {
  framework: 'Express',
  platform: 'web',
  sign: (project) => packageSign(project, PACKAGE),
  read(project) {
    const { codebase } = project;
    const { covers } = project.using(PACKAGE);
    const calls = codebase.all('call', 'script').filter((call) => call.on && !has(call, 'tag'));
    const mounts = mountsOf(
      codebase,
      calls.filter(({ name }) => name === 'use'),
    );
    return calls
      .filter((call) => VERB.test(call.name) && covers(call))
      .flatMap((call) => endpointsOf(codebase, call))
      .flatMap(({ made, path, method, at }) =>
        prefixesOf(made, mounts).map((prefix): Sighting => ({
          route: {
            path: path.startsWith(A_PATTERN) ? `${prefix} ${path.slice(1)}`.trim() : joinPaths(prefix, path),
            method,
            at,
          },
        })),
      );
  },
};

function endpointsOf(codebase: Codebase, call: Code) {
  const endpoint = (reading: Reading, router: Router | undefined) => {
    if (!router || (!router.path && call.parts.length < 2)) return undefined;
    const paths = pathsOf(reading, router.path ?? call.parts[0]);
    return paths.length > 0 ? paths.map((path) => ({ made: router.made, path })) : undefined;
  };
  const uses = usesOf(codebase, call, (reading) => endpoint(reading, routerOf(reading, call.on!)));
  const method = call.name.toUpperCase();
  if (uses.length > 0) return uses.flatMap(({ answer }) => answer.map((one) => ({ ...one, method, at: call })));
  // A file that a loader hands the app to has no caller that we can see.
  const reading = new Reading(codebase);
  const guessed = endpoint(reading, routerOf(reading, call.on!, true)) ?? [];
  return guessed.map((one) => ({ ...one, method, at: call }));
}

function routerOf(reading: Reading, code: Code, mayGuess = false): Router | undefined {
  let path: Code | undefined;
  let found = reading.value(code);
  for (let links = 0; found.kind === 'call' && found.on && links < MOST_LINKS; links++) {
    if (!VERB.test(found.name) && !GIVES_ITS_ROUTER.test(found.name)) break;
    if (found.name === 'route') path ??= found.parts[0];
    found = reading.value(found.on);
  }
  if (found.kind !== 'call')
    return mayGuess && /^(app|router|server)$/.test(found.name) ? { made: found, path } : undefined;
  const maker = found.name ? (reading.declarationOf(found)?.parts[0] ?? found) : found.on;
  const names = [found.name, maker?.name, maker?.on?.name];
  return names.some((name) => /^(express|express-promise-router|Router)$/.test(name ?? ''))
    ? { made: found, path }
    : undefined;
}

type Mounts = Map<Code, { parent: Code; path: string }[]>;

function mountsOf(codebase: Codebase, calls: Code[]): Mounts {
  const mounts: Mounts = new Map();
  for (const call of calls) {
    const mounted = (reading: Reading, mayGuess = false) => {
      const parent = routerOf(reading, call.on!, mayGuess)?.made;
      const routers = call.parts.flatMap((part) => reading.items(part)).flatMap((one) => routerOf(reading, one) ?? []);
      const paths = pathsOf(reading, call.parts[0]);
      const lacksPath = paths.length === 0 && call.parts.length > 1 && !mayGuess && reading.unbound.length > 0;
      return parent && routers.length > 0 && !lacksPath ? { parent, routers, paths } : undefined;
    };
    const answers = usesOf(codebase, call, mounted).map(({ answer }) => answer);
    for (const answer of answers.length > 0 ? answers : [mounted(new Reading(codebase), true)]) {
      for (const { made } of answer?.routers ?? []) {
        for (const path of answer!.paths.length > 0 ? answer!.paths : [''])
          append(mounts, made, { parent: answer!.parent, path });
      }
    }
  }
  return mounts;
}

function prefixesOf(router: Code, mounts: Mounts, known = new Map<Code, string[]>()): string[] {
  if (known.has(router)) return known.get(router)!;
  known.set(router, []);
  const above = (mounts.get(router) ?? []).flatMap(({ parent, path }) =>
    prefixesOf(parent, mounts, known).map((prefix) => joinPaths(prefix, path)),
  );
  known.set(router, above.length > 0 ? [...new Set(above)].slice(0, MOST_LINKS) : ['']);
  return known.get(router)!;
}

function pathsOf(reading: Reading, code: Code | undefined): string[] {
  const found = code && reading.value(code);
  return (found?.kind === 'list' ? reading.items(found) : [found])
    .flatMap((one) =>
      one?.kind === 'literal' && one.name.startsWith('/') ? A_PATTERN + one.name : (reading.text(one) ?? []),
    )
    .filter((path) => /^([/*{~]|$)/.test(path));
}
