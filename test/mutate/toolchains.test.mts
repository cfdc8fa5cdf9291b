// Mutants that are written into a file and built, with the real Python, Go and Cargo.
import { expect, test } from 'vitest';
import { mutate, productWith, snapshot } from './support.mts';
import { withToolchain } from './toolchains.mts';

const prints = (id, argv, stdout, build?) => ({ id, exec: { build, argv, expect: { stdout } } });

test('Python: a boundary survives, a flip dies, and a file that no case uses costs no run', async () => {
  const age = (years) => ['python3', '$PROJECT/main.py', years];
  const app = productWith(
    {
      'main.py': 'import sys, rules\nprint(rules.is_adult(int(sys.argv[1])), rules.LOUD)\n',
      'rules.py': `
        def is_adult(age):
            return age >= 18
        # Stryker disable next-line all: only a setting
        LOUD = False`,
      'unused.py': 'ON = True\n',
    },
    [prints('adult', age('30'), 'True False\n'), prints('child', age('5'), 'False False\n')],
  );
  const before = snapshot(app);
  const { verdicts, summary } = await mutate(app, [], { env: withToolchain(app, 'python3') });
  expect(verdicts).toEqual([
    'rules.py:2 age > 18 Survived',
    'rules.py:2 age < 18 Killed',
    'rules.py:4 True Ignored',
    'unused.py:1 False NoCoverage',
  ]);
  expect(summary.survivors[0].hint).toBe('Add a case at the boundary, where `age` equals `18`.');
  expect(snapshot(app)).toEqual(before);
});

test('Go: each mutant gets a build of its own', async () => {
  const build = ['go', 'build', '-o', '$BIN/few', '.'];
  const app = productWith(
    {
      'go.mod': 'module few\n\ngo 1.19\n',
      'main.go': `
        package main

        import "os"

        var words = map[bool]string{true: "few",
        	false: "many"}

        func main() {
        	os.Stdout.WriteString(words[len(os.Args) < 3])
        }`,
    },
    [prints('few', ['$BIN/few'], 'few', build), prints('many', ['$BIN/few', 'a', 'b', 'c'], 'many', build)],
  );
  const { verdicts } = await mutate(app, ['main.go:9'], { env: withToolchain(app, 'go') });
  expect(verdicts).toEqual(['main.go:9 len(os.Args) <= 3 Survived', 'main.go:9 len(os.Args) >= 3 Killed']);
});

test('Rust: `cargo run` rebuilds, and a mutant that does not build is not counted', async () => {
  const run = (...args) => ['cargo', 'run', '-q', '--offline', '--manifest-path', '$PROJECT/Cargo.toml', '--', ...args];
  const app = productWith(
    {
      'Cargo.toml': '[package]\nname = "few"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/main.rs': `
        const _: () = assert_sane(true);
        const fn assert_sane(is_sane: bool) { assert!(is_sane) }
        fn main() {
            let is_few = std::env::args().count() < 3;
            print!("{is_few}");
        }`,
    },
    [prints('few', run(), 'true'), prints('edge', run('a', 'b'), 'false')],
  );
  const { verdicts, summary } = await mutate(app, ['--jobs', '1'], { env: withToolchain(app, 'cargo') });
  expect(verdicts.map((verdict) => verdict.split(' ').at(-1))).toEqual(['CompileError', 'Killed', 'Killed']);
  expect(summary).toMatchObject({ score: 100, counts: { killed: 2, compile_error: 1 } });
});
