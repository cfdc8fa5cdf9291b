// What kind of case would kill a mutant that lives.

export interface Undetected {
  status: 'Survived' | 'NoCoverage';
  mutatorName: string;
  original: string;
  replacement: string;
}

const LONGEST_QUOTE = 60;
const COMPARISON = /(?<![=<>])([<>]=?)(?![<>])/g;

const HINTS: Record<string, (mutant: Undetected) => string> = {
  EqualityOperator: (mutant) =>
    boundaryOf(mutant) ?? 'Check a result that depends on this comparison, once where it holds and once where not.',
  ConditionalExpression({ original, replacement }) {
    if (/^(true|false)$/.test(replacement)) {
      return `Add a case where ${quote(original)} is ${replacement !== 'true'}, and check what then differs.`;
    }
    return /^(case\b|default\s*:)/.test(original)
      ? `Check what ${quote(original.split('\n')[0]!)} does, as against the next case.`
      : `Check a result that depends on ${quote(original)}, once where it holds and once where not.`;
  },
  LogicalOperator: ({ original }) =>
    original.includes('??')
      ? `Check the result where the left side of ${quote(original)} is set, and where it is not.`
      : `Add a case where only one side of ${quote(original)} holds.`,
  BooleanLiteral: ({ original }) => `Check a result that depends on ${quote(original)} here.`,
  BlockStatement: () => 'The block can be left out unnoticed. Check what it returns, prints or changes.',
  StringLiteral: ({ original }) =>
    `Check the exact text that ${quote(original)} ends up in, or use an input that needs it.`,
  ArithmeticOperator: ({ original }) =>
    `Check the exact value of ${quote(original)}, with operands other than 0 and 1.`,
  AssignmentOperator: ({ original }) =>
    `Check the exact value after ${quote(original)}, with operands other than 0 and 1.`,
  UpdateOperator: ({ original }) => `Check the exact count after ${quote(original)}.`,
  UnaryOperator: ({ original }) => `Check the sign of ${quote(original)}, with a value other than 0.`,
  MethodExpression: ({ original, replacement }) =>
    `Add an input for which ${quote(original)} differs from ${quote(replacement)}.`,
  Regex: ({ original, replacement }) =>
    `Add an input that only one of ${quote(original)} and ${quote(replacement)} matches.`,
  OptionalChaining: ({ original }) => `Add a case where the value before \`?.\` in ${quote(original)} is missing.`,
  ArrayDeclaration: () => 'Check the exact items of this list, and that there are no others.',
  ObjectLiteral: () => "Check a result that depends on this object's fields.",
  ArrowFunction: () => 'Check a result that depends on what this function returns or does.',
};

export function hintFor(mutant: Undetected): string {
  if (mutant.status === 'NoCoverage') return 'Add a scenario that runs this code.';
  return HINTS[mutant.mutatorName]?.(mutant) ?? 'Check a result that depends on this code.';
}

/** On one line, and cut short. */
export function brief(code: string, most = LONGEST_QUOTE): string {
  const line = code.replace(/\s+/g, ' ').trim();
  return line.length > most ? `${line.slice(0, most - 3)}...` : line;
}

function quote(code: string): string {
  return `\`${brief(code)}\``;
}

/** Where `<` has become `<=` or the like, the two differ only at equality. */
function boundaryOf({ original, replacement }: Undetected): string | undefined {
  if (original.startsWith('..')) return 'Add a case that depends on the last value of this range.';
  const before = [...original.matchAll(COMPARISON)];
  const changed = [...replacement.matchAll(COMPARISON)].find(
    ([now], index) => now !== before[index]?.[0] && now[0] === before[index]?.[0][0],
  );
  if (!changed) return undefined;
  const [left, right] = [replacement.slice(0, changed.index), replacement.slice(changed.index + changed[0].length)];
  const equal = left.trim() && right.trim() ? `${quote(left)} equals ${quote(right)}` : 'both sides are equal';
  return `Add a case at the boundary, where ${equal}.`;
}
