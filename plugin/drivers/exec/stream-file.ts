// A program's stdin, or its output, as a file without a name. Node's pipes are sockets, which a program cannot open
// as /dev/stdin or /dev/stdout, and on which a program in Node takes a tenth longer to print its first line.
import fs from 'node:fs';
import { OUTPUT_CAP } from './limits';
import { tempName } from './watchdog';

export class StreamFile {
  readonly descriptor: number;
  private isOpen = true;

  /** With a text, it is for the program to read. */
  constructor(text?: string) {
    const file = tempName('stream');
    if (text !== undefined) fs.writeFileSync(file, text);
    this.descriptor = fs.openSync(file, text === undefined ? 'a+' : 'r');
    fs.unlinkSync(file);
  }

  size(): number {
    return this.isOpen ? fs.fstatSync(this.descriptor).size : 0;
  }

  text(): string {
    const bytes = Buffer.allocUnsafe(Math.min(this.size(), OUTPUT_CAP));
    return bytes.length === 0 ? '' : bytes.toString('utf8', 0, fs.readSync(this.descriptor, bytes, { position: 0 }));
  }

  close(): void {
    if (this.isOpen) fs.closeSync(this.descriptor);
    this.isOpen = false;
  }
}
