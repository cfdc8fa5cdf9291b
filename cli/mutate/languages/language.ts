// What the search for mutants needs to know of a language.
import type { Grammar, SyntaxNode } from '../../syntax/parse';

export interface Language {
  grammar: Grammar;
  /** Paths of files that hold tests alone. */
  testFiles: RegExp;
  /** Node types, as the grammar names them. */
  nodes: Record<'comments' | 'operations' | 'booleans' | 'negations' | 'branches', string[]>;
  /** The language's own operators beside the usual comparisons, and what each becomes. */
  comparisons: Record<string, string[]>;
  negate(condition: string): string;
  /** The expression that decides a branch or a loop, if it has one. */
  conditionOf(branch: SyntaxNode): SyntaxNode | null | undefined;
  /** Test code in a product file, and whatever else is no behaviour. */
  leftAlone(root: SyntaxNode): SyntaxNode[];
}
