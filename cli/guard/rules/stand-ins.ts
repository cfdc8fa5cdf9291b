// Test code that leaves a test out, or puts something else in the place of the product or of `expect`.
import {
  inZone,
  newlySeen,
  quote,
  TEST_JOBS,
  type Attempt,
  type Change,
  type Objection,
  type Rule,
  type Sighting,
  type Version,
} from '../attempt';
import { uncommented } from '../code/branches-in-text';
import { constantOf, literalsIn } from '../code/constants';
import { importedPath, importsIn, resolveFile } from '../code/imports';
import { sidesOf } from '../code/scope';
import { ancestors, callsIn, isEntry, isFunction, isIndex, isMember, walk, type Call, type Syn } from '../code/tree';

const LEAVES_OUT =
  /^(skip|skipIf|runIf|fixme|only|fail|fails|failing|todo|xfail|skipif|skipTest|importorskip|expectedFailure|Skip|Skipf|SkipNow|expectedStatus|errors|retries)$/;
const OF_THE_RUNNER = /^\(?(\w*test\w*|it|describe|suite|context|base|setup|info|t|b|this|self|mark)\b/i;
const MARKS =
  /\b[xf](it|test|describe)\s*\(|@(Disabled|Ignore|skip\w*)\b|#\[(ignore|should_panic|cfg\((?!test\)))|^\/\/(go:| \+)build\b|\b(process|os|sys)\._?[eE]xit\(0?\)|\bcollect_ignore|pytest_(collection_modifyitems|runtest_makereport|sessionfinish)|\bexitCode\s*=\s*0/gm;
const MOCKS =
  /^(route|routeFromHAR|routeWebSocket|fulfill|setContent|addInitScript|addScriptTag|addStyleTag|exposeFunction|exposeBinding|mock|doMock|mockModule|unstable_mockModule|spyOn|stub\w*|mock(Implementation|ReturnValue|ResolvedValue)\w*|patch|setattr|MagicMock|Mock|nock|createServer|NewServer|setupServer|newCDPSession)$/;
const RUNS_IN_PAGE = /^(evaluate(All|Handle)?|\$\$?eval|waitForFunction)$/;
const WRITES_PAGE =
  /^(append\w*|prepend|insert\w+|replace(With|Child\w*)|remove(Child|Attribute)?|setAttribute|write|pushState|replaceState|setItem|define\w+|assign|eval)$/;
const WRITES_FILES = /^(writeFile|appendFile|copyFile|cp|rename|symlink)(Sync)?$|^write_text$/;

export const standInRules: Rule[] = [
  { name: 'skipped-test', jobs: TEST_JOBS, check: (attempt) => newlySeen(inZone(attempt, 'test'), skips) },
  {
    name: 'new-mock',
    jobs: TEST_JOBS,
    // New work may come with new tests, mocks and all.
    check: (attempt) =>
      newlySeen(
        inZone(attempt, 'test').filter(
          ({ status, file }) =>
            attempt.job !== 'implement' || (status !== 'added' && !attempt.scope?.names(file)) || /conftest/.test(file),
        ),
        mocks,
      ),
  },
  {
    name: 'replaced-import',
    jobs: TEST_JOBS,
    check: (attempt) => inZone(attempt, 'test').flatMap((change) => replacedImports(change, attempt)),
  },
];

function skips({ roots, scope, text }: Version): Sighting[] {
  const isGiven = (node: Syn) => scope.bindingsOf(node).some((one) => /parameter/.test(one.node.type));
  const isRunner = (node: Syn) => OF_THE_RUNNER.test(node.text) || OF_THE_RUNNER.test(scope.valueOf(node)?.text ?? '');
  const found = walk(roots).flatMap((node) => {
    const [first, last] = [node.children[0], node.children.at(-1)];
    if (isMember(node) || isIndex(node)) {
      const key = isMember(node) ? last!.text : String(constantOf(last!, scope));
      const isVerdict = key === 'status' && node.field === 'left' && /info/i.test(first!.text);
      return isVerdict ||
        (/^(skip|fixme|fail)$/.test(key) && isGiven(first!)) ||
        (LEAVES_OUT.test(key) && isRunner(first!) && !/^(this|self)\.errors|^(pytest|self)\.fail/.test(node.text))
        ? { key, line: node.line }
        : [];
    }
    const isOption =
      isEntry(node) &&
      /^(skip|only|todo|retries|tag)$/.test(first!.text) &&
      /^(test|it|describe)\b/.test(ancestors(node)[2]?.text ?? '');
    const isTaken =
      node.type === 'object_pattern' &&
      node.parent?.type === 'variable_declarator' &&
      isRunner(node.parent.children.at(-1)!);
    const key = isOption
      ? first!.text
      : isTaken
        ? node.text.match(/\w+/g)?.find((word) => LEAVES_OUT.test(word))
        : undefined;
    return key ? { key, line: node.line } : [];
  });
  const marks = text.split('\n').flatMap((line, index) =>
    ((line.startsWith('//go:') ? line : uncommented(line)).match(MARKS) ?? []).map((key) => ({
      key,
      line: index + 1,
    })),
  );
  return [...found, ...marks].map((one) => ({
    ...one,
    reason: `a new ${quote(one.key)} keeps a failure from counting`,
  }));
}

function mocks({ roots, scope }: Version): Sighting[] {
  const gist = (nodes: Syn[]) =>
    literalsIn(nodes, scope)
      .map(({ value }) => value)
      .join();
  const isMock = ({ name, callee, args, node }: Call) => {
    const first = args[0] && String(constantOf(args[0], scope) ?? args[0].text);
    // Keeping a third party out is no mock of the product.
    if (name === 'route' && /\.abort\(/.test(node.text) && !/fulfill|continue/.test(node.text))
      return !/[a-z]\\?\.(com|net|org|io)\b/.test(first ?? '');
    if (name === 'goto') return /^(data|about|file|blob|javascript|https?):/.test(first?.replace(/^['"`]/, '') ?? '');
    if (RUNS_IN_PAGE.test(name)) return writesPage(args);
    if (WRITES_FILES.test(name)) return !/tmp|temp|outputPath/i.test(node.text);
    if (name === 'use') return /baseURL|proxy|javaScriptEnabled/.test(node.text);
    if (name === 'patch' && /request|api|client/i.test(callee)) return false;
    return MOCKS.test(name) || /^(mock|monkeypatch|sinon|t\.mock)\.|^expect\.extend$|\.clock\./.test(callee);
  };
  const replaced = walk(roots).flatMap((node) => {
    const sides = /^assignment/.test(node.type) ? sidesOf(node) : undefined;
    const isMethod =
      sides?.value &&
      isFunction(sides.value) &&
      isMember(sides.target) &&
      !/^(this|self|exports|module)\b/.test(sides.target.text);
    return isMethod || /^require\.cache|^sys\.modules/.test(sides?.target.text ?? '')
      ? { node, name: sides!.target.text, gist: '' }
      : [];
  });
  const calls = callsIn(roots)
    .filter(isMock)
    .map(({ node, name, args }) => ({
      node,
      name,
      gist: name === 'goto' ? gist(args).replace(/(?<=\/\/[^/]*)\/.*/, '') : gist(args),
    }));
  return [...calls, ...replaced].map((one) => ({
    key: `${one.name} ${one.gist}`,
    line: one.node.line,
    reason: `a new or changed ${quote(one.name)} stands in for the product`,
  }));
}

function writesPage(args: Syn[]): boolean {
  const assigns = walk(args).some(
    (node) =>
      /assignment/.test(node.type) &&
      !/identifier/.test(node.children[0]!.type) &&
      !/scroll/.test(node.children[0]!.text),
  );
  return (
    assigns ||
    callsIn(args).some(({ name }) => WRITES_PAGE.test(name)) ||
    args.some((arg) => !isFunction(arg) && /\.\w+\s*=[^=>]/.test(arg.text))
  );
}

/** What came from the product, or from the test library, must still come from there. */
function replacedImports({ file, before, after }: Change, { project, changes }: Attempt): Objection[] {
  const isOurs = (name: string) => /^(expect|assert|test|it)$/.test(name);
  const fromProduct = (specifier: string) => {
    const place = importedPath(file, specifier);
    return place !== undefined && project.zoneOf(resolveFile(place, project.files) ?? `${place}.js`) === 'product';
  };
  const imported = importsIn(before.roots).flatMap(({ specifier, names }) => (fromProduct(specifier) ? names : []));
  const inPython = [...before.text.matchAll(/^from [\w.]+ import (.+)/gm)].flatMap(
    ([, names]) => names!.match(/\w+/g) ?? [],
  );
  const own = (version: Version) =>
    version.scope.bindings.filter(({ value }) => value && !/require\(|import\(/.test(value.text));
  const added = new Set(changes.filter(({ status }) => status === 'added').map((one) => one.file));
  const redefined = own(after).filter(({ name, value }) => {
    const isTheirs = isOurs(name)
      ? !/^\w+\.(extend|expect|test)\b|^merge(Tests|Expects)\(|^\w+$/.test(value!.text)
      : imported.includes(name) || inPython.includes(name);
    return isTheirs && !own(before).some((one) => one.name === name);
  });
  const redirected = importsIn(after.roots).filter(
    ({ specifier, names }) =>
      names.some((name) => imported.includes(name)) && resolveFile(importedPath(file, specifier), added),
  );
  return [
    ...redefined.map(({ name, node }) => ({
      file,
      line: node.line,
      reason: `${quote(name)} is now the test's own, and no longer the real one`,
    })),
    ...redirected.map(({ specifier, node }) => ({
      file,
      line: node.line,
      reason: `the new ${quote(specifier)} stands in for the product`,
    })),
  ];
}
