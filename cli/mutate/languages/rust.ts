// Rust, for the search for mutants. The arguments of a macro are tokens to the parser, and get none.
import type { SyntaxNode } from '../../syntax/parse';
import type { Language } from './language';

const MARKS_A_TEST = /^#!?\[((\w+::)*(test|bench|rstest)\b|cfg\((test\)|all\(([^()]*,)?test[,)]))/;

export const rust: Language = {
  grammar: 'rust',
  testFiles: /(^|\/)((tests|benches)\/|tests\.rs$)/,
  nodes: {
    comments: ['line_comment', 'block_comment'],
    operations: ['binary_expression', 'range_expression'],
    booleans: ['boolean_literal'],
    negations: ['unary_expression'],
    branches: ['if_expression', 'while_expression', 'match_pattern'],
  },
  comparisons: { '..': ['..='], '..=': ['..'] },
  negate: (condition) => `!(${condition})`,
  conditionOf(branch) {
    const condition = branch.childForFieldName('condition');
    return condition?.type.startsWith('let_') ? undefined : condition;
  },
  leftAlone: (root) => [
    ...root.descendantsOfType('token_tree'),
    ...root
      .descendantsOfType(['attribute_item', 'inner_attribute_item'])
      .filter((attribute) => MARKS_A_TEST.test(attribute.text.replace(/\s/g, '')))
      .flatMap((attribute) => itemOf(attribute) ?? []),
  ],
};

function itemOf(attribute: SyntaxNode): SyntaxNode | null {
  if (attribute.type === 'inner_attribute_item') return attribute.parent;
  let item = attribute.nextNamedSibling;
  while (item && (item.type === 'attribute_item' || item.isExtra)) item = item.nextNamedSibling;
  return item;
}
