// The options that `import` and `record` share.
import { Option, type Command as Parser } from 'commander';
import { readCriteria } from '../../plugin/format/criteria/read';
import { readOrigin } from '../browse/origin';
import { everySpec, findSpec, SPECS_DIR } from '../intent/spec';
import type { RecordingOptions } from './convert-recording';
import { checkId, OUT_HELP } from './destination';

export interface ImportOptions {
  id?: string;
  title?: string;
  spec?: string;
  origin?: string;
  as?: string;
  dialogs?: 'accept' | 'dismiss';
  allowPartial?: true;
  out?: string;
  force?: true;
}

export function addImportOptions(parser: Parser, originHelp: string): Parser {
  const dialogs = 'how you answered the dialogs, which codegen always writes as dismissed';
  return parser
    .option('--id <id>', "the scenario's id, and the name of its file")
    .option('--title <title>', "a recording's title (default: its id)")
    .option('--spec <spec>', 'the criteria that a recording cites: an id under specs/, or a path')
    .option('--origin <url>', originHelp)
    .option('--as <role>', "a name from the config's roles, for a recording that starts signed in")
    .addOption(new Option('--dialogs <answer>', dialogs).choices(['accept', 'dismiss']))
    .option('--allow-partial', 'where a line of a recording cannot be converted, keep it as a comment and go on')
    .option('--out <path>', OUT_HELP)
    .option('--force', 'replace files that are there already');
}

export function readOptions(options: ImportOptions, rootDir: string): Partial<RecordingOptions> {
  const { id, title, spec, origin, as, dialogs, allowPartial } = options;
  return {
    id: id === undefined ? undefined : checkId(id),
    title: title?.trim() || undefined,
    spec: spec === undefined ? undefined : findSpec(spec, rootDir).file,
    specWith: (ids) => onlySpecWith(ids, rootDir),
    origin: origin === undefined ? undefined : readOrigin(origin).origin,
    as,
    dialogs,
    partial: allowPartial && 'allow',
  };
}

/** Ids such as AC-1 are often in several specs, and then a person has to say which. */
function onlySpecWith(ids: string[], rootDir: string): string | undefined {
  const found = everySpec(rootDir, [SPECS_DIR, '.autopus/specs']).filter(({ file }) => {
    try {
      const known = new Set(readCriteria(file).criteria.map(({ id }) => id));
      return ids.every((id) => known.has(id));
    } catch {
      // A spec that cannot be read is not what this import is about.
      return false;
    }
  });
  // After `import .autopus`, a spec is in both folders.
  return new Set(found.map(({ id }) => id)).size === 1 ? found[0]!.file : undefined;
}
