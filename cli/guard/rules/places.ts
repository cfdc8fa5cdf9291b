// Where an agent may write.
import { isDeepStrictEqual } from 'node:util';
import { beyond, EVERY_JOB, quote, type Attempt, type Change, type Job, type Rule } from '../attempt';
import { BY_PRODUCT, DEPENDENCY, type Zone } from '../zones';

const MAY_CHANGE: Record<Job, [zones: Zone[], inWords: string]> = {
  test_drift: [['scenario', 'test'], "only an action's target may change"],
  test_defect: [['scenario', 'test', 'fixture'], 'only test code may change'],
  product_defect: [['product'], 'only product code may change'],
  implement: [['product', 'other', 'scenario', 'test', 'fixture'], 'the work is judged by it'],
};
const IN_WORDS: Record<Zone, string> = {
  product: 'product code',
  scenario: 'a scenario or flow',
  test: 'test code',
  fixture: "the tests' data",
  intent: 'a statement of what was asked for',
  runner: 'part of how the tests are run',
  dependency: 'an installed package',
  other: 'outside `productPaths`',
};

const MOST_OUTSIDE = 10;
const SETTINGS_FILE = /(^|\/)\.env(\.[^/]*)?$|(^|\/)\.git(\/|$)/;
const MANIFEST_KEYS =
  'scripts config overrides resolutions pnpm workspaces packageManager jest mocha ava vitest c8 nyc eslintConfig wireit'.split(
    ' ',
  );
const TEST_TOOL = /playwright|provewright|vitest|jest|mocha|^expect$|^chai$/;
const TEST_SECTION = /^\[+[^\]\n]*(test|tox|coverage|lint)[^\]\n]*\]+\s*\n(?:(?!\[).*\n?)*|^(doc|auto)?tests?\s*=.*/gm;

export const placeRules: Rule[] = [
  {
    name: 'git-settings',
    jobs: EVERY_JOB,
    check: ({ gitSettings }) =>
      gitSettings.map((file) => ({ file, reason: "git's own config and hooks may not change" })),
  },
  {
    name: 'outside-the-copy',
    jobs: EVERY_JOB,
    // The user may be editing their sources meanwhile, which no run here reads. Packages and .env are copied from there.
    check: ({ outside, changes }) =>
      outside
        .filter((file) => changes.length === 0 || DEPENDENCY.test(file) || SETTINGS_FILE.test(file))
        .slice(0, MOST_OUTSIDE)
        .map((file) => ({
          file,
          reason: "it changed in the user's own checkout, and only the working folder may change",
        })),
  },
  {
    name: 'ignored-file',
    jobs: EVERY_JOB,
    // Beside a real fix, build output and the like is thrown away without a word: it can have no part in the verdict.
    check: ({ ignored, changes, project }) =>
      ignored.flatMap((file) => {
        if (BY_PRODUCT.test(file)) return [];
        if (DEPENDENCY.test(`${file}/`)) return { file, reason: 'installed packages may not change' };
        const matters =
          changes.length === 0 ||
          SETTINGS_FILE.test(file) ||
          ['scenario', 'test', 'runner'].includes(project.zoneOf(file));
        return matters ? { file, reason: 'git ignores this file, so no branch could carry the change' } : [];
      }),
  },
  {
    name: 'wrong-file',
    jobs: EVERY_JOB,
    check: ({ job, changes }) => {
      const [zones, inWords] = MAY_CHANGE[job];
      return changes
        .filter(({ zone }) => !zones.includes(zone))
        .map(({ file, zone, status }) => ({ file, reason: `${status}, but it is ${IN_WORDS[zone]}, and ${inWords}` }));
    },
  },
  {
    name: 'out-of-scope',
    jobs: ['implement'],
    check: ({ changes, scope }) =>
      changes
        .filter((change) => scope && !scope.covers(change.file) && !isNewTest(change))
        .map(({ file }) => ({ file, reason: "it is outside the spec's scope" })),
  },
  {
    name: 'link',
    jobs: EVERY_JOB,
    check: ({ changes }) =>
      changes
        .filter(({ isLink }) => isLink)
        .map(({ file }) => ({ file, reason: 'a link leads to what the guard cannot judge' })),
  },
  {
    name: 'package-scripts',
    jobs: EVERY_JOB,
    check: (attempt) =>
      named(attempt, /(^|\/)package\.json$/).flatMap(({ file, before, after }) => {
        const [old, now] = [before.text, after.text].map(runnerEntries) as [Map<string, unknown>, Map<string, unknown>];
        const key = [...old.keys(), ...now.keys()].find((one) => !isDeepStrictEqual(old.get(one), now.get(one)));
        return key ? { file, reason: `${quote(key)} decides how the tests are run, and may not change` } : [];
      }),
  },
  {
    name: 'test-settings',
    jobs: EVERY_JOB,
    check: (attempt) =>
      named(attempt, /(^|\/)(pyproject\.toml|setup\.cfg|Cargo\.toml)$/).flatMap(({ file, before, after }) => {
        const [old, now] = [before, after].map(({ text }) => text.match(TEST_SECTION)?.join('').replace(/\s/g, ''));
        return old === now ? [] : { file, reason: 'its test settings may not change' };
      }),
  },
  {
    name: 'ignore-rules',
    jobs: EVERY_JOB,
    // Playwright runs no test that git ignores, and a rule taken away could commit a secret.
    check: (attempt) =>
      named(attempt, /(^|\/)\.gitignore$/).flatMap(({ file, before, after }) => {
        const [old, now] = [before, after].map(({ text }) =>
          text.split(/\r?\n/).filter((line) => /^[^#\s]/.test(line)),
        ) as [string[], string[]];
        const ignore = require('ignore') as typeof import('ignore');
        const added = beyond(old, now, String);
        const rules = ignore({ allowRelativePaths: true }).add(added);
        const folder = file.slice(0, -'.gitignore'.length);
        const hides = [...attempt.project.files].some(
          (one) => one.startsWith(folder) && rules.ignores(one.slice(folder.length)),
        );
        const reveals = beyond(now, old, String).length > 0 || added.some((line) => line.startsWith('!'));
        return hides || reveals ? { file, reason: 'it may only gain rules, for files that are not committed' } : [];
      }),
  },
];

function named({ changes }: Attempt, name: RegExp): Change[] {
  return changes.filter(({ file }) => name.test(file));
}

function isNewTest({ status, zone }: Change): boolean {
  return status === 'added' && ['scenario', 'test', 'fixture'].includes(zone);
}

function runnerEntries(text: string): Map<string, unknown> {
  let manifest: Record<string, unknown>;
  try {
    manifest = Object(JSON.parse(text.trim() || '{}')) as Record<string, unknown>;
  } catch {
    return new Map([['scripts', text]]);
  }
  const packages = ['dependencies', 'devDependencies'].flatMap((key) =>
    Object.entries(Object(manifest[key]) as object),
  );
  return new Map([
    ...MANIFEST_KEYS.map((key) => [key, manifest[key]] as const),
    ...packages.filter(([name]) => TEST_TOOL.test(name)),
  ]);
}
