// OpenAI's Codex. It reads through its shell, whose sandbox confines writing but not reading.
import type { Dialect } from './agent';
import { jsonObjects } from './json-output';

interface Event {
  type: string;
  item: { type?: string; text?: string };
  error: { message?: string };
}

const BLIND = [
  ...['shell_tool', 'view_image', 'apps', 'plugins', 'multi_agent'].map((feature) => `features.${feature}=false`),
  'web_search="disabled"',
  'sandbox_workspace_write.exclude_slash_tmp=true',
  'sandbox_workspace_write.exclude_tmpdir_env_var=true',
];

export const codex: Dialect = {
  call: ({ prompt, hidden }, { model }) => ({
    args: [
      ['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--sandbox', 'workspace-write'],
      hidden ? BLIND.flatMap((setting) => ['-c', setting]) : [],
      model ? ['--model', model] : [],
      '-',
    ].flat(),
    stdin: prompt,
  }),

  read({ stdout }) {
    const events = jsonObjects<Event>(stdout);
    const failure = events.findLast(({ type }) => type === 'turn.failed');
    return {
      text:
        events.length > 0 ? (events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '') : stdout,
      error: failure && (failure.error?.message ?? 'its turn failed'),
    };
  },
};
