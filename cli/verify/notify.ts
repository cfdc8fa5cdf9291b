// Tells an orchestrator how `verify` ended, by running the program that --notify names.
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { describeEnding } from '../../plugin/drivers/exec/judge-run';
import { Processes } from '../../plugin/drivers/exec/processes';
import { redactor } from '../../plugin/evidence/redact';
import { parseJson } from '../../plugin/json';
import { UserError } from '../user-error';

const TIME_LIMIT = 60_000;
const WORD = /(?:'[^']*'|"[^"]*"|[^\s'"])+/g;

/** Several words are the argv as it stands. One is a JSON array, or a line whose words may be in quotes. */
export function readArgv(given: string[]): string[] {
  const [line = ''] = given;
  const argv = given.length > 1 ? given : line.trimStart().startsWith('[') ? parseJson(line) : split(line);
  if (Array.isArray(argv) && argv[0] && argv.every((word) => typeof word === 'string')) return argv;
  throw new UserError({
    code: 'usage',
    message: '--notify takes a program and its arguments',
    fix: "Write them last, as in: --notify -- telepty inject --ref --from ME ORCHESTRATOR 'REPORT: {status} | {summary}'",
  });
}

/** No shell reads the words, so nothing in a summary can become a command. Gives what went wrong, if anything. */
export async function notify(argv: string[], values: Record<'report' | 'status' | 'summary', string>) {
  const fill = (word: string) =>
    word.replace(/\{(report|status|summary)\}/g, (_, name: keyof typeof values) => values[name]);
  const [file = '', ...args] = argv.map(fill);
  const processes = new Processes();
  try {
    const { ending, stderr } = await processes.run({ file, args, cwd: process.cwd(), env: process.env }, TIME_LIMIT);
    if (ending.how === 'exit' && ending.code === 0) return undefined;
    const said = redactor(likelySecrets(process.env))(stderr).trim().slice(0, 500);
    return `\`${file}\` ${describeEnding({ ending, limit: TIME_LIMIT })}\n${said}`.trim();
  } finally {
    await processes.killAll();
  }
}

function split(line: string): string[] | undefined {
  if (line.replace(WORD, '').trim() !== '') return undefined;
  return line.match(WORD)?.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}
