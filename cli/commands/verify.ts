// `provewright verify`, the evidence gate, and `verify stop`, the same as an agent's stop hook.
import type { Command, Outcome } from '../command';
import { locateProject } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  notify?: string | true;
}

const HELP = `
Runs the build, test and lint commands and the scenarios, and prints one JSON report.
Its status is DONE or DONE_WITH_CONCERNS (exit 0), BLOCKED (1) or NEEDS_CONTEXT (2).

  provewright verify --notify -- telepty inject --ref --from ME ORCHESTRATOR 'REPORT: {status} | {summary}'`;

export default {
  configure: (parser) =>
    parser
      .argument('[stop]', "as Claude Code's Stop hook: run the exec cases if product code has changed")
      .option('--notify [argv]', 'run this at the end, with {report}, {status} and {summary} filled in')
      .allowUnknownOption()
      .allowExcessArguments()
      .addHelpText('after', HELP),

  // Each half loads only its own code: the hook runs at every stop of an agent.
  run(args, { notify, config }) {
    if (notify !== undefined && args[0] !== 'stop') return gate(config, notify === true ? args : [notify, ...args]);
    if (args.length === 0) return gate(config);
    if (args.join(' ') === 'stop' && notify === undefined) {
      return (require('../verify/stop') as typeof import('../verify/stop')).verifyStop(config);
    }
    const extra = args.find((arg) => arg !== 'stop') ?? '--notify';
    throw new UserError({ code: 'usage', message: `unexpected \`${extra}\``, fix: 'See `provewright verify --help`.' });
  },
} satisfies Command<Options>;

async function gate(config: string | undefined, notifier?: string[]): Promise<Outcome> {
  const { untilInterrupted } = require('../exec/interrupt') as typeof import('../exec/interrupt');
  const { verify } = require('../verify/gate') as typeof import('../verify/gate');
  const { notify, readArgv } = require('../verify/notify') as typeof import('../verify/notify');
  const { EXIT_CODES } = require('../verify/report') as typeof import('../verify/report');
  const argv = notifier && readArgv(notifier);
  const { report, file } = await untilInterrupted((signal) => verify(locateProject(config), signal));
  const { status, summary } = report;
  process.stderr.write(`${status}: ${summary}\n`);
  const failure = argv && (await notify(argv, { report: file, status, summary }));
  if (failure) process.stderr.write(`warning [notify_failed]: ${failure}\n`);
  return { exitCode: EXIT_CODES[status], json: report, text: JSON.stringify(report, null, 2) };
}
