// `process` as a rehearsed program sees it: its own streams, listeners and ending.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import { Writable } from 'node:stream';
import { types } from 'node:util';
import { defineLazily, inert, type Members } from './inert';
import type { Take } from './take';

/** The host sets its own `argv`, `env` and working folder to the program's, since Node's modules read them too. */
const AS_THEY_ARE = new Set(
  `argv env loadEnvFile cwd chdir nextTick hrtime uptime cpuUsage memoryUsage resourceUsage availableMemory
   constrainedMemory getuid geteuid getgid getegid getgroups allowedNodeEnvironmentFlags`.split(/\s+/),
);
const OF_THE_HOST = /^(_|(send|channel|connected|disconnect|mainModule|exitCode|execArgv)$)/;
const KEYS = Object.keys(process).filter((key) => !OF_THE_HOST.test(key));

export class PlayedProcess {
  readonly process = new EventEmitter() as EventEmitter & Members;
  private stdinDescriptor: number | undefined;
  private isExiting = false;

  constructor(
    private readonly take: Take,
    builtin: (name: string) => unknown,
  ) {
    const own: Record<string, () => unknown> = {
      stdin: () => fs.createReadStream('', { fd: this.stdin(), autoClose: false }),
      openStdin: () => () => (this.process.stdin as fs.ReadStream).resume(),
      getBuiltinModule: () => (name: string) => (isBuiltin(name) ? builtin(name) : undefined),
      stdout: () => this.output(1),
      stderr: () => this.output(2),
      umask: () => (mask: unknown) => (mask === undefined ? process.umask() : take.giveUp('it sets its umask')),
      // It changes stack frames alone.
      setSourceMapsEnabled: () => () => {},
      exit: () => (code: unknown) => {
        this.exit(code === undefined ? this.process.exitCode : code);
        take.throwIfOver();
      },
    };
    const real = process as unknown as Members;
    const make = (key: string) => (AS_THEY_ARE.has(key) ? real[key] : inert(take, `process.${key}`, real[key]));
    defineLazily(this.process, KEYS, (key) => own[key]?.() ?? make(key));
    Object.assign(this.process, { execArgv: [], exitCode: undefined, [Symbol.toStringTag]: 'process' });
  }

  readonly stdin = (): number => {
    const { stdin, stdinFile } = this.take.request;
    if (this.stdinDescriptor === undefined) {
      fs.writeFileSync(stdinFile, stdin);
      this.stdinDescriptor = fs.openSync(stdinFile, 'r');
    }
    return this.stdinDescriptor;
  };

  /** The program has nothing left to wait for. */
  drained(): void {
    if (this.process.listenerCount('beforeExit') > 0) this.take.abandon('it listens for beforeExit');
    this.exit(this.process.exitCode);
    if (this.stdinDescriptor !== undefined) fs.close(this.stdinDescriptor, () => {});
  }

  rejected(reason: unknown, promise: Promise<unknown>): void {
    if (!this.tell('unhandledRejection', reason, promise)) this.crashed(reason, 'unhandledRejection');
  }

  crashed(error: unknown, origin: NodeJS.UncaughtExceptionOrigin): void {
    if (!types.isNativeError(error)) return this.take.abandon('it throws something that is no error');
    this.tell('uncaughtExceptionMonitor', error, origin);
    if (!this.tell('uncaughtException', error, origin)) this.exit(1, `${error.stack}`.split('\n    at ')[0]);
  }

  /** False where the program does not listen for the event. */
  private tell(event: string, ...args: unknown[]): boolean {
    try {
      return this.take.outcome !== undefined || this.process.emit(event, ...args);
    } catch {
      this.take.abandon(`a listener for ${event} throws`);
      return true;
    }
  }

  private exit(code: unknown, crash?: string): void {
    if (this.take.outcome) return;
    this.process.exitCode = code;
    if (!this.isExiting) {
      this.isExiting = true;
      this.tell('exit', code ?? 0);
    }
    const last = this.process.exitCode ?? 0;
    if (Number.isInteger(last)) this.take.finish(last as number, crash);
    else this.take.abandon('its exit code is no whole number');
  }

  private output(descriptor: 1 | 2): Writable {
    const write = (chunk: Buffer, _: unknown, done: () => void) => {
      this.take.print(descriptor, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd: descriptor });
  }
}
