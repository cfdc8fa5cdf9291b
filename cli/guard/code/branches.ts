// The places where code singles out one value and does something for it: conditions, cases, tables and replacements.
import { constantOf, dataIn, type Constant } from './constants';
import { sidesOf, type Scope } from './scope';
import {
  ancestors,
  bare,
  callOf,
  conditionOf,
  field,
  following,
  isCase,
  isCollection,
  isConditional,
  isEntry,
  isFunction,
  isIndex,
  isName,
  spelling,
  walk,
  type Syn,
} from './tree';

export interface Pin {
  value: Constant;
  /** What is compared with it. The keys of one table share a subject. */
  subject: string;
  /** A part is enough, as with `includes`. */
  isPartial: boolean;
}

export interface Branch {
  form: 'condition' | 'table' | 'replacement';
  line: number;
  pin: Pin;
  /** What else the same condition singles out. */
  beside: Constant[];
  /** The constants of what happens for that value. */
  gives: Constant[];
  /** That code, spelt without its layout. */
  arm: string;
  /** The arm is one statement or value, with nothing worked out. */
  isBare: boolean;
  /** The arm is what is left after `!=`, and may be long. */
  isRest: boolean;
}

const EQUALS = /^([!=]==?|in|not in|is|is not)$/;
const COMPARES =
  /^(equals?(IgnoreCase|Fold)?|eq|is|(isDeepStrict|Deep)Equal|compareTo|localeCompare|Compare|has|fullmatch|matches)$/i;
const SEARCHES =
  /^(includes|contains|(starts|ends)_?with|has(Prefix|Suffix)|indexOf|test|match(String)?|search|exec|find)$/i;
const IS_NEGATION = /^(!|not|!==?|not in|is not)$/;

/** `isOld` names the functions that were there before, which are not looked into. */
export function branchesIn(roots: readonly Syn[], scope: Scope, isOld: (name: string) => boolean): Branch[] {
  const follow = (from: Syn[], depth = 3): Syn[] => {
    const names = depth === 0 ? [] : walk(from).filter((node) => isName(node) && !isOld(node.text));
    const values = [...new Set(names.flatMap((name) => scope.valueOf(name) ?? []))];
    return [...from, ...(values.length > 0 ? follow(values, depth - 1) : [])];
  };
  const branch = (form: Branch['form'], at: Syn, pin: Pin, arm: Syn[], more: Partial<Branch> = {}): Branch => ({
    form,
    line: at.line,
    pin,
    beside: [],
    gives: dataIn(follow(arm, 1), scope)
      .filter(({ node }) => !node.parent || !isIndex(node.parent))
      .map(({ value }) => value),
    arm: spelling(arm),
    isBare: isBare(arm, scope),
    isRest: false,
    ...more,
  });
  const conditional = (at: Syn, condition: Syn, then: Syn[], rest: Syn[]) => {
    const pins = walk(follow([condition])).flatMap((node) =>
      pinsAt(node, scope).map((pin) => ({ pin, isRest: isNegated(node) })),
    );
    const beside = pins.map(({ pin }) => pin.value);
    return pins.map(({ pin, isRest }) => branch('condition', at, pin, isRest ? rest : then, { beside, isRest }));
  };

  return walk(roots).flatMap((node) => {
    const [first, ...others] = node.children;
    if (!first) return [];
    if (isConditional(node)) {
      const condition = conditionOf(node);
      const [then, ...otherwise] = node.children.filter(
        (child) => child !== condition && child.field !== 'initializer',
      );
      const after = node.type.endsWith('statement') ? following(node) : [];
      return condition && then ? conditional(node, condition, [then], [...otherwise, ...after]) : [];
    }
    if (/^(&&|and|\|\||or)$/.test(node.signs.join()) && !isInCondition(node)) {
      return /&|and/.test(node.signs.join())
        ? conditional(node, first, others, [])
        : conditional(node, first, [], others);
    }
    if (isCase(node)) {
      const arm =
        others.length > 0
          ? others
          : (following(node)
              .find((next) => next.children.length > 1)
              ?.children.slice(1) ?? []);
      const subject = ancestors(node).find(({ type }) => /^(\w*switch|match|when)_(statement|expression)$/.test(type))
        ?.children[0];
      const compared = conditional(node, first, arm, []);
      if (compared.length > 0) return compared;
      const values = dataIn(first, scope).map(({ value }) => value);
      return values.map((value) =>
        branch('condition', node, exactly(value, subjectOf(subject)), arm, { beside: values }),
      );
    }
    const row = rowAt(node, scope);
    if (row) return branch('table', node, exactly(row.key, row.table), row.values);
    const call = callOf(node);
    if (!call || !/^replace(All)?$/i.test(call.name) || call.args.length < 2) return [];
    const [sought, put] = call.args.slice(call.args.length > 2 && call.receiver?.text === 'strings' ? 1 : 0) as [
      Syn,
      Syn,
    ];
    return valuesOf(sought, scope).map((value) =>
      branch('replacement', node, exactly(value, subjectOf(call.receiver)), [put]),
    );
  });
}

function pinsAt(node: Syn, scope: Scope): Pin[] {
  const call = callOf(node);
  const isPartial = call ? SEARCHES.test(call.name) : node.signs.includes('in');
  const isComparison = call
    ? isPartial || COMPARES.test(call.name)
    : EQUALS.test(node.signs.join(' ')) && node.children.length === 2;
  if (!isComparison) return narrowRange(node, scope);
  const sides = (call ? [call.receiver ?? [], call.args].flat() : node.children).map((side) => ({
    side,
    values: valuesOf(side, scope),
  }));
  const subject = sides.findLast(({ values }) => values.length === 0)?.side;
  // A remainder speaks of every nth number.
  if (!subject || bare(subject).signs.includes('%')) return [];
  return sides.flatMap(({ values }) => values.map((value) => ({ value, subject: subjectOf(subject), isPartial })));
}

/** `n > 2 && n < 4` says `n == 3`. */
function narrowRange(node: Syn, scope: Scope): Pin[] {
  const bounds = (/^(&&|and)$/.test(node.signs.join()) ? node.children.map(bare) : [node]).filter(({ signs }) =>
    /^([<>]=?,?)+$/.test(signs.join()),
  );
  const parts = bounds.flatMap(({ children }) => children);
  const numbers = parts.map((part) => constantOf(part, scope)).filter((value) => typeof value === 'number');
  const subjects = new Set(parts.filter((part) => constantOf(part, scope) === undefined).map(subjectOf));
  if (numbers.length !== 2 || subjects.size !== 1 || Math.abs(numbers[0]! - numbers[1]!) > 2) return [];
  return [exactly((numbers[0]! + numbers[1]!) / 2, [...subjects][0]!)];
}

/** What a side of a comparison can be equal to. */
function valuesOf(side: Syn, scope: Scope): Constant[] {
  const constant = constantOf(side, scope);
  if (constant !== undefined) return [constant];
  const node = scope.valueOf(bare(side)) ?? bare(side);
  if (node.type === 'regex') {
    const pattern = node.children[0]!.text.replace(/^\^|\$$|\\b/g, '');
    return /^(?:[^\\[\]()*+?{}]|\\[\Wn])+$/.test(pattern)
      ? pattern.split('|').map((one) => one.replaceAll('\\n', '\n').replace(/\\(.)/g, '$1'))
      : [];
  }
  const isList =
    isCollection(node) || /^(new Set|set|frozenset|JSON\.stringify|Set\.of|List\.of)\([[{("'\d]/.test(node.text);
  const isFixed =
    isList &&
    walk(node).every(
      (part) =>
        !isName(part) ||
        constantOf(part, scope) !== undefined ||
        /^(Set|List|of|JSON|stringify|(frozen)?set)$/.test(part.text) ||
        part.field === 'key',
    );
  return isFixed ? dataIn(node, scope).map(({ value }) => value) : [];
}

/** One row of a table: `key: value`, `[key, value]`, `{ input, output }`, `table[key] = value`, `table.set(key, value)`. */
function rowAt(node: Syn, scope: Scope): { table: string; key: Constant; values: Syn[] } | undefined {
  const row = (table: Syn | undefined, key: Syn | undefined, values: Syn[]) => {
    const value = key && (key.type === 'property_identifier' ? key.text : constantOf(key, scope));
    return value === undefined || values.length === 0 ? undefined : { table: subjectOf(table), key: value, values };
  };
  // A table that has no name goes by its first row.
  const holder = () =>
    ancestors(node).flatMap((above) => (isEntry(above) ? above.children[0]! : (sidesOf(above)?.target ?? [])))[0] ??
    node.parent!.children[0];
  const [first, ...others] = node.children;
  if (isEntry(node)) return node.type === 'keyword_argument' ? undefined : row(holder(), first, others);
  if (isCollection(node) && node.parent && isCollection(node.parent)) {
    const cells = node.children.map((cell) => (isEntry(cell) ? cell.children[1]! : cell));
    return row(holder(), cells[0], cells.slice(1));
  }
  const sides = sidesOf(node);
  if (sides?.value && isIndex(sides.target))
    return row(sides.target.children[0], sides.target.children[1], [sides.value]);
  const call = callOf(node);
  return call && /^(set|put|insert)$/.test(call.name)
    ? row(call.receiver, call.args[0], call.args.slice(1))
    : undefined;
}

function isBare(arm: Syn[], scope: Scope): boolean {
  const nodes = walk(arm, (node) => constantOf(node, scope) === undefined);
  const statements = nodes.filter(
    ({ type, text }) =>
      type.endsWith('statement') && !/^(break|return;?$|return\s*$|(process|sys|os)\.exit)/i.test(text),
  );
  const works = (node: Syn) =>
    isFunction(node) ||
    isConditional(node) ||
    (/binary|augmented/.test(node.type) && constantOf(node, scope) === undefined);
  return statements.length <= 1 && !nodes.some(works);
}

function isNegated(comparison: Syn): boolean {
  const above = ancestors(comparison);
  const within = above.slice(
    0,
    Math.max(
      0,
      above.findIndex((node) => isConditional(node) || /statement|declarator/.test(node.type)),
    ),
  );
  const negations = [comparison, ...within].filter(
    (node) => (node === comparison || node.children.length === 1) && IS_NEGATION.test(node.signs.join(' ')),
  );
  return negations.length % 2 === 1;
}

function isInCondition(node: Syn): boolean {
  return [node, ...ancestors(node)].some(
    (one) =>
      one.parent && (isConditional(one.parent) ? conditionOf(one.parent) : field(one.parent, 'condition')) === one,
  );
}

function exactly(value: Constant, subject: string): Pin {
  return { value, subject, isPartial: false };
}

function subjectOf(node: Syn | undefined): string {
  return node ? bare(node).text.replace(/\s/g, '') : '';
}
