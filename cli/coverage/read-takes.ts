// Turns the takes of a recording into what `affected` needs, and into the reports.
import fs from 'node:fs';
import path from 'node:path';
import { createCoverageMap } from 'istanbul-lib-coverage';
import { readCache, relativePath } from '../../plugin/files';
import { attribute, type Seen } from './attribute';
import { converterFor } from './istanbul';
import { readAll, readScript, type Take } from './probes/takes';
import { addReach, Reacher, type Reach } from './reach';
import { Reports } from './reports';
import type { Attempt } from './results';
import type { SourceFiles } from './source-files';
import { traceScript, type Traced } from './trace-script';

export async function readTakes(
  folder: string,
  attempts: Attempt[],
  files: SourceFiles,
  isProduct: (file: string) => boolean,
) {
  const scripts = new Map<string, { traced: Traced; convert: ReturnType<typeof converterFor> }>();
  const untraced = new Set<string>();
  function scriptOf(id: string) {
    if (!scripts.has(id)) {
      const script = readScript(folder, id);
      const traced = traceScript(script, files);
      scripts.set(id, { traced, convert: converterFor(traced, files, isProduct) });
      const name = script.url.split(/[?#]/)[0]!;
      if (traced.isPartial && /\.[cm]?js$/.test(name)) untraced.add(name.split('/').at(-1)!);
    }
    return scripts.get(id)!;
  }

  // One test at a time, since all takes together may not fit in memory.
  const takesOf = new Map<string | undefined, string[]>();
  for (const name of fs.readdirSync(path.join(folder, 'takes'))) {
    const file = path.join(folder, 'takes', name);
    const { owner } = readCache<Take>(file)!;
    if (!takesOf.get(owner)?.push(file)) takesOf.set(owner, [file]);
  }
  const attemptOf = new Map<string | undefined, Attempt>(attempts.map((attempt) => [attempt.id, attempt]));
  const reacher = new Reacher(files);
  const reports = new Reports(files.rootDir);
  const seen: Seen[] = [];
  for (const owner of new Set([...attemptOf.keys(), ...takesOf.keys()])) {
    const { test, isRepeat } = attemptOf.get(owner) ?? {};
    const coverage = createCoverageMap();
    for (const file of takesOf.get(owner) ?? []) {
      const { scripts: counted, ...take } = readCache<Take>(file)!;
      const reach: Reach = new Map();
      for (const { id, functions } of counted) {
        const { traced, convert } = scriptOf(id);
        addReach(reach, reacher.reach(traced, functions));
        take.isPartial ||= traced.isPartial;
        if (convert && functions && !isRepeat) coverage.merge(await convert(functions));
      }
      seen.push({ ...take, reach });
    }
    if (!isRepeat) reports.add(coverage, test);
  }
  reports.finish();

  const loaded = [...readAll<string[]>(folder, 'loaded')].flat();
  return {
    ...attribute(attempts, seen, new Set(readAll<string>(folder, 'again'))),
    outlines: Object.fromEntries([...reacher.outlines].map(([file, { outline }]) => [file, outline])),
    testCode: [...new Set(loaded.map((file) => relativePath(files.rootDir, file)))].sort(),
    total: reports.total,
    untraced: [...untraced].sort(),
  };
}
