// A program's stdout or stderr, as a named pipe. A file would be emptied each time that the program opens it again
// as /dev/stderr, and Node's own pipes are sockets, which cannot be opened like that at all.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import { OUTPUT_CAP } from './limits';
import { tempName } from './watchdog';

/** Only another program can make pipes, so they are made in batches and used again. */
const BATCH = 8;
const unused: string[] = [];
const scratch = Buffer.allocUnsafe(64 * 1024);

export class StreamPipe {
  /** The end to write to. We hold it open too, so the reader never meets an end before `close`. */
  readonly descriptor: number;
  private readonly file = takePipe();
  private readonly readEnd = fs.openSync(this.file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  private readonly reader: net.Socket;
  private readonly chunks: Buffer[] = [];
  private bytes = 0;
  private isOpen = true;

  constructor() {
    this.descriptor = fs.openSync(this.file, fs.constants.O_WRONLY);
    // With `onread` nothing waits in a stream's buffer, so `drain` cannot overtake it.
    const onread = { buffer: scratch, callback: (count: number) => this.keep(count) };
    const options: net.SocketConstructorOpts & net.ConnectOpts = { fd: this.readEnd, writable: false, onread };
    this.reader = new net.Socket(options);
  }

  size(): number {
    if (this.isOpen) this.drain();
    return this.bytes;
  }

  text(): string {
    return this.size() === 0 ? '' : Buffer.concat(this.chunks).toString();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    fs.closeSync(this.descriptor);
    // A process that still holds it would write into another case's output.
    if (this.drain() === 'no_writer') unused.push(this.file);
    else fs.rmSync(this.file, { force: true });
    this.reader.destroy();
  }

  /** Reads what is in the pipe now. */
  private drain(): 'no_writer' | undefined {
    try {
      while (this.bytes <= OUTPUT_CAP) {
        const count = fs.readSync(this.readEnd, scratch);
        if (count === 0) return 'no_writer';
        this.keep(count);
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
    return undefined;
  }

  /** False once the cap is passed, which pauses the reader. */
  private keep(count: number): boolean {
    this.chunks.push(Buffer.from(scratch.subarray(0, count)));
    this.bytes += count;
    return this.bytes <= OUTPUT_CAP;
  }
}

function takePipe(): string {
  if (unused.length === 0) {
    const files = Array.from({ length: BATCH }, () => tempName('pipe'));
    execFileSync('mkfifo', files, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` }, stdio: 'ignore' });
    unused.push(...files);
  }
  return unused.pop()!;
}
