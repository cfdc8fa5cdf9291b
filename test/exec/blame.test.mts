// Who is at fault for what a compiler printed. The output was recorded from Node 20, tsc 7, Python 3.11, pytest 9, Go
// and cargo 1.95, with the project's folder put as ROOT, so that these tests need no toolchain.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { blame } from '../../plugin/drivers/exec/blame.ts';
import { productMatcher } from '../../plugin/drivers/exec/product-code.ts';
import { project } from '../support/index.mts';

const RUST = 'fn main() {}\n#[cfg(test)]\nmod tests {\n    fn a() { foo() }\n}\nfn late() { bar() }\n';
const NAMES = `src/a.ts src/a.test.ts src/m.js src/m.mjs test/a.test.js main.py pkg/bad.py tests/test_a.py cmd/t/main.go
  cmd/t/main_test.go tests/a.rs crates/x/Cargo.toml crates/x/src/lib.rs node_modules/dep/index.js`.split(/\s+/);
const app = project({ ...Object.fromEntries(NAMES.map((name) => [name, ''])), 'src/main.rs': RUST }, null);

const rust = (at) =>
  `warning: unused variable: \`y\`\n --> src/main.rs:1:16\n  |\n\nerror[E0425]: cannot find function \`foo\` in this scope\n --> ${at}\n  |\n`;
const python = (file) => `  File "ROOT/${file}", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax\n`;
const imports = (name) =>
  `Traceback (most recent call last):\n  File "ROOT/main.py", line 1, in <module>\n    import ${name}\nModuleNotFoundError: No module named '${name}'\n`;

const PRODUCT = 'exec-product-compile-error';
const TEST = 'exec-test-compile-error';
const PATH = 'exec-missing-path';
const TOOL = 'exec-missing-tool';

test.each([
  [PRODUCT, 'node src/m.mjs', "file://ROOT/src/m.mjs:1\nlet x = ;\n        ^\n\nSyntaxError: Unexpected token ';'\n"],
  [
    PRODUCT,
    'node --test',
    "TAP version 13\n# ROOT/src/m.js:1\n# let x = ;\n#         ^\n# SyntaxError: Unexpected token ';'\n",
  ],
  [TEST, 'npm test', "ROOT/test/a.test.js:1\nlet x = ;\n        ^\n\nSyntaxError: Unexpected token ';'\n"],
  [PRODUCT, 'node src/m.js', "Error: Cannot find module './gone'\nRequire stack:\n- ROOT/src/m.js\n"],
  [
    PRODUCT,
    'node src/m.mjs',
    "Error [ERR_MODULE_NOT_FOUND]: Cannot find module 'ROOT/src/gone.js' imported from ROOT/src/m.mjs\n",
  ],
  [TOOL, 'node src/m.mjs', "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'nopkg' imported from ROOT/src/m.mjs\n"],
  [TOOL, 'node src/m.js', "Error: Cannot find module './gone'\nRequire stack:\n- ROOT/node_modules/dep/index.js\n"],
  [
    undefined,
    'node src/m.js',
    "<anonymous_script>:1\n{\n\nSyntaxError: Expected property name or '}' in JSON at position 1\n",
  ],
  [PATH, 'npm run nope', 'npm error Missing script: "nope"\n'],
  [TOOL, 'npm run build', 'sh: 1: tsc: not found\n'],

  [PRODUCT, 'npx tsc', "src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.\n"],
  [
    TEST,
    'npx tsc --pretty',
    "\x1b[96msrc/a.test.ts\x1b[0m:\x1b[93m1\x1b[0m:\x1b[93m7\x1b[0m - \x1b[91merror\x1b[0m\x1b[90m TS2322: \x1b[0mType 'string' is not\n",
  ],
  [PRODUCT, 'npx tsc', "src/a.test.ts(1,7): error TS2322: Type 'string'\nsrc/a.ts(1,7): error TS2322: Type 'string'\n"],
  [PATH, 'npx tsc -p nope', "error TS5058: The specified path does not exist: 'ROOT/nope'.\n"],
  [
    undefined,
    'node src/m.js src/a.ts',
    "src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.\n",
  ],

  [
    PRODUCT,
    'python3 main.py',
    `Traceback (most recent call last):\n  File "ROOT/main.py", line 1, in <module>\n    import pkg.bad\n${python('pkg/bad.py')}`,
  ],
  [TEST, 'pytest', python('tests/test_a.py').replace(/^(?=.)/gm, 'E   ')],
  [
    PRODUCT,
    'python3 -m py_compile main.py',
    "Sorry: IndentationError: expected an indented block after 'if' statement on line 1 (main.py, line 2)",
  ],
  [TOOL, 'python3 main.py', imports('nopkg')],
  [PRODUCT, 'python3 main.py', imports('pkg.gone')],
  [PATH, 'python3 nope.py', "/usr/bin/python3: can't open file 'ROOT/nope.py': [Errno 2] No such file or directory\n"],
  [PATH, 'python3 -m nope main.py', '/usr/bin/python3: No module named nope\n'],

  [PRODUCT, 'go build ./cmd/t', '# ex.test/t/cmd/t\ncmd/t/main.go:2:14: declared and not used: x\n'],
  [TEST, 'go test ./...', '# ex.test/t/cmd/t [ex.test/t/cmd/t.test]\ncmd/t/main_test.go:3:27: undefined: bar\n'],
  [undefined, 'go test ./...', '--- FAIL: TestA (0.00s)\n    main_test.go:3: x\nFAIL\n'],
  [PATH, 'go build ./cmd/nope', 'stat ROOT/cmd/nope: directory not found\n'],
  [PATH, 'go build cmd/nope', 'package cmd/nope is not in std (/usr/lib/go/src/cmd/nope)\n'],
  [PATH, 'go build .', 'no Go files in ROOT\n'],
  [undefined, 'go run ./cmd/t gone.txt', 'stat gone.txt: no such file or directory\nexit status 1\n'],

  [PRODUCT, 'cargo build', rust('src/main.rs:1:35')],
  [TEST, 'cargo test', rust('tests/a.rs:1:17')],
  [TEST, 'cargo test', rust('src/main.rs:4:14')],
  [PRODUCT, 'cargo test', rust('src/main.rs:6:13')],
  [PRODUCT, 'cargo build --manifest-path crates/x/Cargo.toml', rust('src/lib.rs:1:1')],
  [PATH, 'cargo build --bin nope', 'error: no bin target named `nope` in default-run packages\n'],
  [PATH, 'make nope', "make: *** No rule to make target 'nope'.  Stop.\n"],
])('%s: %s (%#)', (rule, command, printed) => {
  const rootDir = fs.realpathSync(app.dir);
  const [runner, ...args] = command.split(' ');
  const scene = { runner, rootDir, launch: { file: runner, args, cwd: rootDir, env: {} } };
  expect(blame({ stdout: '', stderr: printed.replaceAll('ROOT', rootDir) }, 1, scene)?.rule).toBe(rule);
});

test.each([
  [undefined, 'src/contest.js', true],
  [undefined, 'pkg/a_test.go', false],
  [undefined, 'e2e/helper.ts', false],
  [['./src/'], 'src/deep/a.js', true],
  [['src/**'], 'src/a.test.js', false],
  [['src'], 'scripts/build.js', false],
  [['e2e/app'], 'e2e/app/server.js', true],
  [['.', '!vendor'], 'vendor/a.js', false],
  [['.', '!vendor'], 'a.js', true],
])('with productPaths %j, %s is product code: %s', (productPaths, file, isProduct) => {
  expect(productMatcher(productPaths)(file)).toBe(isProduct);
});
