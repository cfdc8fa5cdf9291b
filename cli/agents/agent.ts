// What every coding agent looks like from outside, and what one has to define.
import type { Output } from '../../plugin/drivers/exec/processes';

export interface Agent {
  /** One of the known names, or `custom` for PROVEWRIGHT_AGENT_ARGV. */
  name: string;
  /** Rejects only when the signal aborts. By the time it settles, all that the agent started has been ended. */
  run(task: Task): Promise<Reply>;
}

export interface Task {
  /** What is asked for, such as `product_defect`. A custom program reads it from PROVEWRIGHT_AGENT_TASK. */
  kind: string;
  prompt: string;
  /** The one folder in which the agent may write. */
  cwd: string;
  /** Folders that it must not see. It then gets no shell, and no variable that names them. `cwd` lies outside them. */
  hidden?: string[];
  /** The project's secrets: kept out of the prompt, the reply and the agent's environment. */
  secrets?: string[];
  signal?: AbortSignal;
}

export interface Reply {
  /** `done` says only that it ended well: what it changed is for the caller to judge. */
  outcome: 'done' | 'cannot_fix' | 'failed';
  /** Its last message, redacted. Untrusted. */
  text: string;
  /** On `cannot_fix` its own reason; on `failed` ours. */
  reason?: string;
  /** Where the agent reports one. */
  costUsd?: number;
  durationMs: number;
}

export interface Limits {
  timeout: number;
  budgetUsd: number;
  model?: string;
}

/** One program's command line, and how its output is read. Pure. */
export interface Dialect {
  call(task: Task, limits: Limits): { args: string[]; stdin?: string; env?: Record<string, string> };
  read(output: Output): Said;
}

export interface Said {
  text: string;
  /** Some report a failure and still exit with 0. */
  error?: string;
  costUsd?: number;
}
