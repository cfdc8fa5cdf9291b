// The processes of one case: started without a shell, heard up to the cap, and all ended together.
import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { OUTPUT_CAP, within } from './limits';
import { killFamily, MARK, sendSignal, type Family } from './process-tree';
import { makeTempFolder, removeTempFolder, startWatchdog, tellWatchdog } from './watchdog';

export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  stdin?: string;
  /** Never for a case; only for a command line from the config. */
  shell?: boolean;
}

export type Ending =
  | { how: 'exit'; code: number }
  | { how: 'signal'; signal: string }
  | { how: 'overflow' }
  | { how: 'timeout' }
  | { how: 'no_start'; code: string };

export interface Output {
  stdout: string;
  stderr: string;
}

export interface Child {
  pid: number | undefined;
  ended: Promise<Ending>;
  /** When nothing holds its output open any more. */
  closed: Promise<unknown>;
  output(): Output;
}

/** How long to wait for the rest of the output, which a process in the background may hold open for ever. */
const LINGER = 200;
const HAS_GROUPS = process.platform !== 'win32';

export class Processes {
  private readonly family: Family = { mark: randomUUID(), leaders: [] };
  private started: ChildProcess[] = [];

  start({ file, args, cwd, env, stdin, shell }: Launch): Child {
    startWatchdog();
    const child = withInput(stdin, (input) =>
      spawn(file, args, {
        cwd,
        shell,
        // Where we run inside a case ourselves, that case must still know its descendants.
        env: { ...env, [MARK]: [process.env[MARK] ?? [], this.family.mark].flat().join(' ') },
        stdio: [input, 'pipe', 'pipe'],
        detached: HAS_GROUPS,
        windowsHide: true,
      }),
    );
    this.adopt(child);
    return listenTo(child);
  }

  async run(launch: Launch, limit: number, signal?: AbortSignal): Promise<Output & { ending: Ending }> {
    const child = this.start(launch);
    const ending = (await within(limit, child.ended, signal)) ?? { how: 'timeout' };
    return { ending, ...child.output() };
  }

  /** SIGTERM, and SIGKILL for all that is left after `grace`. */
  async stop({ pid, ended, closed }: Child, grace: number, signal: AbortSignal): Promise<void> {
    if (HAS_GROUPS && pid !== undefined && this.family.leaders.includes(pid)) {
      // The leader first: npm passes the signal on, and a second one would cut a server's shutdown short.
      sendSignal(pid, 'SIGTERM');
      const rest = ended.then(() => this.family.leaders.includes(pid) && sendSignal(-pid, 'SIGTERM'));
      await within(grace, Promise.all([rest, closed]), signal);
    }
    await this.killAll();
  }

  async killAll(): Promise<void> {
    const started = this.started.splice(0);
    if (started.length === 0) return;
    killFamily(this.family);
    Object.assign(this.family, { leaders: [], since: undefined });
    tellWatchdog(this.family.mark);
    const running = started.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => within(5000, new Promise((resolve) => child.once('exit', resolve)))));
    for (const { stdout, stderr } of started) for (const stream of [stdout, stderr]) stream?.destroy();
  }

  private adopt(child: ChildProcess): void {
    const { family } = this;
    const { pid } = child;
    if (pid === undefined) return;
    this.started.push(child);
    family.leaders.push(pid);
    family.since ??= { pid, time: Date.now() };
    tellWatchdog(family.mark, { family });
    child.once('exit', () => {
      // The id of a group that is empty may be given to a stranger.
      if (!family.leaders.includes(pid) || (HAS_GROUPS && sendSignal(-pid, 0))) return;
      family.leaders = family.leaders.filter((leader) => leader !== pid);
      tellWatchdog(family.mark, { family });
    });
  }
}

function listenTo(child: ChildProcess): Child {
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let bytes = 0;
  const closed = new Promise((resolve) => child.once('close', resolve));
  const ended = new Promise<Ending>((resolve) => {
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= OUTPUT_CAP) return void chunks[name].push(chunk);
        child[name]!.pause();
        resolve({ how: 'overflow' });
      });
    }
    child.on('error', ({ code = 'UNKNOWN' }: NodeJS.ErrnoException) => resolve({ how: 'no_start', code }));
    child.once('exit', async (code, signal) => {
      await within(LINGER, closed);
      resolve(code === null ? { how: 'signal', signal: signal! } : { how: 'exit', code });
    });
  });
  const text = (name: keyof Output) => Buffer.concat(chunks[name]).toString();
  return { pid: child.pid, ended, closed, output: () => ({ stdout: text('stdout'), stderr: text('stderr') }) };
}

// From a file: Node's pipes are sockets, on which opening /dev/stdin fails.
function withInput<T>(text: string | undefined, use: (input: number | 'ignore') => T): T {
  if (text === undefined) return use('ignore');
  const folder = makeTempFolder('stdin');
  const file = path.join(folder, 'stdin');
  fs.writeFileSync(file, text);
  const descriptor = fs.openSync(file, 'r');
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
    removeTempFolder(folder);
  }
}
