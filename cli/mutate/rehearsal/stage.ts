// A new global scope for each run, with Node's globals and built-in modules.
import { Console } from 'node:console';
import timers from 'node:timers';
import vm from 'node:vm';
import { strykerNamespace } from '../exec/switch';
import { defineLazily, inert, inertCopy, type Members } from './inert';
import { playFs } from './play-fs';
import { PlayedProcess } from './play-process';
import { RUNS_AWAY } from './protocol';
import type { Take } from './take';

/** These compute, and reach nothing outside the process. */
const PURE_MODULE =
  /^(assert|buffer|constants|crypto|events|os|path|perf_hooks|punycode|querystring|readline|stream|string_decoder|url|util|zlib)(\/|$)|^timers\//;
/** The same holds for these parts of other modules. */
const PURE_MEMBERS: Record<string, string> = {
  async_hooks: 'AsyncResource',
  diagnostics_channel: 'channel tracingChannel',
  net: 'isIP isIPv4 isIPv6',
  tty: 'isatty',
  v8: 'serialize deserialize',
  vm: 'createContext isContext runInContext runInNewContext',
};
const IMPURE_GLOBAL = /^(fetch|WebSocket|EventSource|BroadcastChannel|Message\w+|\w+Storage)$/;

// An ordinary global object: the usual one of `vm` makes each look at a global a call into C++.
const newScope = () => vm.createContext(vm.constants.DONT_CONTEXTIFY) as Members;
const STANDARD = new Set(Object.getOwnPropertyNames(newScope()));
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis).filter((name) => !STANDARD.has(name));

/** What Node's modules return is made from the host's classes, and must pass for the program's. */
const SHARED_CLASSES =
  'Object Array Function Error TypeError RangeError SyntaxError Promise Date Map Set Uint8Array ArrayBuffer';
const isInstance = Function.prototype[Symbol.hasInstance];

export class Stage {
  readonly scope = newScope();
  readonly played: PlayedProcess;
  private readonly builtins = new Map<string, unknown>();

  constructor(
    readonly take: Take,
    private readonly createRequire: (from: string | URL) => unknown,
  ) {
    const { scope } = this;
    const { mutant, mostSteps } = take.request;
    this.played = new PlayedProcess(take, (name) => this.builtin(name));
    defineLazily(scope, [...NODE_GLOBALS, 'console'], (name) => this.global(name));
    for (const name of SHARED_CLASSES.split(' ')) shareInstances(scope[name] as object, (globalThis as Members)[name]);
    const onSteps = (steps: number) => (steps > mostSteps ? take.giveUp(RUNS_AWAY) : take.throwIfOver());
    const onReach = mutant === undefined ? (id: string) => take.reached.push(id) : undefined;
    Object.defineProperty(scope, '__stryker__', { value: strykerNamespace(mutant ?? '', onSteps, onReach) });
  }

  builtin(specifier: string): Members {
    const name = specifier.replace(/^node:/, '');
    if (!this.builtins.has(name)) this.builtins.set(name, this.play(name, require(`node:${name}`) as Members));
    return this.builtins.get(name) as Members;
  }

  private global(name: string): unknown {
    if (name === 'global') return this.scope;
    if (name === 'process' || name === 'console') return this.builtin(name);
    if (name in timers) return this.builtin('timers')[name];
    const real = (globalThis as Members)[name];
    return IMPURE_GLOBAL.test(name) ? inert(this.take, name, real) : real;
  }

  private play(name: string, real: Members): unknown {
    const { take, played } = this;
    const only = (own: Members) => inertCopy(take, name, real, (key) => own[key]);
    if (PURE_MODULE.test(name)) return real;
    switch (name) {
      case 'process':
        return played.process;
      case 'console':
        return Object.assign(new Console(process.stdout, process.stderr), { Console });
      case 'fs':
        return playFs(take, played.stdin);
      case 'fs/promises':
        return this.builtin('fs').promises;
      case 'timers':
        return { ...real, ...playTimers(take) };
      case 'module':
        return only({ createRequire: this.createRequire, isBuiltin: real.isBuiltin, enableCompileCache: () => ({}) });
      default:
        return only(Object.fromEntries(PURE_MEMBERS[name]?.split(' ').map((key) => [key, real[key]]) ?? []));
    }
  }
}

/** None outlives its program. */
function playTimers(take: Take): Members {
  const ending = <T extends (...args: never[]) => unknown>(start: T, clear: (timer: never) => void) =>
    new Proxy(start, {
      apply(_, __, args: never[]) {
        take.throwIfOver();
        const timer = start(...args) as never;
        take.cleanups.add(() => clear(timer));
        return timer;
      },
    });
  return {
    setTimeout: ending(setTimeout, clearTimeout),
    setInterval: ending(setInterval, clearInterval),
    setImmediate: ending(setImmediate, clearImmediate),
  };
}

function shareInstances(own: object, ofHost: unknown): void {
  Object.defineProperty(own, Symbol.hasInstance, {
    configurable: true,
    value(this: object, value: unknown) {
      return isInstance.call(this, value) || (this === own && isInstance.call(ofHost, value));
    },
  });
}
