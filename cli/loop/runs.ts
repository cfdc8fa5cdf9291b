// The runs in `.provewright/loops/`: a folder for each, and a record of the worktree of the one that is under way.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { sendSignal } from '../../plugin/drivers/exec/process-tree';
import { removeFolder } from '../../plugin/drivers/exec/watchdog';
import { makeIgnoredFolder, readCache, WORK_DIR, writeIfChanged } from '../../plugin/files';
import { UserError } from '../user-error';

const OWNER_SCHEMA = 'provewright.loop-owner.v1';
/** The record is only a file, and must not be able to name just any folder for removal. */
const OUR_FOLDER = /[\\/]provewright-\w{6}[\\/]loop-\d+$/;

export function newRunId(): string {
  return `${new Date().toISOString().replace(/[-:]/g, '').replace('T', '-').slice(0, 15)}-${randomBytes(2).toString('hex')}`;
}

export function runFolder(rootDir: string, runId: string): string {
  return path.join(rootDir, WORK_DIR, 'loops', runId);
}

/** Removes what a killed run has left, and notes this one's folder. Gives the way to release it. */
export function claimProject(rootDir: string, folder: string): () => void {
  const file = runFolder(rootDir, 'running.json');
  const last = readCache<{ pid?: number; folder?: string }>(file);
  if (last?.pid && last.folder && OUR_FOLDER.test(last.folder) && fs.existsSync(last.folder)) {
    if (last.pid !== process.pid && sendSignal(last.pid, 0)) {
      const message = `another loop is running in this project (process ${last.pid})`;
      throw new UserError({ code: 'loop_running', message, fix: `Wait for it. If there is none, remove ${file}.` });
    }
    removeFolder(last.pid === process.pid ? last.folder : path.dirname(last.folder));
  }
  makeIgnoredFolder(path.join(rootDir, WORK_DIR));
  writeIfChanged(file, JSON.stringify({ schema: OWNER_SCHEMA, pid: process.pid, folder }));
  return () => fs.rmSync(file, { force: true });
}
