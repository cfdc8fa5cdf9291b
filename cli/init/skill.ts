// Installs the package's SKILL.md where coding agents look for a project's skills.
import fs from 'node:fs';
import path from 'node:path';
import { shownPath } from '../project/locate';

/** Claude Code reads the first; Codex, Gemini and opencode the second. */
const SKILL_FOLDERS = ['.claude/skills', '.agents/skills'];

/** A copy that is there already is kept: it may have been edited. */
export function installSkill(rootDir: string): { action: 'created' | 'kept'; file: string }[] {
  return SKILL_FOLDERS.map((folder) => {
    const file = path.join(rootDir, folder, 'provewright', 'SKILL.md');
    if (fs.existsSync(file)) return { action: 'kept', file: shownPath(file) };
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.copyFileSync(path.join(__dirname, '../../../SKILL.md'), file);
    return { action: 'created', file: shownPath(file) };
  });
}
