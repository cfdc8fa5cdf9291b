// OpenCode. It gets file tools only, inside the folder, since its shell has no sandbox.
import type { Dialect } from './agent';
import { jsonObjects } from './json-output';

interface Event {
  type: string;
  part: { text?: string; cost?: number };
  error: { name?: string; data?: { message?: string } };
}

const PERMISSIONS = { '*': 'deny', read: 'allow', edit: 'allow', glob: 'allow', grep: 'allow', list: 'allow' };

export const opencode: Dialect = {
  call: ({ prompt }, { model }) => ({
    args: ['run', '--format', 'json', ...(model ? ['--model', model] : [])],
    stdin: prompt,
    env: { OPENCODE_PERMISSION: JSON.stringify(PERMISSIONS) },
  }),

  read({ stdout }) {
    const events = jsonObjects<Event>(stdout);
    const { error } = events.findLast(({ type }) => type === 'error') ?? {};
    const costs = events.flatMap(({ part }) => part?.cost ?? []);
    return {
      text: events.length > 0 ? (events.findLast(({ type }) => type === 'text')?.part?.text ?? '') : stdout,
      error: error && (error.data?.message ?? error.name),
      costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined,
    };
  },
};
