// The React or Vue component that a route shows, through lazy imports, guards and higher-order components.
import { callsIn, has, resultsOf, unlabelled, within, type Code } from '../code/code';
import { firstOf, type Reading } from '../code/reading';
import type { FoundPage } from './reader';

const MOST_WRAPPERS = 6;
const NO_PAGE = /^(Navigate|Redirect|Outlet|RouterView)$/;

export function componentOf(reading: Reading, code: Code | undefined, kind: FoundPage['kind']): FoundPage | undefined {
  const at = code && unwrap(reading, code, MOST_WRAPPERS);
  return at && { name: nameOf(at), kind, at };
}

/** For a file that is a route: its default export, or else the file itself. */
export function componentIn(reading: Reading, file: Code, kind: FoundPage['kind']): FoundPage {
  return componentOf(reading, file, kind) ?? { name: nameOf(file), kind, at: file };
}

function unwrap(reading: Reading, code: Code, wrappers: number): Code | undefined {
  if (wrappers <= 0) return undefined;
  const inner = (part: Code | undefined) => part && unwrap(reading, part, wrappers - 1);
  if (code.kind === 'module') {
    const file = reading.codebase.modules.find(code.name, code.file.path);
    return file?.name.endsWith('.vue') ? file : file && (inner(reading.member(file, 'default')) ?? file);
  }
  if (code.kind === 'file') return code.name.endsWith('.vue') ? code : inner(code.head?.scope?.get('default')?.[0]);
  if (code.kind === 'name' || code.kind === 'variable' || code.kind === 'param') {
    const next = code.kind === 'name' ? reading.declarationOf(code) : (reading.bindings.get(code) ?? code.parts[0]);
    if (next?.file.path.endsWith('.vue') && next.name === 'default') return reading.codebase.files.get(next.file.path);
    const isAlias = next?.kind === 'name' || next?.kind === 'variable';
    return next && (unwrap(reading, next, isAlias ? wrappers - 0.125 : wrappers - 1) ?? ownValue(code, next));
  }
  if (code.kind === 'class' || (code.kind === 'function' && isDeclared(code))) return code;
  if (code.kind === 'function')
    return inner(importedBy(reading, code)) ?? firstOf(resultsOf(code), inner) ?? anonymous(code);
  if (code.kind === 'call' && has(code, 'tag')) {
    if (NO_PAGE.test(code.name)) return undefined;
    return (
      firstOf(unlabelled(code).toReversed(), inner) ??
      (/^[A-Z]/.test(code.name) ? inner(reading.declarationOf(code)) : undefined)
    );
  }
  if (code.kind === 'call') return inner(importedBy(reading, code)) ?? firstOf(code.parts, inner);
  return code.kind === 'group' || code.kind === 'case' ? firstOf(code.parts, inner) : undefined;
}

/** What `import('./x')` brings, with `.then((module) => module.X)` or a destructuring. */
function importedBy(reading: Reading, code: Code): Code | undefined {
  const inside = within(code, (one) => one.kind !== 'function' || !isDeclared(one));
  const module = inside.find(({ kind }) => kind === 'module');
  if (!module || callsIn(code).filter((call) => has(call, 'tag')).length > 2) return undefined;
  const picked = inside.filter(({ kind, on, name }) => kind === 'name' && on && /^[A-Z]/.test(name));
  return firstOf(picked, ({ name }) => reading.member(module, name)) ?? module;
}

/** A component made by a call that we cannot see through is the variable that holds it. */
function ownValue(code: Code, value: Code): Code | undefined {
  return code.kind === 'variable' && value.kind === 'call' && !has(value, 'tag') && /^[A-Z]/.test(code.name)
    ? code
    : undefined;
}

/** As against a function that is written in place, to hand over an element or an import. */
function isDeclared(fn: Code): boolean {
  const holder = holderOf(fn);
  const name = fn.parent?.kind === 'map' ? '' : fn.name || (holder?.name ?? '');
  return (
    /^([A-Z]|default$)/.test(name) &&
    !(
      resultsOf(fn).length === 1 &&
      within(resultsOf(fn)[0], ({ kind }) => kind !== 'function').some(({ kind }) => kind === 'module') &&
      !callsIn(fn).some((call) => has(call, 'tag'))
    )
  );
}

function anonymous(fn: Code): Code | undefined {
  return fn.name && fn.parent?.kind !== 'map' && callsIn(fn).some((call) => has(call, 'tag')) ? fn : undefined;
}

/** The variable that holds it, also in `memo(...)` or the like. */
function holderOf({ parent }: Code): Code | undefined {
  if (parent?.kind === 'call' && !has(parent, 'tag')) return holderOf(parent);
  return parent?.kind === 'variable' ? parent : undefined;
}

function nameOf(at: Code): string {
  const declared = at.kind === 'file' ? '' : at.name || holderOf(at)?.name;
  if (declared && declared !== 'default') return declared;
  const names = at.file.path.replace(/\.\w+$/, '').split('/');
  return names.findLast((name) => !/^(index|page|route)$/i.test(name)) ?? 'index';
}
