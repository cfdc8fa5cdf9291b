// Google's Antigravity CLI, which takes its prompt as an argument.
import type { Dialect } from './agent';

export const agy: Dialect = {
  call: ({ prompt }, { model }) => ({
    args: ['--mode', 'accept-edits', ...(model ? ['--model', model] : []), `-p=${prompt}`],
  }),

  // It exits with 0 after a tool was refused.
  read: ({ stdout, stderr }) => ({
    text: stdout,
    error: stdout.trim() ? undefined : stderr.split('\n').find((line) => line.includes('auto-denied')),
  }),
};
