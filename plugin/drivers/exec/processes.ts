// The processes of one case: started without a shell, heard up to the cap, and all ended together.
import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { poll } from '../poll';
import { OUTPUT_CAP, within } from './limits';
import { isGroupRunning, killFamily, MARK, sendSignal, type Family } from './process-tree';
import { StreamFile } from './stream-file';
import { openOutput, type Stream } from './streams';
import { startWatchdog, tellWatchdog } from './watchdog';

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

export type Ended = Output & { ending: Ending };

export interface Child {
  pid: number | undefined;
  ended: Promise<Ending>;
  /** Until its processes are killed. */
  output(): Output;
}

/** How long what a program has left in the background may go on printing. */
const LINGER = 200;
const BETWEEN_SIZE_CHECKS = 50;
const TIME_TO_DIE = 5000;
const HAS_GROUPS = process.platform !== 'win32';

export class Processes {
  private readonly family: Family = { mark: randomUUID(), leaders: [] };
  private readonly started: ChildProcess[] = [];
  private readonly cleanups: (() => void)[] = [];

  start({ file, args, cwd, env, stdin, shell }: Launch): Child {
    startWatchdog();
    const input = stdin === undefined ? undefined : this.own(new StreamFile(stdin));
    const stdout = this.own(openOutput('stdout', file));
    const stderr = this.own(openOutput('stderr', file));
    const child = spawn(file, args, {
      cwd,
      shell,
      // Where we run inside a case ourselves, that case must still know its descendants.
      env: { ...env, [MARK]: [process.env[MARK] ?? [], this.family.mark].flat().join(' ') },
      stdio: [input?.descriptor ?? 'ignore', stdout.descriptor, stderr.descriptor],
      detached: HAS_GROUPS,
      windowsHide: true,
    });
    this.adopt(child);
    return {
      pid: child.pid,
      ended: this.endingOf(child, () => stdout.size() + stderr.size() > OUTPUT_CAP),
      output: () => ({ stdout: stdout.text(), stderr: stderr.text() }),
    };
  }

  async run(launch: Launch, limit: number, signal?: AbortSignal): Promise<Ended> {
    const child = this.start(launch);
    const ending = (await within(limit, child.ended, signal)) ?? { how: 'timeout' };
    return { ending, ...child.output() };
  }

  /** SIGTERM, and SIGKILL for all that is left after `grace`. */
  async stop({ pid, ended }: Child, grace: number, signal: AbortSignal): Promise<void> {
    if (HAS_GROUPS && pid !== undefined && this.family.leaders.includes(pid)) {
      const deadline = Date.now() + grace;
      // The leader first: npm passes the signal on, and a second one would cut a server's shutdown short.
      sendSignal(pid, 'SIGTERM');
      await within(grace, ended, signal);
      if (this.family.leaders.includes(pid)) sendSignal(-pid, 'SIGTERM');
      await this.groupEnd(pid, deadline - Date.now(), signal);
    }
    await this.killAll();
  }

  async killAll(): Promise<void> {
    const started = this.started.splice(0);
    if (started.length > 0) {
      killFamily(this.family);
      Object.assign(this.family, { leaders: [], since: undefined });
      tellWatchdog(this.family.mark);
    }
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    const running = started.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => within(TIME_TO_DIE, once(child, 'exit'))));
  }

  private own(stream: Stream): Stream {
    this.cleanups.push(() => stream.close());
    return stream;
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
      if (!HAS_GROUPS || !sendSignal(-pid, 0)) family.leaders = family.leaders.filter((leader) => leader !== pid);
    });
  }

  private endingOf(child: ChildProcess, isOverCap: () => boolean): Promise<Ending> {
    return new Promise((resolve) => {
      const watch = setInterval(() => {
        if (!isOverCap()) return;
        resolve({ how: 'overflow' });
        // What it has left in the background may be the one that prints, while a later step waits.
        killFamily(this.family);
        clearInterval(watch);
      }, BETWEEN_SIZE_CHECKS);
      this.cleanups.push(() => clearInterval(watch));
      child.on('error', ({ code = 'UNKNOWN' }: NodeJS.ErrnoException) => resolve({ how: 'no_start', code }));
      child.once('exit', async (code, signal) => {
        await this.groupEnd(child.pid!, LINGER);
        if (isOverCap()) resolve({ how: 'overflow' });
        else resolve(code === null ? { how: 'signal', signal: signal! } : { how: 'exit', code });
      });
    });
  }

  private groupEnd(leader: number, wait: number, signal = new AbortController().signal): Promise<boolean> {
    const { family } = this;
    return poll({ wait, signal }, () => !family.leaders.includes(leader) || !isGroupRunning(leader, family.since));
  }
}
