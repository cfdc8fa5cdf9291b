// A worker's handle on its rehearsal process, which is replaced whenever it hangs, dies or has grown large.
import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { within } from '../../../plugin/drivers/exec/limits';
import type { Launch } from '../../../plugin/drivers/exec/processes';
import { findProgram } from '../../../plugin/drivers/exec/program';
import { tellWatchdog, tempName } from '../../../plugin/drivers/exec/watchdog';
import { readIfPresent } from '../../../plugin/files';
import type { Answer, Outcome, Request } from './protocol';

/** Without lazy compiling, the cached code of an ES module holds its functions too. */
const FLAGS = ['--experimental-vm-modules', '--experimental-import-meta-resolve', '--no-lazy'];
/** Node reads these as it starts. */
const READ_AT_START = /^(TZ|LANG|LANGUAGE|LC_\w+|NODE_(?!ENV$)\w+|UV_\w+|OPENSSL_\w+)$/;
/** These change stack frames and warnings alone, and a rehearsal prints neither. */
const IDLE_OPTION = /^--(enable-source-maps|no-warnings|no-deprecation|trace-warnings|disable-warning=.*)$/;
const NODE_SCRIPT = /^#! ?\/usr\/bin\/env node\r?\n/;

export class RehearsalHost {
  private child: { process: ChildProcess; startedWith: string; mark: string } | undefined;
  private readonly stdinFile = tempName('stdin');

  async rehearse(launch: Launch, orders: Pick<Request, 'mutant' | 'mostSteps'>, limit: number, signal: AbortSignal) {
    const { cwd, env, stdin = '' } = launch;
    const [script, ...args] = scriptAndArgs(launch) ?? [];
    if (script === undefined || env.NODE_OPTIONS) return { gaveUp: 'it is no plain Node script' };
    const request: Request = { script, args, cwd, env, stdin, stdinFile: this.stdinFile, ...orders };
    const answer = await within(limit, ask(this.start(env), request), signal);
    if (!answer || answer.isSpent) this.close();
    return answer?.outcome ?? ({ gaveUp: 'it does not end' } satisfies Outcome);
  }

  close(): void {
    if (!this.child) return;
    this.child.process.kill('SIGKILL');
    tellWatchdog(this.child.mark);
    this.child = undefined;
  }

  private start(env: Launch['env']): ChildProcess {
    const settings = Object.entries(env).filter(([name]) => READ_AT_START.test(name));
    const startedWith = JSON.stringify(settings);
    if (this.child?.startedWith === startedWith) return this.child.process;
    this.close();
    const child = fork(path.join(__dirname, 'host-main.js'), {
      execPath: nodeOfCases(),
      execArgv: FLAGS,
      env: Object.fromEntries(settings),
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      detached: process.platform !== 'win32',
    }).on('error', () => {});
    const mark = randomUUID();
    const { pid } = child;
    if (pid) tellWatchdog(mark, { family: { mark, leaders: [pid], since: { pid, time: Date.now() } } });
    this.child = { process: child, startedWith, mark };
    return child;
  }
}

/** Undefined where the host dies first. */
function ask(child: ChildProcess, request: Request): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const lose = () => resolve(undefined);
    child.once('exit', lose).once('message', (answer: Answer) => {
      child.off('exit', lose);
      resolve(answer);
    });
    child.send(request, (error) => error && lose());
  });
}

/** For `node SCRIPT`, and for a script that names Node on its first line. */
function scriptAndArgs({ file, args, cwd }: Launch): string[] | undefined {
  if (!/^node(\.exe)?$/i.test(path.basename(file))) {
    const isSmall = fs.statSync(file).size < 10_000_000;
    return isSmall && NODE_SCRIPT.test(readIfPresent(file) ?? '') ? [file, ...args] : undefined;
  }
  const [script = '-', ...rest] = args.slice(args.findIndex((arg) => !IDLE_OPTION.test(arg)));
  return script.startsWith('-') || file !== nodeOfCases() ? undefined : [path.resolve(cwd, script), ...rest];
}

function nodeOfCases(): string {
  return findProgram('node', { rootDir: '', base: '' });
}
