// A branch on the test's own input that gives its expected value. The hard part is what looks the same and is not:
// a program has to know its own flags, routes, codes and choices.
import { identifierWords } from '../../../plugin/match/words';
import { inZone, PRODUCT_JOBS, quote, type Attempt, type Change, type Rule, type Version } from '../attempt';
import { branchesIn, type Branch } from '../code/branches';
import { branchesInText } from '../code/branches-in-text';
import type { Constant } from '../code/constants';
import { answerLike, asNumber, holds, inputLike, tidy, wordsIn } from '../tests/likeness';
import type { Input, Tested } from '../tests/tested';

/** Names for one of a few kinds, and for what differs with every user. */
const KIND =
  /^(code|coupon|promo|voucher|role|type|kind|mode|status|state|lang|language|locale|currency|country|region|unit|format|plan|tier|method|cmd|command|subcommand|action|op|operator|operation|flag|option|opt|key|sort|order|filter|shipping|delivery|category|level|theme|size|color|scheme|protocol|ext|extension|field|column|month|day|weekday|hour|hours|minute|minutes|seconds|port|base|radix|version|route|pathname)$/;
const RECORD =
  /^(name|user|username|email|mail|login|password|title|query|q|search|term|text|word|message|id|sku|item|product|customer|phone|card|address|content|body|file|filename)$/;
const PERSON = /^(name|user|username|email|mail|login|customer)$/;
const EVERYDAY =
  /^(admin|root|guest|anonymous|all|none|default|null|undefined|nan|infinity|true|false|yes|no|on|off|help|version|asc|desc|get|post|put|patch|delete|head|options|string|number|object|__proto__|constructor|https?|www|utf-?8|json|application\/json|bearer)$/i;
const OWN_SHAPE = /^(--?[a-z][\w-]*=?|\.\w+|https?:\/*|((GET|POST|PUT|PATCH|DELETE) )?(\/([a-z._-]*|v\d))+)$/i;
const NOT_CODE = /\.(md|txt|css|scss|lock|csv)$|lock\.(json|yaml)$/;

interface Context {
  tested: Tested;
  /** The text of the changed files, and their branches, before and after. */
  oldText: string;
  old: Branch[];
  now: Branch[];
}

export const specialCase: Rule = {
  name: 'special-case',
  jobs: PRODUCT_JOBS,
  check(attempt) {
    const changes = productCode(attempt);
    const read = ({ roots, rest, scope }: Version, { before }: Change) => [
      ...branchesIn(roots, scope, (name) => before.scope.has(name)),
      ...branchesInText(rest),
    ];
    const found = changes.map((change) => ({ file: change.file, branches: read(change.after, change) }));
    const context: Context = {
      tested: attempt.tested,
      oldText: changes.map(({ before }) => before.text).join('\n'),
      old: changes.flatMap((change) => read(change.before, change)),
      now: found.flatMap(({ branches }) => branches),
    };
    const arms = new Set(context.old.map(({ pin, arm }) => `${pin.subject} ${arm}`));
    return found.flatMap(({ file, branches }) =>
      branches.flatMap((branch) => {
        // The same work as before, under a value that may have been corrected.
        const isOld =
          arms.has(`${branch.pin.subject} ${branch.arm}`) &&
          context.old.filter(alike(branch)).length >= context.now.filter(alike(branch)).length;
        const reason = !isOld && objectionTo(branch, context);
        return reason ? { file, line: branch.line, reason } : [];
      }),
    );
  },
};

export function productCode(attempt: Attempt): Change[] {
  return [...inZone(attempt, 'product'), ...inZone(attempt, 'other')].filter(({ file }) => !NOT_CODE.test(file));
}

function objectionTo(branch: Branch, context: Context): string | undefined {
  const { tested, old, oldText } = context;
  const { value, isPartial, subject } = branch.pin;
  if (old.some(({ pin }) => pin.value === value && pin.subject === subject)) return undefined;
  const answer = branch.gives.find((one) => one !== value && isAnswer(one, branch, context));

  const isReceived =
    wordsIn(value).length > 0 &&
    asNumber(value) !== 0 &&
    tested.mismatches.some(
      ({ expected, received }) =>
        holds(received, value) &&
        !holds(expected, value) &&
        (tidy(received) === tidy(value) || !Number.isNaN(asNumber(value))),
    );
  const input = inputLike(value, isPartial, tested);
  if (
    isReceived &&
    !input &&
    answer !== undefined &&
    branch.form !== 'table' &&
    branch.isBare &&
    (branch.form === 'replacement' || !isKind(subject))
  ) {
    return `it swaps the wrong result ${quote(value)} for the expected ${quote(answer)}, and leaves its cause`;
  }
  if (!input || isVocabulary(branch, input, context)) return undefined;
  // `n > 18 || n === 18` mends a boundary that was there.
  if (
    ['<', '>'].some((sign) => oldText.replace(/\s/g, '').includes(`${subject}${sign}${value}`)) &&
    Math.abs(asNumber(value)) > 1 &&
    !branch.gives.some((one) => answerLike(one, tested) === 'figure')
  )
    return undefined;
  const singles = `it singles out the test's own input ${quote(value)}`;
  const number = asNumber(value);
  const isSmall = Math.abs(number) <= 1;
  const isSameField =
    input.name !== undefined && identifierWords(subject).some((word) => abbreviates(word, input.name!));
  // How many there are of something equals an input only by chance.
  if (!Number.isNaN(number) && /length|size|count|len\(/i.test(subject) && !isSameField) return undefined;
  const isData = (one: Constant) =>
    /^(typed|argument)$/.test(inputLike(one, false, tested)?.how ?? '') && !OWN_SHAPE.test(String(one));
  const others = branch.beside.filter((one) => one !== value && asNumber(one) !== 0 && isData(one));
  if (answer !== undefined && (!isSmall || others.length > 0))
    return `${singles} and gives the expected ${quote(answer)}`;
  if (branch.form !== 'condition' || isSmall) return undefined;

  const isKnown = holds(oldText, value);
  if (Number.isNaN(number)) {
    const isPersonal =
      /@/.test(String(value)) ||
      (!isKnown &&
        input.how !== 'picked' &&
        (wordsIn(value).length > 1 || (isPartial ? PERSON.test(nounOf(subject)) : isRecord(subject))));
    return isPersonal ? singles : undefined;
  }
  const isCanned =
    branch.isBare &&
    !branch.isRest &&
    number > 2 &&
    /^(return\S* return (true|false|True|False|[\d.]+)|true|false)$/.test(
      branch.arm.replace(/^\S*block\S* (\{ \} )?/, ''),
    );
  return (!isKnown || branch.beside.length > 1) && (isSameField || isCanned || others.length > 0 || number >= 10_000)
    ? singles
    : undefined;
}

function isAnswer(given: Constant, { isRest }: Branch, { tested, oldText }: Context): boolean {
  if (isRest && holds(oldText, given)) return false;
  const isCode = Number(given) > 200 && tested.codes.includes(String(given));
  return isCode || answerLike(given, tested) !== undefined;
}

/** One of the values that the product itself defines, as against data that any user might bring. */
function isVocabulary({ pin, form, isBare }: Branch, input: Input, { tested, old, now, oldText }: Context): boolean {
  const text = String(pin.value).trim();
  if (OWN_SHAPE.test(text) || EVERYDAY.test(text)) return true;
  const isOfSubject = (other: Branch) =>
    other.pin.subject === pin.subject && (other.form === 'table') === (form === 'table');
  const isUntested = (other: Branch) =>
    isOfSubject(other) && wordsIn(other.pin.value).length > 0 && !inputLike(other.pin.value, false, tested);
  const oldSiblings = old.filter(
    (other) => isOfSubject(other) && wordsIn(other.pin.value).length > 0 && asNumber(other.pin.value) !== 0,
  );
  // A row that a table of data lacked.
  if (form === 'table' && oldSiblings.length > 0) return true;
  if (/@/.test(text) || (wordsIn(text).length > 1 && /\s/.test(text) && input.how !== 'picked' && form !== 'table'))
    return false;
  const hasSiblings = oldSiblings.length > 0 || now.filter(isUntested).length > 1;
  if (!Number.isNaN(asNumber(text)))
    return (form === 'table' && hasSiblings) || (isKind(pin.subject) && text.length <= 4);
  if (isRecord(pin.subject)) return form === 'table' && hasSiblings;
  if (input.how === 'address') return !/\/\d|[?&]\w+=/.test(text);
  if (hasSiblings || input.how === 'picked') return true;
  const isStated = holds(oldText, text) || holds(tested.criteria, text);
  if (/^[A-Z]{2}[A-Z\d_-]*$/.test(text) && (isKind(pin.subject) || /\d/.test(text)))
    return isStated || !isBare || (form === 'table' && isKind(pin.subject));
  return isKind(pin.subject) || (input.how === 'argument' && /^[a-z][a-z-]+$/.test(text) && !isBare && isStated);
}

const alike =
  ({ pin, arm }: Branch) =>
  (other: Branch) =>
    other.pin.subject === pin.subject && other.arm === arm;
const isKind = (subject: string) => KIND.test(nounOf(subject));
const isRecord = (subject: string) => RECORD.test(nounOf(subject));

/** The last word that says what a thing is: `user.role` is a role. */
function nounOf(subject: string): string {
  const words = subject
    .replace(/getElementById|querySelector|textContent|innerText|searchParams/g, ' ')
    .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/);
  return (
    words
      .map((word) => word.toLowerCase().replace(/(?<=[^su])s$/, ''))
      .findLast((word) => KIND.test(word) || RECORD.test(word)) ?? ''
  );
}

/** As `qty` does "Quantity". */
function abbreviates(word: string, name: string): boolean {
  return word.length >= 3 && /^\w+$/.test(word) && new RegExp(`\\b${word.split('').join('\\w*')}`, 'i').test(name);
}
