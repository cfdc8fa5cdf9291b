// What an expression stands for, as far as reading can tell: through variables, imports, members and small functions.
import { enclosing, has, labelled, resultsOf, unlabelled, within, type Code } from './code';
import type { Codebase } from './codebase';

/** For one question, so that definitions which refer to each other, or double at each step, come to an end. */
const MOST_STEPS = 400;
const LISTS = /^(listOf|listOfNotNull|mutableListOf|arrayOf|setOf|asList)$/;
/** Calls that give their first argument, or what it computes. */
const PASSES_ARGUMENT = /^(freeze|assign|parse|URL|Uri|String|encodeURI|lazy|useMemo|remember|computed|unmodifiable)$/;
/** Calls and members that leave their receiver much as it is. */
const PASSES_RECEIVER = /^(toString|trim|toList|filter|slice|flat|toUri|apply|also|absoluteString|description)$/;

export class Reading {
  /** Parameters met that have no value here. */
  readonly unbound: Code[] = [];
  private steps = 0;
  private depth = 0;

  constructor(
    readonly codebase: Codebase,
    readonly bindings = new Map<Code, Code>(),
  ) {}

  /** Follows it as far as it goes. A whole module stands for its default export. */
  value(code: Code): Code {
    return this.ask(() => {
      const found = this.follow(code);
      const main = found.kind === 'file' && found.head?.scope?.get('default')?.[0];
      return main && this.steps++ < MOST_STEPS ? this.value(main) : found;
    });
  }

  /** With `{name}` for each part that is not known; nothing, if none is. */
  text(code: Code | undefined): string | undefined {
    return this.ask(() => {
      const found = code && this.steps++ < MOST_STEPS ? this.value(code) : undefined;
      if (found?.kind === 'text') return found.name;
      // Of `setting ?? 'fallback'`, and of a choice, what holds when nothing is set.
      if (found?.kind === 'group') return this.text(found.parts.at(-1));
      const isPath = found?.kind === 'call' && /^(join|joinPath|resolve)$/.test(found.name) && found.parts.length > 1;
      if (found?.kind !== 'join' && !isPath) return undefined;
      const texts = found.parts.map((part) => this.text(part));
      if (texts.every((text) => text === undefined)) return undefined;
      return texts.map((text, n) => text ?? `{${holeName(found.parts[n]!)}}`).join(isPath ? '/' : '');
    });
  }

  /** The items of a list, with spreads and choices laid flat. Anything else is its own one item. */
  items(code: Code | undefined, seen = new Set<Code>()): Code[] {
    const found = code && this.value(code);
    if (!found || seen.has(found)) return [];
    const flat = (parts: readonly (Code | undefined)[]) => parts.flatMap((part) => this.items(part, seen.add(found)));
    if (['list', 'spread', 'group', 'case'].includes(found.kind)) return flat(found.parts);
    if (found.kind === 'join' && found.parts.some((part) => this.value(part).kind === 'list')) return flat(found.parts);
    if (found.kind !== 'call' || has(found, 'tag')) return [found];
    if (found.name === 'concat') return flat([found.on, ...found.parts]);
    if (found.name === 'values' && found.on?.name === 'Object') return flat(this.entries(found.parts[0]));
    return LISTS.test(found.name) ? flat(found.parts) : [found];
  }

  /** The entries of a map, with spreads laid flat. */
  entries(code: Code | undefined, seen = new Set<Code>()): Code[] {
    const found = code && this.value(code);
    if (found?.kind !== 'map' || seen.has(found)) return [];
    return found.parts.flatMap((part) =>
      part.kind === 'spread' ? this.entries(part.parts[0], seen.add(found)) : part,
    );
  }

  member(code: Code | undefined, name: string): Code | undefined {
    return this.ask(() => (code && this.steps++ < MOST_STEPS ? this.memberOf(this.follow(code), name) : undefined));
  }

  /** The function or class that a call calls, if it is the project's own. */
  callee(call: Code): Code | undefined {
    return this.ask(() => {
      const declared = call.name ? this.declarationOf(call) : call.on;
      const found = declared && this.value(declared);
      return found?.kind === 'function' || found?.kind === 'class' ? found : undefined;
    });
  }

  /** The declaration or entry that a name, or a call's name, refers to. */
  declarationOf(code: Code): Code | undefined {
    return this.ask(() => {
      const { on } = code;
      const name = code.name || (this.text(code.key) ?? code.key?.name ?? '');
      if (on) return this.member(on, name) ?? (code.kind === 'call' ? this.extensionFunction(code) : undefined);
      if (name === 'this') {
        const owner = enclosing(code, (one) => one.kind === 'class' || this.bindings.has(one));
        return owner && (this.bindings.get(owner) ?? owner);
      }
      for (let scope = code.parent; scope; scope = scope.parent) {
        const isOwnClass = scope.kind === 'class' && code.file.language !== 'script' && scope !== code.parent;
        const found = isOwnClass ? this.memberOfClass(scope, name) : this.declaredIn(scope, name, code);
        if (found && (code.kind !== 'call' || code.file.language === 'script' || !isEntry(found))) return found;
      }
      const others = this.codebase.named(name, code);
      return this.codebase.classNamed(name, code) ?? others.find((one) => isAtTop(one) || /^[A-Z]/.test(name));
    });
  }

  /** Gives a function's parameters the arguments of this call. */
  bind(fn: Code, call: Code): void {
    const params = fn.head?.params ?? [];
    if (has(call, 'tag')) return void (params[0] && this.bindings.set(params[0], call));
    // An extension function's `this` is its receiver.
    if (call.on && fn.kind === 'function' && fn.file.language === 'kotlin' && isAtTop(fn))
      this.bindings.set(fn, call.on);
    const positional = unlabelled(call);
    const trailing = call.file.language === 'kotlin' && positional.at(-1)?.kind === 'function' && positional.pop();
    for (const param of params) {
      const argument = labelled(call, param.label ?? param.name) ?? positional.shift();
      const given = argument ?? (param === params.at(-1) && trailing);
      if (given) this.bindings.set(param, given);
    }
  }

  private ask<T>(question: () => T): T {
    if (this.depth++ === 0) this.steps = 0;
    const answer = question();
    this.depth--;
    return answer;
  }

  private follow(code: Code): Code {
    let current = code;
    for (let next; this.steps++ < MOST_STEPS && (next = this.step(current));) current = next;
    return current;
  }

  private step(code: Code): Code | undefined {
    switch (code.kind) {
      case 'name':
        return this.declarationOf(code) ?? (PASSES_RECEIVER.test(code.name) ? code.on : undefined);
      case 'variable':
        return code.parts[0] ?? this.codebase.assignedTo(code.name, code).find((value) => value.name !== code.name);
      case 'param':
        if (!this.bindings.has(code)) this.unbound.push(code);
        return this.bindings.get(code);
      case 'module':
        return this.codebase.modules.find(code.name, code.file.path);
      case 'function':
        return isComputed(code) ? resultsOf(code).at(-1) : undefined;
      case 'call':
        return has(code, 'tag') ? undefined : this.resultOf(code);
      default:
        return undefined;
    }
  }

  private resultOf(call: Code): Code | undefined {
    const callee = this.callee(call);
    if (callee?.kind === 'function') {
      this.bind(callee, call);
      return resultsOf(callee).at(-1);
    }
    if (callee) return undefined;
    if (PASSES_RECEIVER.test(call.name)) return call.on;
    const [first] = PASSES_ARGUMENT.test(call.name) ? call.parts : [];
    return first?.kind === 'function' ? resultsOf(first).at(-1) : first;
  }

  private memberOf(owner: Code, name: string): Code | undefined {
    switch (owner.kind) {
      case 'file':
        return this.exportOf(owner, name);
      case 'map':
        return this.entries(owner).findLast((entry) => (entry.label ?? this.text(entry.key)) === name);
      case 'list':
        return owner.parts[Number(name)];
      case 'class':
        return this.memberOfClass(owner, name);
      case 'call': {
        if (has(owner, 'tag')) return name === 'children' ? unlabelled(owner)[0] : labelled(owner, name);
        const type = this.callee(owner);
        if (type?.kind !== 'class') return undefined;
        this.bind(type, owner);
        return this.memberOfClass(type, name) ?? labelled(owner, name);
      }
      default: {
        const type = this.codebase.classNamed(owner.head?.types?.[0] ?? '', owner);
        return type && this.memberOfClass(type, name);
      }
    }
  }

  private exportOf(file: Code, name: string): Code | undefined {
    const own = file.head?.scope?.get(name)?.at(-1);
    // A Vue component is its file, with or without a default export.
    if (name === 'default') return own ?? file;
    const others = [...file.parts.filter(({ kind }) => kind === 'spread'), ...(file.head?.scope?.get('default') ?? [])];
    return own ?? firstOf(others, (other) => this.cheaply(() => this.member(other.parts[0], name)));
  }

  /** A barrel file may pass on hundreds of modules: looking in the wrong ones counts as one step each. */
  private cheaply(look: () => Code | undefined): Code | undefined {
    const before = this.steps;
    const found = look();
    if (!found && this.steps - before < 10) this.steps = before + 0.5;
    return found;
  }

  private memberOfClass(type: Code, name: string): Code | undefined {
    if (this.steps++ > MOST_STEPS) return undefined;
    const own = this.declaredIn(type, name);
    if (own) return own;
    if (isEntry(type) && /^(name|rawValue)$/.test(name)) return { ...type, kind: 'text' };
    if (type.file.language === 'script') return this.codebase.assignedTo(name, type)[0];
    const pieces = type.file.language === 'swift' ? this.codebase.named(type.name, type) : [];
    return (
      firstOf(pieces, (piece) => this.declaredIn(piece, name)) ??
      firstOf(type.head?.supers ?? [], (call) => {
        const parent = this.codebase.classNamed(call.name, type);
        if (parent) this.bind(parent, call);
        return parent && this.memberOfClass(parent, name);
      })
    );
  }

  /** Of namesakes in one function, the last one before the use; in a class, one that has a value. */
  private declaredIn(scope: Code, name: string, use?: Code): Code | undefined {
    const namesakes = scope.head?.scope?.get(name);
    if (!namesakes || namesakes.length === 1) return namesakes?.[0];
    if (use && scope.kind === 'function') return namesakes.findLast(({ line }) => line <= use.line) ?? namesakes[0];
    return namesakes.find((one) => this.bindings.has(one)) ?? namesakes.find((one) => one.parts[0]) ?? namesakes[0];
  }

  private extensionFunction(call: Code): Code | undefined {
    if (call.file.language !== 'kotlin') return undefined;
    return this.codebase.named(call.name, call).find((one) => one.kind === 'function' && isAtTop(one));
  }
}

export function firstOf<Item, Found>(
  items: Iterable<Item>,
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

const isEntry = (code: Code) => has(code, 'entry');
const isAtTop = (code: Code) => !enclosing(code, ({ kind }) => kind === 'class');
/** A getter, or a computed property. */
const isComputed = (fn: Code) => has(fn, 'get') || (!fn.head?.params && fn.parent?.kind === 'variable');

function holeName(code: Code): string {
  return within(code).find(({ kind }) => kind === 'name')?.name || 'value';
}
