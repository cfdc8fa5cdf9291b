// The project's source, copied for an agent to read: no dependencies, nothing ignored, and no secrets.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { promptRedactor } from '../../agents';
import { askGit } from '../../git';

const LARGEST_FILE = 512 * 1024;
const MOST_FILES = 20_000;
/** Hidden files hold settings, sign-in state and an agent's own hooks, and no page. */
const LEFT_OUT =
  /(^|\/)(\.[^/]+|node_modules|venv|__pycache__|provewright-report|playwright-report|test-results)(\/|$)|\.(pem|key|env)$|(secrets?|credentials?|storage-?state)[^/]*\.(json|ya?ml|toml)$/i;

export function copySource(rootDir: string, to: string, secrets: string[] = []): void {
  const redact = promptRedactor(secrets);
  const depth = (name: string) => name.split('/').length;
  const names = sourceFiles(rootDir).filter((name) => !LEFT_OUT.test(name));
  if (names.length > MOST_FILES) console.error(`The agent gets the ${MOST_FILES} files that are nearest to the config`);
  for (const name of names.sort((a, b) => depth(a) - depth(b)).slice(0, MOST_FILES)) {
    const stats = fs.lstatSync(path.join(rootDir, name), { throwIfNoEntry: false });
    const bytes = stats?.isFile() && stats.size <= LARGEST_FILE ? fs.readFileSync(path.join(rootDir, name)) : undefined;
    if (!bytes || !isUtf8(bytes)) continue;
    fs.mkdirSync(path.dirname(path.join(to, name)), { recursive: true });
    fs.writeFileSync(path.join(to, name), redact(bytes.toString()));
  }
}

function sourceFiles(cwd: string): string[] {
  const listed = askGit(cwd, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  if (listed) return listed.split('\0').filter(Boolean);
  return globSync('**', { cwd, ignore: ['**/node_modules', '**/venv'], followSymbolicLinks: false });
}
