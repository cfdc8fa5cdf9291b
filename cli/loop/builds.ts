// Tests may run build output that git ignores. It is made again from the commit, or they would test the user's old one.
import fs from 'node:fs';
import path from 'node:path';
import type { VerifyOptions } from '../../plugin/config/options';
import { isInside } from '../../plugin/files';
import { projectCommands, runCommand } from '../verify/commands';
import { gitList } from '../git';
import type { WorkingCopy } from './working-copy';

const OUTPUT_FOLDER = /^(dist|build|out|lib|bin|\.output)$/;

/** Builds each other package that differs from the user's commit, then the project. Gives the first failure. */
export async function build(copy: WorkingCopy, given: VerifyOptions | undefined, signal: AbortSignal) {
  const { rootDir } = copy.place;
  const own = given?.build || packagesWithOutput(copy).includes(rootDir) ? [rootDir] : [];
  return (await buildOthers(copy, given, signal)) ?? buildEach(own, given, signal);
}

/** None where `verify.build` says how to build. */
export async function buildOthers(copy: WorkingCopy, given: VerifyOptions | undefined, signal: AbortSignal) {
  if (given?.build !== undefined) return undefined;
  const changed = gitList(copy.top, 'diff', '--name-only', copy.checkout.head, 'HEAD').map((file) =>
    packageOf(path.join(copy.top, file), copy.top),
  );
  const others = packagesWithOutput(copy).filter((folder) => folder !== copy.place.rootDir && changed.includes(folder));
  return buildEach(others, given, signal);
}

async function buildEach(folders: string[], given: VerifyOptions | undefined, signal: AbortSignal) {
  for (const folder of folders) {
    const { command } = projectCommands(folder, given).find(({ name }) => name === 'build') ?? {};
    const check = command && (await runCommand(command, { rootDir: folder, signal, timeout: given?.timeout }));
    if (check && check.error) return `${check.error}\n${check.evidence?.output_snippet ?? ''}`.trim();
  }
  return undefined;
}

function packagesWithOutput({ top, supplies }: WorkingCopy): string[] {
  const outputs = supplies.roots
    .map((name) => path.join(top, name))
    // Next's dev server makes the same folder, without this file.
    .filter((file) => OUTPUT_FOLDER.test(path.basename(file)) || fs.existsSync(path.join(file, 'BUILD_ID')));
  return [...new Set(outputs.map((file) => packageOf(file, top)))];
}

function packageOf(file: string, top: string): string {
  const folder = path.dirname(file);
  return folder === top || !isInside(top, folder) || fs.existsSync(path.join(folder, 'package.json'))
    ? folder
    : packageOf(folder, top);
}
