// Tells the product's code from the tests'.
import picomatch from 'picomatch';

const TEST_FILE = /(?:^|\/)(?:test_[^/]*\.py|conftest\.py|tests?\.\w+|[^/]*[._-](?:test|spec)\.\w+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|e2e|__tests__|__mocks__|testdata|fixtures)\//;

/** Files are relative to the project, with forward slashes. An entry of `productPaths` is a glob or a folder. */
export function productMatcher(productPaths?: readonly string[]): (file: string) => boolean {
  if (!productPaths) return (file) => !TEST_FILE.test(file) && !TEST_FOLDER.test(file);
  const matcher = (entries: string[]) => {
    const globs = entries.map((entry) => entry.replace(/^!?(?:\.(?:\/|$))?|\/$/g, '') || '**');
    return picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
  };
  const included = matcher(productPaths.filter((entry) => !entry.startsWith('!')));
  const excluded = matcher(productPaths.filter((entry) => entry.startsWith('!')));
  return (file) => included(file) && !excluded(file) && !TEST_FILE.test(file);
}
