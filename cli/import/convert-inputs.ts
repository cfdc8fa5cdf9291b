// Converts all the files of one import together: scenarios name their specs and packs.
import path from 'node:path';
import type { Settings } from '../../plugin/config/settings';
import { relativePath } from '../../plugin/files';
import { readCodegen } from './codegen/read-codegen';
import { convertCases } from './convert-cases';
import { convertRecording, type RecordingOptions } from './convert-recording';
import type { Converted, Result, Surroundings } from './converted';
import type { Destination } from './destination';
import type { Input } from './inputs';
import { convertPack, optionsOfPacks, readPack } from './journey-packs';
import { readJsonLines } from './json-lines';
import { readText } from './read-text';
import { convertScreens, readScreens, type Screens } from './screens';
import { convertSpecFile } from './specs';
import { findSpec } from './test-scenarios';

export function convertInputs(
  inputs: Input[],
  settings: Settings,
  { folder, fileFor }: Destination,
  options: Partial<RecordingOptions>,
) {
  const { rootDir } = settings;
  const specs = inputs.flatMap(({ file, format }) => (format === 'spec' ? convertSpecFile(file, rootDir) : []));
  const criteria = new Map(
    specs.flatMap(({ to }) => (to.endsWith('acceptance.md') ? [[path.basename(path.dirname(to)), to] as const] : [])),
  );
  const around: Surroundings = { folder, id: options.id, specOf: (id) => criteria.get(id) ?? findSpec(id, rootDir) };
  const packs = new Map(inputs.flatMap((one) => (one.format === 'pack' ? [[one.file, readPack(one.source)]] : [])));
  const screens = new Map(
    inputs.flatMap((one) => (one.format === 'screens' ? [[one.file, readScreens(one.source)]] : [])),
  );
  const originOf = ({ origin, journey }: Screens) => {
    const url = origin || [...packs.values()].find((pack) => pack?.id === journey)?.origins[0];
    return url && URL.canParse('/', url) ? new URL(url) : undefined;
  };
  const usual =
    options.origin ?? commonest([...screens.values()].flatMap((one) => (one && originOf(one)?.origin) ?? []));

  function convert(input: Input, name: string): Converted {
    const from = relativePath(rootDir, input.file);
    if (!('source' in input)) {
      const text = readText(input.file);
      const recording = input.format === 'codegen' ? readCodegen(text) : readJsonLines(text);
      const source = { file: from, text, folders: [path.dirname(input.file), rootDir] };
      return convertRecording(recording, source, folder, { ...options, id: name });
    }
    if (input.format === 'cases') return convertCases(input.file, settings, around);
    const [pack, read] = [packs.get(input.file), screens.get(input.file)];
    if (pack) return convertPack(pack, input.source, settings);
    if (read) return convertScreens(read, { origin: originOf(read), usual, from }, around);
    return { scenarios: 0, notes: [], problems: input.source.problems };
  }

  const results = inputs
    .filter(({ format }) => format !== 'spec')
    .map((input): Result => {
      const name = options.id ?? path.basename(input.file).replace(/(\.(scenario|candidate|spec|test))?\.\w+$/, '');
      const converted = convert(input, name);
      const wasProposed = path.basename(path.dirname(input.file)) === 'candidates';
      // A pack is often named like the scenario that it runs.
      const stem = input.format === 'pack' && !options.id ? `${name}.pack` : name;
      return { ...converted, from: input.file, to: fileFor(stem, converted.isCandidate || wasProposed) };
    });
  const named = new Set([...screens.values()].flatMap((one) => one?.journey ?? []));
  const configOptions = optionsOfPacks(
    [...packs.values()].flatMap((pack) => pack ?? []),
    named,
  );
  return { results: [...specs, ...results], configOptions };
}

function commonest(values: string[]): string | undefined {
  const count = (value: string) => values.filter((other) => other === value).length;
  return [...new Set(values)].sort((a, b) => count(b) - count(a))[0];
}
