// Stryker's comments: `Stryker disable|restore [next-line] all|Name, Name[: reason]`.
import type { SyntaxNode } from '../../syntax/parse';

const DIRECTIVE = /^(?:#|\/\/|\/\*)\s*Stryker (disable|restore)( next-line)? ([a-zA-Z, ]+)(?::(.*))?/;

/** Gives a function that says why a mutator is off at a node, if it is. The latest comment that applies decides. */
export function readDisableComments(comments: SyntaxNode[], source: string) {
  const directives = comments.flatMap((comment) => {
    const [, verb, nextLine, names, reason] = DIRECTIVE.exec(comment.text.replace(/\*\/$/, '')) ?? [];
    if (!names) return [];
    return {
      from: comment.endIndex,
      row: nextLine ? nextRowOfCode(comment, comments, source) : undefined,
      names: names.split(',').map((name) => name.trim().toLowerCase()),
      reason: verb === 'disable' ? reason?.trim() || 'Ignored using a comment' : undefined,
    };
  });
  return (mutator: string, node: SyntaxNode): string | undefined =>
    directives.findLast(
      ({ from, row, names }) =>
        from <= node.startIndex &&
        (row === undefined || row === node.startPosition.row) &&
        (names.includes('all') || names.includes(mutator.toLowerCase())),
    )?.reason;
}

function nextRowOfCode(comment: SyntaxNode, comments: SyntaxNode[], source: string): number {
  let last = comment;
  for (const next of comments.slice(comments.indexOf(comment) + 1)) {
    if (source.slice(last.endIndex, next.startIndex).trim()) break;
    last = next;
  }
  const gap = /^\s*/.exec(source.slice(last.endIndex))![0];
  return last.endPosition.row + gap.split('\n').length - 1;
}
