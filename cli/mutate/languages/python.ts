// Python, for the search for mutants.
import type { Language } from './language';

export const python: Language = {
  grammar: 'python',
  testFiles: /(^|\/)(tests?\/|(test_[^/]*|[^/]*_test|tests|conftest)\.py$)/,
  nodes: {
    comments: ['comment'],
    operations: ['comparison_operator', 'boolean_operator'],
    booleans: ['true', 'false'],
    negations: ['not_operator'],
    branches: ['if_statement', 'elif_clause', 'while_statement', 'conditional_expression', 'if_clause'],
  },
  comparisons: { in: ['not in'], 'not in': ['in'], is: ['is not'], 'is not': ['is'] },
  negate: (condition) => `(not (${condition}))`,
  conditionOf(branch) {
    const parts = branch.children.filter((child) => !child.isExtra);
    return branch.childForFieldName('condition') ?? parts[parts.findIndex((part) => part.type === 'if') + 1];
  },
  leftAlone: (root) => [
    ...root.descendantsOfType('type'),
    ...root
      .descendantsOfType('class_definition')
      .filter((node) => /TestCase\b/.test(node.childForFieldName('superclasses')?.text ?? '')),
  ],
};
