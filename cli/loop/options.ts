// The loop's options, which `go` has too.
import { InvalidArgumentError, type Command as Parser } from 'commander';
import { AGENT_FLAG } from '../agents';

export interface LoopFlags {
  /** False: heal only. */
  agent?: string | false;
  lane?: string;
  maxIterations?: number;
  resume?: boolean;
}

export const DEFAULT_ROUNDS = 3;

export function addLoopOptions(parser: Parser): Parser {
  return parser
    .option(...AGENT_FLAG)
    .option('--no-agent', 'only heal, and leave the rest to a person')
    .option('--lane <name>', "a set of Playwright arguments from the config's `lanes`")
    .option('--max-iterations <n>', `how many rounds of fixes (default: ${DEFAULT_ROUNDS})`, rounds)
    .option('--resume', 'go on from the last loop branch');
}

function rounds(typed: string): number {
  if (/^[1-9]\d{0,2}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 1 to 999.');
}
