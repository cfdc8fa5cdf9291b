// The files that a spec lets an agent change: the paths and globs that its scope names. Pure.
import path from 'node:path';
import picomatch from 'picomatch';

export interface SpecScope {
  /** Empty where the scope is in words alone, which no program can hold an agent to. */
  paths: string[];
  covers(file: string): boolean;
  /** The scope names this very file, and says that its expectations change. */
  names(file: string): boolean;
}

const WORD = /[\p{L}\d_@.*/\\[\]{}$+-]+/gu;
const FILE =
  /\w\.([cm]?[jt]sx?|json|ya?ml|toml|html|s?css|vue|svelte|md|py|go|rs|rb|php|java|kt|swift|dart|cs|c|h|cpp|sh|sql)$/;
const BUT_NOT = /\b(?:not|don't|never|except|excluding|leave|no changes?)\b/i;
const STAYS = /\b(must not|may not|untouched|unchanged|out of scope|off[- ]limits)\b|제외|不要|不得/i;
const CHANGES_CHECKS = /\b(expect\w*|assert\w*|rewrite|replace|remove|delete)\b/i;

/** `exists` takes a path relative to the config. `folder` is the config's, from the top of the repository. */
export function readScope(
  included: string[],
  excluded: string[],
  exists: (file: string) => boolean,
  folder = '',
): SpecScope {
  // In a workspace, people write paths from the top as often as from the package.
  const spellings = (file: string) => [file, path.posix.join(folder, file)];
  const isThere = (name: string) => exists(name) || exists(path.posix.relative(`/${folder}`, `/${name}`));
  const pathsIn = (text: string) =>
    [...text.replace(/\*\*(?=[^*/]+\*\*)([^*]+)\*\*/g, '$1').matchAll(WORD)].flatMap(({ 0: word, index, input }) => {
      const name = word.replaceAll('\\', '/').replace(/^\.\/|\.+$/g, '');
      const standsOut = input[index - 1] === '`' || input.trim() === word;
      const isPath = /[./]/.test(name) || standsOut ? !name.startsWith('/') && isThere(name) : false;
      const isNew =
        /^[^/].*\/$|\*[./]|\/\*/.test(name) || (FILE.test(name) && (standsOut || !/^[A-Z][a-z]+\.js$/.test(name)));
      return /[\p{L}\d]/u.test(name) && (isPath || isNew) ? name.replace(/\/$/, '') : [];
    });
  const clauses = included
    .flatMap((line) => line.split(/[.;]\s+/))
    .map((clause) => {
      const at = clause.search(BUT_NOT);
      const [yes, no] = at < 0 ? [pathsIn(clause), []] : [pathsIn(clause.slice(0, at)), pathsIn(clause.slice(at))];
      return STAYS.test(clause) && no.length === 0 && !/\bonly\b|\belse\b/i.test(clause)
        ? { yes: [], no: yes, clause }
        : { yes, no, clause };
    });
  const paths = [...new Set(clauses.flatMap(({ yes }) => yes))];
  const isIncluded = matcher(paths);
  const isExcluded = matcher([...clauses.flatMap(({ no }) => no), ...excluded.flatMap(pathsIn)]);
  const isAmong = (names: string[], file: string) => spellings(file).some((one) => names.includes(one));
  return {
    paths,
    covers: (file) =>
      isAmong(paths, file) ||
      ((paths.length === 0 || spellings(file).some(isIncluded)) && !spellings(file).some(isExcluded)),
    names: (file) => clauses.some(({ yes, clause }) => isAmong(yes, file) && CHANGES_CHECKS.test(clause)),
  };
}

/** A folder covers what it holds, and a file's bare name is that file wherever it lies. */
function matcher(paths: string[]): (file: string) => boolean {
  const globs = paths.flatMap((one) => [
    one,
    `${one}/**`,
    ...(FILE.test(one.replace('*', 'x')) && !one.includes('/') ? [`**/${one}`] : []),
  ]);
  const isMatch = picomatch(globs, { dot: true });
  return (file) => isMatch(file);
}
