// From the chosen files to their mutants, and to the instrumented text of those that get one.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { instrument, type Sources } from './instrument';
import { findMutants as findSourceMutants } from './languages';
import type { Mutant } from './mutant';
import { INSTRUMENTED, isWanted, NOT_SOURCE, type Target } from './select-files';

export interface Found {
  mutants: Mutant[];
  sources: Sources;
  /** What the copy gets in place of the originals. */
  rewritten: Sources;
  warnings: string[];
}

const LARGEST_FILE = 1024 * 1024;
const TYPED = /\.([cm]?ts|tsx|vue|svelte)$/;
/** A program may be given these to read. Tests themselves are often part of the build. */
const TEST_DATA = '**/{fixtures,__fixtures__,testdata}/**';

export async function findAllMutants(rootDir: string, targets: Target[], signal: AbortSignal): Promise<Found> {
  const read = (file: string) => new TextDecoder().decode(fs.readFileSync(path.join(rootDir, file)));
  const textsOf = (files: string[]) => Object.fromEntries(files.map((file) => [file, read(file)]));
  const all = targets.map(({ file }) => file);
  const unfit = new Map(all.map((file) => [file, whyUnfit(path.join(rootDir, file))]));
  const sources = textsOf(all.filter((file) => !unfit.get(file)));
  const scripts = Object.keys(sources).filter((file) => INSTRUMENTED.test(file));

  const bystanders = scripts.some((file) => TYPED.test(file))
    ? globSync('**/*.{ts,mts,cts,tsx,vue,svelte}', {
        cwd: rootDir,
        ignore: [...NOT_SOURCE, TEST_DATA],
        followSymbolicLinks: false,
      })
    : [];
  const job = { sources: textsOf(scripts), bystanders: textsOf(bystanders) };
  const { files: rewritten, mutants, refused, warnings } = await instrument(job, signal);

  for (const [file, source] of Object.entries(sources)) {
    for (const { range, ignoreReason, ...mutant } of await findSourceMutants(file, source)) {
      const edit = { start: range[0], end: range[1] };
      mutants.push({ ...mutant, id: String(mutants.length), file, edit, ignored: ignoreReason });
    }
  }
  for (const [file, why] of [...unfit, ...Object.entries(refused)])
    if (why) warnings.push(`${file} was not mutated: ${why}`);
  const targetOf = new Map(targets.map((target) => [target.file, target]));
  return { mutants: mutants.filter((one) => isWanted(targetOf.get(one.file)!, one)), sources, rewritten, warnings };
}

function whyUnfit(file: string): string | undefined {
  if (fs.statSync(file).size > LARGEST_FILE) return 'it is larger than 1 MB';
  return isUtf8(fs.readFileSync(file)) ? undefined : 'it is not UTF-8';
}
