// Answers to a spec's questions: typed, chosen at the terminal, or taken as recommended.
import { oneLine } from '../../plugin/format/criteria/criterion';
import { suggest } from '../../plugin/format/suggest';
import { UserError } from '../user-error';
import { isOpen, readQuestions, writeQuestions, type Question } from './questions';
import { choose } from '../terminal';

/** `typed` are such as `Q1=2`. Either all of them are right, or none is taken. */
export function withAnswers(questions: Question[], typed: string[]): Question[] {
  const answers = new Map(typed.map((pair) => readAnswer(pair, questions)));
  return questions.map((one) => (answers.has(one) ? { ...one, answer: answers.get(one)!, answered_by: 'human' } : one));
}

export function withRecommended(questions: Question[]): Question[] {
  return questions.map((one) => (isOpen(one) ? { ...one, answer: one.recommended, answered_by: 'recommended' } : one));
}

/** Each answer is saved as it is given. */
export async function askOpenQuestions(file: string): Promise<Question[]> {
  let questions = readQuestions(file);
  for (const question of questions.filter(isOpen)) {
    const index = await choose(heading(question), [...optionsOf(question), 'Leave it open']);
    if (index === question.options.length) continue;
    questions = withAnswers(questions, [`${question.id}=${index + 1}`]);
    writeQuestions(file, questions);
  }
  return questions;
}

export function showOpenQuestions(questions: Question[], spec: string): string {
  const open = questions.filter(isOpen);
  if (open.length === 0) return '';
  const blocks = open.map((one) =>
    [heading(one), ...optionsOf(one).map((option, index) => `  ${index + 1}. ${option}`)].join('\n'),
  );
  const example = open.map(({ id, recommended }) => `${id}=${recommended}`).join(' ');
  return [...blocks, `To answer: npx provewright intent answer ${spec} ${example}`].join('\n\n');
}

function heading({ id, criterion, question }: Question): string {
  return oneLine(`${id}${criterion ? ` (${criterion})` : ''}: ${question}`);
}

function optionsOf({ options, recommended }: Question): string[] {
  return options.map((option, index) => oneLine(option) + (index + 1 === recommended ? ' (recommended)' : ''));
}

function readAnswer(pair: string, questions: Question[]): [Question, number] {
  const [, id, number] = /^([^=]+)=(\d+)$/.exec(pair) ?? [];
  if (id === undefined) {
    throw new UserError({
      code: 'usage',
      message: `\`${pair}\` is not an answer`,
      fix: "Write a question's id and an option's number: Q1=2.",
    });
  }
  const question = questions.find((one) => one.id === id) ?? questions.find((one) => one.id === id.toUpperCase());
  if (!question) {
    const ids = questions.map((one) => one.id);
    const fix = suggest('', ids) ?? (ids.length === 0 ? 'This spec has no questions.' : undefined);
    throw new UserError({ code: 'unknown_question', message: `there is no question \`${id}\``, fix });
  }
  if (Number(number) >= 1 && Number(number) <= question.options.length) return [question, Number(number)];
  const message = `${question.id} has no option ${number}`;
  throw new UserError({
    code: 'unknown_option',
    message,
    fix: `Its options are counted from 1 to ${question.options.length}.`,
  });
}
