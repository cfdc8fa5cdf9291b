// Google's Gemini CLI. With edits approved and nobody to ask, it has no shell, and its file tools stay in the folder.
import type { Dialect } from './agent';
import { jsonObjects } from './json-output';

interface Result {
  response: string;
  error: { message?: string };
}

export const gemini: Dialect = {
  call: ({ prompt, hidden }, { model }) => ({
    args: [
      ['--output-format', 'json', '--approval-mode', 'auto_edit', '--skip-trust'],
      hidden ? ['--extensions', 'none', '--allowed-mcp-server-names', 'none'] : [],
      model ? ['--model', model] : [],
    ].flat(),
    stdin: prompt,
  }),

  read({ stdout, stderr }) {
    const { response, error } = jsonObjects<Result>(stdout || stderr).at(-1) ?? {};
    return { text: response ?? stdout, error: error?.message };
  },
};
