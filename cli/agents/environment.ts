// The variables that an agent gets: the user's, since it has to sign in, less those that it must not have. Pure.
import path from 'node:path';
import { escapePattern } from '../../plugin/format/pattern';
import type { Task } from './agent';

type Variables = Record<string, string | undefined>;

/** These would point git, or a nested agent, back at where Provewright was started. */
const OF_THE_CALLER =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|OLDPWD|INIT_CWD|CLAUDECODE|CLAUDE_PROJECT_DIR)$/;
const AGENTS_OWN = /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENCODE|OPENROUTER|AWS|AZURE)_/;
const NEEDED = /^(HOME|USERPROFILE|TMPDIR|TEMP|TMP)$/;

export function agentEnvironment({ cwd, hidden = [], secrets = [] }: Task, from: Variables): Variables {
  const places = hidden.map((folder) => new RegExp(`${escapePattern(folder)}(?![\\w.-])`));
  const reveals = (value: string) => places.some((place) => place.test(value));
  const kept = Object.entries(from).flatMap(([name, value = '']) => {
    if (name.toUpperCase() === 'PATH') {
      return [
        [
          name,
          value
            .split(path.delimiter)
            .filter((entry) => !reveals(entry))
            .join(path.delimiter),
        ],
      ];
    }
    const isWithheld = OF_THE_CALLER.test(name) || (secrets.includes(value) && !AGENTS_OWN.test(name));
    return NEEDED.test(name) || !(isWithheld || reveals(value)) ? [[name, value]] : [];
  });
  return { ...(Object.fromEntries(kept) as Variables), PWD: cwd };
}
