// A program of the user's own, named by PROVEWRIGHT_AGENT_ARGV.
import fs from 'node:fs';
import path from 'node:path';
import type { Dialect, Said } from './agent';
import { jsonObjects } from './json-output';

/** `from` is where the user typed the arguments. */
export function custom(args: string[], from: string): Dialect {
  return {
    call: ({ prompt, kind, cwd }, { budgetUsd }) => ({
      args: args.map((arg) => findScript(arg, cwd, from)),
      stdin: prompt,
      env: { PROVEWRIGHT_AGENT_TASK: kind, PROVEWRIGHT_AGENT_BUDGET_USD: String(budgetUsd) },
    }),
    read: ({ stdout }) => readAnswer(stdout),
  };
}

/** Plain text, or a JSON object. A program may well wrap a real agent and pass its output on. */
function readAnswer(stdout: string): Said {
  const answer = jsonObjects<Record<string, unknown>>(stdout).at(-1) ?? {};
  const first = (...keys: string[]) => keys.map((key) => answer[key]).find((value) => typeof value === 'string');
  const cost = answer.cost_usd ?? answer.total_cost_usd;
  const costUsd = typeof cost === 'number' && cost >= 0 ? cost : undefined;
  const text = first('cannot_fix', 'reason', 'summary', 'result', 'response', 'message');
  if (answer.cannot_fix || /^cannot[-_ ]fix$/i.test(first('status', 'outcome') ?? '')) {
    return { text: `CANNOT_FIX: ${text ?? ''}`, costUsd };
  }
  const words = stdout.split('\n').filter((line) => /^CANNOT_FIX/.test(line));
  return {
    text: text ? [text, ...words].join('\n') : stdout,
    costUsd,
    error: answer.is_error ? (text ?? 'it reported an error') : undefined,
  };
}

/** An untracked script is not in the working copy, and an empty folder holds none. */
function findScript(arg: string, cwd: string, from: string): string {
  const isFileIn = (folder: string) =>
    fs.existsSync(path.join(folder, arg)) && fs.statSync(path.join(folder, arg)).isFile();
  return !path.isAbsolute(arg) && !isFileIn(cwd) && isFileIn(from) ? path.resolve(from, arg) : arg;
}
