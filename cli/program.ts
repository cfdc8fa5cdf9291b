// From the command line to a command's outcome. Every failure becomes an outcome too.
import { Command as Parser, CommanderError, Option } from 'commander';
import type { Command, Outcome } from './command';
import { COMMANDS } from './commands';
import { formatError, UserError, type UserErrorDetails } from './user-error';
import { manifest } from './manifest';

export async function runProgram(args: string[], json: boolean): Promise<Outcome & { isError?: true }> {
  let outcome: Outcome | undefined;
  let printed = '';
  const collect = (text: string) => void (printed += text);
  const program = new Parser('provewright')
    .description(manifest.description)
    .version(manifest.version)
    .option('-c, --config <path>', 'the Playwright config, or its folder')
    .option('--device <ids>', 'the phones to use: ids or names, with commas between them')
    // In the environment, which every run that a command starts inherits.
    .on('option:device', (ids: string) => (process.env.PROVEWRIGHT_DEVICE = ids))
    .option('--json', 'print one JSON document on stdout, also for an error')
    .addOption(new Option('--format <format>', '`--format json` is the same as --json').choices(['text', 'json']))
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (parser) => parser.name() })
    .configureOutput({ writeOut: collect, writeErr: collect })
    .exitOverride();

  try {
    for (const [name, summary] of Object.entries(COMMANDS)) {
      const parser = program.command(name).description(summary);
      if (!args.includes(name)) continue;
      const command = (require(`./commands/${name}`) as { default: Command }).default;
      command.configure?.(parser);
      parser.action(async () => {
        outcome = await command.run(parser.args, { ...parser.optsWithGlobals(), json });
      });
    }
    await program.parseAsync(args, { from: 'user' });
    return outcome!;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) {
      const text = printed.trimEnd();
      return { exitCode: 0, text, json: error.code === 'commander.version' ? { version: text } : { help: text } };
    }
    const details = explain(error, program.args[0], printed.trimEnd());
    return { exitCode: 2, json: { error: details }, text: formatError(details), isError: true };
  }
}

function explain(error: unknown, name: string | undefined, printed: string): UserErrorDetails {
  if (error instanceof UserError) return error.details;
  if (error instanceof CommanderError) {
    if (error.code === 'commander.help') return { code: 'usage', message: 'name a command', fix: printed };
    const help = ['provewright', ...(name && Object.hasOwn(COMMANDS, name) ? [name] : []), '--help'].join(' ');
    const message = error.message.replace(/^error: /, '').replaceAll('\n', ' ');
    return { code: 'usage', message, fix: `See \`${help}\`.` };
  }
  if (process.env.PROVEWRIGHT_DEBUG) console.error(error);
  const { message = String(error), syscall, path: file } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (syscall) return { code: 'system', message, file, fix: 'Check that the path is right and that you may use it.' };
  return { code: 'internal', message, fix: 'This is a fault in Provewright. PROVEWRIGHT_DEBUG=1 shows where.' };
}
