// An empty folder, outside the project, for an agent that must not see the code.
import fs from 'node:fs';
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { isInside } from '../../plugin/files';
import type { Task } from '../agents';
import { UserError } from '../user-error';

export async function inTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeTempFolder('intent');
  try {
    return await work(fs.realpathSync(folder));
  } finally {
    removeFolder(folder);
  }
}

/** `roots` are the folders that hold the code; their repositories are hidden with them. */
export function blindTo<T>(roots: string[], work: (room: Pick<Task, 'cwd' | 'hidden'>) => Promise<T>): Promise<T> {
  const hidden = [...new Set(roots.flatMap((root) => [root, repositoryOf(root) ?? root]))];
  return inTempFolder((cwd) => {
    const around = hidden.find((folder) => isInside(folder, cwd));
    if (around === undefined) return work({ cwd, hidden });
    const message = `the temporary folder is inside ${around}, where an agent would see the code`;
    throw new UserError({
      code: 'temp_in_project',
      message,
      fix: 'Set TMPDIR, or TEMP on Windows, to a folder outside it.',
    });
  });
}

function repositoryOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryOf(path.dirname(folder));
}
