// The React or Vue component that a route shows, through lazy imports, guards and higher-order components.
import { callsIn, has, resultsOf, unlabelled, within, type Code } from '../code/code';
import { firstOf, type Reading } from '../code/reading';
import type { FoundPage } from './reader';

const MOST_STEPS = 200;
const NO_PAGE = /^(Navigate|Redirect|Outlet|RouterView)$/;
const SAYS_NOTHING = /^(default|index|page|route|screen|component)$/i;

export function componentOf(reading: Reading, code: Code | undefined, kind: FoundPage['kind']): FoundPage | undefined {
  const at = code && unwrap(reading, code, new Set());
  return at && { name: nameOf(at), kind, at };
}

/** For a file that is a route: its default export, or else the file itself. */
export function componentIn(reading: Reading, file: Code, kind: FoundPage['kind']): FoundPage {
  return componentOf(reading, file, kind) ?? { name: nameOf(file), kind, at: file };
}

function unwrap(reading: Reading, code: Code, seen: Set<Code>): Code | undefined {
  if (seen.has(code) || seen.add(code).size > MOST_STEPS) return undefined;
  const inner = (part: Code | undefined) => part && unwrap(reading, part, seen);
  switch (code.kind) {
    case 'module': {
      const file = reading.codebase.modules.find(code.name, code.file.path);
      return inner(file) ?? inner(reading.member(file, 'Component')) ?? file;
    }
    case 'file':
      return isVue(code) ? code : inner(code.head?.scope?.get('default')?.[0]);
    case 'name':
      return inner(reading.declarationOf(code));
    case 'param':
      return inner(reading.bindings.get(code));
    case 'variable':
      if (code.name === 'default' && isVue(code)) return reading.codebase.files.get(code.file.path);
      return inner(code.parts[0]) ?? (isMadeUnseen(code) ? code : undefined);
    case 'class':
      return code;
    case 'function':
      return isComponent(code) ? code : (inner(importedBy(reading, code)) ?? firstOf(resultsOf(code), inner));
    case 'call':
      if (!has(code, 'tag')) return inner(importedBy(reading, code)) ?? firstOf(code.parts, inner);
      if (NO_PAGE.test(code.name)) return undefined;
      return (
        firstOf(
          [
            ...unlabelled(code).toReversed(),
            ...code.parts.filter(({ label }) => /^render(Content)?$/.test(label ?? '')),
          ],
          inner,
        ) ?? (/^[A-Z]/.test(code.name) ? inner(reading.declarationOf(code)) : undefined)
      );
    case 'group':
    case 'case':
      return firstOf(code.parts, inner);
    default:
      return undefined;
  }
}

/** What `import('./x')` brings, also with `.then((module) => module.X)` or a destructuring. */
function importedBy(reading: Reading, code: Code): Code | undefined {
  const inside = within(code, (one) => one.kind !== 'function' || !isComponent(one));
  const module = inside.find(({ kind }) => kind === 'module');
  const picked = inside.filter(({ kind, on, name }) => kind === 'name' && on && /^[A-Z]/.test(name));
  return module && (firstOf(picked, ({ name }) => reading.member(module, name)) ?? module);
}

/** By a call such as `defineComponent({})`: the variable has to stand for it. */
function isMadeUnseen({ name, parts: [value] }: Code): boolean {
  return /^[A-Z]/.test(name) && value?.kind === 'call' && !has(value, 'tag');
}

/** As against a function that only hands over an element or an import. */
function isComponent(fn: Code): boolean {
  if (fn.parent?.kind === 'map' || !/^([A-Z]|default$)/.test(fn.name || (holderOf(fn)?.name ?? ''))) return false;
  return callsIn(fn).some((call) => has(call, 'tag')) || !within(fn).some(({ kind }) => kind === 'module');
}

/** The variable that holds it, also in `memo(...)` or the like. */
function holderOf({ parent }: Code): Code | undefined {
  if (parent?.kind === 'call' && !has(parent, 'tag')) return holderOf(parent);
  return parent?.kind === 'variable' ? parent : undefined;
}

/** Its own, or else its file's or folder's. */
function nameOf(at: Code): string {
  const declared = at.kind === 'file' ? '' : at.name || holderOf(at)?.name;
  if (declared && !SAYS_NOTHING.test(declared)) return declared;
  const names = at.file.path.replace(/\.\w+$/, '').split('/');
  return (
    names.findLast((name) => !SAYS_NOTHING.test(name) && !/^([[($_]|(src|app|pages|routes|views)$)/.test(name)) ??
    'index'
  );
}

const isVue = ({ file }: Code) => file.path.endsWith('.vue');
