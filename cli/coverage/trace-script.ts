// Where the code of a script came from: through its source map, or because it is a file of the project's as it stands.
import { AnyMap, decodedMappings, type SourceMapSegment } from '@jridgewell/trace-mapping';
import { fromSource } from 'convert-source-map';
import { mayBeOwn, type Script } from './probes/takes';
import type { SourceFiles } from './source-files';

export interface Traced {
  text: string;
  /** For each source of the map, the files that it may be, the likeliest first. Without a map there is one source. */
  sources: string[][];
  mappings?: readonly SourceMapSegment[][];
  /** Its code does not stand where it does in the file. */
  isMoved?: boolean;
  /** It holds code that may be the project's, and that could not be traced. */
  isPartial: boolean;
}

export function traceScript({ url, text, map: named }: Script, files: SourceFiles): Traced {
  const map = readMap(text, url, named ?? files.mapBeside(url, text));
  if (map) {
    const { resolvedSources, sourcesContent } = map;
    const sources = resolvedSources.map((source, index) =>
      mayBeOwn(source) ? files.meantBy(source, sourcesContent?.[index]) : [],
    );
    // The build is older than the file, or a tool in between has left no map.
    const isPartial = resolvedSources.some(
      (source, index) => mayBeOwn(source) && sources[index]!.length === 0 && files.hasNamesake(source),
    );
    return { text, sources, mappings: decodedMappings(map), isPartial };
  }
  const same = files.meantBy(url, text);
  const loaded = files.at(url);
  if (same.length > 0 || !loaded) {
    return { text, sources: [same], isPartial: same.length === 0 && /\b(function|class)\b|=>|\)\s*\{/.test(text) };
  }
  // Node blanks the types out of a TypeScript file, which moves nothing, and adds a line.
  const isStripped =
    /\.[cm]?ts$/.test(loaded) && /^\s*\/\/# sourceURL=.*\s*$/.test(text.slice(files.textOf(loaded).length));
  return { text, sources: [[loaded]], isMoved: !isStripped, isPartial: false };
}

function readMap(text: string, url: string, map: Script['map']) {
  try {
    const json = map?.text ?? fromSource(text)?.toJSON();
    return json === undefined ? undefined : new AnyMap(json, map?.url ?? url);
  } catch {
    // Such as the page with which a server answers every unknown path.
    return undefined;
  }
}
