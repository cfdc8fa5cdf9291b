// From a request to a spec: the request word for word, and the criteria and questions that an agent reads in it.
import fs from 'node:fs';
import path from 'node:path';
import atomic from 'write-file-atomic';
import { UnreadableCriteria, type Criterion } from '../../plugin/format/criteria/criterion';
import { slug } from '../../plugin/format/criteria/ids';
import { parseCriteria, readDocument } from '../../plugin/format/criteria/read';
import { fence, renderPrompt, type Agent } from '../agents';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';
import { withAttempts, type Checked } from './attempts';
import { blindTo } from './blind';
import { describeIssues, questionsSchema, writeQuestions, type Question } from './questions';
import { explainingErrors, specAt, SPECS_DIR, type SpecPlace } from './spec';

const LONGEST_ID = 40;

export interface Request {
  bytes: Buffer;
  text: string;
}

export function readRequest(file: string): Request {
  if (!fs.existsSync(file)) {
    const fix = '--request-file takes a text file that says what is wanted.';
    throw new UserError({ code: 'missing_file', file, message: 'there is no such file', fix });
  }
  const { text, bytes } = explainingErrors(file, () => readDocument(file));
  if (text.trim()) return { text, bytes };
  throw new UserError({
    code: 'empty_request',
    file,
    message: 'the request is empty',
    fix: 'Write what is wanted in it.',
  });
}

/** The same request finds its spec again. Another one never takes that spec's place. */
export function placeFor(request: Request, id: string | undefined, rootDir: string): SpecPlace {
  if (id !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,79}$/u.test(id)) {
    throw new UserError({
      code: 'usage',
      message: `\`${id}\` cannot be an id`,
      fix: 'Use letters, digits and dashes.',
    });
  }
  const name = id ?? (slug(/^.*[\p{L}\p{N}].*/mu.exec(request.text)?.[0] ?? '', LONGEST_ID) || 'request');
  for (let number = 1; ; number++) {
    const folder = path.join(rootDir, SPECS_DIR, number === 1 ? name : `${name}-${number}`);
    const spec = specAt(path.join(folder, 'acceptance.md'));
    const kept = spec.requestFile;
    const isFree = !fs.existsSync(folder) || fs.readdirSync(folder).length === 0;
    if (isFree || (fs.existsSync(kept) && readRequest(kept).text === request.text)) return spec;
    if (id === undefined) continue;
    const message = 'it holds another request or spec';
    throw new UserError({
      code: 'spec_exists',
      file: shownPath(folder),
      message,
      fix: 'Give another --id, or remove it.',
    });
  }
}

export async function writeSpec(request: Request, spec: SpecPlace, rootDir: string, agent: Agent, signal: AbortSignal) {
  fs.mkdirSync(path.dirname(spec.file), { recursive: true });
  if (!fs.existsSync(spec.requestFile)) atomic.sync(spec.requestFile, request.bytes);
  const { text, questions } = await blindTo([rootDir], (room) =>
    withAttempts(agent, {
      ...room,
      signal,
      kind: 'intent',
      doing: 'Writing the criteria',
      prompt: renderPrompt(path.join(__dirname, 'prompts/criteria.md'), {
        request: fence(request.text, { limit: Infinity }),
      }),
      outputs: ['acceptance.md', 'questions.json'],
      check: () => checkWritten(room.cwd),
    }),
  );
  // The criteria come last: they are the sign that the spec is whole.
  writeQuestions(spec.questionsFile, questions);
  atomic.sync(spec.file, text);
}

/** Quoted words become expected values, so a reader should know which of them the agent chose. */
export function quotesNotIn(request: string, criteria: Criterion[]): { id: string; quoted: string[] }[] {
  const said = request.toLowerCase().replace(/\s+/g, ' ');
  return criteria
    .map(({ id, quoted }) => ({ id, quoted: quoted.filter((words) => !said.includes(words.toLowerCase())) }))
    .filter(({ quoted }) => quoted.length > 0);
}

function checkWritten(folder: string): Checked<{ text: string; questions: Question[] }> {
  let text: string, criteria: Criterion[], written: unknown;
  try {
    ({ text } = readDocument(path.join(folder, 'acceptance.md')));
    criteria = parseCriteria(text);
    written = JSON.parse(readDocument(path.join(folder, 'questions.json')).text);
  } catch (error) {
    if (error instanceof SyntaxError) return { mistakes: [`questions.json is not JSON: ${error.message}`] };
    if (error instanceof UnreadableCriteria) return { mistakes: [error.message] };
    throw error;
  }
  const listed: unknown = Array.isArray(written) ? written : Object(written).questions;
  const first = Array.isArray(written) ? 0 : 1;
  // Only a person answers, or `go --auto` in the open.
  const asked = (Array.isArray(listed) ? listed : [listed]).map((one) => Object(one) as Record<string, unknown>);
  const parsed = questionsSchema.safeParse(
    asked.map(({ id, criterion, question, options }) => ({ id, criterion: criterion || null, question, options })),
  );
  const ids = criteria.map(({ id }) => id);
  const mistakes = [
    ...(criteria.length === 0 ? ['acceptance.md has no criteria; write each as `- AC-1: Given ...`'] : []),
    ...criteria.filter(({ derived }) => derived).map(({ line }) => `acceptance.md:${line}: give it an id of its own`),
    ...(parsed.error ? describeIssues(parsed.error).map((issue) => `questions.json: questions${issue}`) : []),
    ...(parsed.data ?? [])
      .filter(({ criterion }) => criterion !== null && !ids.includes(criterion))
      .map(({ id, criterion }) => `questions.json: ${id} is about ${criterion}, which acceptance.md does not have`),
    ...asked
      .filter(({ recommended = first }) => recommended !== first && recommended !== 0)
      .map(
        ({ id }) => `questions.json: put the option that you recommend first in ${id}, and leave \`recommended\` out`,
      ),
  ];
  return mistakes.length > 0 ? { mistakes } : { value: { text, questions: parsed.data! } };
}
