// `provewright intent --request-file F` and `provewright intent answer ID Q1=2`
import fs from 'node:fs';
import { requireAgent, AGENT_FLAG } from '../agents';
import type { Command, Outcome } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { loadConfig } from '../exec/load-config';
import { askOpenQuestions, showOpenQuestions, withAnswers } from '../intent/answers';
import { asOutcome } from '../intent/attempts';
import { placeFor, quotesNotIn, readRequest, writeSpec } from '../intent/from-request';
import { answerOf, isOpen, readQuestions, writeQuestions } from '../intent/questions';
import { findSpec, openSpec } from '../intent/spec';
import { hasTerminal } from '../terminal';
import { locateProject, shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  requestFile?: string;
  id?: string;
  agent?: string;
}

export default {
  configure: (parser) =>
    parser
      .usage('--request-file <file> [options]\n       provewright intent answer <spec> [Q1=2 Q2=1 ...]')
      .argument('[answer...]', '`answer`, a spec, and the chosen option of each question, counted from 1')
      .option('--request-file <file>', 'what is wanted, in your own words')
      .option('--id <id>', "the spec's folder under specs/; by default, from the request's first line")
      .option(...AGENT_FLAG),

  run([word, spec, ...answers], options) {
    const place = locateProject(options.config);
    const { requestFile } = options;
    if (word === 'answer' && spec !== undefined && requestFile === undefined) return answer(spec, answers, place);
    if (word === undefined && requestFile !== undefined) return asOutcome(fromRequest(requestFile, options, place));
    const message = 'give --request-file, or `answer` with a spec and answers';
    throw new UserError({ code: 'usage', message, fix: 'See `provewright intent --help`.' });
  },
} satisfies Command<Options>;

async function fromRequest(file: string, options: Options, place: ProjectPlace): Promise<Outcome> {
  const request = readRequest(file);
  const target = placeFor(request, options.id, place.rootDir);
  const isNew = !fs.existsSync(target.file);
  if (isNew) {
    const agent = requireAgent({ flag: options.agent, option: (await loadConfig(place)).options.agent });
    await failOnInterrupt((signal) => writeSpec(request, target, place.rootDir, agent, signal));
  }
  const { id, criteria } = openSpec(target.file, place.rootDir);
  const chosen = quotesNotIn(request.text, criteria);
  const listed = criteria.map((one) => `  ${one.id}  ${one.text}`).join('\n');
  const heading = `${isNew ? 'Wrote' : 'Kept'} ${shownPath(target.file)}\n${listed}`;
  const asks = hasTerminal() && readQuestions(target.questionsFile).some(isOpen);
  if (asks) console.error(`${heading}\n`);
  const questions = asks ? await askOpenQuestions(target.questionsFile) : readQuestions(target.questionsFile);

  const files = { request: target.requestFile, acceptance: target.file, questions: target.questionsFile };
  const blocks = [
    !asks && heading,
    chosen
      .map(
        (one) =>
          `Check ${one.id}: the request does not say ${one.quoted.map((words) => JSON.stringify(words)).join(', ')}`,
      )
      .join('\n'),
    showOpenQuestions(questions, id),
    `Next: npx provewright go ${id}`,
  ];
  return {
    exitCode: 0,
    json: {
      ok: true,
      id,
      files: Object.fromEntries(Object.entries(files).map(([name, one]) => [name, shownPath(one)])),
      criteria: criteria.map(({ id: name, text, line }) => ({ id: name, text, line })),
      questions,
      unanswered: questions.filter(isOpen).map((one) => one.id),
      not_in_request: chosen,
    },
    text: blocks.filter(Boolean).join('\n\n'),
  };
}

async function answer(given: string, typed: string[], { rootDir }: ProjectPlace): Promise<Outcome> {
  const { id, questionsFile } = findSpec(given, rootDir);
  const before = readQuestions(questionsFile);
  if (typed.length > 0) writeQuestions(questionsFile, withAnswers(before, typed));
  const questions =
    typed.length === 0 && hasTerminal() ? await askOpenQuestions(questionsFile) : readQuestions(questionsFile);
  const changed = questions.filter((one, index) => !isOpen(before[index]!) && one.answer !== before[index]!.answer);
  const blocks = [
    questions
      .flatMap((one) => (isOpen(one) ? [] : `${one.id} = ${one.answer}: ${JSON.stringify(answerOf(one))}`))
      .join('\n'),
    changed
      .map((one) => `${one.id} had another answer: the scenarios that were written for that one are stale now.`)
      .join('\n'),
    showOpenQuestions(questions, given) || 'No question is open.',
  ];
  return {
    exitCode: 0,
    json: { ok: true, id, questions, unanswered: questions.filter(isOpen).map((one) => one.id) },
    text: blocks.filter(Boolean).join('\n\n'),
  };
}
