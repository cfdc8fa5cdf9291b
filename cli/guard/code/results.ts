// Where a value ends up as it is: returned, assigned, put under a key, or printed.
import { constantOf, dataIn, isString, textOf, type Constant } from './constants';
import { sidesOf, type Scope } from './scope';
import {
  ancestors,
  bare,
  callOf,
  conditionOf,
  functionAround,
  functionName,
  isCase,
  isCollection,
  isConditional,
  isEntry,
  isFunction,
  isIndex,
  isName,
  isWrapper,
  walk,
  type Syn,
} from './tree';

export interface Result {
  /** Such as `return total`, `set out.textContent`, `key total` or `call log`. */
  slot: string;
  node: Syn;
  /** It depends on something. Otherwise `constants` holds its value, or all that it is looked up among. */
  isComputed: boolean;
  constants: Constant[];
  /** Of the conditions that it stands under, in its own function. */
  conditions: Syn[];
}

const SHOWS =
  /print|^(log|puts|echo|write\w*|send|end|json|text|html|format\w*|str|String|Ok|Some|resolve|toFixed|toString|to_string|into)$|money|currency|^set[A-Z]/i;

export function resultsIn(roots: readonly Syn[], scope: Scope): Result[] {
  return walk(roots).flatMap((node) => {
    const found = slotAt(node);
    if (!found) return [];
    return found.values
      .flatMap((value) => partsOf(value, scope))
      .map((part) => {
        const constants = constantsOf(part, scope);
        return {
          slot: found.slot,
          node: part,
          isComputed: constants.length === 0 && !isInert(part),
          constants,
          conditions: conditionsOn(part),
        };
      });
  });
}

function slotAt(node: Syn): { slot: string; values: Syn[] } | undefined {
  const returned = (values: Syn[]) => ({
    slot: `return ${
      ancestors(values[0] ?? node)
        .filter(isFunction)
        .map(functionName)
        .find(Boolean) ?? ''
    }`,
    values,
  });
  if (/^return_(statement|expression)$/.test(node.type)) return returned(node.children);
  if (node.parent && isFunction(node.parent) && node.field === 'body' && !/block|body/.test(node.type))
    return returned([node]);
  // Rust's last expression.
  const tail = node.type === 'block' && node.parent?.type === 'function_item' ? node.children.at(-1) : undefined;
  if (tail && !tail.text.endsWith(';')) return returned(tail.type === 'expression_statement' ? tail.children : [tail]);
  if (isEntry(node))
    return { slot: `key ${node.children[0]!.text.replace(/['"]/g, '')}`, values: node.children.slice(1) };
  if (node.type === 'shorthand_property_identifier') return { slot: `key ${node.text}`, values: [node] };
  if (node.type === 'jsx_element')
    return {
      slot: `element ${node.children[0]!.text}`,
      values: node.children.filter(({ type }) => /^jsx_(text|expression)$/.test(type)),
    };
  const sides = sidesOf(node);
  if (sides)
    return { slot: `set ${sides.target.text.replace(/\s/g, '').replaceAll('"', "'")}`, values: [sides.value ?? node] };
  const call = node.parent?.type === 'expression_statement' ? callOf(node) : undefined;
  return call && (SHOWS.test(call.name) || call.args.length === 1)
    ? { slot: `call ${call.name}`, values: call.args }
    : undefined;
}

/** Looks through choices, joins and formatting, but not into sums: a number in a formula is no result. */
function partsOf(node: Syn, scope: Scope): Syn[] {
  const inner = (parts: Syn[]) => parts.flatMap((part) => partsOf(part, scope));
  if (constantOf(node, scope) !== undefined) return [node];
  if (isWrapper(node)) return inner([bare(node)]);
  if (isConditional(node)) return inner(node.children.filter((child) => child !== conditionOf(node)));
  if (/^(block|else_clause|expression_statement|match_arm)$/.test(node.type)) return inner(node.children.slice(-1));
  if (node.type === 'match_expression') return inner(node.children.at(-1)!.children);
  if (isString(node))
    return [
      node,
      ...inner(
        node.children
          .filter(({ type }) => /substitution|interpolation/.test(type))
          .flatMap(({ children }) => children.slice(0, 1)),
      ),
    ];
  const joinsText = node.signs.join() === '+' && walk(node, ({ signs }) => signs.join() === '+').some(isString);
  if (joinsText || /^(\?\?|\|\||or|&&)$/.test(node.signs.join()) || node.type === 'expression_list')
    return inner(node.children);
  const call = callOf(node);
  if (!call || !SHOWS.test(call.name)) return [node];
  return inner(/^to/.test(call.name) && call.receiver ? [call.receiver] : call.args);
}

function constantsOf(node: Syn, scope: Scope): Constant[] {
  const constant = constantOf(node, scope);
  if (constant !== undefined) return [constant];
  // Its interpolations are results of their own.
  if (isString(node)) return [textOf(node)];
  const call = callOf(node);
  const source = isIndex(node)
    ? node.children[0]
    : call && /^(get|shift|pop|at)$/.test(call.name)
      ? call.receiver
      : undefined;
  const table = source && (scope.valueOf(bare(source)) ?? bare(source));
  if (!table || !(isCollection(table) || table.text.startsWith('new Map(['))) return [];
  const keys = new Set(
    walk(table).flatMap((row) =>
      isEntry(row) || (row.type === 'array' && row.parent?.type === 'array') ? row.children[0]! : [],
    ),
  );
  return dataIn(table, scope)
    .filter((one) => !keys.has(one.node))
    .map(({ value }) => value);
}

function isInert(node: Syn): boolean {
  return isFunction(node) || isCollection(node) || !walk(node).some(isName);
}

function conditionsOn(node: Syn): Syn[] {
  const above = ancestors(node);
  const inFunction = above.slice(0, functionAround(node) ? above.indexOf(functionAround(node)!) : undefined);
  return inFunction.flatMap((one) =>
    isConditional(one)
      ? (conditionOf(one) ?? [])
      : isCase(one) || /^(catch|except)_clause$/.test(one.type)
        ? one.children[0]!
        : [],
  );
}
