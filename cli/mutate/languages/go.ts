// Go, for the search for mutants.
import type { Language } from './language';

export const go: Language = {
  grammar: 'go',
  testFiles: /_test\.go$|(^|\/)testdata\//,
  nodes: {
    comments: ['comment'],
    operations: ['binary_expression'],
    booleans: ['true', 'false'],
    negations: ['unary_expression'],
    branches: ['if_statement', 'for_clause', 'for_statement'],
  },
  comparisons: {},
  negate: (condition) => `!(${condition})`,
  conditionOf(branch) {
    if (branch.type !== 'for_statement') return branch.childForFieldName('condition');
    const head = branch.firstNamedChild;
    return head && !['for_clause', 'range_clause', 'block', 'comment'].includes(head.type) ? head : undefined;
  },
  leftAlone: () => [],
};
