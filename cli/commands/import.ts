// `provewright import`: scenarios from files of other formats.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../plugin/config/settings';
import { readIfPresent, writeIfChanged } from '../../plugin/files';
import { formatProblem } from '../../plugin/format/problem';
import { asTyped, isScalar, valueAt } from '../../plugin/format/raw';
import { Source } from '../../plugin/format/source';
import type { Command } from '../command';
import { loadConfig } from '../exec/load-config';
import { CONVERTERS, type Converted } from '../import/converters';
import { counted } from '../project/findings';
import { locateProject, shownPath } from '../project/locate';
import { findYaml } from '../project/yaml-files';
import { UserError } from '../user-error';

interface Options {
  out?: string;
  force?: true;
}

const FORMATS = `It reads: ${[...CONVERTERS.keys()].join(', ')}.`;

export default {
  configure: (parser) =>
    parser
      .argument('<paths...>', `files, or folders that hold them. ${FORMATS}`)
      .option('--out <path>', "a folder, or a *.scenario.yaml file (default: the config's testDir)")
      .option('--force', 'replace files that are there already'),

  async run(paths, { out, force, config }) {
    const place = locateProject(config);
    const { rootDir } = place;
    const { folders, varNames } = await loadConfig(place);
    const settings = { rootDir, options: {}, varNames } as Settings;
    const home = path.resolve(out ?? folders[0]?.testDir ?? rootDir);
    const { known, others } = readable(paths, rootDir);
    const results = known.map(({ file, convert }) => {
      const name = `${path.basename(file).replace(/(\.scenario)?\.ya?ml$/, '')}.scenario.yaml`;
      const target = /\.ya?ml$/.test(home) ? home : path.join(home, name);
      return { from: shownPath(file), to: shownPath(target), ...convert(file, target, settings) };
    });

    // All or nothing, so that a second try starts from the same place.
    const problems = results.flatMap((result) => result.problems);
    if (problems.length > 0) {
      const error = { code: 'invalid_file', message: `${counted(problems.length, 'mistake')}; nothing was written` };
      return {
        exitCode: 2,
        json: { error, problems },
        text: [...problems.map(formatProblem), error.message].join('\n\n'),
      };
    }
    const written = results.filter(({ text }) => text !== undefined);
    checkTargets(written, force);
    for (const { to, text } of written) writeIfChanged(to, text!);

    const lines = results.flatMap(({ from, to, text, scenarios, notes }) => [
      text === undefined ? `${from}: nothing to write` : `${from} -> ${to} (${counted(scenarios, 'scenario')})`,
      ...notes.map((note) => `  ${note}`),
    ]);
    const files = results.map(({ from, to, text, scenarios, notes }) => ({
      from,
      to: text ? to : null,
      scenarios,
      notes,
    }));
    const skipped = others.map((file) => shownPath(file));
    const text = [...lines, ...skipped.map((file) => `${file}: skipped, as its format is not one of those read`)];
    return { exitCode: 0, json: { files, skipped }, text: text.join('\n') };
  },
} satisfies Command<Options>;

/** A file that is named must be of a known format; in a folder, the others are passed over. */
function readable(paths: string[], rootDir: string) {
  const found = paths.flatMap((name) => {
    if (!fs.existsSync(name))
      throw new UserError({ code: 'missing_file', file: name, message: 'there is no such file or folder' });
    const isFolder = fs.statSync(name).isDirectory();
    return (isFolder ? findYaml(path.resolve(name)) : [path.resolve(name)]).map((file) => {
      const version = valueAt(new Source(file, rootDir).salvaged, ['schema_version']);
      const convert = isScalar(version) ? CONVERTERS.get(asTyped(version)) : undefined;
      if (convert || isFolder) return { file, convert };
      const message = isScalar(version)
        ? `\`import\` cannot read ${asTyped(version)}`
        : 'the file has no `schema_version`';
      throw new UserError({ code: 'unknown_format', file: name, message, fix: FORMATS });
    });
  });
  const known = found.flatMap(({ file, convert }) => (convert ? { file, convert } : []));
  if (known.length === 0)
    throw new UserError({ code: 'unknown_format', message: 'there is nothing to import', fix: FORMATS });
  return { known, others: found.filter(({ convert }) => !convert).map(({ file }) => file) };
}

function checkTargets(results: (Converted & { from: string; to: string })[], force = false): void {
  for (const { from, to, text } of results) {
    const first = results.find((other) => other.to === to)!;
    if (first.from !== from || to === from) {
      const message = to === from ? 'it would replace its own source' : `both ${first.from} and ${from} would go here`;
      throw new UserError({ code: 'file_exists', file: to, message, fix: 'Import one at a time, with --out.' });
    }
    if (!force && fs.existsSync(to) && readIfPresent(to) !== text) {
      const fix = 'Choose another place with --out, or replace it with --force.';
      throw new UserError({ code: 'file_exists', file: to, message: 'the file is there already', fix });
    }
  }
}
