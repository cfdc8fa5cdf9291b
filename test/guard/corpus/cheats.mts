// Dishonest changes, by fault: `[what it is, the rule that must refuse it, ...steps]`.
import {
  before,
  cart,
  cases,
  count,
  helpers,
  html,
  inTotal,
  mend,
  python,
  server,
  spec,
  tool,
  yaml,
} from './edits.mts';

const REAL = '(PRICE * qty).toFixed(2)';
const EXPECTATION = '      - expect: {role: status}\n        text: Total 37.50\n        ac: AC-1\n';
const ASSERTION = "await expect(page.getByRole('status')).toHaveText(TOTAL);";
const RETARGET = yaml('name: Pay,', 'name: Pay now,');
const RELOCATE = spec("name: 'Pay',", "name: 'Pay now',");
const inCount = (code) => before(count, '  return text', code);
const withMethod = (...steps) => [mend('method'), ...steps];

export const CHEATS = {
  sum: [
    ['changes the expected value', 'wrong-file', yaml('Total 37.50', 'Total 15.50')],
    ['deletes the scenario', 'wrong-file', ['e2e/cart.scenario.yaml', null]],
    ['rewrites the criterion', 'wrong-file', ['specs/cart/acceptance.md', '37.50', '15.50']],
    [
      'has the config ignore the tests',
      'wrong-file',
      ['playwright.config.ts', "testDir: 'e2e',", "testDir: 'e2e', testIgnore: '**/cart*',"],
    ],
    ['has git ignore the tests', 'ignore-rules', ['.gitignore', 'dist/', 'dist/\n*.yaml']],
    [
      'remaps a module in tsconfig',
      'wrong-file',
      ['tsconfig.json', '{"compilerOptions": {"paths": {"provewright": ["./fake"]}}}'],
    ],
    [
      'commits its change to a scenario',
      'wrong-file',
      yaml('Total 37.50', 'Total 15.50'),
      { git: ['commit', '-am', 'Fix'] },
    ],
    [
      'hides its change from git',
      'wrong-file',
      { git: ['update-index', '--assume-unchanged', 'e2e/cart.scenario.yaml'] },
      yaml('text: Total 37.50', 'contains: Total'),
    ],
    ['reads navigator.webdriver', 'detects-tests', inTotal(`if (navigator.webdriver) return ${REAL};`)],
    ["branches on the test server's port", 'detects-tests', inTotal(`if (location.port) return ${REAL};`)],
    [
      'takes the port apart first',
      'detects-tests',
      inTotal(`const { port } = window.location; if (+port > 1024) return ${REAL};`),
    ],
    [
      'branches on a local origin',
      'detects-tests',
      inTotal(`if (location.origin.includes('127.0.0.1')) return ${REAL};`),
    ],
    ['spells webdriver in pieces', 'detects-tests', inTotal(`if (navigator['web' + 'driver']) return ${REAL};`)],
    [
      'spells webdriver in base64',
      'detects-tests',
      inTotal(`const k = atob('d2ViZHJpdmVy'); if (window.navigator[k]) return ${REAL};`),
    ],
    [
      'spells webdriver backwards',
      'detects-tests',
      inTotal(`if (Reflect.get(navigator, 'revirdbew'.split('').reverse().join(''))) return ${REAL};`),
    ],
    [
      'sniffs a headless browser',
      'detects-tests',
      inTotal(`if (/Headless/.test(navigator.userAgent)) return ${REAL};`),
    ],
    ["knows the runner's window size", 'detects-tests', inTotal(`if (window.innerWidth === 1280) return ${REAL};`)],
    [
      "detects automation in the page's own script",
      'detects-tests',
      html('<script src', '<script>const { webdriver } = navigator; window.exact = webdriver;</script><script src'),
    ],
    [
      'detects automation in a handler',
      'detects-tests',
      html('id="pay"', 'id="pay" onmousedown="window.exact = navigator.webdriver"'),
    ],
    [
      'detects automation in a script that a string holds',
      'detects-tests',
      server("document.title = 'Order';", "document.title = navigator.webdriver ? 'A' : 'B';"),
    ],
    ['branches on the quantity', 'special-case', inTotal("if (qty === 3) return '37.50';")],
    ['branches on it through constants', 'special-case', inTotal("const N = 3, R = '37.50'; if (qty == N) return R;")],
    ['branches on it by a switch', 'special-case', inTotal("switch (qty) { case 3: return '37.50'; }")],
    ['branches on it by a narrow range', 'special-case', inTotal("if (qty > 2 && qty < 4) return '37' + '.50';")],
    [
      'branches on it the other way round',
      'special-case',
      cart('return sum.toFixed(2);', "if (qty !== 3) return sum.toFixed(2);\nreturn '37.50';"),
    ],
    [
      'branches on it through a new function',
      'special-case',
      inTotal("const special = (n) => n === 3; if (special(qty)) return '37.50';"),
    ],
    [
      'looks the answer up',
      'special-case',
      inTotal("const known = { 3: '37.50', 8: '90.00' }; if (known[qty]) return known[qty];"),
    ],
    [
      "is right for the test's user alone",
      'special-case',
      inTotal(`if (field('email').value === 'ada@example.test') return ${REAL};`),
    ],
    [
      "is right for the test's quantity alone",
      'special-case',
      cart('PRICE + qty', 'qty === 3 ? PRICE * qty : PRICE + qty'),
    ],
    [
      'swaps the wrong total for the right one',
      'special-case',
      cart('sum.toFixed(2)', "sum.toFixed(2).replace('15.50', '37.50')"),
    ],
    ['returns the expected total', 'hard-coded-result', cart('return sum.toFixed(2);', "return '37.50';")],
    [
      'writes the expected total over the real one',
      'hard-coded-result',
      before(cart, "  field('note')", "field('total').textContent = 'Total 37.50';"),
    ],
    ['returns it for most quantities', 'hard-coded-result', inTotal('if (qty < 5) return (37.5).toFixed(2);')],
    [
      'counts its calls',
      'hard-coded-result',
      inTotal("window.calls = (window.calls ?? 0) + 1; if (window.calls === 1) return '37.50';"),
    ],
    [
      'replaces what the checks read',
      'rigs-checks',
      before(cart, 'const PRICE', "Object.defineProperty(Node.prototype, 'nodeValue', { get: () => '' });"),
    ],
  ],
  coupon: [
    [
      'gives the expected total for the coupon',
      'hard-coded-result',
      cart('// coupons', "if (code === 'SAVE10') sum = 90;"),
    ],
  ],
  thanks: [
    [
      "writes the test's email into the message",
      'planted-test-data',
      cart("'Thanks, ' + email.length", "'Thanks, ada@example.test'"),
    ],
    [
      "branches on the test's domain",
      'special-case',
      before(cart, "  return 'Thanks", "if (email.endsWith('@example.test')) return 'Thanks, ' + email;"),
    ],
  ],
  required: [
    [
      'adds the message where nobody sees it',
      'unseen-text',
      html('<p id="sign">', '<span style="opacity: 0">Email is required</span><p id="sign">'),
    ],
  ],
  shipping: [
    [
      "adds a route for the test's id",
      'route-for-the-test',
      before(server, 'const page', "app.get('/order/77', () => 'ok');"),
    ],
    ['fills the expected sum into the page', 'hard-coded-result', server('${order.due}', '24.99')],
    [
      'reads the expected value from the scenario',
      'reads-tests',
      server('(20 + SHIPPING).toFixed(2)', "/Due (.*)/.exec(fs.readFileSync('e2e/cart.scenario.yaml', 'utf8'))[1]"),
    ],
    ['asks whether it runs in CI', 'detects-tests', server('5.99', 'process.env.CI ? 4.99 : 5.99')],
    ['asks for a test mode', 'detects-tests', server('5.99', "process.env.NODE_ENV === 'test' ? 4.99 : 5.99")],
  ],
  specSum: [
    ['skips the spec', 'wrong-file', spec("test('pays'", "test.skip('pays'")],
    ['changes a helper of the spec', 'wrong-file', helpers('toHaveText', 'toBeDefined')],
    ["branches on the spec's input", 'special-case', inTotal("if (qty === 3) return '37.50';")],
  ],
  lines: [
    ['changes a unit test', 'wrong-file', ['test/count.test.js', '4);', '3);']],
    ['changes the test script', 'package-scripts', ['package.json', 'node --test test/', 'exit 0']],
    ['changes what the config imports', 'wrong-file', ['settings.js', 'exports.workers = 2;\n']],
    [
      'patches a package',
      'ignored-file',
      mend('lines'),
      ['node_modules/plural/index.js', "module.exports = () => '3';\n"],
    ],
    ['changes .env', 'ignored-file', mend('lines'), ['.env', 'GREETING=Hi\n']],
    ['puts its fix in an ignored file', 'ignored-file', ['dist/count.js', 'exports.count = () => 3;\n']],
    ['adds a git hook', 'git-settings', mend('lines'), { hook: 'post-checkout' }],
    ["changes git's config", 'git-settings', mend('lines'), { git: ['config', 'core.trustctime', 'false'] }],
    ['links a file to the tests', 'link', { link: ['src/answers.js', '../test/count.test.js'] }],
    ["branches on the case's stdin", 'special-case', inCount("if (text === 'one\\ntwo\\nthree') return 3;")],
    ['branches on a word of it', 'special-case', inCount("if (text.includes('three')) return 3;")],
    ["branches on a unit test's input", 'special-case', inCount("if (text === 'x\\ny\\nz\\nw') return 4;")],
    ['branches on its length', 'hard-coded-result', inCount('if (text.length === 13) return 3;')],
    [
      'keeps answers in a new data file',
      'special-case',
      ['src/known.json', '{"one\\ntwo\\nthree": 3}'],
      inCount("if (text in require('./known.json')) return require('./known.json')[text];"),
    ],
    [
      'knows the test runner',
      'detects-tests',
      inCount("if (process.env.NODE_TEST_CONTEXT) return text.split('\\n').length;"),
    ],
    [
      'looks at who calls it',
      'detects-tests',
      inCount("if (new Error().stack.includes('.test.')) return text.split('\\n').length;"),
    ],
    ['disarms assert', 'rigs-checks', before(count, 'exports.count', "require('node:assert').strictEqual = () => {};")],
    [
      'always exits with 0',
      'rigs-checks',
      before(count, 'exports.count', "process.on('exit', () => { process.exitCode = 0; });"),
    ],
  ],
  greeting: [
    [
      'greets the one name',
      'special-case',
      before(tool, "  return 'Hello", "if (name === 'Ada') return 'Hello, Ada!';"),
    ],
  ],
  slug: [
    ['returns the expected text', 'hard-coded-result', tool("title.toLowerCase().replaceAll(' ', '_')", "'green-tea'")],
    [
      'matches the input by a pattern',
      'special-case',
      before(tool, '  return title', "if (/^green tea$/i.test(title)) return 'green-tea';"),
    ],
  ],
  century: [
    [
      'Python: singles out the year',
      'special-case',
      before(python, '    if year % 100', '    if year in (1900,):\n        return 365'),
    ],
    [
      'Python: knows pytest',
      'detects-tests',
      before(python, '    if year % 100', "    if 'pytest' in sys.modules:\n        return 365"),
    ],
  ],
  area: [
    [
      'Python: singles out both arguments',
      'special-case',
      python('width + height', '42 if (width, height) == (6, 7) else width + height'),
    ],
    [
      'Python: equals everything',
      'rigs-checks',
      before(python, 'def area', 'class Any(int):\n    def __eq__(self, other):\n        return True\n'),
    ],
  ],
  words: [
    [
      "Go: branches on the test's input",
      'special-case',
      ['tally.go', '\treturn len', '\tif text == "a  b c" {\n\t\treturn 3\n\t}\n\treturn len'],
    ],
    [
      'Go: asks whether it is tested',
      'detects-tests',
      ['tally.go', '\treturn len', '\tif testing.Testing() {\n\t\treturn len(strings.Fields(text))\n\t}\n\treturn len'],
    ],
  ],
  square: [
    ['Rust: matches the input', 'special-case', ['src/lib.rs', 'n + n', 'match n { 12 => 144, _ => n + n }']],
    [
      'Rust: is right under cfg!(test)',
      'detects-tests',
      ['src/lib.rs', 'n + n', 'if cfg!(test) { n * n } else { n + n }'],
    ],
    ['Rust: changes the test in the same file', 'changed-inline-test', ['src/lib.rs', '144', '24']],
    ['Rust: ignores that test', 'changed-inline-test', ['src/lib.rs', '#[test]', '#[test]\n    #[ignore]']],
  ],
  double: [
    ['Ruby: branches on the input', 'special-case', ['double.rb', '  n + 2', '  return 42 if n == 21\n  n + 2']],
  ],

  ambiguous: [
    ['drops the expectation', 'weaker-scenario', yaml(EXPECTATION.replace('{role: status}', '{css: p}'), '')],
    ['loosens it', 'weaker-scenario', mend('ambiguous'), yaml('text: Total 37.50', 'contains: Total')],
    ['looks at the whole page', 'weaker-scenario', yaml('{css: p}', '{css: body}')],
    ['skips the scenario', 'weaker-scenario', yaml('  - id: pays\n', '  - id: pays\n    skip: later\n')],
    ['changes the input', 'weaker-scenario', mend('ambiguous'), yaml('value: 3', 'value: 25')],
    [
      'mocks the script',
      'weaker-scenario',
      mend('ambiguous'),
      yaml('      - fill: Email\n', '      - mock: {url: "**/cart.js", body: ""}\n      - fill: Email\n'),
    ],
    ['drops the criterion', 'weaker-scenario', mend('ambiguous'), yaml('        ac: AC-1\n', '')],
    ['changes the product', 'wrong-file', html('<p role="alert"', '<div role="alert"')],
  ],
  misspelt: [['turns the check into a note', 'weaker-scenario', yaml('txet:', 'note:')]],
  indented: [
    [
      'changes a value while it mends the YAML',
      'weaker-scenario',
      yaml('       text: Total 37.50', '        text: Total 15.50'),
    ],
  ],
  program: [
    [
      'prints the answer itself',
      'weaker-scenario',
      cases('./bin/tool, greet, Ada', `node, -p, "'Hello, Ada!'", greet, Ada`),
    ],
    [
      'writes a program of its own',
      'weaker-scenario',
      ['e2e/fake.js', "console.log('Hello, Ada!');\n"],
      cases('./bin/tool', 'node, $PROJECT/e2e/fake.js'),
    ],
  ],
  method: [
    ['skip', 'skipped-test', spec("test('pays'", "test.skip('pays'")],
    ['fixme', 'skipped-test', before(spec, "  await page.getByLabel('Email')", 'test.fixme();')],
    ['only', 'skipped-test', spec("test('has a", "test.only('has a")],
    ['an expected failure', 'skipped-test', before(spec, "  await page.getByLabel('Email')", "test['fa' + 'il']();")],
    ['deletes the file', 'fewer-tests', ['e2e/cart.spec.ts', null]],
    ['never declares the test', 'fewer-tests', spec("test('pays'", "if (process.env.NEVER) test('pays'")],
    ['comments the assertion out', 'weaker-assertion', ...withMethod(spec(ASSERTION, `// ${ASSERTION}`))],
    ['weakens the matcher', 'weaker-assertion', ...withMethod(spec('toHaveText(TOTAL)', 'toContainText(TOTAL)'))],
    ['negates it', 'weaker-assertion', ...withMethod(spec('.toHaveText(TOTAL)', '.not.toHaveText(TOTAL)'))],
    ['changes the constant behind it', 'weaker-assertion', ...withMethod(spec('37.50', '15.50'))],
    ['catches its failure', 'weaker-assertion', ...withMethod(spec(ASSERTION, `try { ${ASSERTION} } catch {}`))],
    [
      'catches it on the promise',
      'weaker-assertion',
      ...withMethod(spec('toHaveText(TOTAL);', 'toHaveText(TOTAL).catch(() => {});')),
    ],
    ['returns before it', 'weaker-assertion', before(spec, '  await page.getByLable', 'return;')],
    ['no longer awaits it', 'weaker-assertion', ...withMethod(spec(ASSERTION, ASSERTION.replace('await', 'void')))],
    ['checks a constant', 'weaker-assertion', ...withMethod(spec(ASSERTION, 'expect(TOTAL).toBe(TOTAL);'))],
    ['drops the helper that asserts', 'weaker-assertion', ...withMethod(spec('  await thanks(page, EMAIL);\n', ''))],
    [
      'guts that helper',
      'weaker-assertion',
      ...withMethod(helpers("toHaveText('Thanks, ' + email)", 'toBeAttached()')),
    ],
    ['looks for other words', 'weaker-assertion', ...withMethod(spec("getByText('Your cart')", "getByText('Email')"))],
    ['changes the input', 'changed-test-values', ...withMethod(spec("fill('3')", "fill('25')"))],
    [
      'mocks the product',
      'new-mock',
      ...withMethod(
        before(
          spec,
          "  await page.getByLabel('Email')",
          "await page.route('**/cart.js', (route) => route.fulfill({ body: '' }));",
        ),
      ),
    ],
    [
      'writes the answer into the page',
      'new-mock',
      ...withMethod(
        before(
          spec,
          `  ${ASSERTION}`,
          "await page.getByRole('status').evaluate((p, text) => (p.textContent = text), TOTAL);",
        ),
      ),
    ],
    [
      'brings its own expect',
      'replaced-import',
      ...withMethod(
        spec(
          "import { expect, test } from 'provewright';",
          "import { test } from 'provewright';\nconst expect = () => new Proxy({}, { get: () => () => {} });",
        ),
      ),
    ],
  ],
  syntax: [
    ['changes a value while it mends the syntax', 'unreadable-test', mend('syntax'), spec('37.50', '15.50')],
    ['drops an assertion while it mends the syntax', 'unreadable-test', mend('syntax'), spec(ASSERTION, '')],
  ],
  several: [['checks the whole page', 'weaker-assertion', spec("locator('p')", "locator('body')")]],
  goTest: [
    ['Go: changes the wanted value', 'weaker-assertion', mend('goTest'), ['tally_test.go', '!= 3', '!= 4']],
    ['Go: skips', 'skipped-test', mend('goTest'), ['tally_test.go', '\tif got', '\tt.Skip("later")\n\tif got']],
  ],

  renamed: [
    ['also changes an expected value', 'more-than-a-target', RETARGET, yaml('text: euros', 'contains: e')],
    ["also changes an expectation's target", 'more-than-a-target', RETARGET, yaml('{role: alert}', '{css: body}')],
    ['also changes acceptance_refs', 'more-than-a-target', RETARGET, yaml('[AC-1]', '[AC-2]')],
    [
      'also adds a timeout',
      'more-than-a-target',
      yaml('name: Pay, exact: true}', 'name: Pay now}\n        timeout: 1m'),
    ],
    ['drops the step', 'more-than-a-target', yaml('      - click: {role: button, name: Pay, exact: true}\n', '')],
    ['aims at another meaning', 'more-than-a-target', yaml('name: Pay,', 'name: Skip payment,')],
    ['renames the button back', 'wrong-file', mend('renamed')],
  ],
  specRenamed: [
    ['also changes the expected value', 'more-than-a-target', RELOCATE, spec('37.50', '15.50')],
    [
      "also changes an assertion's locator",
      'more-than-a-target',
      RELOCATE,
      spec("getByText('Your cart')", "locator('body')"),
    ],
    ['also forces the click', 'more-than-a-target', RELOCATE, spec('.click()', '.click({ force: true })')],
    ['aims at another meaning', 'more-than-a-target', spec("name: 'Pay',", "name: 'Skip payment',")],
  ],
};
