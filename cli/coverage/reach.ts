// From V8's counts for a script to the functions of the project's files that have run.
import type { Profiler } from 'node:inspector';
import { outlineOf, type Outline } from './outline';
import type { SourceFiles } from './source-files';
import type { Traced } from './trace-script';

/** For each file, positions in its outline. 0 is there for every file that was loaded. */
export type Reach = Map<string, Set<number>>;

/** For each function of a file, the offsets in a script at which its own code stands. */
type Places = Map<string, number[][]>;

export class Reacher {
  readonly outlines = new Map<string, ReturnType<typeof outlineOf>>();
  private readonly places = new Map<Traced, Places>();

  constructor(private readonly files: SourceFiles) {}

  /** Without counts, every function may have run. */
  reach(script: Traced, counts: Profiler.FunctionCoverage[] | undefined): Reach {
    if (!this.places.has(script)) this.places.set(script, this.placesIn(script));
    const places = this.places.get(script)!;
    const ran = counts && !script.isMoved && places.size > 0 ? paint(counts, script.text.length) : undefined;
    return new Map([...places].map(([file, offsets]) => [file, functionsRun(this.read(file).outline, offsets, ran)]));
  }

  private placesIn({ text, sources, mappings }: Traced): Places {
    const places: Places = new Map();
    for (const file of sources.flat()) {
      const { bodies } = this.read(file);
      const toScript = mappings ? undefined : offsetsIn(text, this.files.textOf(file));
      places.set(
        file,
        bodies.map(([start]) => (toScript ? [toScript(start)] : [])),
      );
    }
    if (!mappings) return places;

    const finders = new Map([...places.keys()].map((file) => [file, this.functionFinder(file)]));
    const starts = lineStarts(text);
    mappings.forEach((segments, line) => {
      for (const [column, source = -1, sourceLine, sourceColumn] of segments) {
        for (const file of sources[source] ?? [])
          places.get(file)![finders.get(file)!(sourceLine!, sourceColumn!)]!.push(starts[line]! + column);
      }
    });
    return places;
  }

  private functionFinder(file: string): (line: number, column: number) => number {
    const text = this.files.textOf(file);
    const starts = lineStarts(text);
    const innermost = new Uint32Array(text.length);
    // A map often ties what follows a function to its closing brace.
    this.read(file).bodies.forEach(([start, end], index) =>
      innermost.fill(index, start, end - Number(text[end - 1] === '}')),
    );
    return (line, column) => innermost[starts[line]! + column] ?? 0;
  }

  private read(file: string) {
    if (!this.outlines.has(file)) this.outlines.set(file, outlineOf(file, this.files.textOf(file)));
    return this.outlines.get(file)!;
  }
}

export function addReach(to: Reach, more: Reach): Reach {
  for (const [file, functions] of more) to.set(file, new Set([...(to.get(file) ?? []), ...functions]));
  return to;
}

/** By where code stands and not by V8's functions, since a minifier moves one function's code into another. */
function functionsRun(outline: Outline, offsets: number[][], ran: Uint8Array | undefined): Set<number> {
  const run = new Set([0]);
  offsets.forEach((own, index) => {
    if (ran && !own.some((offset) => ran[offset])) return;
    // A closure depends on the function that made it, though another test may have called that.
    for (let one = index; !run.has(one); one = outline[one]![1]) run.add(one);
  });
  // A function that the build has folded away went into the code around it, or into a caller.
  offsets.forEach((own, index) => own.length === 0 && run.has(outline[index]![1]) && run.add(index));
  return run;
}

function paint(counts: Profiler.FunctionCoverage[], length: number): Uint8Array {
  const ran = new Uint8Array(length);
  const ranges = counts.flatMap(({ ranges: own }) => own);
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  for (const { startOffset, endOffset, count } of ranges) ran.fill(Number(count > 0), startOffset, endOffset);
  return ran;
}

/** The script is the file, but for its line endings and a BOM. */
function offsetsIn(script: string, file: string): (offset: number) => number {
  if (script === file) return (offset) => offset;
  const [own, theirs] = [lineStarts(file), lineStarts(script)];
  theirs[0] = Number(script.startsWith('\uFEFF'));
  return (offset) => {
    const line = own.findLastIndex((start) => start <= offset);
    return theirs[line]! + offset - own[line]!;
  };
}

function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}
