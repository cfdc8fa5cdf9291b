// Follows the device's logs while an app is in use, and says whether it has crashed.
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, type Client } from '../appium/client';
import { troublesInCrashReports, troublesInSyslog } from './apple';
import { isSignal, mayMatter, tellsOfDeath, troublesInLogcat } from './logcat';
import type { LogEntry, Trouble } from './trouble';

export interface Watched {
  client: Client;
  platform: 'android' | 'ios';
  appId: string | undefined;
  /** We started it, and have not stopped it. */
  shouldRun: boolean;
  isRunning(): Promise<boolean>;
}

const LINES_KEPT = 50_000;
/** Appium keeps only so many lines between two reads. */
const READ_EVERY = 1500;
const STACK_ARRIVES_WITHIN = 300;
const REPORT_TRIES = 8;

export class CrashWatch {
  /** Why crashes may go unexplained, where the logs cannot be read. */
  broken: string | undefined;
  /** The names and ids of the app's process on iOS, as its screens have given them. */
  readonly processes = new Set<string>();
  private lines: LogEntry[] = [];
  private reports: LogEntry[] = [];
  private hasHeard = false;
  private readAt = 0;
  fatal: Trouble | undefined;

  constructor(private readonly app: Watched) {}

  /** Forgets all that came before. */
  async begin(): Promise<void> {
    if (Date.now() - this.readAt > READ_EVERY || this.fatal) await this.read();
    Object.assign(this, { lines: [], reports: [], hasHeard: false, fatal: undefined, broken: undefined });
  }

  /** Those that the app has survived. */
  errors(): Trouble[] {
    const { platform, appId = '' } = this.app;
    if (platform === 'ios') return troublesInSyslog(this.lines, (program) => this.processes.has(program), appId);
    return troublesInLogcat(this.lines, appId).filter(({ kind }) => kind === 'error');
  }

  /**
   * The first crash or ANR since `begin`. `now and then` asks the device nothing; `closely` asks where the logs cannot
   * tell; `suspiciously` always does.
   */
  async crash(how: 'now and then' | 'closely' | 'suspiciously'): Promise<Trouble | undefined> {
    const { platform, appId, shouldRun } = this.app;
    if (this.fatal || !appId || (how === 'now and then' && Date.now() - this.readAt < READ_EVERY)) return this.fatal;
    await this.read();
    if (this.logged()) {
      // A native crash's stack is written by another program, up to seconds later.
      for (let tries = 0; tries === 0 || (tries < REPORT_TRIES && isSignal(this.logged()?.trace ?? '')); tries++) {
        await sleep(STACK_ARRIVES_WITHIN);
        await this.read();
      }
      return (this.fatal = this.logged());
    }
    if (how === 'now and then') return undefined;
    // Starting an app always logs something, and Appium says nothing when logcat has died.
    if (platform === 'android' && !this.hasHeard) this.broken ??= 'logcat has gone silent';
    if (platform === 'ios') await this.readReports();
    const mustAsk = how === 'suspiciously' || platform === 'ios' || this.broken || tellsOfDeath(this.lines, appId);
    if (!shouldRun || !mustAsk || (await this.app.isRunning())) return undefined;
    return (this.fatal = await this.explainDeath(appId));
  }

  private logged(): Trouble | undefined {
    const { platform, appId = '' } = this.app;
    return platform === 'android'
      ? troublesInLogcat(this.lines, appId).find(({ kind }) => kind !== 'error')
      : undefined;
  }

  /** iOS writes its report seconds later, so a report counts only once the app is seen to be dead. */
  private async explainDeath(appId: string): Promise<Trouble> {
    const at = Date.now();
    for (let tries = 0; tries < REPORT_TRIES && !this.broken; tries++) {
      await sleep(tries * STACK_ARRIVES_WITHIN);
      await (this.app.platform === 'ios' ? this.readReports() : this.read());
      const told = this.logged() ?? troublesInCrashReports(this.reports, appId).at(-1);
      if (told) return { ...told, at: Math.min(told.at, at) };
      if (this.app.platform === 'android' && tries > 1) break;
    }
    return {
      kind: 'crash',
      summary: 'it is no longer running, and left no report',
      signature: 'no report',
      trace: '',
      at,
    };
  }

  private async read(): Promise<void> {
    const isAndroid = this.app.platform === 'android';
    const entries = this.app.appId ? await this.fetch(isAndroid ? 'logcat' : 'syslog') : [];
    this.readAt = Date.now();
    this.hasHeard ||= entries.length > 0;
    this.lines = [...this.lines, ...(isAndroid ? entries.filter(mayMatter) : entries)].slice(-LINES_KEPT);
  }

  private async readReports(): Promise<void> {
    this.reports.push(...(await this.fetch('crashlog')));
  }

  private async fetch(type: string): Promise<LogEntry[]> {
    const { client } = this.app;
    if (this.broken && !this.hasHeard && this.app.platform === 'ios') return [];
    try {
      const entries = await client.post<LogEntry[]>('/se/log', { type });
      return entries.map(({ message, timestamp }) => ({ message, timestamp: timestamp - client.skew }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.broken ??= `Appium gives no ${type}: ${error.message}`;
      return [];
    }
  }
}
