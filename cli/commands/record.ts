// `provewright record`: a scenario from a person's clicks. `record import --from FILE` is `import FILE`.
import { Argument } from 'commander';
import type { Command } from '../command';
import { importFiles } from '../import/import-files';
import { addImportOptions, type ImportOptions } from '../import/options';
import { record } from '../record/record';
import { UserError } from '../user-error';

export default {
  configure: (parser) =>
    addImportOptions(
      parser.addArgument(new Argument('[import]', 'convert the recording that --from names').choices(['import'])),
      "the page to start at (default: the config's baseURL)",
    )
      .option('--project <name>', 'the project whose browser and options to use (default: the first)')
      .option('--from <file>', "codegen's output, or a recording in JSON Lines"),

  run([word], options) {
    const usage = (message: string, example: string) =>
      new UserError({ code: 'usage', message, fix: `For example: npx provewright ${example}` });
    if (options.from !== undefined) return importFiles([options.from], options);
    if (word) throw usage('`record import` needs --from', 'record import --from pay.spec.ts --id pay');
    if (options.id === undefined) throw usage('a recording needs --id', 'record --id pay-by-card');
    return record(options);
  },
} satisfies Command<ImportOptions & { from?: string; project?: string }>;
