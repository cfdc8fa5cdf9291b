// `provewright import`: scenarios from recordings, and from files of other formats.
import type { Command } from '../command';
import { importFiles } from '../import/import-files';
import { FORMATS } from '../import/inputs';
import { addImportOptions, type ImportOptions } from '../import/options';

export default {
  configure: (parser) =>
    addImportOptions(
      parser.argument('<paths...>', `files, or folders that hold them. ${FORMATS}`),
      'what URLs become relative to (default: the first that is opened)',
    ),
  run: importFiles,
} satisfies Command<ImportOptions>;
