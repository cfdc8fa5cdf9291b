// Code in a loop or in a helper says many things: one for each item, or for each place that calls the helper.
import { enclosing, type Code } from './code';
import { append, type Codebase } from './codebase';
import { Reading } from './reading';

const MOST_HELPERS = 4;
const MOST_USES = 2000;
const LOOPS = /^(forEach|map|flatMap)$/;

export interface Use<Answer> {
  /** The outermost call or item that gave it its values. */
  site: Code;
  reading: Reading;
  answer: Answer;
}

/** Asks about `code`; while there is no answer for want of a parameter's value, asks again for each value it gets. */
export function usesOf<Answer>(
  codebase: Codebase,
  code: Code,
  ask: (reading: Reading) => Answer | undefined,
): Use<Answer>[] {
  let asked = 0;
  const explore = (site: Code, bindings: Map<Code, Code>, helpers: number): Use<Answer>[] => {
    if (asked++ > MOST_USES) return [];
    const reading = new Reading(codebase, new Map(bindings));
    const answer = ask(reading);
    if (answer !== undefined) return [{ site, reading, answer }];
    if (helpers === MOST_HELPERS) return [];
    const tried = new Set<Code>();
    // The list grows while we read it: a loop may run over another parameter.
    for (const { parent: fn } of reading.unbound) {
      if (!fn || tried.has(fn)) continue;
      tried.add(fn);
      const loop = fn.parent?.kind === 'call' && LOOPS.test(fn.parent.name) ? fn.parent : undefined;
      const sources = loop ? reading.items(loop.on).filter(({ kind }) => kind !== 'param') : callersOf(codebase, fn);
      const uses = sources.flatMap((source) => {
        const bound = new Reading(codebase, new Map(bindings));
        if (loop) bound.bindings.set(fn.head!.params![0]!, source);
        else bound.bind(fn, source);
        return explore(source, bound.bindings, helpers + 1);
      });
      if (uses.length > 0) return uses;
    }
    return [];
  };
  return explore(code, new Map(), 0);
}

const callers = new WeakMap<Codebase, Map<Code, Code[]>>();

export function callersOf(codebase: Codebase, fn: Code): Code[] {
  if (!callers.has(codebase)) {
    const found = new Map<Code, Code[]>();
    for (const call of codebase.all('call', 'script', 'kotlin', 'java', 'swift', 'dart')) {
      const callee = new Reading(codebase).callee(call);
      if (callee && !enclosing(call, (ancestor) => ancestor === callee)) append(found, callee, call);
    }
    callers.set(codebase, found);
  }
  const called = fn.name === 'constructor' ? enclosing(fn, ({ kind }) => kind === 'class') : fn;
  return (called && callers.get(codebase)!.get(called)) ?? [];
}
