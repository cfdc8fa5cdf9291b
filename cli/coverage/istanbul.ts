// V8's counts as Istanbul's coverage of the project's own files.
import type { Profiler } from 'node:inspector';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CoverageMapData, FileCoverageData } from 'istanbul-lib-coverage';
import { parseCode } from './outline';
import type { SourceFiles } from './source-files';
import type { Traced } from './trace-script';

type Convert = (counts: Profiler.FunctionCoverage[]) => Promise<CoverageMapData>;

/** Undefined for a script that holds none of the files that `counts` accepts, or that cannot be parsed. */
export function converterFor(
  script: Traced,
  files: SourceFiles,
  counts: (file: string) => boolean,
): Convert | undefined {
  const { text: code, mappings } = script;
  const sources = script.sources.map(([file]) => (file && counts(file) ? path.join(files.rootDir, file) : undefined));
  const first = sources.find(Boolean);
  if (!first || script.isMoved) return undefined;
  let ast: ReturnType<typeof parseCode>['program'];
  try {
    ast = parseCode(code, 'script.js').program;
  } catch {
    return undefined;
  }
  const sourceMap = mappings && {
    version: 3,
    names: [],
    sources: sources.map((file) => pathToFileURL(file ?? first).href),
    // The converter takes decoded mappings too. A segment of one number is code without a source.
    mappings: mappings.map((line) => line.map((one) => (sources[one[1] ?? -1] ? one.slice(0, 4) : [one[0]]))) as never,
  };

  return async (functions) => {
    const { convert } = await import('ast-v8-to-istanbul');
    const coverage = { url: pathToFileURL(first).href, functions };
    const converted = (await convert({ code, ast, sourceMap, coverage })) as Record<string, FileCoverageData>;
    const own = Object.values(converted).filter((file) => sources.includes(file.path));
    return Object.fromEntries(own.map((file) => [file.path, tidied(file)]));
  };
}

// An `else` that is not written is counted by subtraction, which goes below 0 where a take fell inside the `if`.
function tidied({ path: file, statementMap, fnMap, branchMap, s, f, b }: FileCoverageData): FileCoverageData {
  const branches = Object.entries(b).map(([id, counts]) => [id, counts.map((count) => Math.max(0, count))] as const);
  return { path: file, statementMap, fnMap, branchMap, s, f, b: Object.fromEntries(branches) };
}
