// Adds the Stop hook to a project's Claude Code settings, and leaves the rest of them as they are.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readIfPresent, relativePath, writeIfChanged } from '../../plugin/files';
import { shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';

interface Settings {
  hooks?: { Stop?: unknown[] };
}

/** Builds and cases may take longer than a hook's usual limit. */
const TIME_LIMIT_SECONDS = 900;

/** Reads and checks at once; writes when `write` is called. */
export function planHook({ rootDir, configFile }: ProjectPlace) {
  const home = repositoryOf(rootDir) ?? rootDir;
  const file = path.join(home, '.claude', 'settings.json');
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  const settings = parse(text?.trim() || '{}', file);

  const folder = relativePath(home, rootDir);
  const goThere = `cd "\${CLAUDE_PROJECT_DIR:-.}"${folder && `/${quoted(folder)}`}`;
  // npx costs several times what the hook itself does.
  const isLocal = fs.existsSync(path.join(rootDir, 'node_modules/.bin/provewright'));
  const program = isLocal ? 'node_modules/.bin/provewright' : 'npx --no -- provewright';
  const name = path.basename(configFile ?? 'playwright.config.ts');
  const config = name.startsWith('playwright.config.') ? '' : ` --config ${quoted(name)}`;
  const command = `${goThere} && ${program} verify stop${config}`;

  const stops = settings.hooks?.Stop ?? [];
  const isOurs = (one: string) => one.includes('provewright verify stop') && (!folder || one.includes(folder));
  const isThere = stops.some((entry) => isOurs(JSON.stringify(entry)));
  const entry = { hooks: [{ type: 'command', command, timeout: TIME_LIMIT_SECONDS }] };
  const next = { ...settings, hooks: { ...settings.hooks, Stop: [...stops, entry] } };
  return {
    change: { action: isThere ? 'kept' : text === undefined ? 'created' : 'changed', file: shownPath(file) },
    write() {
      const indent = /^[ \t]+(?=")/m.exec(readIfPresent(file) ?? '')?.[0] ?? '  ';
      if (!isThere) writeIfChanged(file, `${JSON.stringify(next, null, indent)}\n`);
    },
  };
}

function parse(text: string, file: string): Settings {
  const refuse = (message: string) =>
    new UserError({ code: 'invalid_file', file: shownPath(file), message, fix: 'Mend it, and run this again.' });
  let settings: Settings;
  try {
    settings = JSON.parse(text) as Settings;
  } catch {
    throw refuse('the file is not valid JSON');
  }
  const isMap = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (isMap(settings) && isMap(settings.hooks ?? {}) && Array.isArray(settings.hooks?.Stop ?? [])) return settings;
  throw refuse('the settings and their `hooks` must be objects, and `hooks.Stop` a list');
}

/** Claude Code is usually started at the top of a repository, and reads its settings there. */
function repositoryOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  const parent = path.dirname(folder);
  const isTop = parent === folder || parent === os.homedir();
  return isTop || fs.existsSync(path.join(folder, '.claude')) ? undefined : repositoryOf(parent);
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
