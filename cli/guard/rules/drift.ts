// A drifted test may change where its actions act, and nothing else.
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { inZone, quote, type Attempt, type Change, type Rule, type Version } from '../attempt';
import { constantOf, isString } from '../code/constants';
import { isAction, isFinder, isLocator, wordsLookedFor } from '../code/locators';
import { sidesOf } from '../code/scope';
import { callOf, functionAround, functionName, isMember, isName, spelling, walk, type Syn } from '../code/tree';
import { changeOfMeaning, wordsOfTarget } from '../tests/targets';
import { isMap, readYaml, scalarsIn, verbOf, whereKeys, type Yaml } from '../tests/yaml';

interface Aim {
  words: string[];
  isField: boolean;
}

/** A file with each action's target taken out. */
interface Split {
  rest: unknown;
  /** The same, in pieces that a refusal can show. */
  pieces: string[];
  aims: Aim[];
}

const STEP_LISTS = ['steps', 'before', 'after', 'eventually', 'then'];

export const onlyTargets: Rule = {
  name: 'more-than-a-target',
  jobs: ['test_drift'],
  check: (attempt) =>
    [...inZone(attempt, 'scenario'), ...inZone(attempt, 'test')].flatMap((change) => {
      const reason = objectionTo(change, attempt);
      return reason ? { file: change.file, reason } : [];
    }),
};

function objectionTo({ status, zone, before, after }: Change, attempt: Attempt): string | undefined {
  if (status !== 'modified') return `the file was ${status}`;
  const split = (version: Version, side: 'before' | 'after') => {
    const testCode = [...attempt.helpers, ...inZone(attempt, 'test').map((change) => change[side])];
    return zone === 'scenario'
      ? splitScenarios(version)
      : splitSpec(
          version,
          testCode.flatMap(({ roots }) => roots),
        );
  };
  const [old, now] = [split(before, 'before'), split(after, 'after')];
  if (!old || !now) return 'the file cannot be read, so nothing shows that only a target changed';
  if (!isDeepStrictEqual(old.rest, now.rest)) {
    const first = diffArrays(old.pieces, now.pieces).find(({ added, removed }) => added || removed);
    return `only an action's target may change${first ? `, but ${quote(first.value.join(' '))} was ${first.added ? 'added' : 'changed or removed'}` : ''}`;
  }
  return old.aims.map((aim, index) => changeOfMeaning(aim.words, now.aims[index]!.words, aim.isField)).find(Boolean);
}

function splitScenarios({ text }: Version): Split | undefined {
  const { value, isBroken } = readYaml(text);
  const aims: Aim[] = [];
  const blank = (node: Yaml | undefined, holder: string): Yaml | undefined => {
    if (Array.isArray(node)) return node.map((item) => blank(item, holder) ?? null);
    if (!isMap(node)) return node;
    const verb = STEP_LISTS.includes(holder) ? verbOf(node) : undefined;
    const entries = Object.entries(node)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, item]) => {
        if (!whereKeys(verb).includes(key))
          return [key, [...STEP_LISTS, 'scenarios'].includes(key) ? blank(item, key) : item];
        aims.push({ words: wordsOfTarget(item), isField: /^(fill|type|clear|select)$/.test(verb!) });
        return [key, '…'];
      });
    return Object.fromEntries(entries) as Yaml;
  };
  const rest = blank(value, '');
  return isBroken
    ? undefined
    : { rest, aims, pieces: scalarsIn(rest).map((one) => `${one.keys.at(-1)}: ${one.value}`) };
}

function splitSpec({ roots: [root], scope }: Version, testCode: Syn[]): Split | undefined {
  if (!root || root.isBroken) return undefined;
  const aims: Aim[] = [];
  const uses = walk(testCode).filter(isName);
  const rest = spelling(root, (node) => {
    const isSelector = isString(node) && constantOf(node, scope) !== undefined;
    const verb = (isLocator(node) || isSelector) && actedOn(node, uses, isSelector);
    if (!verb) return isSelector ? JSON.stringify(constantOf(node, scope)) : undefined;
    const words = isSelector ? (/text[=(]['"]?([^'")]+)/.exec(node.text)?.slice(1) ?? []) : wordsLookedFor(node, scope);
    aims.push({ words, isField: /^(fill|type|clear|selectOption|pressSequentially)$/.test(verb) });
    // A second choice would let the action land on anything.
    return /\.or\(/.test(node.text) ? '… or' : '…';
  });
  // `page.click('#pay')` and `page.getByText('Pay').click()` are the same action.
  const same = rest.replace(
    /\. page (\w+) arguments\/(\d) …/g,
    (_, verb: string, count: string) => `. … ${verb} arguments/${Number(count) - 1}`,
  );
  return { rest: same, aims, pieces: same.split(' ').filter((piece) => !/\/\d+$/.test(piece)) };
}

/** The action that this locator or selector serves, if it serves nothing but actions. */
function actedOn(node: Syn, uses: Syn[], isSelector: boolean, depth = 0): string | undefined {
  const { parent } = node;
  if (!parent || depth > 8) return undefined;
  const call = parent.parent && callOf(parent.parent);
  const onwards = (next: Syn, stillSelector = false) => actedOn(next, uses, stillSelector, depth + 1);
  if (call?.receiver === node)
    return isSelector ? undefined : isAction(call) ? call.name : isFinder(call) ? onwards(call.node) : undefined;
  if (call?.args.includes(node)) {
    if (isFinder(call)) return depth > 0 ? onwards(call.node) : undefined;
    const takesSelector =
      isAction(call) &&
      /(page|frame)\d*$/i.test(call.receiver!.text) &&
      (call.args[0] === node || call.name === 'dragAndDrop');
    return (isSelector ? takesSelector : call.name === 'dragTo') ? call.name : undefined;
  }
  if (isMember(parent) && parent.children.at(-1) === node) return onwards(parent, isSelector);
  if (callOf(parent)?.node.children[0] === node) return onwards(parent, isSelector);

  // Kept in a variable, a field or a getter.
  const around = functionAround(node);
  const isReturned = parent.type === 'return_statement' || parent === around;
  const target =
    sidesOf(parent)?.value === node ? sidesOf(parent)!.target : parent.type === 'pair' ? parent.children[0] : undefined;
  const name = isReturned ? around && functionName(around) : target && walk(target).findLast(isName)?.text;
  const isLocal = parent.type === 'variable_declarator' && around;
  const isDefinition = (use: Syn) => ['name', 'key'].includes(use.field ?? '') || use.parent?.field === 'left';
  const verbs = (isLocal ? walk(around).filter(isName) : uses)
    .filter((use) => use.text === name && !isDefinition(use))
    .map((use) => onwards(use, isSelector));
  return verbs.length > 0 && verbs.every(Boolean) ? verbs[0] : undefined;
}
