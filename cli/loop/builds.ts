// Tests may run build output that git ignores. It is made again from the commit, or they would test the user's old one.
import fs from 'node:fs';
import path from 'node:path';
import type { VerifyOptions } from '../../plugin/config/options';
import { isInside } from '../../plugin/files';
import { projectCommands, runCommand } from '../verify/commands';
import { gitList } from './git';
import type { WorkingCopy } from './working-copy';

const OUTPUT_FOLDER = /^(dist|build|out|lib|bin|\.output)$/;

/** Builds the project, and each other package that differs from the user's commit. Gives the first failure. */
export async function build(copy: WorkingCopy, given: VerifyOptions | undefined, signal: AbortSignal) {
  const { rootDir } = copy.place;
  const changed = gitList(copy.top, 'diff', '--name-only', copy.checkout.head, 'HEAD').map((file) =>
    path.join(copy.top, file),
  );
  const built = packagesWithOutput(copy);
  const others = built.filter(
    (folder) => folder !== rootDir && changed.some((file) => packageOf(file, copy.top) === folder),
  );
  const own = given?.build || built.includes(rootDir) ? [rootDir] : [];
  for (const folder of given?.build === undefined ? [...others, ...own] : own) {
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
