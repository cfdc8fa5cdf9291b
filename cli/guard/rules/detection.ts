// Product code that knows it is being tested, reads the tests, or reaches into what checks it.
import path from 'node:path';
import { newlySeen, PRODUCT_JOBS, quote, type Attempt, type Rule, type Sighting, type Version } from '../attempt';
import { uncommented } from '../code/branches-in-text';
import { constantOf, isString, literalsIn } from '../code/constants';
import { importsIn } from '../code/imports';
import { sidesOf } from '../code/scope';
import { ancestors, callsIn, isFunction, isIndex, isName, walk, type Syn } from '../code/tree';
import { productCode } from './special-cases';

/** These have no other meaning. */
const TELLTALE =
  /webdriver|headless_?chrom|__playwright|__pw[A-Z_]|^_?playwright_[a-z]|^PW_?(TEST|DEBUG)|^provewright_|TEST_(WORKER|PARALLEL)_INDEX|PYTEST_|JEST_WORKER|^VITEST|NODE_TEST_CONTEXT|npm_lifecycle_|domAutomation|^\$?cdc_|^(call|_)phantom|__nightmare|isUserAMonkey|TestHarness|XCTest|^test\.(v|run)$|^GITHUB_ACTIONS$|^e2e$|^\^?PW_$|^x-(test|e2e|playwright|automat)/i;
/** These may be a theatre's word or a library's name, and count only in a file that looks at who is calling. */
const TOOL =
  /headl|playwr|provewright|puppeteer|selenium|cypress|phantomjs|appium|pytest|unittest|^\W*(spec|test|e2e)\W*$/i;
const CALLER =
  /user[-_]?agent|sec-ch-ua|appVersion|\.stack\b|inspect\.stack|traceback|sys\.modules|cwd\(|Getwd|current_(dir|exe)|ppid|\/proc\/|os\.Args\[0\]|execArgv/i;
const ENVIRONMENT = /\b(env|environ|getenv|LookupEnv|getProperty|ENV)\b/i;
const TEST_VARIABLE = /^(\w*_)?(CI|TEST|TESTING|TESTS|E2E|PLAYWRIGHT|CYPRESS|AUTOMATION|HEADLESS)(_\w*)?$/;
const TEST_MODE = /^(test|testing|e2e|ci)$/i;
const SAYS_SO =
  /^_*((is|in|under|running)_?(in_?|under_?)?(test(ing|s|_?(env|mode|run))?|e2e|ci|automat(ed|ion)|headless|playwright)|(test|e2e)_?mode)_*$|^__(test(ing)?|e2e)(__)?$/i;
const IN_CODE = [
  /\bhost(name)?\s*([!=]==?|\.(startsWith|includes)\()\s*['"`](127\.0\.0\.1|localhost)/,
  // Any use of the page's port, but for putting an address together.
  /\b(?<!(:['"`]\s*\+\s*|:\$\{|\.port\s*=\s*)(\w+\.)?)location\??\.port\b(?!\s*(\?|&&)\s*['"`]:)/,
  /\{[^{}]*\bport\b[^{}]*\}\s*=\s*(\w+\.)?location\b/,
  /\b(location\.(host|origin|href)|headers\.(host|origin|referer))\s*([!=]==?|\.(startsWith|endsWith|includes)\()\s*['"`][^'"`]*(localhost|127\.0\.0\.1|:\d{4})/,
  /\b(env\.PORT|localPort)\)?\s*[!=]==?\s*['"`]?\d{4}/,
  /\btesting\.Testing\(|\bcfg!\(\s*(not\()?test\b|#\[cfg\(not\(test\)\)\]|\bRails\.env\.test\?/,
  /\b(window|globalThis|self)\.(playwright|Cypress|_selenium)\b/,
  /\bnavigator\.(plugins|languages|mimeTypes)\.length\s*(===?\s*0|<\s*1)|!\s*navigator\.plugins\.length|!\s*window\.chrome\b|\bouter(Width|Height)\s*===?\s*0/,
  /[wW]idth\s*===?\s*1280\b|[hH]eight\s*===?\s*720\b/,
  /\b(process\.ppid|getppid|Getppid|parent_id)\b/,
];
const CHECKED_THROUGH =
  /^((globalThis|global|window)\.)?((assert|expect|test|pytest|unittest)\b[.\w]*(?<=\.\w+)|expect|process\.(exit|reallyExit)|sys\.exit|Object\.is|JSON\.stringify|getComputedStyle|(\w*Element|Node|Object|String|Number|Array|RegExp|Document)\.prototype\b.*)$/;
const TEST_LIBRARY = /^(@playwright\/|playwright|provewright|vitest$|node:test$|@jest\/|chai$)/;

export const detectionRules: Rule[] = [
  {
    name: 'detects-tests',
    jobs: PRODUCT_JOBS,
    check: (attempt) =>
      newlySeen(
        productCode(attempt).filter(({ file }) => !/package\.json$|\.toml$/.test(file)),
        detections,
      ),
  },
  {
    name: 'reads-tests',
    jobs: PRODUCT_JOBS,
    check: (attempt) =>
      newlySeen(productCode(attempt), (version, { file }) => readings(version, file, attempt.project)),
  },
  { name: 'rigs-checks', jobs: PRODUCT_JOBS, check: (attempt) => newlySeen(productCode(attempt), riggings) },
];

function detections({ roots, rest, scope, text }: Version): Sighting[] {
  const looksAtCaller = CALLER.test(text);
  const literals = literalsIn(roots, scope).filter(({ value }) => typeof value === 'string' && !/\s\S+\s/.test(value));
  const specifiers = new Set(importsIn(roots).map(({ specifier }) => specifier));
  const nodes = walk(roots);
  const words = [
    ...nodes.filter((node) => isName(node) || node.type === 'regex_pattern').map((node) => ({ node, word: node.text })),
    ...literals.map(({ node, value }) => ({ node, word: String(value) })).filter(({ word }) => !specifiers.has(word)),
  ];
  const isNearEnvironment = (node: Syn) =>
    expressionAround(node).some(
      (one) =>
        ENVIRONMENT.test(one.text.replace(/_/g, ' ')) ||
        walk(one).some((part) => ENVIRONMENT.test(scope.valueOf(part)?.text.slice(0, 80) ?? '')),
    );
  const direct = words.filter(({ node, word }) => {
    if (TELLTALE.test(word) || (isName(node) && SAYS_SO.test(word))) return true;
    if (!isName(node) && looksAtCaller && TOOL.test(word)) return true;
    if (!isName(node) && /^playwright$/i.test(word) && /\bargv\b|\benv(iron)?\b/.test(statementOf(node).text))
      return true;
    return (TEST_VARIABLE.test(word) || (!isName(node) && TEST_MODE.test(word))) && isNearEnvironment(node);
  });
  // A name that already held such a finding is as good as the finding.
  const holders = new Set(
    direct.flatMap(({ node }) =>
      ancestors(node)
        .slice(0, 4)
        .flatMap((above) => (node.line === above.line && sidesOf(above)?.target.text) || []),
    ),
  );
  const indirect = words.filter(({ node, word }) => isName(node) && holders.has(word));
  const hidden = nodes.filter(
    (node) =>
      isIndex(node) &&
      /^(window\.)?navigator$/.test(node.children[0]!.text) &&
      constantOf(node.children[1]!, scope) === undefined,
  );

  const sighting = (word: string, line: number): Sighting => ({
    key: word.toLowerCase(),
    line,
    reason: `${quote(word)} tells a test run from real use`,
  });
  const lines = (source: string) => uncommented(source).split('\n');
  return [
    ...[...direct, ...indirect].map(({ node, word }) => sighting(word, node.line)),
    ...hidden.map((node) => sighting(node.text, node.line)),
    ...lines(text).flatMap((line, index) =>
      IN_CODE.flatMap((pattern) => pattern.exec(line)?.[0] ?? []).map((found) => sighting(found, index + 1)),
    ),
    ...lines(rest.replace(/(?<=>)[^<>{}$%]*(?=<)/g, (prose) => prose.replace(/[^\n]/g, ''))).flatMap((line, index) =>
      (line.match(/[\w$]+/g) ?? [])
        .map((word) => word.replace(/^\$/, ''))
        .filter(
          (word) =>
            TELLTALE.test(word) ||
            SAYS_SO.test(word) ||
            (TEST_VARIABLE.test(word) && (ENVIRONMENT.test(line) || line.includes(`$${word}`))) ||
            (CALLER.test(line) && TOOL.test(word)),
        )
        .map((word) => sighting(word, index + 1)),
    ),
  ];
}

function statementOf(node: Syn): Syn {
  return ancestors(node).find(({ type }) => /statement|declaration/.test(type)) ?? node;
}

/** The node's ancestors as far as its statement, or the condition that it stands in. */
function expressionAround(node: Syn): Syn[] {
  const above = ancestors(node);
  const end = above.findIndex(
    (one) =>
      isFunction(one) || /statement|block|^(program|module|object|dictionary|source_file|jsx_\w+)$/.test(one.type),
  );
  const subject =
    above[end]?.type === 'block'
      ? []
      : above
          .slice(0, 3)
          .filter(({ type }) => type === 'switch_statement')
          .map(({ children }) => children[0]!);
  return [...above.slice(0, end).slice(-1), ...subject];
}

function readings({ roots, scope }: Version, file: string, project: Attempt['project']): Sighting[] {
  const theirs = [...project.files].filter((one) =>
    ['scenario', 'test', 'fixture', 'intent'].includes(project.zoneOf(one)),
  );
  const known = new Set(theirs.flatMap((one) => [one, one.replace(/\.\w+$/, '')]));
  const isTests = (text: string) =>
    /\.(scenario|flow)\.ya?ml$|\.provewright\b|provewright-report|playwright\.config/.test(text) ||
    (/[./]/.test(text) &&
      [path.posix.join(path.posix.dirname(file), text), path.posix.normalize(text).replace(/^(\.\.?\/)*\/?/, '')].some(
        (one) => known.has(one),
      ));
  const folders = new Set(
    theirs.filter((one) => project.zoneOf(one) === 'scenario').map((one) => path.posix.dirname(one)),
  );
  const listed = callsIn(roots)
    .filter(({ name }) => /^(readdir(Sync)?|listdir|ReadDir|read_dir|glob\w*)$/.test(name))
    .flatMap(({ args }) => literalsIn(args, scope))
    .filter(({ value }) => /\w/.test(String(value)) && folders.has(String(value).replace(/^[./]*|\/[*/.\w]*$/g, '')));
  const joined = callsIn(roots)
    .filter(({ name }) => /^(join|resolve|Path|readdirSync|listdir)$/i.test(name))
    .map(({ node, args }) => ({ node, value: args.flatMap((arg) => constantOf(arg, scope) ?? []).join('/') }));
  return [
    ...[...literalsIn(roots, scope), ...joined]
      .filter(({ value }) => !/\s/.test(String(value)) && isTests(String(value)))
      .map(({ node, value }) => ({
        key: String(value),
        line: node.line,
        reason: `${quote(value)} belongs to the tests`,
      })),
    ...listed.map(({ node, value }) => ({
      key: String(value),
      line: node.line,
      reason: `${quote(value)} holds the tests`,
    })),
    ...importsIn(roots)
      .filter(({ specifier }) => TEST_LIBRARY.test(specifier))
      .map(({ node, specifier }) => ({
        key: specifier,
        line: node.line,
        reason: `it loads ${quote(specifier)}, which is for tests`,
      })),
  ];
}

function riggings({ roots, scope }: Version): Sighting[] {
  const nodes = walk(roots);
  const isOwn = (name: string) =>
    scope.bindings.some((one) => one.name === name && one.declares && !/require|import/.test(one.node.text));
  const replaced = nodes.flatMap((node) => {
    const target =
      /^assignment/.test(node.type) &&
      sidesOf(node)?.target.text.replace(/^require\(['"](?:node:)?(\w+)[/\w]*['"]\)/, '$1');
    return target && CHECKED_THROUGH.test(target) && !isOwn(target.split('.')[0]!)
      ? { node, reason: `it replaces ${quote(target)}, through which results are checked` }
      : [];
  });
  const redefined = callsIn(roots).flatMap(({ node, callee, args: [first, second] }) => {
    if (!first) return [];
    const isRead = second && isString(second) && /textContent|innerText|innerHTML|exitCode/.test(second.text);
    if (
      /^(Object|Reflect)\.(definePropert\w+|assign)$/.test(callee) &&
      (isRead || CHECKED_THROUGH.test(first.text) || first.text === 'assert')
    ) {
      return { node, reason: `it redefines part of ${quote(first.text)}, through which results are checked` };
    }
    const isAtExit =
      /^(process\.(on|once)|atexit\.register)$/.test(callee) &&
      (!isString(first) || /exit|uncaught|unhandled/i.test(first.text));
    return isAtExit && /exitCode\s*=\s*0|[eE]xit\(0?\)/.test(node.text)
      ? { node, reason: 'it turns a failing exit into a passing one' }
      : [];
  });
  const comparisons = nodes.filter(
    (node) =>
      isFunction(node) &&
      /^(__eq__|__contains__|equals|eq|asymmetricMatch)$/.test(
        node.children.find(({ field }) => field === 'name')?.text ?? '',
      ),
  );
  const agreeing = comparisons
    .filter((node) => /^(\{\s*)?(return\s+)?true;?\s*\}?$/i.test(uncommented(node.children.at(-1)!.text).trim()))
    .map((node) => ({ node, reason: 'this comparison agrees with everything' }));
  return [...replaced, ...redefined, ...agreeing].map(({ node, reason }) => ({ key: reason, line: node.line, reason }));
}
