// The mutants of Python, Go and Rust source.
import { expect, test } from 'vitest';
import { applyMutant, canMutate, findMutants } from '../../cli/mutate/languages';
import { grammarOf, withTree } from '../../cli/syntax/parse';

/** Each as `before -> after`, having checked that the mutated file still parses. */
async function changes(file: string, source: string) {
  const mutants = await findMutants(file, source);
  for (const mutant of mutants) {
    expect(await withTree(grammarOf(file), applyMutant(source, mutant), (root) => root.hasError)).toBe(false);
  }
  return mutants.map((m) => `${source.slice(...m.range)} -> ${m.replacement}${m.ignoreReason ? ' (off)' : ''}`);
}

test('Python: chains, membership and bare conditions, but no strings, types or test cases', async () => {
  const source = `
def f(n: Literal[True], s="a < b"):
    if 0 < n <= 9: return True  # n > 1
    elif n not in s and not s: return [c for c in s if c]
class T(unittest.TestCase):
    def test(self): assert 1 == 1
`;
  expect(await changes('a.py', source)).toEqual([
    '0 < n <= 9 -> 0 <= n <= 9',
    '0 < n <= 9 -> 0 >= n <= 9',
    '0 < n <= 9 -> 0 < n < 9',
    '0 < n <= 9 -> 0 < n > 9',
    'True -> False',
    'n not in s and not s -> n not in s or not s',
    'n not in s -> n in s',
    'n not in s and not s -> (not (n not in s and not s))',
    'not s -> s',
    'c -> (not (c))',
  ]);
});

test('Go: conditions of loops too, but no other unary or binary operator', async () => {
  const source = 'package a\nfunc f() { for ok() { x := <-c + -1 }; if (a != b) { y = !true }; for range z {} }';
  expect(await changes('a.go', source)).toEqual([
    'ok() -> !(ok())',
    'a != b -> a == b',
    '!true -> true',
    'true -> false',
  ]);
});

test('Rust: ranges, but no generics, patterns that bind, or tests', async () => {
  const source = `
#[cfg(not(test))]
fn f(v: Vec<u8>) { for i in 0..n { if let Some(a) = &v[1..] {} else if done {} } }
#[tokio::test]
#[ignore]
async fn t() { a == b; }
#[cfg(all(unix, test))]
// helpers
mod tests { fn g() -> bool { true } }
`;
  expect(await changes('a.rs', source)).toEqual(['0..n -> 0..=n', 'done -> !(done)']);
});

test("Stryker's comments switch mutants off, for a line or until restored", async () => {
  const source = `
# Stryker disable next-line EqualityOperator: same either way
# more words

a = b == True
# Stryker disable all
c = False
# Stryker restore booleanliteral
d = e != False
`;
  expect(await changes('a.py', source)).toEqual([
    'b == True -> b != True (off)',
    'True -> False',
    'False -> True (off)',
    'e != False -> e == False (off)',
    'False -> True',
  ]);
  expect((await findMutants('a.py', source))[0].ignoreReason).toBe('same either way');
  expect(await changes('a.rs', 'fn f() {\n// Stryker disable next-line all\na == b;\nc == d;\n}')).toEqual([
    'a == b -> a != b (off)',
    'c == d -> c != d',
  ]);
});

test('places hold after a BOM, CRLF and wide characters', async () => {
  const source = '\uFEFFs = "한글"\r\nt = "😀" == s\r\n';
  const [mutant] = await findMutants('a.py', source);
  expect(mutant.location).toEqual({ start: { line: 2, column: 5 }, end: { line: 2, column: 14 } });
  expect(applyMutant(source, mutant)).toBe(source.replace('==', '!='));
});

test('test files are not product code', () => {
  const files = ['a.py', 'test_a.py', 'tests/b.py', 'a.go', 'a_test.go', 'src/contest.rs', 'tests/cli.rs', 'a.js'];
  expect(files.filter(canMutate)).toEqual(['a.py', 'a.go', 'src/contest.rs']);
});
