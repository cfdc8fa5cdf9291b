// Whether each expected value comes from intent: a criterion, an answer, or the scenario's own input. Pure.
import type { Criterion } from '../../../plugin/format/criteria/criterion';
import { isMap, textsIn, type RawMap } from '../../../plugin/format/raw';
import { answerOf, isOpen, type Question } from '../questions';
import { citedBy, expectationsOf, inputOf, nameOf, partsOf, pick, scalarsIn, textOf, type Part } from './parts';
import { says, valuesOf, wordsAndNumbers, type Value } from './values';

export interface Intent {
  criteria: Pick<Criterion, 'id' | 'text' | 'quoted'>[];
  questions: Question[];
}

export interface Doubt {
  /** The expectation's position among those of its scenario. */
  index: number;
  reason: string;
}

/** From zero up. */
const NUMBER_WORDS =
  `zero|none one|once two|twice|both|두|两 three|세|三 four|네|四 five|다섯|五 six|여섯|六 seven|일곱|七
  eight|여덟|八 nine|아홉|九 ten|열|十 eleven twelve`
    .split(/\s+/)
    .map((words) => words.split('|'));

/** The expectations that a person has to confirm. */
export function doubtsIn(scenario: RawMap, intent: Intent): Doubt[] {
  const stated = statedFor(scenario, intent);
  const known = `${stated}\n${inputText(scenario)}`;
  return expectationsOf(scenario).flatMap((part, index) => {
    const working = textOf(part.raw.derived ?? scenario.derived);
    const values = valuesOf(part);
    const invented = values.find((value) => !isIn(known, value) && !isWorkedOut(value, working, known));
    if (invented) {
      const where = working
        ? 'does not follow from its `derived`'
        : "is in no criterion, answer or input of the scenario's";
      return { index, reason: `${JSON.stringify(invented.text)} ${where}` };
    }
    // A count or an echo of the input could take a side, and no program can tell.
    const open = openQuestions(scenario, part, intent).find(({ criterion }) => criterion !== null);
    const isLiteral = values.length > 0 && values.every((value) => isIn(stated, value));
    return open && !isLiteral ? { index, reason: `it may depend on ${open.id}, which has no answer` } : [];
  });
}

/** The expectations that plainly take a side on a question with no answer. */
export function sidesTaken(scenario: RawMap, intent: Intent): string[] {
  const known = `${statedFor(scenario, intent)}\n${inputText(scenario)}`;
  return expectationsOf(scenario).flatMap((part) => {
    const unstated = valuesOf(part).filter((value) => !isIn(known, value));
    const question = openQuestions(scenario, part, intent).find(({ options }) =>
      unstated.some((value) => isIn(options.join('\n'), value)),
    );
    return question ? `${nameOf(scenario, part)}: it asserts an option of ${question.id}, which has no answer` : [];
  });
}

/** The words of the criteria that a scenario cites, and of the answers that concern them. */
export function statedFor(scenario: RawMap, { criteria, questions }: Intent): string {
  const cited = citedBy(scenario);
  return [
    ...criteria.filter(({ id }) => cited.includes(id)).map(({ text }) => text),
    ...questions.filter(({ criterion }) => criterion === null || cited.includes(criterion)).map(answerOf),
  ]
    .flatMap((text = '') => [text, text.replace(/\\[nrt]/g, ' ')])
    .join('\n');
}

function inputText(scenario: RawMap): string {
  const given = partsOf(scenario).flatMap((part) => {
    const { raw } = part;
    const data = pick(isMap(raw.request) ? raw.request : raw, [
      'argv',
      'stdin',
      'env',
      'json',
      'path',
      'goto',
      'mock',
      'clock',
    ]);
    return [...inputOf(part), ...scalarsIn(data), ...[...textsIn(data.json ?? null, [])].map(([text]) => text)];
  });
  const { files = {}, env = {} } = (scenario.exec ?? {}) as RawMap;
  return [...given, ...Object.keys(files ?? {}), ...scalarsIn([files, env])].join('\n');
}

function openQuestions(scenario: RawMap, { ac }: Part, { questions }: Intent): Question[] {
  const cited = ac === undefined ? citedBy(scenario) : [ac];
  return questions.filter((one) => isOpen(one) && (one.criterion === null || cited.includes(one.criterion)));
}

function isIn(text: string, value: Value): boolean {
  const spelled = value.isNumber ? (NUMBER_WORDS[Number(value.text)] ?? []) : [];
  return says(text, value.text, value.anyCase) || spelled.some((word) => says(text, word, true));
}

/** Working may bring a number or one token, which it has to show. It cannot bring wording. */
function isWorkedOut({ text }: Value, working: string | undefined, known: string): boolean {
  if (working === undefined) return false;
  const isShown = (token: string) => isIn(working, { text: token, isNumber: true });
  const fresh = wordsAndNumbers(text).filter((token) => !says(known, token, true));
  const startsFromKnown = wordsAndNumbers(working).some((token) => /\d|.../.test(token) && says(known, token, true));
  if (fresh.every((token) => /\d/.test(token))) return fresh.every(isShown) && (startsFromKnown || /^\d+$/.test(text));
  // A reversed word, a hash or a Roman numeral: made from an input that the working quotes or that has digits.
  const operands = working.match(/(?<=["'`“])[^"'`“”]+(?=["'`”])|\d+(?:[.,]\d+)*/g) ?? [];
  return !/\s/.test(text) && isShown(text) && operands.some((operand) => operand.trim() && says(known, operand));
}
