// Loads a program's modules, CommonJS and ES alike, into one stage. Finding and compiling them is done once a host.
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { isInside } from '../../../plugin/files';
import type { Members } from './inert';
import { Stage } from './stage';
import type { Take } from './take';

export type ResolveImport = (specifier: string, parentUrl: string) => string;

type Compiled =
  | { format: 'json'; text: string }
  | { format: 'commonjs'; script: vm.Script }
  | { format: 'module'; text: string; cachedData?: Buffer };

interface CommonModule {
  id: string;
  filename: string;
  path: string;
  exports: unknown;
  loaded: boolean;
  parent: CommonModule | null;
  children: CommonModule[];
  require?: unknown;
}

const remembered = new Map<string, unknown>();
/** A compiled script serves many runs, so its `import()` has to ask which is on. */
let current: Loader;

export class Loader {
  readonly stage: Stage;
  private readonly required: Record<string, CommonModule> = Object.create(null) as Record<string, CommonModule>;
  private readonly imported = new Map<string, vm.Module>();
  private main: CommonModule | undefined;
  private linking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly take: Take,
    private readonly resolveImport: ResolveImport,
  ) {
    this.stage = new Stage(take, (from) =>
      this.requireFrom(/^file:/.test(`${from}`) ? fileURLToPath(from) : `${from}`),
    );
    // oxlint-disable-next-line typescript/no-this-alias
    current = this;
  }

  /** An ES module gives a promise. */
  start(script: string): Promise<unknown> | undefined {
    const file = this.remember(script, 'main', () => require.resolve(script));
    if (this.compiled(file).format === 'module') return this.import(pathToFileURL(file).href, file);
    this.load(file, null, true);
    return undefined;
  }

  private load(file: string, parent: CommonModule | null, isMain = false): unknown {
    const known = this.required[file];
    if (known) return known.exports;
    const code = this.compiled(file);
    if (code.format === 'module') return this.take.giveUp('it requires an ES module');
    const { Object: OwnObject, JSON: OwnJson } = this.stage.scope as unknown as typeof globalThis;
    const folder = path.dirname(file);
    const place = { id: isMain ? '.' : file, filename: file, path: folder };
    const module: CommonModule = { ...place, exports: new OwnObject(), loaded: false, parent, children: [] };
    if (isMain) this.main = this.stage.played.process.mainModule = module;
    this.required[file] = module;
    parent?.children.push(module);
    try {
      if (code.format === 'json') module.exports = OwnJson.parse(code.text);
      else {
        module.require = this.requireFrom(file, module);
        const body = code.script.runInContext(this.stage.scope) as (...args: unknown[]) => void;
        body.call(module.exports, module.exports, module.require, module, file, folder);
      }
    } catch (error) {
      delete this.required[file];
      throw error;
    }
    module.loaded = true;
    return module.exports;
  }

  private requireFrom(file: string, module: CommonModule | null = null) {
    const real = () => createRequire(file).resolve;
    const find = (name: string) => this.remember(file, `require ${name}`, () => real()(name), name);
    const resolve = (name: string, options?: { paths?: string[] }) => (options ? real()(name, options) : find(name));
    const require = (name: string) => (isBuiltin(name) ? this.stage.builtin(name) : this.load(find(name), module));
    return Object.assign(require, { resolve, main: this.main, cache: this.required });
  }

  private async import(specifier: string, parent: string): Promise<vm.Module> {
    const module = this.moduleFor(specifier, parent);
    // One after the other: two links at once would meet in the modules that they share.
    const link = async () => {
      if (module.status !== 'unlinked') return;
      await module.link((name, from) => this.moduleFor(name, fileURLToPath(from.identifier)));
    };
    await (this.linking = this.linking.then(link).catch(() => this.take.giveUp('its modules do not link')));
    await module.evaluate();
    return module;
  }

  private moduleFor(specifier: string, parent: string): vm.Module {
    const resolve = () => this.resolveImport(specifier, pathToFileURL(parent).href);
    try {
      const url = this.remember(parent, `import ${specifier}`, resolve, specifier);
      if (!this.imported.has(url)) this.imported.set(url, this.makeModule(url));
      return this.imported.get(url)!;
    } catch {
      return this.take.giveUp(`it cannot import ${specifier}`);
    }
  }

  private makeModule(url: string): vm.Module {
    if (isBuiltin(url)) return this.wrap(url, this.stage.builtin(url));
    const file = fileURLToPath(url);
    const code = this.compiled(file);
    if (code.format !== 'module') return this.wrap(url, this.load(file, null));
    const resolve = (specifier: string) => this.resolveImport(specifier, url);
    const module = new vm.SourceTextModule(code.text, {
      context: this.stage.scope,
      identifier: url,
      cachedData: code.cachedData,
      initializeImportMeta: (meta) =>
        Object.assign(meta, { url, filename: file, dirname: path.dirname(file), resolve }),
      importModuleDynamically: (specifier) => this.import(specifier, file),
    });
    code.cachedData ??= (module as unknown as { createCachedData(): Buffer }).createCachedData();
    return module;
  }

  private wrap(identifier: string, exports: unknown): vm.Module {
    const names = [...new Set(['default', ...Object.keys(Object(exports) as object)])];
    function setExports(this: vm.SyntheticModule) {
      for (const name of names) this.setExport(name, name === 'default' ? exports : (exports as Members)[name]);
    }
    return new vm.SyntheticModule(names, setExports, { context: this.stage.scope, identifier });
  }

  private compiled(file: string): Compiled {
    return this.remember(file, 'code', (): Compiled => {
      const ending = path.extname(file);
      if (!/^(\.[cm]?js|\.json|)$/.test(ending)) return this.take.giveUp(`it loads a ${ending} file`);
      const text = new TextDecoder().decode(fs.readFileSync(file));
      if (ending === '.json') return { format: 'json', text };
      if (ending === '.mjs' || (ending !== '.cjs' && isInModulePackage(file))) return { format: 'module', text };
      const wrapped = `(function (exports, require, module, __filename, __dirname) {\n${text.replace(/^#!/, '//')}\n})`;
      const importModuleDynamically = (specifier: string) => current.import(specifier, file);
      try {
        const script = new vm.Script(wrapped, { filename: file, lineOffset: -1, importModuleDynamically });
        return { format: 'commonjs', script };
      } catch {
        return this.take.giveUp('it loads a file that is not CommonJS, in a package that is');
      }
    });
  }

  /** Nothing is kept of the case's folder, which the program may change and which is new each time. */
  private remember<T>(file: string, what: string, work: () => T, name = ''): T {
    const key = `${file}\0${what}`;
    if (remembered.has(key)) return remembered.get(key) as T;
    const value = work();
    const { cwd } = this.take.request;
    if (!isInside(cwd, file) && !name.includes(path.basename(cwd))) remembered.set(key, value);
    return value;
  }
}

function isInModulePackage(file: string): boolean {
  const folder = path.dirname(file);
  const manifest = path.join(folder, 'package.json');
  if (fs.existsSync(manifest)) return (require(manifest) as { type?: string }).type === 'module';
  return folder !== file && isInModulePackage(folder);
}
