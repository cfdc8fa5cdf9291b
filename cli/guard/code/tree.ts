// A syntax tree as plain data, the same for every grammar, and the few questions that the rules ask of one.
import { withTree, type Grammar, type SyntaxNode } from '../../syntax/parse';

export interface Syn {
  type: string;
  text: string;
  /** What it is to its parent, where the grammar says. */
  field?: string;
  /** Its own keywords and signs, such as `===` or `not in`. */
  signs: string[];
  parent?: Syn;
  /** Without comments. */
  children: Syn[];
  start: number;
  line: number;
  /** It is, or holds, a syntax error. */
  isBroken: boolean;
}

const NAME = /^(\w*identifier|shorthand_property_identifier_pattern)$/;
const FUNCTION =
  /^(\w*function(_declaration|_expression|_definition|_item)?|method_(definition|declaration)|func_literal|lambda\w*|closure_expression)$/;
const WRAPPER =
  /^(parenthesized_expression|(as|satisfies|non_null|await|reference|try)_expression|await|expression_list|literal_element|computed_property_name|(value_)?argument|\w*pattern|switch_label|jsx_expression)$/;

export function parse(grammar: Grammar, text: string, firstLine = 1): Promise<Syn> {
  return withTree(grammar, text, (root) => {
    const copy = (node: SyntaxNode, parent?: Syn, field?: string): Syn => ({
      type: node.type,
      text: text.slice(node.startIndex, node.endIndex),
      field,
      signs: [],
      parent,
      children: [],
      start: node.startIndex,
      line: firstLine + node.startPosition.row,
      isBroken: node.hasError,
    });
    const pairs: [SyntaxNode, Syn][] = [[root, copy(root)]];
    for (const [node, syn] of pairs) {
      for (const [index, child] of node.children.entries()) {
        if (!child || child.type.includes('comment')) continue;
        if (!child.isNamed || (child.type.endsWith('_operator') && child.childCount <= 1)) syn.signs.push(child.text);
        else {
          syn.children.push(copy(child, syn, node.fieldNameForChild(index) ?? undefined));
          pairs.push([child, syn.children.at(-1)!]);
        }
      }
    }
    return pairs[0]![1];
  });
}

/** In the order of the text. Where `enters` says no, a node is given but not what it holds. */
export function walk(from: Syn | readonly Syn[], enters: (node: Syn) => boolean = () => true): Syn[] {
  const found: Syn[] = [];
  const waiting = [from].flat().toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    found.push(node);
    if (enters(node)) for (const child of node.children.toReversed()) waiting.push(child);
  }
  return found;
}

/** Nearest first. */
export function ancestors(node: Syn): Syn[] {
  const found: Syn[] = [];
  for (let above = node.parent; above; above = above.parent) found.push(above);
  return found;
}

export function field(node: Syn, ...names: string[]): Syn | undefined {
  return node.children.find((child) => names.includes(child.field ?? ''));
}

export function following(node: Syn): Syn[] {
  const siblings = node.parent?.children ?? [];
  return siblings.slice(siblings.indexOf(node) + 1);
}

export const isName = (node: Syn) => NAME.test(node.type);
export const isFunction = (node: Syn) => FUNCTION.test(node.type);
export const isWrapper = (node: Syn) =>
  WRAPPER.test(node.type) &&
  (node.children.length === 1 || /^(as|satisfies)_/.test(node.type)) &&
  node.children.length > 0;
export const isCollection = (node: Syn) =>
  /^(array\w*|object|list|tuple\w*|set|dictionary\w*|literal_value|composite_literal)$/.test(node.type) &&
  !node.type.endsWith('type');
export const isEntry = (node: Syn) =>
  /^(pair|keyed_element|keyword_argument|field_initializer)$/.test(node.type) && node.children.length === 2;
export const isMember = (node: Syn) =>
  /^((member|selector|field|navigation)_expression|attribute|field_access|scoped_identifier)$/.test(node.type) &&
  node.children.length >= 2;
export const isIndex = (node: Syn) => /^(subscript(_expression)?|index_expression|array_access)$/.test(node.type);
export const isConditional = (node: Syn) =>
  /^((if|elif|guard)_(statement|expression|clause)|ternary_expression|conditional_expression)$/.test(node.type);
export const isCase = (node: Syn) =>
  /^(switch_(case|rule|entry|block_statement_group|statement_case)|case_clause|expression_case|match_arm|when_entry)$/.test(
    node.type,
  );

/** Without brackets, casts and `await`. */
export function bare(node: Syn): Syn {
  while (isWrapper(node)) node = node.children[0]!;
  return node;
}

export function conditionOf(conditional: Syn): Syn | undefined {
  const isPostfix = conditional.type === 'conditional_expression' && conditional.signs.includes('if');
  return field(conditional, 'condition') ?? conditional.children[isPostfix ? 1 : 0];
}

export function functionAround(node: Syn): Syn | undefined {
  return ancestors(node).find(isFunction);
}

/** Its own name, or that of the variable or key that holds it. */
export function functionName(node: Syn): string | undefined {
  const holder = node.parent && field(node.parent, 'name', 'key', 'left');
  return (field(node, 'name') ?? (['value', 'right'].includes(node.field ?? '') ? holder : undefined))?.text;
}

export interface Call {
  node: Syn;
  /** The last name before the brackets. */
  name: string;
  /** All that stands before them, without spaces. */
  callee: string;
  receiver?: Syn;
  args: Syn[];
}

export function callOf(node: Syn): Call | undefined {
  if (
    !/^(call|call_expression|new_expression|method_invocation|macro_invocation|object_creation_expression)$/.test(
      node.type,
    )
  )
    return undefined;
  const head = node.children[0];
  if (!head) return undefined;
  const list = node.children.findLast((child) => child !== head && /argument|token_tree|call_suffix/.test(child.type));
  const args = (list?.type === 'call_suffix' ? list.children[0] : list)?.children ?? [];
  const callee = node.text.slice(head.start - node.start, list && list.start - node.start).replace(/\s|\?(?=\.)/g, '');
  const target = bare(head);
  const receiver = field(node, 'object') ?? (isMember(target) || isIndex(target) ? target.children[0] : undefined);
  return { node, name: /([\w$]+)\W*$/.exec(callee)?.[1] ?? '', callee, receiver, args };
}

export function callsIn(from: Syn | readonly Syn[]): Call[] {
  return walk(from).flatMap((node) => callOf(node) ?? []);
}

/** What it says, whatever its layout, quotes and comments. `instead` may speak for a node and all that it holds. */
export function spelling(
  from: Syn | readonly Syn[],
  instead: (node: Syn) => string | undefined = () => undefined,
): string {
  const said = new Map<Syn, string | undefined>();
  const nodes = walk(from, (node) => said.set(node, instead(node)).get(node) === undefined);
  const own = (node: Syn) =>
    node.children.length === 0 && node.signs.length === 0
      ? [node.text]
      : [
          /statement$|block$|^arguments$/.test(node.type) ? `${node.type}/${node.children.length}` : [],
          node.signs.filter((sign) => !/^[,;'"`()]$/.test(sign)),
        ].flat();
  return nodes.flatMap((node) => said.get(node) ?? own(node)).join(' ');
}
