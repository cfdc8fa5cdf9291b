// Starts `playwright test` with a config that a module of ours has adapted.
import path from 'node:path';
import { execa } from 'execa';
import { ADAPTER, type Adapter } from '../../plugin/config/adapter';
import { relativePath } from '../../plugin/files';
import { playwrightCli } from '../exec/load-config';
import type { ProjectPlace } from './locate';

export interface AdaptedRun extends Adapter {
  /** The `require.resolve` of the module. */
  module: string;
  args?: string[];
}

/** The module is named within the package, since it must come from the copy that the config imports. */
export function adaptedLaunch({ rootDir, configFile, cwd }: ProjectPlace, { args = [], ...adapter }: AdaptedRun) {
  const module = relativePath(path.join(__dirname, '../..'), adapter.module);
  return {
    file: process.execPath,
    args: [playwrightCli(rootDir), 'test', `--config=${configFile}`, '--pass-with-no-tests', ...args],
    cwd,
    env: { ...process.env, [ADAPTER]: JSON.stringify({ ...adapter, module }), PLAYWRIGHT_HTML_OPEN: 'never' },
  };
}

/** What Playwright prints on stdout is progress, and so goes to stderr. */
export async function runAdapted(place: ProjectPlace, run: AdaptedRun, signal?: AbortSignal) {
  const { file, args, cwd, env } = adaptedLaunch(place, run);
  const { exitCode, stderr } = await execa(file, args, {
    cwd,
    env,
    stdio: ['ignore', 2, run.isRealRun ? 2 : 'pipe'],
    reject: false,
    // On this signal Playwright stops its servers and browsers.
    killSignal: 'SIGINT',
    forceKillAfterDelay: 15_000,
    cancelSignal: signal,
  });
  return { exitCode, stderr: String(stderr ?? '') };
}
