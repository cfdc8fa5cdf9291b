// Lists a project's own files: not what git ignores, nor dependencies, build output or tests. Links are not followed.
import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readIfPresent } from '../../plugin/files';
import { UserError } from '../user-error';
import type { Analysis } from './analysis';

const MOST_FILES = 200_000;
const NEVER =
  /^(\.(?!kiro$|specify$|well-known$).*|node_modules|bower_components|Pods|Carthage|DerivedData|__(tests|mocks|fixtures)__|\w+Tests|.*\.xcassets)$/;
/** Deeper down, such a name is as likely to be a page's. */
const AT_A_PROJECTS_TOP =
  /^(build|dist|out|target|coverage|vendor|venv|tests?|e2e|cypress|mocks?|integration_test|[a-z]\w*Test|test(ing|_driver|[A-Z]\w*)|([\w-]+-)?test(ing)?-[\w-]+|[\w-]+-test(ing|s)?|provewright-report)$/;
const MARKS_A_PROJECT = /^(package\.json|pubspec\.yaml|build\.gradle(\.kts)?|Package\.swift)$/;

export function listFiles(root: string): { files: string[]; skipped: Analysis['skipped'] } {
  const files: string[] = [];
  const skipped: Analysis['skipped'] = [];
  const visit = (folder: string, inherited: [folder: string, rules: Ignore][]) => {
    const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true });
    const own = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const rules = [...inherited];
    if (own)
      rules.push([
        folder,
        ignore({ allowRelativePaths: true }).add(readIfPresent(path.join(root, folder, '.gitignore')) ?? ''),
      ]);
    const isTop = /^$|(^|\/)src\/$/.test(folder) || entries.some(({ name }) => MARKS_A_PROJECT.test(name));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = folder + entry.name + (entry.isDirectory() ? '/' : '');
      if (isIgnored(name, rules)) continue;
      if (entry.isFile() && files.push(name) > MOST_FILES) throw tooMany(root);
      if (!entry.isDirectory() || NEVER.test(entry.name) || (isTop && AT_A_PROJECTS_TOP.test(entry.name))) continue;
      try {
        visit(name, rules);
      } catch (error) {
        if (error instanceof UserError) throw error;
        skipped.push({ file: name, reason: (error as Error).message });
      }
    }
  };
  visit('', []);
  return { files, skipped };
}

function isIgnored(name: string, rules: [string, Ignore][]): boolean {
  const verdicts = rules.map(([folder, own]) => own.test(name.slice(folder.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

function tooMany(root: string): UserError {
  const message = `it holds more than ${MOST_FILES.toLocaleString('en')} files`;
  return new UserError({ code: 'too_many_files', file: root, message, fix: "Name the app's own folder." });
}
