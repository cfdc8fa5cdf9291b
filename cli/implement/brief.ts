// Reads a spec, with the request and the answers that lie beside it.
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { readIfPresent } from '../../plugin/files';
import { readCriteria, readDocument } from '../../plugin/format/criteria/read';
import { readYaml, valuesUnder } from '../guard/tests/yaml';
import { answerOf, isOpen, readQuestions } from '../intent/questions';
import { explainingErrors, type SpecPlace } from '../intent/spec';
import { tryGit } from '../git';
import { reviewSpec } from './review';
import { readScope, type SpecScope } from './scope';
import { readSections } from './sections';

export interface Brief {
  spec: SpecPlace;
  /** The spec's own files, which go along to the working copy. */
  files: string[];
  text: string;
  scope: SpecScope;
  needs: string[];
  questions: string[];
}

export function readBrief(spec: SpecPlace, rootDir: string): Brief {
  const read = (file: string) => explainingErrors(file, () => readDocument(file).text);
  const requestFile = path.join(path.dirname(spec.file), 'request.md');
  const hasRequest = path.basename(spec.questionsFile) === 'questions.json' && fs.existsSync(requestFile);
  const documents = [...(hasRequest ? [requestFile] : []), spec.file];
  const questions = readQuestions(spec.questionsFile);
  const answers = questions.filter((one) => !isOpen(one)).map((one) => `- ${one.question} ${answerOf(one)}`);
  const text = [...documents.map(read), ...(answers.length > 0 ? [`# Answers\n\n${answers.join('\n')}`] : [])].join(
    '\n\n',
  );
  const sections = readSections(text);
  const review = reviewSpec(sections, {
    hasRequest,
    hasCriteria: explainingErrors(spec.file, () => readCriteria(spec.file)).criteria.length > 0,
    isCited: sections.verify.length === 0 && isCited(spec.file, rootDir),
    openQuestions: questions.filter(isOpen).map(({ id, question }) => `${id}: ${question}`),
  });
  const exists = (file: string) => fs.existsSync(path.join(rootDir, file));
  const folder = tryGit(rootDir, 'rev-parse', '--show-prefix');
  const scope = readScope(sections.scope, sections.excluded, exists, folder);
  return {
    spec,
    files: [...documents, spec.questionsFile].filter((file) => fs.existsSync(file)),
    text,
    scope,
    ...review,
  };
}

function isCited(specFile: string, rootDir: string): boolean {
  return globSync('**/*.scenario.{yaml,yml}', { cwd: rootDir, absolute: true, ignore: ['**/node_modules'] }).some(
    (file) =>
      valuesUnder(readYaml(readIfPresent(file) ?? '').value, 'spec').some(
        (name) => path.resolve(path.dirname(file), name) === specFile,
      ),
  );
}
