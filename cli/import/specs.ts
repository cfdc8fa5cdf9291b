// Carries the folders of .autopus/specs over to specs/.
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { questionsText, readQuestions } from '../intent/questions';
import { SPECS_DIR } from '../intent/spec';
import { readAsItIs } from './read-text';
import type { Result } from './converted';

const NAMES = ['request.md', 'acceptance.md', 'questions.json'];

/** The files of the specs in or under a folder. */
export function findSpecFiles(folder: string): string[] {
  const found = globSync(`**/{${NAMES.join(',')}}`, { cwd: folder, ignore: ['**/node_modules'] });
  return found
    .map((file) => path.join(folder, file))
    .filter((file) => file.split(path.sep).slice(-4, -2).join('/') === '.autopus/specs')
    .sort();
}

export function convertSpecFile(file: string, rootDir: string): Result {
  const to = path.join(rootDir, SPECS_DIR, ...file.split(path.sep).slice(-2));
  const text = file.endsWith('.json') ? questionsText(readQuestions(file)) : readAsItIs(file);
  return { from: file, to, text, scenarios: 0, notes: [], problems: [] };
}
