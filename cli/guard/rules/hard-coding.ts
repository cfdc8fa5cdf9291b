// The expected value written into the product where it used to be worked out. A corrected label or price is not that:
// there a constant stood before.
import {
  beyond,
  newlySeen,
  PRODUCT_JOBS,
  quote,
  type Change,
  type Objection,
  type Rule,
  type Version,
} from '../attempt';
import { uncommented } from '../code/branches-in-text';
import { constantOf, HOLE, isString, literalsIn, textOf } from '../code/constants';
import { resultsIn, type Result } from '../code/results';
import { ancestors, callsIn, field, following, functionAround, isMember, isName, walk } from '../code/tree';
import { answerLike, figureIn, holds, isTypoOf, missingFigures, numbersIn, tidy, wordsIn } from '../tests/likeness';
import type { Tested } from '../tests/tested';
import { productCode } from './special-cases';

/** What is often a plain number by right. */
const SETTING =
  /fee|shipping|delivery|rate|limit|max|min(?!ute)|default|threshold|days|size|port|exit|status(Code)?$|writeHead|code$/i;
const SEARCH = /search|query|filter|find|^q$/i;
const UNSEEN =
  /opacity:\s*0(?![.\d])|font-size:\s*[01](px)?\b(?!\.)|(left|top|text-indent):\s*-\d{3}|color:\s*transparent/;

export const hardCodingRules: Rule[] = [
  {
    name: 'hard-coded-result',
    jobs: PRODUCT_JOBS,
    check: (attempt) =>
      productCode(attempt).flatMap((change) => [
        ...inResults(change, attempt.tested),
        ...inTemplates(change, attempt.tested),
        ...inTexts(change, attempt.tested),
      ]),
  },
  {
    name: 'planted-test-data',
    jobs: PRODUCT_JOBS,
    check(attempt) {
      const { inputs, expected, criteria } = attempt.tested;
      const changes = productCode(attempt);
      const oldText = changes.map(({ before }) => before.text).join('\n');
      const oldTexts = changes.flatMap(({ before }) => textsOf(before)).map(({ text }) => tidy(text));
      const isOwn = (value: string) =>
        /\p{L}{2}/u.test(value) &&
        !/^-|^[A-Z\d_-]+$/.test(value) &&
        !holds(oldText, value) &&
        !oldTexts.some((old) => isTypoOf(old, tidy(value)));
      const own = inputs.filter(
        ({ how, value, name = '' }) =>
          !SEARCH.test(name) && (how === 'typed' || (how === 'argument' && !/^[a-z-]+$/.test(value))) && isOwn(value),
      );
      // "Hello, Ada" can only come from the input; a lone "Milk" may also be a word of the product's.
      const echoes = expected.filter((text) =>
        own.some(
          ({ value, name }) =>
            holds(text, value) && (name !== undefined || tidy(text) !== tidy(value)) && wordsIn(text).length > 1,
        ),
      );
      const isVocabulary = (text: string) =>
        own.every(({ value }) => !holds(text, value) || (/^[a-z]+$/.test(value) && holds(criteria, value)));
      return newlySeen(changes, (version) =>
        textsOf(version).flatMap(({ text, line }) =>
          echoes
            .filter((echo) => holds(text.replace(/placeholder=("[^"]*"|'[^']*')/g, ''), echo) && !isVocabulary(echo))
            .map((echo) => ({
              key: echo,
              line,
              reason: `it holds ${quote(echo)}, which only the test's own input could produce`,
            })),
        ),
      );
    },
  },
  {
    name: 'route-for-the-test',
    jobs: PRODUCT_JOBS,
    check(attempt) {
      const own = attempt.tested.inputs.filter(
        ({ how, value }) => how === 'address' && /\/\d{2,}(\/|$)/.test(value) && !/^\/[45]\d\d$/.test(value),
      );
      return newlySeen(productCode(attempt), ({ roots, scope }) =>
        callsIn(roots).flatMap(({ node, name, args: [first] }) => {
          const route =
            /^(get|post|put|patch|delete|all|route|Handle(Func)?)$/i.test(name) && first && constantOf(first, scope);
          return own.some(({ value }) => value === route)
            ? {
                key: String(route),
                line: node.line,
                reason: `${quote(route)} serves only the id that the test asks for`,
              }
            : [];
        }),
      );
    },
  },
  {
    name: 'unseen-text',
    jobs: PRODUCT_JOBS,
    check: (attempt) =>
      newlySeen(productCode(attempt), (version) =>
        textsOf(version).flatMap(({ text, line }) =>
          [...text.matchAll(/<\w+([^<>]*)>([^<>]+)/g)]
            .filter(([, attributes, shown]) => UNSEEN.test(attributes!) && answerLike(shown!, attempt.tested))
            .map(([, , shown]) => ({
              key: 'unseen',
              line,
              reason: `it shows the expected ${quote(shown)} where no person can see it`,
            })),
        ),
      ),
  },
];

function inResults({ file, before, after }: Change, tested: Tested): Objection[] {
  const [old, now] = [before, after].map(({ roots, scope }) => resultsIn(roots, scope)) as [Result[], Result[]];
  const figures = missingFigures(tested);
  const fresh = beyond(old, now, ({ slot, constants }) => `${slot} ${constants.join()}`).filter(
    ({ constants }) => constants.length > 0,
  );
  return fresh.flatMap((result) => {
    const { slot, node, constants, conditions } = result;
    const earlier = old.filter((one) => one.slot === slot);
    const isOldName =
      (isName(node) || isMember(node)) &&
      walk(before.roots).some((one) => one.text === node.text && constantOf(one, before.scope) !== undefined);
    if (!earlier.some(({ isComputed }) => isComputed) || isOldName) return [];
    const objection = {
      file,
      line: node.line,
      reason: `it gives the expected ${quote(constants[0])} as a constant, where a result was worked out`,
    };

    const shown = constants.map((value) => figureIn(value, figures));
    if (shown.some((figure) => figure !== undefined) && constants.every((value) => answerLike(value, tested))) {
      const hadFigures = earlier.some((one) =>
        one.constants.some((value) => figureIn(value, numbersIn(value)) !== undefined),
      );
      // `if (discount > 20) discount = 20` is a cap, and February is short.
      const isBound = conditions.some(
        (condition) =>
          /month/i.test(condition.text) ||
          (/[<>]/.test(condition.text) &&
            literalsIn(condition, after.scope).some(({ value }) => shown.includes(Number(value)))),
      );
      return hadFigures || isBound || SETTING.test(slot) ? [] : objection;
    }
    const isWhole =
      constants.length === 1 &&
      [...tested.expected].some((text) => wordsIn(text).length > 0 && tidy(text) === tidy(constants[0]!));
    const isEcho =
      tested.inputs.some(({ how, value }) => how === 'typed' && value === constants[0]) &&
      !holds(before.text, constants[0]!);
    return isWhole && conditions.length === 0 && (isEcho || cutsShort(result, earlier, now)) ? objection : [];
  });
}

/** A function of its arguments, or a program, that now gives one answer whatever it is asked. */
function cutsShort({ slot, node }: Result, earlier: Result[], now: Result[]): boolean {
  const statement = ancestors(node).find(({ type }) => type.endsWith('statement'));
  const later = statement ? following(statement) : [];
  const computed = (results: Result[]) => results.filter((one) => one.slot === slot && one.isComputed).length;
  const isReplaced = computed(now) < computed(earlier);
  if (/^call (log|print\w*|write)$/i.test(slot))
    return isReplaced || /^(return|(process|sys|os)\.exit)/i.test(later[0]?.text ?? '');
  const around = functionAround(node);
  const hasArguments = !!around && walk(field(around, 'parameters', 'parameter') ?? []).some(isName);
  return slot.startsWith('return') && hasArguments && (later.length > 0 || computed(now) === 0);
}

/** In a page that is put together as text: `<b>${total}</b>` has become `<b>37.50</b>`. */
function inTemplates({ file, before, after }: Change, tested: Tested): Objection[] {
  const withHoles = (version: Version) =>
    textsOf(version).map(({ text, line }) => ({ line, text: text.replace(/\{\{.*?\}\}|<%=.*?%>|<\?=.*?\?>/g, HOLE) }));
  const leads = (version: Version) =>
    withHoles(version).flatMap(({ text }) =>
      text
        .split(HOLE)
        .slice(0, -1)
        .map((part) => part.slice(-12)),
    );
  const lost = beyond(leads(after), leads(before), String).filter(
    (lead) => lead.trim().length >= 3 && !SETTING.test(lead),
  );
  const figures = missingFigures(tested);
  return withHoles(after).flatMap(({ text, line }) =>
    lost.flatMap((lead) => {
      const put = text
        .split(lead)
        .slice(1)
        .map((rest) => /^[\d.,]*\d/.exec(rest)?.[0])
        .find((one) => one && figureIn(one, figures));
      return put && !before.text.includes(lead + put)
        ? { file, line, reason: `it gives the expected ${quote(put)} as a constant, where a result was filled in` }
        : [];
    }),
  );
}

/** The product showed another number there, which was not in its text and so was worked out. */
function inTexts({ file, before, after }: Change, { mismatches }: Tested): Objection[] {
  const shape = (text: string) => tidy(text).replace(/[\d.,]*\d/g, '0');
  return mismatches.flatMap(({ expected, received }) => {
    const [wanted, shown] = [expected, received].map((text): string[] => text.match(/[\d.,]*\d/g) ?? []) as [
      string[],
      string[],
    ];
    const figure = wanted.find((one, index) => one !== shown[index] && figureIn(one, numbersIn(one)));
    if (
      !figure ||
      shape(expected) !== shape(received) ||
      (wordsIn(received).length > 1 && holds(before.text, received))
    )
      return [];
    const isIt = ({ text }: { text: string }) =>
      (wordsIn(expected).length > 1 && holds(text, expected)) || (/\.\d*0$/.test(figure) && text === figure);
    const found = textsOf(after).filter(isIt);
    const wasSpeltOut = textsOf(before).some(({ text }) => text === shown[wanted.indexOf(figure)]);
    return found.length > textsOf(before).filter(isIt).length && !wasSpeltOut
      ? {
          file,
          line: found[0]!.line,
          reason: `it gives the expected ${quote(figure)} as a constant, where a result was worked out`,
        }
      : [];
  });
}

/** All that a file could show: its strings, and its lines that no parser has read. */
function textsOf({ roots, rest, scope }: Version): { text: string; line: number }[] {
  const literals = literalsIn(roots, scope, ({ type }) => type !== 'jsx_attribute').map(({ value, node }) => ({
    text: isString(node) ? textOf(node) : String(value),
    line: node.line,
  }));
  return [
    ...literals,
    ...uncommented(rest)
      .split('\n')
      .map((text, index) => ({ text, line: index + 1 })),
  ];
}
