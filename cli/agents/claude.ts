// Claude Code. It gets file tools only, since its shell has no sandbox by default.
import type { Dialect } from './agent';
import { jsonObjects } from './json-output';

interface Result {
  type: string;
  subtype: string;
  is_error: boolean;
  result: string;
  total_cost_usd: number;
}

export const claude: Dialect = {
  call: ({ prompt, hidden }, { budgetUsd, model }) => ({
    args: [
      ['-p', '--output-format', 'json', '--no-session-persistence', '--strict-mcp-config'],
      ['--permission-mode', 'dontAsk', '--tools', 'Read,Edit,Write,Glob,Grep', '--allowedTools', 'Edit(./**)'],
      // A project's Stop hook would run the tests, and hold the agent until they pass.
      ['--settings', JSON.stringify({ disableAllHooks: true, permissions: { deny: hidden?.map(readRule) ?? [] } })],
      ['--max-budget-usd', String(budgetUsd)],
      model ? ['--model', model] : [],
    ].flat(),
    stdin: prompt,
  }),

  read({ stdout }) {
    const last = jsonObjects<Result>(stdout).findLast(({ type }) => type === 'result');
    if (!last) return { text: stdout };
    const { result = '', is_error, subtype = 'error', total_cost_usd } = last;
    return { text: result, error: is_error ? result || subtype : undefined, costUsd: total_cost_usd };
  },
};

/** A rule's absolute path starts with two slashes, and spells `C:\` as `/c/`. */
function readRule(folder: string): string {
  const posix = folder.replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`).replaceAll('\\', '/');
  return `Read(/${posix}/**)`;
}
