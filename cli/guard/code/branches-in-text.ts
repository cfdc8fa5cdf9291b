// Branches in what no parser of ours reads: a shell script, Ruby, PHP, C, a template. Found line by line, so only the plain ones.
import type { Branch } from './branches';
import type { Constant } from './constants';

const LITERAL = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|(?<![\w.$])(\d+(?:\.\d+)?)\b/.source;
const COMPARED = new RegExp(
  String.raw`([\w$.[\]]*)["})\s]*(?:===?|\s=\s(?=[^;]*\])|\s-?eq\s|\b(?:when|case)\s|(?:cmp|[eE]quals)\([^,"]*,?)\s*(?:${LITERAL})`,
  'g',
);
const ROW = new RegExp(String.raw`()^[\s,{[-]*(?:${LITERAL})\s*(?:=>|:|\))`, 'g');
const END = /^\s*(\}|end\b|fi\b|els|elif\b|when\b|case\b|;;|\{[%{#:/]\s*(end|else|if\}))/;
const LONGEST_LINE = 2000;
const LONGEST_ARM = 3;

export function branchesInText(text: string): Branch[] {
  const lines = uncommented(text)
    .split('\n')
    .map((line) => line.slice(0, LONGEST_LINE));
  return lines.flatMap((line, index) =>
    [...line.matchAll(COMPARED), ...line.matchAll(ROW)].map((match): Branch => {
      const rest = line.slice(match.index + match[0].length);
      const below = lines.slice(index + 1, index + 1 + LONGEST_ARM);
      const end = below.findIndex((one) => END.test(one));
      const isTable = match[1] === '' && !/when|case|cmp|==/.test(match[0]);
      const modified = /^(.*\S)\s+if\s/.exec(line.slice(0, match.index))?.[1];
      const arm =
        /^(\s*(return|puts|print|echo)\b.*)/.exec(modified ?? '')?.[1] ??
        [rest, ...(isTable || /;\s*\}?\s*$/.test(rest) ? [] : below.slice(0, end < 0 ? undefined : end))].join('\n');
      const unquoted = arm.match(/(?<=>|%\}|\}\}|\becho )[^<>{};"'\n]+/g) ?? [];
      return {
        form: isTable ? 'table' : 'condition',
        line: index + 1,
        pin: { value: valueOf(match.slice(2)), subject: match[1]!, isPartial: false },
        beside: [],
        gives: [
          ...[...arm.matchAll(new RegExp(LITERAL, 'g'))].map((one) => valueOf(one.slice(1))),
          ...unquoted.map((one) => one.trim()),
        ],
        arm: arm.replace(/\s+/g, ' '),
        isBare: false,
        isRest: false,
      };
    }),
  );
}

/** Line for line. */
export function uncommented(text: string): string {
  return text.replace(/(?<=^|\s)\/\*.*?\*\/|(?<=^|\s)(\/\/|# )[^\n]*/gs, (comment) => comment.replace(/[^\n]/g, ''));
}

function valueOf([double, single, number]: (string | undefined)[]): Constant {
  return number === undefined ? (double ?? single)!.replaceAll('\\n', '\n') : Number(number);
}
