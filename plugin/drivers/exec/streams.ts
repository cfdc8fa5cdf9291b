// Whether a program's output goes to pipes or to files: each loses text for some programs.
import fs from 'node:fs';
import path from 'node:path';
import { StreamFile } from './stream-file';
import { StreamPipe } from './stream-pipe';

export type Stream = StreamFile | StreamPipe;

const NODE_TOOL = /^(node|npm|npx|pnpm|yarn)$/;
const NODE_SCRIPT = /^#!.*\bnode\b/;

/** Node drops what a full pipe has not taken when a program calls `process.exit`, so its stdout is a file. */
export function openOutput(stream: 'stdout' | 'stderr', program: string): Stream {
  const isFile = process.platform === 'win32' || (stream === 'stdout' && isNode(program));
  return isFile ? new StreamFile() : new StreamPipe();
}

function isNode(program: string): boolean {
  if (NODE_TOOL.test(path.basename(program))) return true;
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(program, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const start = Buffer.alloc(256);
    return NODE_SCRIPT.test(start.toString('latin1', 0, fs.readSync(descriptor, start)));
  } catch {
    // A command line, or a program whose start is going to say what is wrong with it.
    return false;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
