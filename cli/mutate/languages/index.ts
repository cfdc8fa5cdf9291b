// The mutants of a Python, Go or Rust file: comparisons flipped, boundaries off by one, booleans inverted.
import { grammarOf, withTree, type SyntaxNode } from '../../syntax/parse';
import { readDisableComments } from './disable-comments';
import { go } from './go';
import type { Language } from './language';
import { python } from './python';
import { rust } from './rust';

export interface SourceMutant {
  /** Stryker's name for the kind of change. */
  mutatorName: 'EqualityOperator' | 'LogicalOperator' | 'BooleanLiteral' | 'ConditionalExpression';
  /** Offsets into the source string; the end is exclusive. */
  range: [start: number, end: number];
  /** From 1, as in Stryker's report. */
  location: Record<'start' | 'end', { line: number; column: number }>;
  replacement: string;
  /** Why a comment switches it off. */
  ignoreReason?: string;
}

const LANGUAGES = [python, go, rust];
const COMPARISONS = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
};
const CONNECTIVES: Record<string, string[]> = { '&&': ['||'], '||': ['&&'], and: ['or'], or: ['and'] };
const OPPOSITES: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };

/** Whether this is product code in one of the languages. The path is relative to the project, with forward slashes. */
export function canMutate(file: string): boolean {
  return languageOf(file)?.testFiles.test(file) === false;
}

/** In the order of the source. Test code inside the file gets none. */
export async function findMutants(file: string, source: string): Promise<SourceMutant[]> {
  const language = languageOf(file);
  if (!language) return [];
  return withTree(language.grammar, source, (root) => {
    const whyDisabled = readDisableComments(root.descendantsOfType(language.nodes.comments), source);
    const leftAlone = language.leftAlone(root).map((node) => [node.startIndex, node.endIndex] as const);
    return changesIn(root, language)
      .filter(({ node }) => !leftAlone.some(([start, end]) => start <= node.startIndex && node.startIndex < end))
      .sort((a, b) => a.node.startIndex - b.node.startIndex)
      .map(({ node, mutatorName, replacement }) => {
        const ignoreReason = whyDisabled(mutatorName, node);
        return { mutatorName, ...placeOf(node), replacement, ...(ignoreReason && { ignoreReason }) };
      });
  });
}

export function applyMutant(source: string, { range, replacement }: SourceMutant): string {
  return source.slice(0, range[0]) + replacement + source.slice(range[1]);
}

type Change = Pick<SourceMutant, 'mutatorName' | 'replacement'> & { node: SyntaxNode };

function changesIn(root: SyntaxNode, language: Language): Change[] {
  const all = (kind: keyof Language['nodes']) => root.descendantsOfType(language.nodes[kind]);
  const changes = [
    ...all('operations').flatMap((node) => swapOperators(node, { ...COMPARISONS, ...language.comparisons })),
    ...all('booleans').flatMap((node) => invert(node, OPPOSITES[node.text])),
    ...all('negations').flatMap((node) => invert(node, /^(?:!|not)\s*([^]+)/.exec(node.text)?.[1])),
  ];
  // A condition that is inverted already would give the same mutant twice.
  const inverted = new Set(changes.filter((c) => c.mutatorName !== 'LogicalOperator').map(({ node }) => node.id));
  const conditions = all('branches')
    .flatMap((branch) => language.conditionOf(branch) ?? [])
    .filter((node) => !inverted.has(unwrap(node).id))
    .map((node): Change => ({ node, mutatorName: 'ConditionalExpression', replacement: language.negate(node.text) }));
  return [...changes, ...conditions];
}

function swapOperators(node: SyntaxNode, comparisons: Record<string, string[]>): Change[] {
  // The last child is an operator only in an open range, which has no boundary to move.
  return node.children.slice(0, -1).flatMap((operator) => {
    if (operator.isNamed) return [];
    const before = node.text.slice(0, operator.startIndex - node.startIndex);
    const after = node.text.slice(operator.endIndex - node.startIndex);
    const mutatorName = operator.type in CONNECTIVES ? 'LogicalOperator' : 'EqualityOperator';
    const others = CONNECTIVES[operator.type] ?? comparisons[operator.type] ?? [];
    return others.map((other): Change => ({ node, mutatorName, replacement: before + other + after }));
  });
}

function invert(node: SyntaxNode, replacement: string | undefined): Change[] {
  return replacement ? [{ node, mutatorName: 'BooleanLiteral', replacement }] : [];
}

function unwrap(node: SyntaxNode): SyntaxNode {
  return node.type === 'parenthesized_expression' && node.firstNamedChild ? unwrap(node.firstNamedChild) : node;
}

function placeOf(node: SyntaxNode): Pick<SourceMutant, 'range' | 'location'> {
  const fromOne = ({ row, column }: SyntaxNode['startPosition']) => ({ line: row + 1, column: column + 1 });
  return {
    range: [node.startIndex, node.endIndex],
    location: { start: fromOne(node.startPosition), end: fromOne(node.endPosition) },
  };
}

function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ grammar }) => grammar === grammarOf(file));
}
