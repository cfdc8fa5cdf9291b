// All of a project's code, indexed: what is declared where, and what a name or an import refers to.
import { childrenOf, has, type Code, type Kind, type Language } from './code';
import { foldersAbove, Modules } from './modules';

const OPENS_A_SCOPE = new Set<Kind>(['file', 'class', 'function']);
const DECLARES = new Set<Kind>(['class', 'function', 'variable', 'param']);
const LISTED = new Set<Kind>(['class', 'function', 'call', 'map', 'assign', 'case', 'module']);

export class Codebase {
  readonly files = new Map<string, Code>();
  readonly modules: Modules;
  private readonly listed = new Map<string, Code[]>();
  /** By each folder above the declaration, so that the nearest of several namesakes is found at once. */
  private readonly globals = new Map<string, Code[]>();
  private readonly assigned = new Map<string, Code[]>();
  private readonly mentions = new Set<string>();

  constructor(files: Code[], packages: Set<string>) {
    for (const file of files) {
      this.files.set(file.name, file);
      this.index(file, file);
    }
    this.modules = new Modules(this.files, packages);
  }

  all(kind: Kind, ...languages: Language[]): Code[] {
    return languages.flatMap((language) => this.listed.get(`${kind} ${language}`) ?? []);
  }

  filesLike(pattern: RegExp): Code[] {
    return [...this.files.values()].filter(({ name }) => pattern.test(name));
  }

  /** Declarations that need no import, nearest to `from` first. */
  named(name: string, from: Code): Code[] {
    if (from.file.language === 'script' || !this.globals.has(`.\0${name}`)) return [];
    for (const folder of foldersAbove(from.file.path)) {
      const found = this.globals.get(`${folder}\0${name}`);
      if (found) return found;
    }
    return [];
  }

  classNamed(name: string, from: Code): Code | undefined {
    return this.named(name, from).find((one) => one.kind === 'class' && !has(one, 'extension') && !has(one, 'entry'));
  }

  /** What the file assigns to a variable or field of this name. */
  assignedTo(name: string, from: Code): Code[] {
    return this.assigned.get(`${from.file.path}\0${name}`) ?? [];
  }

  /** Whether a class or function is called or named, other than as something to extend. */
  isUsed({ name }: Code): boolean {
    return this.mentions.has(name);
  }

  /** The names of all that a class extends, through the project's own base classes. */
  ancestry(type: Code, seen = new Set([type])): string[] {
    return (type.head?.supers ?? []).flatMap(({ name }) => {
      const parent = this.classNamed(name, type);
      return parent && !seen.has(parent) ? [name, ...this.ancestry(parent, seen.add(parent))] : [name];
    });
  }

  private index(code: Code, scope: Code): void {
    const { kind, name, file, parent } = code;
    if (LISTED.has(kind)) append(this.listed, `${kind} ${file.language}`, code);
    if (kind === 'assign' && code.on && code.parts[0]) {
      append(this.assigned, `${file.path}\0${code.on.name}`, code.parts[0]);
    }
    if ((kind === 'call' || kind === 'name') && !parent?.head?.supers?.includes(code)) this.mentions.add(name);
    if (DECLARES.has(kind) && name && parent?.kind !== 'map') {
      append(((scope.head ??= {}).scope ??= new Map()), name, code);
      if (file.language !== 'script' && kind !== 'param' && scope.kind !== 'function') {
        for (const folder of foldersAbove(file.path)) append(this.globals, `${folder}\0${name}`, code);
      }
    }
    for (const part of childrenOf(code)) {
      part.parent = code;
      this.index(part, OPENS_A_SCOPE.has(kind) ? code : scope);
    }
  }
}

export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}
