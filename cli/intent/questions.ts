// questions.json: the places where a request can be read in two ways, and what was decided.
import fs from 'node:fs';
import { z } from 'zod';
import { writeIfChanged } from '../../plugin/files';
import { readDocument } from '../../plugin/format/criteria/read';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';
import { explainingErrors } from './spec';

export const QUESTIONS_SCHEMA = 'provewright.questions.v1';

const words = z.string().trim().min(1);
const questionSchema = z
  .looseObject({
    id: words.regex(/^[^\s=]+$/, 'an id is one word, such as Q1'),
    criterion: words.nullable().default(null),
    question: words,
    options: z.array(words).min(2),
    /** Like `answer`, it counts the options from 1. */
    recommended: z.int().min(1).default(1),
    answer: z.int().min(1).nullable().default(null),
    answered_by: words.nullable().default(null),
  })
  .refine(({ options, recommended, answer }) => Math.max(recommended, answer ?? 1) <= options.length, {
    message: '`recommended` and `answer` count the options from 1',
  });

export const questionsSchema = z
  .array(questionSchema)
  .refine((questions) => new Set(questions.map(({ id }) => id)).size === questions.length, 'two questions share an id');

export type Question = z.output<typeof questionSchema>;

const fileSchema = z.object({ schema: z.literal(QUESTIONS_SCHEMA), questions: questionsSchema });

/** A spec with no such file has no questions. */
export function readQuestions(file: string): Question[] {
  if (!fs.existsSync(file)) return [];
  const { text } = explainingErrors(file, () => readDocument(file));
  try {
    const stored: unknown = JSON.parse(text);
    return Array.isArray(stored) ? fromBareList(stored) : fileSchema.parse(stored).questions;
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error).join('; ') : (error as Error).message;
    const fix = 'Correct it; docs/intent.md in the package shows the format.';
    throw new UserError({ code: 'invalid_questions', file: shownPath(file), message: cause, fix });
  }
}

export function writeQuestions(file: string, questions: Question[]): void {
  writeIfChanged(file, questionsText(questions));
}

export function questionsText(questions: Question[]): string {
  return `${JSON.stringify({ schema: QUESTIONS_SCHEMA, questions }, null, 2)}\n`;
}

/** The bare list that `auto qa` keeps counts its options from 0. Throws a ZodError. */
export function fromBareList(list: unknown[]): Question[] {
  const fromOne = (index: unknown) => (typeof index === 'number' ? (index < 0 ? undefined : index + 1) : index);
  return questionsSchema.parse(
    list.map((entry) => {
      const { criterion, recommended, answer, answered_by: by } = Object(entry) as Record<string, unknown>;
      const counted = { recommended: fromOne(recommended ?? 0), answer: fromOne(answer) };
      return { ...Object(entry), ...counted, criterion: criterion || null, answered_by: by || null };
    }),
  );
}

export function describeIssues({ issues }: z.ZodError): string[] {
  return issues.map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
}

export const isOpen = ({ answer }: Question) => answer === null;

export function answerOf({ options, answer }: Question): string | undefined {
  return answer === null ? undefined : options[answer - 1];
}
