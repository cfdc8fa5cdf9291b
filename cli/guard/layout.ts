// Finds the files that belong to the runner, the tests and the criteria only by what refers to them.
import path from 'node:path';
import { isString, textOf } from './code/constants';
import { importedPath, importsIn, resolveFile } from './code/imports';
import type { Code } from './code/read-code';
import { ancestors, isEntry, walk } from './code/tree';
import { readYaml, valuesUnder } from './tests/yaml';
import { SOURCE, zoning, type Layout } from './zones';

/** The project before the attempt. Paths are relative to the config. */
export interface Files {
  names: ReadonlySet<string>;
  read(file: string): string | undefined;
  code(file: string): Promise<Code>;
}

export interface Given extends Pick<Layout, 'productPaths' | 'testDirs'> {
  configFile?: string;
  /** Criteria that no scenario need cite. */
  intentFiles?: string[];
}

const RUNNER_KEY = /^(globalSetup|globalTeardown|testFrom|reporter|tsconfig|storageState)$/;
const TEST_LIBRARY = /(from|require\()\s*['"](@playwright\/test|provewright|vitest|node:test|@jest\/globals)['"]/;
/** `ab-test.js` may be a test or the product's; `cart.test.js` and `cart_test.go` are always tests. */
const TEST_ENDING = /[-_](test|spec)(?=\.(?!go$)\w+$)/;
const HOLDS_TESTS =
  /(?<![.\w])(assert|(expect|test|it|describe)(\.\w+)?\s*\(|def test|unittest|pytest)|node:test|playwright/;
const PAGE = /\.(html?|vue|svelte|astro)$/;
const LIKE_A_CHECK = /(^|[/_.-])(check|verify|smoke|assert|lint|tests?|run-?tests)[^/]*$/;
const PRODUCT_FOLDER = /(^|\/)(src|app|lib|bin|cmd|server|public)\//;

/** Only `changed` files are looked at closely, so that a large project costs no more than a small one. */
export async function findLayout(files: Files, given: Given, changed: string[]): Promise<Layout> {
  const runnerFiles = await runnerFilesOf(files, given.configFile);
  const layout = {
    ...given,
    runnerFiles,
    testFiles: new Set<string>(),
    productFiles: new Set<string>(),
    intentFiles: new Set(given.intentFiles),
  };
  const zoneOf = zoning(layout);
  const names = [...files.names];
  const mentioning = (word: string, among: string[]) => among.filter((file) => files.read(file)?.includes(word));
  const [scenarios = [], tests = [], product = []] = ['scenario', 'test', 'product'].map((zone) =>
    names.filter((file) => zoneOf(file) === zone),
  );

  const plain = (file: string) => file.replace(TEST_ENDING, '');
  const zoneOfPlain = zoning({ ...layout, productPaths: given.productPaths?.map(plain) });
  for (const file of changed.filter((one) => files.names.has(one) && TEST_ENDING.test(one))) {
    if (zoneOfPlain(plain(file)) !== 'product' || HOLDS_TESTS.test(files.read(file) ?? '')) continue;
    const users = product.filter((one) => SOURCE.test(one) || PAGE.test(one));
    if (mentioning(path.posix.parse(file).name, users).length > 0) layout.productFiles.add(file);
  }

  for (const file of changed.filter((one) => files.names.has(one) && ['product', 'other'].includes(zoneOf(one)))) {
    const { base, name } = path.posix.parse(file);
    const citing = mentioning(base, scenarios).map((one) => ({
      folder: path.posix.dirname(one),
      yaml: readYaml(files.read(one)!).value,
    }));
    const isUnder = (key: string) =>
      citing.some(({ folder, yaml }) =>
        valuesUnder(yaml, key).some((value) =>
          [path.posix.join(folder, value), path.posix.normalize(value)].includes(file),
        ),
      );
    if (isUnder('spec')) layout.intentFiles.add(file);

    const isRunAsCheck = LIKE_A_CHECK.test(file) && (isUnder('command') || scriptsOf(files).includes(file));
    const isTestCode = SOURCE.test(file) && TEST_LIBRARY.test(files.read(file) ?? '');
    if (isRunAsCheck || isTestCode || isUnder('files')) layout.testFiles.add(file);
    else if (!given.productPaths && !PRODUCT_FOLDER.test(file)) {
      // What browser specs import, and nothing of the product's names, is theirs.
      const specs = mentioning(name, tests).filter((one) => /\bpage\b/.test(files.read(one)!));
      const imported = await Promise.all(specs.map((spec) => importedBy(files, spec)));
      const others = [...product, ...runnerFiles].filter((one) => one !== file && !one.endsWith('.md'));
      if (imported.flat().includes(file) && mentioning(name, others).length === 0) layout.testFiles.add(file);
    }
  }
  return layout;
}

export async function importedBy(files: Files, file: string): Promise<string[]> {
  const { roots } = await files.code(file);
  return importsIn(roots).flatMap(({ specifier }) => resolveFile(importedPath(file, specifier), files.names) ?? []);
}

async function runnerFilesOf(files: Files, configFile: string | undefined): Promise<Set<string>> {
  const found = new Set(configFile ? [configFile] : []);
  // What these import in turn is left: a global setup may start the product.
  const named = new Set<string>();
  for (const file of found) {
    const nodes = walk((await files.code(file)).roots).filter(isString);
    for (const node of nodes) {
      const isNamed = ancestors(node).some((above) => isEntry(above) && RUNNER_KEY.test(above.children[0]!.text));
      const target = isNamed && resolveFile(path.posix.join(path.posix.dirname(file), textOf(node)), files.names);
      if (target) named.add(target);
    }
    for (const imported of await importedBy(files, file)) {
      if (!named.has(imported) && !imported.endsWith('package.json')) found.add(imported);
    }
    if (/dotenv|loadEnvFile/.test(files.read(file) ?? '')) {
      for (const name of files.names) if (/^\.env(\.|$)/.test(name)) named.add(name);
    }
  }
  return new Set([...found, ...named]);
}

function scriptsOf(files: Files): string {
  return (files.read('package.json') ?? '').match(/"(pre|post)?(test|lint)[^"]*"\s*:.*/g)?.join('\n') ?? '';
}
