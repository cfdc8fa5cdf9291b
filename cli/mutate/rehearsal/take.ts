// One run of a program inside the host: what it has printed and started, and how it ended.
import type { Outcome, Request } from './protocol';

const MOST_OUTPUT = 16 * 1024 * 1024;

/** Unwinds a program that would be gone by now. If it catches this and goes on, nothing that it does counts. */
const OVER = Symbol('the program has ended');

export class Take {
  outcome: Outcome | undefined;
  readonly reached: string[] = [];
  /** Writes that were started and have not finished. */
  writesInFlight = 0;
  /** Each is called when the program ends. */
  readonly cleanups = new Set<() => void>();
  private readonly printed: Record<1 | 2, Uint8Array[]> = { 1: [], 2: [] };
  private bytes = 0;

  constructor(readonly request: Request) {}

  print(descriptor: 1 | 2, bytes: Uint8Array): void {
    if (this.outcome) return;
    this.printed[descriptor].push(Buffer.from(bytes));
    this.bytes += bytes.length;
    if (this.bytes > MOST_OUTPUT) this.abandon('it prints too much');
  }

  finish(code: number, crash?: string): void {
    // Whether they would have been done before the process ended is a race.
    if (this.writesInFlight > 0) return this.abandon('it ends while it is writing');
    const text = (descriptor: 1 | 2) => Buffer.concat(this.printed[descriptor]).toString();
    this.end({ code: code & 255, stdout: text(1), stderr: text(2), crash, reached: [...this.reached] });
  }

  /** For what only a process of its own can do faithfully. */
  abandon(why: string): void {
    this.end({ gaveUp: why });
  }

  giveUp(why: string): never {
    this.abandon(why);
    throw OVER;
  }

  throwIfOver(): void {
    if (this.outcome) throw OVER;
  }

  private end(outcome: Outcome): void {
    this.outcome ??= outcome;
    for (const cleanup of this.cleanups) cleanup();
    this.cleanups.clear();
  }
}
