// One call of an agent: started, timed, heard, and ended with all that it started.
import { describeEnding } from '../../plugin/drivers/exec/judge-run';
import { Processes } from '../../plugin/drivers/exec/processes';
import type { Dialect, Limits, Reply, Task } from './agent';
import { cannotFixReason } from './cannot-fix';
import { agentEnvironment } from './environment';
import { promptRedactor } from './prompt';

const LONGEST_TEXT = 200_000;
const LONGEST_REASON = 1000;

export async function runAgent(file: string, dialect: Dialect, limits: Limits, task: Task): Promise<Reply> {
  const redact = promptRedactor(task.secrets);
  const prompt = redact(task.prompt);
  const { args, stdin, env } = dialect.call({ ...task, prompt }, limits);
  const launch = { file, args, stdin, cwd: task.cwd, env: { ...agentEnvironment(task, process.env), ...env } };
  const processes = new Processes();
  const start = Date.now();
  try {
    const { ending, ...output } = await processes.run(launch, limits.timeout, task.signal);
    const said = dialect.read(output);
    const text = redact(said.text.slice(-LONGEST_TEXT)).trim();
    const reply = { text, costUsd: said.costUsd, durationMs: Date.now() - start };
    const excuse = ending.how === 'exit' ? cannotFixReason(text, prompt) : undefined;
    if (excuse) return { ...reply, outcome: 'cannot_fix', reason: excuse.slice(0, LONGEST_REASON) };
    const hasEndedWell = ending.how === 'exit' && ending.code === 0;
    if (hasEndedWell && said.error === undefined) return { ...reply, outcome: 'done' };
    const how = hasEndedWell ? 'reported an error' : describeEnding({ ending, limit: limits.timeout });
    const why = redact((said.error ?? (output.stderr.trim() || text)).slice(-LONGEST_TEXT)).slice(-LONGEST_REASON);
    return { ...reply, outcome: 'failed', reason: `the agent ${how}${why && `: ${why}`}` };
  } finally {
    await processes.killAll();
  }
}
