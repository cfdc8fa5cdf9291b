// Chooses the coding agent: PROVEWRIGHT_AGENT_ARGV, else --agent, else the config's, else the first one installed.
import path from 'node:path';
import which from 'which';
import { AGENT_NAMES, type AgentName, type AgentOptions, type ProvewrightOptions } from '../../plugin/config/options';
import { suggest } from '../../plugin/format/suggest';
import { UserError, type UserErrorDetails } from '../user-error';
import type { Agent, Dialect, Limits } from './agent';
import { agy } from './agy';
import { claude } from './claude';
import { codex } from './codex';
import { custom } from './custom';
import { gemini } from './gemini';
import { opencode } from './opencode';
import { runAgent } from './run-agent';

export type { Agent, Reply, Task } from './agent';
export { fence, promptRedactor, renderPrompt } from './prompt';

export interface AgentChoice {
  /** The value of --agent. */
  flag?: string;
  /** The config's `agent`. */
  option?: ProvewrightOptions['agent'];
}

export const AGENT_FLAG = ['--agent <name>', `${AGENT_NAMES.join(', ')}; by default the first one installed`] as const;

const DIALECTS: Record<AgentName, Dialect> = { claude, codex, gemini, agy, opencode };
const TIME_LIMIT = 15 * 60_000;
const BUDGET_USD = 5;

/** A missing agent is returned as a gap, for callers that can do part of their work without one. Bad input throws. */
export function findAgent({ flag, option }: AgentChoice = {}):
  { agent: Agent; gap?: never } | { agent?: never; gap: UserErrorDetails } {
  const { name, ...given }: AgentOptions = typeof option === 'string' ? { name: option } : (option ?? {});
  const limits: Limits = {
    timeout: numberFrom('PROVEWRIGHT_AGENT_TIMEOUT_MS') ?? given.timeout ?? TIME_LIMIT,
    budgetUsd: numberFrom('PROVEWRIGHT_AGENT_BUDGET_USD') ?? given.budgetUsd ?? BUDGET_USD,
    // A model's name means nothing to another agent.
    model: flag && name && flag !== name ? undefined : given.model,
  };
  const wanted = flag === undefined ? name : knownName(flag);
  const [program, ...args] = customArgv() ?? [];
  const candidates = program
    ? [{ name: 'custom', program, dialect: custom(args, process.cwd()) }]
    : (wanted ? [wanted] : AGENT_NAMES).map((one) => ({ name: one, program: one, dialect: DIALECTS[one] }));
  for (const candidate of candidates) {
    const found = which.sync(candidate.program, { nothrow: true });
    if (!found) continue;
    const file = path.resolve(found);
    return { agent: { name: candidate.name, run: (task) => runAgent(file, candidate.dialect, limits, task) } };
  }
  return { gap: missing(program, wanted) };
}

export function requireAgent(choice?: AgentChoice): Agent {
  const { agent, gap } = findAgent(choice);
  if (gap) throw new UserError(gap);
  return agent;
}

function missing(program: string | undefined, wanted: string | undefined): UserErrorDetails {
  const code = 'agent_cli_missing';
  if (program) {
    const message = `PROVEWRIGHT_AGENT_ARGV names \`${program}\`, which is not a program that can be run`;
    return { code, message, fix: 'Give a name that is on PATH, or the path of an executable file.' };
  }
  return {
    code,
    message: wanted ? `\`${wanted}\` is not installed, or not on PATH` : 'no coding agent is installed',
    fix: `Install ${wanted ? 'it' : `one of ${AGENT_NAMES.join(', ')}`}, or name a program of your own in PROVEWRIGHT_AGENT_ARGV.`,
  };
}

function knownName(flag: string): AgentName {
  const name = AGENT_NAMES.find((one) => one === flag);
  if (name) return name;
  throw new UserError({ code: 'usage', message: `unknown agent \`${flag}\``, fix: suggest(flag, [...AGENT_NAMES]) });
}

function customArgv(): string[] | undefined {
  const text = process.env.PROVEWRIGHT_AGENT_ARGV?.trim();
  if (!text) return undefined;
  let argv: unknown;
  try {
    argv = JSON.parse(text);
  } catch {
    // Reported below, without its text, which may hold a key.
  }
  if (Array.isArray(argv) && argv[0] && argv.every((arg) => typeof arg === 'string')) return argv;
  const message = 'PROVEWRIGHT_AGENT_ARGV is not a JSON array of strings';
  throw new UserError({ code: 'invalid_env', message, fix: `For example: ["node", "my-agent.js"]` });
}

function numberFrom(variable: string): number | undefined {
  const text = process.env[variable]?.trim();
  if (!text) return undefined;
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new UserError({ code: 'invalid_env', message: `${variable} is \`${text}\``, fix: 'Give a number above 0.' });
}
