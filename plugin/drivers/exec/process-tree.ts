// Ends every process that descends from the ones we started, also those that left their group or lost their parent.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { readIfPresent } from '../../files';

/** In the environment of every process that a case starts. */
export const MARK = 'PROVEWRIGHT_CASE';

export interface Family {
  mark: string;
  /** Each leads a process group of its own. */
  leaders: number[];
  /** Others that we started, which are in our own group. */
  roots?: number[];
  /** The first process that was started, and when. */
  since?: { pid: number; time: number };
}

interface Member {
  pid: number;
  parent: number;
  group: number;
  state?: string;
}

const MOST_ROUNDS = 20;
/** Process ids cannot go all the way round in this time. */
const BRIEF = 2000;

export function killFamily(family: Family): void {
  if (process.platform === 'win32') {
    for (const pid of [...family.leaders, ...(family.roots ?? [])])
      spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return;
  }
  // A process may start another while we look.
  const killed = new Set<number>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const found = members(family).filter((pid) => !killed.has(pid));
    for (const pid of [...family.leaders.map((leader) => -leader), ...found]) sendSignal(pid, 'SIGKILL');
    if (found.length === 0) return;
    for (const pid of found) killed.add(pid);
  }
}

/** A process that has ended and waits to be collected does not count. */
export function isGroupRunning(leader: number, since: Family['since']): boolean {
  if (process.platform === 'win32' || !sendSignal(-leader, 0)) return false;
  if (process.platform !== 'linux' || !since) return true;
  return startedSince(since).some(({ group, state }) => group === leader && state !== 'Z');
}

/** False where there is no such process. A negative id names a group. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function members({ mark, leaders, roots = [], since }: Family): number[] {
  if (!since) return [];
  const onLinux = process.platform === 'linux';
  const table = onLinux ? startedSince(since) : leaders.length + roots.length > 0 ? listedByPs() : [];
  const listed = new Set([process.pid, ...table.map(({ pid }) => pid)]);
  // Only an orphan has to be told by its environment.
  const isOurOrphan = ({ pid, parent }: Member) =>
    onLinux && (parent === 1 || !listed.has(parent)) && readIfPresent(`/proc/${pid}/environ`)?.includes(mark);
  const found = new Set(
    table
      .filter((one) => leaders.includes(one.group) || roots.includes(one.pid) || isOurOrphan(one))
      .map(({ pid }) => pid),
  );
  for (const pid of found) for (const one of table) if (one.parent === pid) found.add(one.pid);
  return [...found];
}

/** On Linux. It may hold older processes too, but none that is older than this one. */
function startedSince({ pid: first, time }: NonNullable<Family['since']>): Member[] {
  const newest = Number(readIfPresent('/proc/loadavg')?.split(' ')[4]);
  const lowest = Date.now() - time < BRIEF && newest >= first ? first : 0;
  const earliest = lowest === 0 ? (readStat(process.pid)?.started ?? 0) : 0;
  return fs
    .readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid >= lowest)
    .flatMap((pid) => readStat(pid) ?? [])
    .filter(({ started }) => started >= earliest);
}

function readStat(pid: number): (Member & { started: number }) | undefined {
  const stat = readIfPresent(`/proc/${pid}/stat`);
  // The program's name comes first, in brackets, and may hold anything.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return (
    fields && {
      pid,
      state: fields[0],
      parent: Number(fields[1]),
      group: Number(fields[2]),
      started: Number(fields[19]),
    }
  );
}

function listedByPs(): Member[] {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' });
  return [...(stdout ?? '').matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}
