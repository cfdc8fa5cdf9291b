// The project's own build, test and lint commands: which they are, and what running one shows.
import fs from 'node:fs';
import path from 'node:path';
import type { VerifyOptions } from '../../plugin/config/options';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { describeEnding } from '../../plugin/drivers/exec/judge-run';
import { Processes } from '../../plugin/drivers/exec/processes';
import { excerpt } from '../../plugin/drivers/exec/show';
import { redactor } from '../../plugin/evidence/redact';
import { readIfPresent } from '../../plugin/files';
import { UserError } from '../user-error';
import type { Check } from './report';

export interface Surroundings {
  rootDir: string;
  signal: AbortSignal;
  /** For each command. */
  timeout?: number;
  env?: Record<string, string>;
}

interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: string;
}

/** Holds the root of the project that is being verified. */
export const VERIFYING = 'PROVEWRIGHT_VERIFYING';

const TIME_LIMIT = 60 * 60_000;
const SNIPPET_LINES = 30;
const LOCK_FILES = { pnpm: ['pnpm-lock.yaml'], yarn: ['yarn.lock'], bun: ['bun.lock', 'bun.lockb'] };

export function projectCommands(rootDir: string, given: VerifyOptions = {}) {
  const { scripts, packageManager = '' } = readManifest(rootDir);
  const locked = Object.entries(LOCK_FILES).find(([, files]) =>
    files.some((file) => fs.existsSync(path.join(rootDir, file))),
  );
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(packageManager)?.[1] ?? locked?.[0] ?? 'npm';
  return (['build', 'test', 'lint'] as const).flatMap((name) => {
    const script = scripts?.[name];
    // `npm init` writes a test script that only says that there is none.
    const hasScript = typeof script === 'string' && script.trim() !== '' && !script.includes('no test specified');
    const command = given[name] ?? (hasScript && [manager, 'run', name]);
    return command ? { name, command } : [];
  });
}

/** `shownAs` replaces the command's own words in the evidence. */
export async function runCommand(command: string | string[], around: Surroundings, shownAs?: string): Promise<Check> {
  const { rootDir, signal, timeout: limit = TIME_LIMIT } = around;
  const redact = redactor(likelySecrets(process.env));
  const shown = redact(shownAs ?? [command].flat().join(' '));
  const [file = '', ...args] = [command].flat();
  const PATH = [path.join(rootDir, 'node_modules/.bin'), process.env.PATH].join(path.delimiter);
  const env = { ...process.env, ...around.env, PATH, [VERIFYING]: rootDir, PLAYWRIGHT_HTML_OPEN: 'never' };
  const processes = new Processes();
  process.stderr.write(`Running ${shown}\n`);
  try {
    const launch = { file, args, cwd: rootDir, env, shell: typeof command === 'string' };
    const { ending, stdout, stderr } = await processes.run(launch, limit, signal);
    const exitCode = ending.how === 'exit' ? ending.code : null;
    const snippet = excerpt([stdout.trim(), stderr.trim()].filter(Boolean).join('\n'), redact, SNIPPET_LINES);
    return {
      evidence: { command: shown, exit_code: exitCode, output_snippet: snippet },
      error: exitCode === 0 ? undefined : `\`${shown}\` ${describeEnding({ ending, limit })}`,
    };
  } finally {
    await processes.killAll();
  }
}

function readManifest(rootDir: string): Manifest {
  try {
    return Object(JSON.parse(readIfPresent(path.join(rootDir, 'package.json'))?.trim() ?? '{}')) as Manifest;
  } catch (error) {
    throw new UserError({ code: 'invalid_file', file: 'package.json', message: (error as Error).message });
  }
}
