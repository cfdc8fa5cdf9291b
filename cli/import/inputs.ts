// The files that `import` was given, each with its format.
import fs from 'node:fs';
import path from 'node:path';
import { asTyped, isScalar, valueAt } from '../../plugin/format/raw';
import { Source } from '../../plugin/format/source';
import { realPlace, shownPath } from '../project/locate';
import { findYaml } from '../project/yaml-files';
import { UserError } from '../user-error';
import { isPack } from './journey-packs';
import { RECORDING } from './json-lines';
import { readText } from './read-text';
import { SCREENS } from './screens';
import { findSpecFiles } from './specs';
import { TEST_SCENARIOS } from './test-scenarios';

export const FORMATS = `It reads codegen's JavaScript, ${[RECORDING, ...SCREENS, TEST_SCENARIOS].join(', ')}, Journey Packs and a whole .autopus folder.`;

export type Input =
  | { file: string; format: 'codegen' | 'json-lines' | 'spec' }
  | { file: string; format: 'screens' | 'cases' | 'pack'; source: Source };

/** A file that is named must be of a known format; in a folder, the others are passed over. */
export function findInputs(paths: string[], rootDir: string): { inputs: Input[]; skipped: string[] } {
  const inputs = new Map<string, Input>();
  const skipped: string[] = [];
  for (const name of paths) {
    if (!fs.existsSync(name)) {
      throw new UserError({ code: 'missing_file', file: name, message: 'there is no such file or folder' });
    }
    const place = realPlace(name);
    if (!fs.statSync(place).isDirectory()) {
      inputs.set(place, namedFile(place, rootDir));
      continue;
    }
    for (const file of findSpecFiles(place)) inputs.set(file, { file, format: 'spec' });
    for (const file of findYaml(place).sort()) {
      const source = new Source(file, rootDir);
      const format = formatOf(source);
      // It may be one of ours that cannot be read, and must not be lost in silence.
      if (!format && /^(scenarios|test-scenarios|journeys|candidates)$/.test(path.basename(path.dirname(file)))) {
        refuseBroken(source);
      }
      if (format) inputs.set(file, { file, format, source });
      else skipped.push(file);
    }
  }
  if (inputs.size === 0) {
    throw new UserError({ code: 'unknown_format', message: 'there is nothing to import', fix: FORMATS });
  }
  return { inputs: [...inputs.values()], skipped };
}

function namedFile(file: string, rootDir: string): Input {
  if (/\.[cm]?[jt]sx?$/i.test(file)) return { file, format: 'codegen' };
  if (/\.(jsonl|ndjson)$/i.test(file)) return { file, format: 'json-lines' };
  if (!/\.ya?ml$/i.test(file)) {
    const text = readText(file);
    if (/^\s*\{.*"(by|qamesh\.recording\.v\d+)".*\}\s*$/m.test(text)) return { file, format: 'json-lines' };
    if (/\bawait page\d*\.\w+\(.*\);/.test(text) && !/\.(py|cs|java)$/i.test(file)) return { file, format: 'codegen' };
  }
  const source = new Source(file, rootDir);
  const format = formatOf(source);
  if (format) return { file, format, source };
  if (/\.ya?ml$/i.test(file)) refuseBroken(source);
  const version = valueAt(source.salvaged, ['schema_version']);
  const message = isScalar(version) ? `\`import\` cannot read ${asTyped(version)}` : 'the file has no `schema_version`';
  throw new UserError({ code: 'unknown_format', file: shownPath(file), message, fix: FORMATS });
}

function formatOf({ salvaged }: Source): 'screens' | 'cases' | 'pack' | undefined {
  const given = valueAt(salvaged, ['schema_version']);
  const version = isScalar(given) ? asTyped(given).trim() : '';
  if (version === TEST_SCENARIOS) return 'cases';
  return SCREENS.includes(version) ? 'screens' : isPack(salvaged) ? 'pack' : undefined;
}

function refuseBroken({ problems: [problem], absolutePath }: Source): void {
  if (!problem) return;
  const { message, fix, line, column } = problem;
  throw new UserError({ code: 'invalid_file', file: shownPath(absolutePath), line, column, message, fix });
}
